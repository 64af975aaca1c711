//! What an info object holds (chapter 10).

use super::args::{HandleTo, InfoArg, New};
use super::{Machine, Object, Result};
use crate::program::Handle;
use crate::standard::constants::Named;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub(crate) struct Info {
    /// In the order in which their keys came.
    pub pairs: Vec<(String, String)>,
    /// The keys that `MPI_Info_get_nthkey` has given, with their numbers. Duplicates share them
    /// until they change.
    pub numbered: RefCell<Vec<(usize, String)>>,
    /// If the library has filled it as it likes, `pairs` is only one way to do so. This then has the
    /// keys of which it is known whether they are there, and with what value.
    pub certain: Option<Vec<String>>,
}

impl Info {
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.pairs.iter().find(|(known, _)| known == key)?;
        Some(value)
    }

    pub fn set(&mut self, key: &str, value: &str) {
        match self.pairs.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = value.into(),
            None => self.pairs.push((key.into(), value.into())),
        }
        self.settle(key);
    }

    pub fn delete(&mut self, key: &str) {
        self.pairs.retain(|(known, _)| known != key);
        self.settle(key);
    }

    fn settle(&mut self, key: &str) {
        self.numbered.take();
        if !self.is_certain_of(key) {
            self.certain.get_or_insert_default().push(key.into());
        }
    }

    pub fn is_certain_of(&self, key: &str) -> bool {
        let certain = self.certain.as_ref();
        certain.is_none_or(|keys| keys.iter().any(|known| known == key))
    }
}

impl Machine<'_> {
    pub fn info(&self, arg: InfoArg) -> Result<Rc<Info>> {
        match (arg.handle, self.object_of(arg)) {
            (Handle::Named(Named::InfoEnv), _) => Ok(Rc::new(self.environment_info())),
            (_, Some(Object::Info(info))) => Ok(info.clone()),
            _ => self.invalid(arg.name),
        }
    }

    /// The pairs of a handle that is passed for its hints.
    pub(super) fn hints_in(&self, name: &'static str, slot: u32) -> Result<Vec<(String, String)>> {
        let info = self.info(HandleTo::new(name, Handle::Slot(slot)))?;
        Ok(info.pairs.clone())
    }

    /// An info whose contents are the library's choice. A live run gets these pairs.
    pub fn open_info(&self, ours: &[(String, String)]) -> Info {
        let mut info = Info::default();
        for (key, value) in ours {
            info.set(key, value);
        }
        info.certain = (!self.is_live()).then(Vec::new);
        info
    }

    pub fn put_info(&mut self, new: New, info: Info) {
        self.put(new, Object::Info(Rc::new(info)));
    }

    /// What `MPI_INFO_ENV` holds (11.2.1). A library may leave out any key.
    pub fn environment_info(&self) -> Info {
        self.open_info(&[
            ("maxprocs".into(), self.processes.len().to_string()),
            (
                "mpi_initial_errhandler".into(),
                "mpi_errors_are_fatal".into(),
            ),
        ])
    }
}
