//! What the machine allows a call to have put out, in the terms of an observation.

use super::handlers::Concerned;
use super::{Comm, Handler, Machine, Object, Result, Returned, Stop, Topology};
use crate::procedures::{Direction, Fact, Procedure, Type};
use crate::program::allowed::Allowed;
use crate::program::observation::{self, Object as Seen};
use crate::program::{Address, Arg, Call, CallRef, Earlier, Handle};
use crate::standard::constants::{Kind, Named};
use crate::standard::rules;

use std::borrow::Cow;

/// What the machine needs of the current call to end it, whichever form it has.
#[derive(Default)]
pub(super) struct Destinations {
    pub procedure: Option<&'static Procedure>,
    /// The slots of the statuses that it puts out.
    pub statuses: Vec<u32>,
    /// The slot of the request that it puts out.
    pub request: Option<u32>,
    /// If it puts one out, the slots of all its handles.
    pub handles: Vec<u32>,
    pub polls_once: bool,
    pub concerned: Concerned,
}

fn slots(arg: &Arg) -> impl Iterator<Item = u32> {
    arg.handles().iter().filter_map(|handle| match handle {
        Handle::Slot(slot) => Some(*slot),
        Handle::Named(_) => None,
    })
}

impl Destinations {
    pub fn of(call: &Call) -> Destinations {
        let procedure = call.procedure();
        let mut found = Destinations {
            procedure: Some(procedure),
            polls_once: call.polls_once && procedure.polled().is_some(),
            concerned: Concerned::of(call),
            ..Destinations::default()
        };
        for (param, arg) in procedure.params.iter().zip(&call.args) {
            if param.puts_out(Kind::Status) {
                found.statuses.extend(slots(arg));
            } else if param.puts_out(Kind::Request) {
                found.request = slots(arg).next();
                found.handles = call.args.iter().flat_map(slots).collect();
            }
        }
        found
    }
}

/// Whether the meaning gives the value of a parameter. The machine knows the handles, and whether
/// a poll has found anything.
fn is_given(procedure: &Procedure, position: usize) -> bool {
    let param = &procedure.params[position];

    param.is_recorded()
        && !matches!(param.ty, Type::Handle(_))
        && !procedure.is_success_flag(position)
}

impl Machine<'_> {
    /// Takes the values that the current call's meaning gives. One that forgot an output would let
    /// any value of a library pass, so they are counted.
    pub(super) fn accept_outputs(&mut self, values: &[Allowed]) -> Result<()> {
        self.pass_on_handler();
        self.require_error_returned()?;
        let procedure = self.procedure();
        let call = self.here().index;
        let process = self.process();
        let fails = process.notes.error.is_some() && values.is_empty();
        let positions =
            (0..procedure.params.len()).filter(|&position| !fails && is_given(procedure, position));
        let wanted = positions.clone().count();
        if values.len() != wanted {
            return Stop::input(format!(
                "internal error of mpiref: the meaning of {} gives {} of {wanted} outputs",
                procedure.name,
                values.len()
            ));
        }
        for (position, value) in positions.zip(values) {
            if let Allowed::Int(value) | Allowed::Chosen(value) | Allowed::AsChosen(_, value) =
                *value
            {
                process.integers.push((
                    Earlier {
                        call,
                        param: position as u32,
                    },
                    value,
                ));
            }
        }
        Ok(())
    }

    /// An integer that the library picks, and that the model takes to be `ours`.
    pub fn chosen(&self, ours: i64) -> Allowed {
        self.leaves_open(Allowed::Chosen(ours), Allowed::Int(ours))
    }

    /// A string in the library's own words, and its length.
    pub fn open_string(&self, ours: &str) -> [Allowed; 2] {
        if self.is_live() {
            Allowed::string(ours)
        } else {
            [Allowed::Any, Allowed::AtLeast(0)]
        }
    }

    /// A scenario goes on after a call that fails, so the error has to come back to it.
    fn require_error_returned(&mut self) -> Result<()> {
        if self.process().notes.error.is_none() || self.is_live() {
            return Ok(());
        }
        let raised = self.error_handler();
        self.mention(rules::HANDLER_RAISED);
        match raised.handler {
            Handler::Predefined(Named::ErrorsReturn) => Ok(()),
            Handler::Predefined(fatal) => {
                let object = match raised.object {
                    Handle::Named(named) => named.name(),
                    Handle::Slot(_) => "the call's object",
                };
                Stop::input(format!(
                    "the call fails, and {} ends the program; set MPI_ERRORS_RETURN on {object} first",
                    fatal.name()
                ))
            }
            Handler::Own(_) => {
                self.mark(&raised);
                Ok(())
            }
        }
    }

    /// The current call, with their values for the arguments that are outputs of earlier ones, and
    /// with their pairs for the infos that give hints.
    pub(super) fn with_earlier_outputs<'c>(&self, call: &'c Call) -> Result<Cow<'c, Call>> {
        let integers = &self.processes[self.rank].integers;
        let mut resolved = Cow::Borrowed(call);
        for (position, arg) in call.args.iter().enumerate() {
            let param = &call.procedure().params[position];
            if let &Arg::Handle(Handle::Slot(slot)) = arg
                && param.is_hints()
            {
                resolved.to_mut().args[position] = Arg::Info(self.hints_in(param.name, slot)?);
            }
            let &Arg::Earlier(earlier) = arg else {
                continue;
            };
            let fixed = integers
                .binary_search_by_key(&earlier, |&(output, _)| output)
                .ok()
                .map(|place| integers[place].1);
            let giver = CallRef {
                index: earlier.call,
                ..self.here()
            };
            let seen = self.chooser.known_integer(giver, earlier.param as usize);
            if fixed.zip(seen).is_some_and(|(ours, seen)| ours != seen) && !param.is_token() {
                return Err(Box::new(Stop::Unsupported(format!(
                    "the library gave another {} than the model goes on with",
                    param.name
                ))));
            }
            let Some(value) = fixed.or(seen) else {
                return Stop::input(format!(
                    "{} is to be an earlier output, which is no integer or has no value by the standard",
                    param.name
                ));
            };
            resolved.to_mut().args[position] = Arg::Int(value);
        }
        Ok(resolved)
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
                    let is_undefined = returned.missed && param.direction == Direction::Out;
                    let allowed = |&handle| {
                        if is_undefined {
                            Allowed::Any
                        } else {
                            self.allowed_handle(procedure, kind, handle)
                        }
                    };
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
                    match *values.next().expect("they were counted") {
                        Allowed::Int(code) if param.holds_address() && !self.is_live() => {
                            Address::from_code(code).map_or(Allowed::Int(code), Allowed::Address)
                        }
                        ref other => other.clone(),
                    }
                }
                _ => Allowed::flag(!returned.missed),
            });
        }
        outputs
    }

    fn as_seen(&self, comm: Comm, constructor: &Procedure) -> observation::Comm {
        let mut seen = observation::Comm {
            rank: self.comms.rank(comm) as i64,
            group: self.comms.shared_group(comm, self.comms.side(comm)),
            remote: self.comms.remote(comm).into(),
            ..Default::default()
        };
        if let Some(Topology::Distributed { nodes, .. }) = self.comms.get(comm).topology.as_deref()
            && constructor.is(Fact::ShowsNeighbors)
        {
            let pair = |edge: &super::Edge| (edge.neighbor, edge.weight);
            seen.sources = nodes[comm.member].sources.iter().map(pair).collect();
            seen.destinations = nodes[comm.member].destinations.iter().map(pair).collect();
        }
        seen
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
            &Object::Comm(comm) => Seen::Comm(self.as_seen(comm, procedure)),
            Object::Datatype { datatype, .. } => match datatype.named() {
                Some(named) if procedure.is(Fact::Optional) || procedure.is(Fact::Decodes) => {
                    Seen::Named(named)
                }
                // A library may hand back a predefined handle for a type that is just like it.
                _ => return Allowed::Any,
            },
            &Object::Same(Handle::Named(named)) => Seen::Named(named),
            Object::Op(_)
            | Object::File(_)
            | Object::Message(_)
            | Object::Info(_)
            | Object::Handler(..)
            | Object::Same(_) => Seen::Other,
            Object::Request(request) if request.persistent.is_some() => Seen::Other,
            Object::Request(_) | Object::PendingComm | Object::Null => return Allowed::Any,
        })
    }
}
