//! Opaque objects (2.5.1): what the handles of a process refer to.

use super::args::{CommArg, DatatypeArg, GroupArg, HandleTo, Hints, New, OpArg};
use super::contexts::Communicators;
use super::{Comm, Info, Machine, OwnHandler, Request, Result, Status, Stop};
use crate::program::Handle;
use crate::settings::{growth, limits};
use crate::standard::constants::{Callback, Named, Operation};
use crate::standard::platform::Basic;
use crate::standard::rules;
use crate::typemaps::{Datatype, Recipe};
use std::rc::Rc;
use std::sync::Arc;

/// What a slot holds.
#[derive(Clone, Default)]
pub(crate) enum Object {
    #[default]
    Null,
    Datatype {
        datatype: Rc<Datatype>,
        committed: bool,
    },
    Op(Op),
    Comm(Comm),
    /// The result of an `MPI_Comm_idup` that has not completed.
    PendingComm,
    /// Ranks of `MPI_COMM_WORLD`.
    Group(Arc<[u32]>),
    Request(Request),
    /// An index into the file system's handles.
    File(usize),
    Status(Box<Status>),
    /// An index into the messages that matching probes have taken.
    Message(usize),
    Info(Rc<Info>),
    /// An error handler of the program's, and how many of its handles this slot stands for.
    Handler(Rc<OwnHandler>, u32),
    /// The call has put out a handle that there was already, such as a predefined one.
    Same(Handle),
}

/// The operation of a reduction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    Predefined(Operation),
    User { function: Callback, commute: bool },
}

impl Op {
    pub fn name(self) -> &'static str {
        match self {
            Op::Predefined(operation) => Named::Op(operation).name(),
            Op::User { function, .. } => function.name(),
        }
    }
}

impl Machine<'_> {
    pub fn object(&self, slot: u32) -> &Object {
        let slots = &self.processes[self.rank].slots;
        slots.get(slot as usize).unwrap_or(&Object::Null)
    }

    /// What a handle refers to, unless it is predefined.
    pub fn object_of<K>(&self, arg: HandleTo<K>) -> Option<&Object> {
        arg.slot().map(|slot| self.object(slot))
    }

    /// The handle that there was already, if a slot has been given such a one. That is what a C
    /// program gets.
    pub fn existing(&self, slot: u32) -> Option<Handle> {
        let named = match self.object(slot) {
            Object::Same(handle) => return Some(*handle),
            Object::Group(members) if members.is_empty() => Named::GroupEmpty,
            Object::Datatype { datatype, .. } if datatype.is_predefined() => match datatype.named()
            {
                Some(named) => named,
                None => return self.unnamed_twin(slot, datatype).map(Handle::Slot),
            },
            _ => return None,
        };
        Some(Handle::Named(named))
    }

    /// The slot that stands for a predefined datatype without a name, unless `slot` is that one.
    fn unnamed_twin(&self, slot: u32, datatype: &Datatype) -> Option<u32> {
        let slots = self.processes[self.rank].slots.iter().zip(0..);
        // A live run uses slots again, so the older one may have the higher number.
        let mut others = slots.filter(|&(_, other)| other < slot || other > slot && self.is_live());
        others.find_map(|(object, other)| match object {
            Object::Datatype { datatype: own, .. } if own.is_same_predefined(datatype) => {
                Some(other)
            }
            _ => None,
        })
    }

    /// The one handle for the object of a handle.
    pub fn identity<K>(&self, arg: HandleTo<K>) -> Handle {
        let existing = arg.slot().and_then(|slot| self.existing(slot));
        existing.unwrap_or(arg.handle)
    }

    /// All that the current rank's slots hold.
    pub fn objects(&self) -> &[Object] {
        &self.processes[self.rank].slots
    }

    /// Changes what a slot holds.
    pub fn set(&mut self, slot: u32, object: Object) {
        let ranks = self.processes.len();
        let slots = &mut self.process().slots;
        growth::put(slots, slot as usize, object, Object::Null, ranks);
    }

    /// Puts out a new handle.
    pub fn put(&mut self, New(slot): New, object: Object) {
        self.set(slot, object);
    }

    /// Nulls a handle.
    pub fn free<K>(&mut self, arg: HandleTo<K>) -> Result<()> {
        self.cite(rules::HANDLE_FREED_IN_USE);
        match arg.handle {
            _ if self.is_erased(rules::HANDLE_FREED_IN_USE) => Ok(()),
            Handle::Slot(slot) if !matches!(self.object(slot), Object::Null) => {
                self.set(slot, Object::Null);
                self.process().handlers.forget(slot);
                self.process().names.remove(&arg.handle);
                Ok(())
            }
            Handle::Slot(_) | Handle::Named(Named::Null(_)) => self.invalid(arg.name),
            Handle::Named(named) => self.refuse_argument(
                arg.name,
                rules::HANDLE_VALID,
                format!("{} is predefined and cannot be freed", named.name()),
            ),
        }
    }

    /// The current process has completed all that it started (11.2.2).
    pub fn require_nothing_pending(&self) -> Result<()> {
        let active = |object: &Object| match object {
            Object::Request(request) => request.active,
            _ => None,
        };
        let mut chapters = self.semantics.chapters.iter();
        let with_request = self.processes[self.rank].slots.iter().find_map(active);
        match with_request.or_else(|| chapters.find_map(|chapter| chapter.pending(self))) {
            Some(activity) => self.require_at(
                false,
                &[self.start_of(activity)],
                rules::FINALIZE_PENDING,
                || "the operation is never completed",
            ),
            None => Ok(()),
        }
    }

    pub fn basic(&mut self, basic: Basic) -> Rc<Datatype> {
        let platform = self.platform();
        self.basics[basic as usize]
            .get_or_insert_with(|| Datatype::basic(basic, platform))
            .clone()
    }

    /// A datatype, and whether it is committed.
    pub fn datatype_state(&mut self, arg: DatatypeArg) -> Result<(Rc<Datatype>, bool)> {
        match (arg.handle, self.object_of(arg)) {
            (Handle::Named(Named::Basic(basic)), _) => Ok((self.basic(basic), true)),
            (Handle::Named(Named::Pair(value)), _) => {
                let pair =
                    Datatype::new(Recipe::Pair(value, value.index_in_pair()), self.platform())?;
                Ok((pair, true))
            }
            (
                _,
                Some(Object::Datatype {
                    datatype,
                    committed,
                }),
            ) => Ok((datatype.clone(), *committed)),
            _ => self.invalid(arg.name),
        }
    }

    pub fn datatype(&mut self, arg: DatatypeArg) -> Result<Rc<Datatype>> {
        let (datatype, _) = self.datatype_state(arg)?;
        Ok(datatype)
    }

    /// A datatype that is to describe a buffer or a view.
    pub fn committed(&mut self, arg: DatatypeArg) -> Result<Rc<Datatype>> {
        let name = arg.name;
        let (datatype, committed) = self.datatype_state(arg)?;
        self.require(committed, rules::TYPE_COMMITTED, || {
            format!("{name} has not been committed")
        })?;
        if datatype.runs_of(1, 0) > limits::RUNS {
            return Stop::input(format!(
                "{name} has more than {} separate blocks",
                limits::RUNS
            ));
        }
        Ok(datatype)
    }

    pub fn op(&self, arg: OpArg) -> Result<Op> {
        match (arg.handle, self.object_of(arg)) {
            (Handle::Named(Named::Op(operation)), _) => Ok(Op::Predefined(operation)),
            (_, Some(Object::Op(op))) => Ok(*op),
            _ => self.invalid(arg.name),
        }
    }

    pub fn group(&self, arg: GroupArg) -> Result<Arc<[u32]>> {
        match (arg.handle, self.object_of(arg)) {
            (Handle::Named(Named::GroupEmpty), _) => Ok([].into()),
            (_, Some(Object::Group(group))) => Ok(group.clone()),
            _ => self.invalid(arg.name),
        }
    }

    pub fn put_group(&mut self, new: New, members: impl IntoIterator<Item = u32>) -> Result<()> {
        let members: Arc<[u32]> = members.into_iter().collect();
        self.keep(size_of_val(&*members) as u64)?;
        self.put(new, Object::Group(members));
        Ok(())
    }

    pub fn comm(&mut self, arg: CommArg) -> Result<Comm> {
        match (arg.handle, self.object_of(arg)) {
            (Handle::Named(Named::World), _) => Ok(Comm {
                context: Communicators::WORLD,
                member: self.rank,
            }),
            (Handle::Named(Named::CommSelf), _) => Ok(self.comms.comm_self(self.rank)),
            (_, Some(Object::Comm(comm))) => Ok(*comm),
            (_, Some(Object::PendingComm)) => self.refuse(
                rules::COMM_IDUP,
                format!(
                    "{} comes from a duplication that has not completed",
                    arg.name
                ),
            ),
            _ => self.invalid(arg.name),
        }
    }

    pub fn intra_comm(&mut self, arg: CommArg) -> Result<Comm> {
        let comm = self.comm(arg)?;
        self.require(!self.comms.is_inter(comm), rules::COMM_KIND, || {
            format!("{} has to be an intra-communicator", arg.name)
        })?;
        Ok(comm)
    }

    pub fn inter_comm(&mut self, arg: CommArg) -> Result<Comm> {
        let comm = self.comm(arg)?;
        self.require(self.comms.is_inter(comm), rules::COMM_KIND, || {
            format!("{} has to be an inter-communicator", arg.name)
        })?;
        Ok(comm)
    }

    /// Gives the current process its handle to a new context, with its hints. The handle is null
    /// if there is no context, or if the process is no member.
    pub fn put_comm(&mut self, new: New, context: Option<usize>, hints: Hints) {
        match context.and_then(|context| self.comms.handle(context, self.rank)) {
            Some(comm) => {
                self.comms.set_hints(comm, hints);
                self.put(new, Object::Comm(comm));
            }
            None => self.put(new, Object::Null),
        }
    }
}
