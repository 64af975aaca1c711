//! What the machine allows a call to have put out, in the terms of an observation.

use super::{Machine, Object, Result, Returned, Stop};
use crate::allowed::Allowed;
use crate::constants::{Kind, Named, PAIRS};
use crate::datatypes::Recipe;
use crate::observation::{self, Object as Seen};
use crate::platform::Basic;
use crate::procedures::{Fact, Names, Procedure, Type};
use crate::program::{Arg, Call, Handle};
use crate::topologies::Topology;

/// Whether the meaning gives the value of a parameter. The machine knows the handles, and that a
/// poll ends in success.
fn is_given(procedure: &Procedure, position: usize) -> bool {
    let param = &procedure.params[position];
    let is_success = procedure.polled() == Some(position) && param.names == Names::Flag;
    param.is_recorded() && !matches!(param.ty, Type::Handle(_)) && !is_success
}

impl Machine<'_> {
    /// A meaning that forgot an output would let any value of a library pass.
    pub(super) fn require_outputs(&self, values: &[Allowed]) -> Result<()> {
        let procedure = self.procedure_at(self.here());
        let fails = self.processes[self.rank].notes.error.is_some();
        let positions = 0..procedure.params.len();
        let wanted = positions
            .filter(|&position| !fails && is_given(procedure, position))
            .count();
        if values.len() == wanted {
            return Ok(());
        }
        Stop::input(format!(
            "internal error of mpiref: the meaning of {} gives {} of {wanted} outputs",
            procedure.name,
            values.len()
        ))
    }

    /// One for each recorded parameter of the call that has just returned. After an error, nothing
    /// is said of those that are no handles.
    pub fn outputs(&self, call: &Call, returned: &Returned) -> Vec<Allowed> {
        let procedure = call.procedure();
        let mut values = returned.values.iter();
        let mut outputs = Vec::new();
        for (position, (param, arg)) in procedure.params.iter().zip(&call.args).enumerate() {
            if !param.is_recorded() {
                continue;
            }
            outputs.push(match param.ty {
                Type::Handle(kind) => {
                    let allowed = |&handle| self.allowed_handle(procedure, kind, handle);
                    match arg {
                        Arg::Handle(handle) => allowed(handle),
                        Arg::Handles(handles) => {
                            Allowed::List(handles.iter().map(allowed).collect())
                        }
                        // A null pointer for an array of no requests.
                        _ => Allowed::Any,
                    }
                }
                _ if returned.error.is_some() => Allowed::Any,
                _ if is_given(procedure, position) => {
                    values.next().expect("they were counted").clone()
                }
                _ => Allowed::flag(true),
            });
        }
        outputs
    }

    fn allowed_handle(&self, procedure: &Procedure, kind: Kind, handle: Handle) -> Allowed {
        let Handle::Slot(slot) = handle else {
            return Allowed::Any;
        };
        Allowed::Object(match self.object(slot) {
            Object::Status(status) => {
                return Allowed::Status {
                    source: status.source,
                    tag: status.tag,
                };
            }
            Object::Null if kind != Kind::Status => Seen::Named(Named::Null(kind)),
            Object::Group(members) => Seen::Group(members.to_vec()),
            &Object::Comm(comm) => {
                let (rank, group, remote) = (
                    self.comms.rank(comm) as i64,
                    self.comms.group(comm).into(),
                    self.comms.remote(comm).into(),
                );
                let (sources, destinations) = match self.comms.get(comm).topology.as_deref() {
                    Some(Topology::Distributed { nodes, .. })
                        if procedure.is(Fact::ShowsNeighbors) =>
                    {
                        (
                            nodes[comm.member].sources.clone(),
                            nodes[comm.member].destinations.clone(),
                        )
                    }
                    _ => Default::default(),
                };
                Seen::Comm(observation::Comm {
                    rank,
                    group,
                    remote,
                    sources,
                    destinations,
                })
            }
            Object::Datatype { datatype, .. } => match datatype.recipe {
                Recipe::Pair(value, Basic::Int)
                    if procedure.is(Fact::Optional) && PAIRS.iter().any(|pair| pair.1 == value) =>
                {
                    Seen::Named(Named::Pair(value))
                }
                // A library may hand back a predefined handle for a type that is just like it.
                _ => return Allowed::Any,
            },
            Object::Op(_) | Object::File(_) => Seen::Other,
            Object::Request(request) if request.persistent.is_some() => Seen::Other,
            Object::Request(_) | Object::PendingComm | Object::Null => return Allowed::Any,
        })
    }
}
