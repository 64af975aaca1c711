//! What one run of a program was seen to do.

use super::{Address, Call, Handle};
use crate::procedures::{Procedure, Until};
use crate::standard::constants::Named;
use crate::values::bytes::Bytes;
use serde::{Deserialize, Serialize};

/// What an output integer, or each entry of an output array, holds before the call.
pub const UNTOUCHED: i64 = -1_515_870_811;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub ranks: Vec<RankObservation>,
    /// The program's directory at the end, read through the operating system, or `None` if
    /// nobody looked.
    pub files: Option<Vec<(String, Bytes)>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RankObservation {
    /// One for each call that returned. A rank stops after an error that the call does not allow.
    pub calls: Vec<Record>,
    /// Every buffer after the last call; empty if the rank stopped early.
    pub buffers: Vec<Bytes>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub error: Option<Error>,
    /// One for each parameter that `is_recorded`, in order; empty after an error.
    pub outputs: Vec<Output>,
    /// The buffers of `Instruments::watch`, in that order.
    pub buffers: Vec<Bytes>,
    /// The operations that the call completed with a status. See [`Completion::all`].
    pub completions: Vec<Completion>,
    /// Changes to memory that no call may make.
    pub damage: Vec<Damage>,
}

/// An operation that a call completed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    /// The slot of its request, unless the call started it too.
    pub request: Option<u32>,
    pub status: Status,
}

impl Completion {
    /// Pairs the statuses of a call that has just returned with their requests, as section 3.7.5
    /// has it for the call's kind of completion.
    pub fn all(call: &Call, outputs: &[Output]) -> Vec<Completion> {
        let procedure = call.procedure();
        let output = |name| recorded(procedure, outputs, procedure.position(name)?);
        let statuses = match output("status").or(output("statuses")) {
            Some(Output::Status(one)) => std::slice::from_ref(one),
            Some(Output::Statuses(many)) => many,
            _ => return Vec::new(),
        };
        let Some(until) = procedure.completes() else {
            return vec![Completion {
                request: None,
                status: statuses[0],
            }];
        };
        if procedure
            .polled()
            .and_then(|flag| recorded(procedure, outputs, flag))
            == Some(&Output::Int(0))
        {
            return Vec::new();
        }
        let list = procedure
            .position("request")
            .or(procedure.position("requests"));
        let requests = list.map_or(&[][..], |position| call.args[position].handles());
        let places: Vec<i64> = match (
            until,
            output("index"),
            output("outcount"),
            output("indices"),
        ) {
            (Until::All, ..) => (0..statuses.len() as i64).collect(),
            (Until::Any, Some(&Output::Int(index)), ..) => vec![index],
            (Until::Some, _, Some(&Output::Int(count)), Some(Output::Ints(indices))) => indices
                .iter()
                .copied()
                .take(count.max(0) as usize)
                .collect(),
            _ => Vec::new(),
        };
        let mut completions = Vec::new();
        for (place, &status) in places.into_iter().zip(statuses) {
            if let Some(&Handle::Slot(slot)) = usize::try_from(place)
                .ok()
                .and_then(|place| requests.get(place))
            {
                completions.push(Completion {
                    request: Some(slot),
                    status,
                });
            }
        }
        completions
    }
}

/// What a call put out for the parameter at a position.
pub(crate) fn recorded<'a>(
    procedure: &Procedure,
    outputs: &'a [Output],
    position: usize,
) -> Option<&'a Output> {
    let before = procedure.params[..position]
        .iter()
        .filter(|param| param.is_recorded());
    outputs
        .get(before.count())
        .filter(|_| procedure.params[position].is_recorded())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    /// The name of the error class, such as `MPI_ERR_ARG`.
    pub class: String,
    pub message: String,
}

/// Integers come as the codes of `constants` where the parameter's `names` apply, and flags as
/// 0 or 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Output {
    Int(i64),
    Ints(Vec<i64>),
    Text(String),
    /// A pointer into one of the buffers.
    Address(Address),
    Handle(Object),
    Handles(Vec<Object>),
    Status(Status),
    Statuses(Vec<Status>),
}

/// What a handle refers to just after the call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Object {
    /// A null handle of any kind, or a predefined datatype, message or error handler.
    Named(Named),
    /// A new communicator.
    Comm(Comm),
    /// A new group, the empty one included: its members as ranks of `MPI_COMM_WORLD`.
    Group(Vec<u32>),
    /// Anything else, and the result of `MPI_Comm_idup`, which cannot be asked yet.
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comm {
    /// What `MPI_Comm_rank` gives.
    pub rank: i64,
    /// The local and the remote group, as ranks of `MPI_COMM_WORLD`.
    pub group: std::sync::Arc<[u32]>,
    pub remote: Vec<u32>,
    /// After `MPI_Dist_graph_create` only: what `MPI_Dist_graph_neighbors` gives, each neighbor
    /// with its weight, or with 0 if the graph has none.
    pub sources: Vec<(i64, i64)>,
    pub destinations: Vec<(i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// `MPI_PROC_NULL` and `MPI_ANY_SOURCE` come as their codes.
    pub source: i64,
    /// `MPI_ANY_TAG` comes as its code.
    pub tag: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Damage {
    /// A guard byte changed, `offset` bytes from the buffer's first. The last call's record also
    /// carries what the check of all buffers at the end found.
    Guard { buffer: u32, offset: i64 },
    /// An input array changed, or an output array was written past its end.
    Array { param: u32, index: i64 },
    /// The buffer is an array section, and the element that it skips after this one changed.
    Gap { buffer: u32, index: u64 },
}
