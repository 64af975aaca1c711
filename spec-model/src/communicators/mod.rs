//! Chapter 7: groups and communicators.
//!
//! Left out: attributes, names, sessions, and splitting by any type but shared memory.

mod constructors;
mod contexts;
pub(crate) mod groups;
mod intercomm;

pub(crate) use constructors::{create, create_group, dup, split, split_type};
pub(crate) use contexts::{Comm, Communicators};
pub(crate) use intercomm::{intercomm_create, intercomm_merge};

use crate::allowed::Allowed;
use crate::constants::{self, Kind, Named};
use crate::machine::{Args, Done, Flow, Joining, Machine, Object, Result};
use crate::observation::{self, Output};
use crate::program::{CallRef, Handle};
use crate::rules;

impl<'a> Machine<'a> {
    pub fn comm(&mut self, args: &Args, name: &str) -> Result<Comm> {
        match args.handle(name) {
            Handle::Named(Named::World) => Ok(Comm {
                context: Communicators::WORLD,
                member: self.rank,
            }),
            Handle::Named(Named::CommSelf) => Ok(Comm {
                context: self.comms.among(usize::MAX, [self.rank as u32].into()),
                member: 0,
            }),
            Handle::Slot(slot) => match self.object(slot) {
                Object::Comm(comm) => Ok(*comm),
                Object::PendingComm => self.refuse(
                    rules::COMM_IDUP,
                    format!("{name} comes from a duplication that has not completed"),
                ),
                _ => self.invalid(name),
            },
            Handle::Named(_) => self.invalid(name),
        }
    }

    /// A communicator that has to be an inter-communicator, or has not to be.
    pub fn comm_of_kind(&mut self, args: &Args, name: &str, inter: bool) -> Result<Comm> {
        let comm = self.comm(args, name)?;
        let wanted = if inter { "inter" } else { "intra" };
        self.require(
            self.comms.get(comm).is_inter() == inter,
            rules::COMM_KIND,
            || format!("{name} has to be an {wanted}-communicator"),
        )?;
        Ok(comm)
    }

    /// Gives the current process its handle to a new context, or a null one if it is no member.
    pub fn put_comm(&mut self, slot: u32, context: Option<usize>) -> Result<Done> {
        let comm = context.and_then(|context| self.comms.handle(context, self.rank));
        self.put(slot, comm.map_or(Object::Null, Object::Comm));
        Ok(Done::default())
    }

    /// Gives its hints to the new communicator in a slot, if there is one.
    pub fn give_hints(&mut self, slot: u32, hints: &[(String, String)]) {
        if let &Object::Comm(comm) = self.object(slot) {
            self.comms.set_hints(comm, hints);
        }
    }

    /// The communicator that a real library made in a call.
    pub fn observed_comm(&self, call: CallRef) -> Option<&'a observation::Comm> {
        if let Output::Handle(observation::Object::Comm(comm)) = self.observed(call, 0)? {
            Some(comm)
        } else {
            None
        }
    }
}

pub(crate) fn size(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(args, "comm")?;
    Ok(Flow::values([Allowed::index(m.comms.group(comm).len())]))
}

pub(crate) fn rank(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(args, "comm")?;
    Ok(Flow::values([Allowed::index(m.comms.rank(comm))]))
}

pub(crate) fn test_inter(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(args, "comm")?;
    Ok(Flow::values([Allowed::flag(m.comms.get(comm).is_inter())]))
}

pub(crate) fn remote_size(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm_of_kind(args, "comm", true)?;
    Ok(Flow::values([Allowed::index(m.comms.remote(comm).len())]))
}

pub(crate) fn compare(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let (a, b) = (m.comm(args, "comm1")?, m.comm(args, "comm2")?);
    let results = [
        groups::likeness(m.comms.group(a), m.comms.group(b)),
        groups::likeness(m.comms.remote(a), m.comms.remote(b)),
    ];
    Ok(Flow::values([Allowed::Int(match results {
        _ if a.context == b.context => constants::IDENT,
        [constants::IDENT, constants::IDENT] => constants::CONGRUENT,
        _ if results.contains(&constants::UNEQUAL) => constants::UNEQUAL,
        _ => constants::SIMILAR,
    })]))
}

pub(crate) fn free(m: &mut Machine, args: &Args) -> Result<Flow> {
    let comm = m.comm(args, "comm")?;
    m.free(args, "comm", Kind::Comm)?;
    m.collective(args, comm, Joining::idle())
}

/// A strict order of persistent collectives is promised by a whole group, or by none of it.
fn promising_alike<T>(part: Joining<T>, strict: bool) -> Joining<T> {
    let value = crate::program::Arg::Text(strict.to_string());
    part.same(rules::COMM_ASSERTION, contexts::STRICT_ORDER, value)
}

pub(crate) fn set_info(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_INFO);
    let comm = m.comm(args, "comm")?;
    m.comms.set_hints(comm, args.hints());
    let strict = m.comms.asserts(comm, contexts::STRICT_ORDER);
    m.collective(args, comm, promising_alike(Joining::idle(), strict))
}

pub(crate) fn get_info(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::COMM_INFO);
    m.comm(args, "comm").map(|_| Flow::values([Allowed::Any]))
}
