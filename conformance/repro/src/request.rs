//! What the printer is asked for.

use mpiref_reports::{RuleRef, ScenarioResult};
use mpiref_shim::Binding;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Hold, Scenario, Settings, Symptom};
use std::collections::BTreeSet;
use std::ffi::c_int;

/// How often a scenario runs that may race, or whose failure came only at times.
const ROUNDS_IF_UNSTEADY: u32 = 200;
/// The same, if both are so.
const ROUNDS_IF_RARE: u32 = 2000;

/// The seconds after which a small program gives up, if it is expected to hang.
pub const PATIENCE_WITH_A_HANG: u64 = 5;
/// One more second for each so many bytes of buffers.
const BYTES_PER_SECOND: u64 = 10_000_000;

pub struct Request<'a> {
    pub scenario: &'a Scenario,
    pub analysis: &'a Analysis,
    pub settings: &'a Settings,
    /// What starts the ranks, without the program.
    pub launcher: String,
    /// The holds to try, each in a run of the scenario of its own.
    pub holds: Vec<&'a Hold>,
    /// The names of the files that the program mentions.
    pub files: &'a BTreeSet<String>,
    /// The kinds of collective that would meet a message which the program has left behind.
    pub closing_kinds: c_int,
    /// Whether those can run on the program's own communicators too.
    pub closes_every_communicator: bool,
    /// Whether a fault would be a race between ranks, and may show in few runs.
    pub may_race: bool,
    pub binding: Binding,
    /// If buffers are to be array sections: the library's `MPI_SUBARRAYS_SUPPORTED`.
    pub sections: Option<bool>,
    /// The threads that the failure needs. Only the short form in C has more than one.
    pub threads: u32,
    /// With a failure, the program checks little else.
    pub failure: Option<Failure<'a>>,
}

/// What a library was seen to do wrong.
pub struct Failure<'a> {
    pub library: String,
    pub result: &'a ScenarioResult,
    /// The one rule to cite.
    pub rule: Option<RuleRef>,
    /// `None` for a crash or a hang.
    pub symptom: Option<Symptom>,
    pub call: Option<CallRef>,
    /// It showed only in the collectives after the program's last call.
    pub afterwards: bool,
    pub is_timeout: bool,
}

impl Failure<'_> {
    /// How often a program has to make its calls to meet it.
    pub(crate) fn rounds(&self, may_race: bool) -> u32 {
        match (self.result.is_intermittent(), may_race) {
            (true, true) => ROUNDS_IF_RARE,
            (false, false) => 1,
            _ => ROUNDS_IF_UNSTEADY,
        }
    }
}

impl Request<'_> {
    /// What a program is given for its buffers, before it counts as hanging.
    pub(crate) fn seconds_for_data(&self) -> u64 {
        let ranks = &self.analysis.program.ranks;
        let buffers = ranks.iter().flat_map(|rank| &rank.buffers);
        buffers.map(|buffer| buffer.initial.len()).sum::<u64>() / BYTES_PER_SECOND
    }

    pub(crate) fn shows(&self, symptom: Symptom) -> bool {
        let failure = self.failure.as_ref();
        failure.is_some_and(|failure| failure.symptom == Some(symptom))
    }
}
