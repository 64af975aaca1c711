//! The arguments of a call by name, and the checks that go with their being significant.
//!
//! The interpreter has already given each argument the shape that its parameter asks for.

use super::{Machine, Object, Result, Stop};
use crate::allowed::Allowed;
use crate::constants::{self, Named};
use crate::datatypes::{Datatype, Recipe};
use crate::procedures::Procedure;
use crate::program::{Arg, Call, Handle};
use crate::rules;
use std::rc::Rc;

pub(crate) struct Args<'a> {
    pub procedure: &'static Procedure,
    pub call: &'a Call,
}

impl<'a> Args<'a> {
    pub fn base(&self) -> &'static str {
        self.procedure.base
    }

    pub fn has(&self, name: &str) -> bool {
        self.procedure.position(name).is_some()
    }

    pub fn get(&self, name: &str) -> &'a Arg {
        let position = self.procedure.position(name);
        &self.call.args
            [position.unwrap_or_else(|| panic!("{} has no parameter {name}", self.procedure.name))]
    }

    fn misread(&self, name: &str) -> ! {
        panic!(
            "{name} of {} is read as what it is not",
            self.procedure.name
        )
    }

    /// An integer, or the code of a name.
    pub fn int(&self, name: &str) -> i64 {
        match self.get(name) {
            Arg::Int(value) => *value,
            Arg::Address(address) => address.code(),
            _ => self.misread(name),
        }
    }

    pub fn flag(&self, name: &str) -> bool {
        self.int(name) != 0
    }

    pub fn text(&self, name: &str) -> &'a str {
        if let Arg::Text(text) = self.get(name) {
            text
        } else {
            self.misread(name)
        }
    }

    pub fn handle(&self, name: &str) -> Handle {
        if let Arg::Handle(handle) = self.get(name) {
            *handle
        } else {
            self.misread(name)
        }
    }

    /// Where an output handle goes.
    pub fn slot(&self, name: &str) -> u32 {
        if let Handle::Slot(slot) = self.handle(name) {
            slot
        } else {
            self.misread(name)
        }
    }

    /// Where the statuses go, if the procedure gives any.
    pub fn statuses(&self) -> Vec<u32> {
        let slot = |handle: &Handle| {
            if let Handle::Slot(slot) = handle {
                Some(*slot)
            } else {
                None
            }
        };
        match self
            .procedure
            .position("status")
            .or(self.procedure.position("statuses"))
            .map(|at| &self.call.args[at])
        {
            Some(Arg::Handle(one)) => slot(one).into_iter().collect(),
            Some(Arg::Handles(many)) => many.iter().filter_map(slot).collect(),
            _ => Vec::new(),
        }
    }

    pub fn hints(&self) -> &'a [(String, String)] {
        match self
            .procedure
            .position("info")
            .map(|at| &self.call.args[at])
        {
            Some(Arg::Info(Some(hints))) => hints,
            _ => &[],
        }
    }

    /// A count as the procedure can give it: `MPI_UNDEFINED` if its type is too narrow.
    pub fn count_result(&self, count: u64) -> Allowed {
        let fits = self.procedure.large || count <= i32::MAX as u64;
        Allowed::Int(if fits {
            count as i64
        } else {
            constants::UNDEFINED
        })
    }
}

impl Machine<'_> {
    fn in_range(&self, name: &str, value: i64, negative: bool) -> Result<()> {
        let holds = value >= 0 || negative && !constants::is_named(value);
        self.require(holds, rules::CALL_ARGUMENT, || {
            format!("{name} cannot be {}", constants::spell(value))
        })
    }

    /// An integer that is no name.
    pub fn number(&self, args: &Args, name: &str) -> Result<i64> {
        self.in_range(name, args.int(name), true)
            .map(|()| args.int(name))
    }

    pub fn natural(&self, args: &Args, name: &str) -> Result<u64> {
        self.in_range(name, args.int(name), false)
            .map(|()| args.int(name) as u64)
    }

    /// An integer below `bound`.
    pub fn index(&self, args: &Args, name: &str, bound: usize) -> Result<usize> {
        let value = args.int(name);
        self.require(
            (0..bound as i64).contains(&value),
            rules::CALL_ARGUMENT,
            || {
                format!(
                    "{name} is {}, and has to be from 0 to {}",
                    constants::spell(value),
                    bound as i64 - 1
                )
            },
        )?;
        Ok(value as usize)
    }

    fn prefix<'v, T>(&self, name: &str, values: &'v [T], len: usize) -> Result<&'v [T]> {
        let short = || {
            self.refuse(
                rules::CALL_ARGUMENT,
                format!(
                    "{name} has {} entries, and the call reads {len}",
                    values.len()
                ),
            )
        };
        values.get(..len).map_or_else(short, Ok)
    }

    /// The first `len` entries of an array, names included.
    pub fn ints<'v>(&self, args: &Args<'v>, name: &str, len: usize) -> Result<&'v [i64]> {
        self.prefix(
            name,
            match args.get(name) {
                Arg::Ints(values) => values,
                Arg::Displacements(all) => all.codes(),
                _ => &[],
            },
            len,
        )
    }

    pub fn numbers<'v>(&self, args: &Args<'v>, name: &str, len: usize) -> Result<&'v [i64]> {
        let values = self.ints(args, name, len)?;
        values
            .iter()
            .try_for_each(|&value| self.in_range(name, value, true))
            .map(|()| values)
    }

    pub fn naturals(&self, args: &Args, name: &str, len: usize) -> Result<Vec<u64>> {
        let natural = |&value: &i64| self.in_range(name, value, false).map(|()| value as u64);
        self.ints(args, name, len)?.iter().map(natural).collect()
    }

    pub fn handles<'v>(&self, args: &Args<'v>, name: &str, len: usize) -> Result<&'v [Handle]> {
        self.prefix(
            name,
            if let Arg::Handles(handles) = args.get(name) {
                handles
            } else {
                &[]
            },
            len,
        )
    }

    /// A datatype, and whether it is committed.
    pub fn datatype_state(&mut self, handle: Handle, name: &str) -> Result<(Rc<Datatype>, bool)> {
        match handle {
            Handle::Named(Named::Basic(basic)) => Ok((self.basic(basic), true)),
            Handle::Named(Named::Pair(value)) => Ok((
                Datatype::new(
                    Recipe::Pair(value, crate::platform::Basic::Int),
                    self.platform(),
                )?,
                true,
            )),
            Handle::Slot(slot) => match self.object(slot) {
                Object::Datatype {
                    datatype,
                    committed,
                } => Ok((datatype.clone(), *committed)),
                _ => self.invalid(name),
            },
            Handle::Named(_) => self.invalid(name),
        }
    }

    pub fn datatype_of(&mut self, handle: Handle, name: &str) -> Result<Rc<Datatype>> {
        Ok(self.datatype_state(handle, name)?.0)
    }

    pub fn datatype(&mut self, args: &Args, name: &str) -> Result<Rc<Datatype>> {
        self.datatype_of(args.handle(name), name)
    }

    /// A datatype that is to describe a buffer or a view.
    pub fn committed_of(&mut self, handle: Handle, name: &str) -> Result<Rc<Datatype>> {
        let (datatype, committed) = self.datatype_state(handle, name)?;
        self.require(committed, rules::TYPE_COMMITTED, || {
            format!("{name} has not been committed")
        })?;
        if datatype.runs_of(1, 0) > crate::limits::RUNS {
            return Stop::input(format!(
                "{name} has more than {} separate blocks",
                crate::limits::RUNS
            ));
        }
        Ok(datatype)
    }

    pub fn committed(&mut self, args: &Args, name: &str) -> Result<Rc<Datatype>> {
        self.committed_of(args.handle(name), name)
    }
}
