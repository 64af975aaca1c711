//! The keys and the attributes of each process.

use crate::machine::{Chapter, Machine, Result, Stop};
use crate::program::Handle;
use crate::standard::constants::{Callback, Kind};
use crate::typemaps::Datatype;
use foldhash::HashMap;
use std::any::Any;
use std::rc::Rc;

pub(crate) struct Caching;

impl Chapter for Caching {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Caches::default())
    }

    /// What a scenario leaves is removed after its buffers have gone, and that must not fail.
    fn conclude(&self, m: &mut Machine) -> Result<()> {
        let Caches(all) = m.states.get();
        let ended = all.iter().filter(|(rank, _)| m.has_finished(**rank as u32));
        for (_, cache) in ended {
            for (object, attributes) in &cache.attributes {
                let is_harmful = |attribute: &Attribute| match cache.keys[&attribute.keyval].delete
                {
                    Callback::DeleteFails(_) => true,
                    Callback::DeleteDigit(_) | Callback::DeleteSum(_) => {
                        matches!(object, Handle::Named(_))
                    }
                    _ => false,
                };
                if attributes.iter().any(is_harmful) {
                    return Stop::input(
                        "an attribute is left whose delete function would fail, or would run after the scenario has ended; delete it",
                    );
                }
            }
        }
        Ok(())
    }
}

/// By rank.
#[derive(Default)]
struct Caches(HashMap<usize, Cache>);

#[derive(Default)]
pub(super) struct Cache {
    pub keys: HashMap<i64, Key>,
    /// How many keys have been created.
    pub created: i64,
    /// Datatypes that have been freed, and still have their attributes.
    pub lingering: Vec<(Handle, Rc<Datatype>)>,
    /// Those of each object that has any, in the order in which they were set.
    attributes: HashMap<Handle, Vec<Attribute>>,
}

#[derive(Clone, Copy)]
pub(super) struct Key {
    /// That of the objects which it is for.
    pub kind: Kind,
    pub copy: Callback,
    pub delete: Callback,
    pub extra_state: i64,
    pub is_freed: bool,
    /// How many attributes have it.
    pub uses: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Attribute {
    pub keyval: i64,
    pub value: i64,
}

/// That of the current process.
pub(super) fn cache<'m>(m: &'m mut Machine) -> &'m mut Cache {
    let Caches(all) = m.states.get_mut();
    all.entry(m.rank).or_default()
}

impl Cache {
    pub fn attributes(&self, object: Handle) -> &[Attribute] {
        self.attributes.get(&object).map_or(&[], |all| all)
    }

    pub fn find(&self, object: Handle, keyval: i64) -> Option<Attribute> {
        let mut all = self.attributes(object).iter().copied();
        all.find(|attribute| attribute.keyval == keyval)
    }

    /// The object has no attribute with that key. If the key has gone, it gets none.
    pub fn attach(&mut self, object: Handle, attribute: Attribute) {
        if let Some(key) = self.keys.get_mut(&attribute.keyval) {
            key.uses += 1;
            self.attributes.entry(object).or_default().push(attribute);
        }
    }

    /// The object has an attribute with that key.
    pub fn detach(&mut self, object: Handle, keyval: i64) {
        let all = self
            .attributes
            .get_mut(&object)
            .expect("it has an attribute");
        all.retain(|attribute| attribute.keyval != keyval);
        if all.is_empty() {
            self.attributes.remove(&object);
        }
        self.change_key(keyval, |key| key.uses -= 1);
    }

    /// A key goes once it is freed and no attribute has it.
    pub fn change_key(&mut self, keyval: i64, change: impl FnOnce(&mut Key)) {
        let key = self.keys.get_mut(&keyval).expect("the key exists");
        change(key);
        if key.is_freed && key.uses == 0 {
            self.keys.remove(&keyval);
        }
    }
}
