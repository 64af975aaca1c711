//! What the printer is asked for.

use mpiref_reports::ScenarioResult;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Hold, Scenario, Settings, Symptom};
use std::collections::BTreeSet;
use std::ffi::c_int;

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
    /// With a failure, the program checks little else.
    pub failure: Option<Failure<'a>>,
}

/// What a library was seen to do wrong.
pub struct Failure<'a> {
    pub library: String,
    pub result: &'a ScenarioResult,
    /// `None` for a crash or a hang.
    pub symptom: Option<Symptom>,
    pub call: Option<CallRef>,
    /// It showed only in the collectives after the program's last call.
    pub afterwards: bool,
    pub is_timeout: bool,
}

impl Request<'_> {
    pub(crate) fn shows(&self, symptom: Symptom) -> bool {
        let failure = self.failure.as_ref();
        failure.is_some_and(|failure| failure.symptom == Some(symptom))
    }
}
