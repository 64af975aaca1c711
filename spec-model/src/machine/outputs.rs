//! What the machine allows a call to have put out, in the terms of an observation.

use super::{Machine, Object};
use crate::allowed::Allowed;
use crate::constants::{Kind, Named, PAIRS};
use crate::datatypes::Recipe;
use crate::observation::{self, Object as Seen};
use crate::platform::Basic;
use crate::procedures::{Procedure, Type};
use crate::program::{Arg, Call, Handle};
use crate::topologies::Topology;

impl Machine<'_> {
    /// One for each recorded parameter of the call that has just returned. `values` are those
    /// that its meaning gave.
    pub fn outputs(&self, call: &Call, values: Vec<Allowed>) -> Vec<Allowed> {
        let (procedure, mut values) = (call.procedure(), values.into_iter());
        let recorded = procedure
            .params
            .iter()
            .zip(&call.args)
            .filter(|(param, _)| param.is_recorded());
        recorded
            .map(|(param, arg)| match (param.ty, arg) {
                (Type::Handle(kind), Arg::Handle(handle)) => {
                    self.allowed_handle(procedure, kind, *handle)
                }
                (Type::Handle(kind), Arg::Handles(handles)) => Allowed::List(
                    handles
                        .iter()
                        .map(|&handle| self.allowed_handle(procedure, kind, handle))
                        .collect(),
                ),
                (Type::Handle(_), _) => Allowed::Any,
                _ if param.name == "flag" && procedure.polled().is_some() => Allowed::Int(1),
                _ => values.next().unwrap_or(Allowed::Any),
            })
            .collect()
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
                        if procedure.base == "MPI_Dist_graph_create" =>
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
                    if procedure.base == "MPI_Type_get_value_index"
                        && PAIRS.iter().any(|pair| pair.1 == value) =>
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
