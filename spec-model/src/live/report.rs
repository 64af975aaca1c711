//! What one live execution has shown.

use super::Ending;
use crate::io::FileRace;
use crate::machine::{Machine, Place, Violation};
use crate::procedures::ProcedureId;
use crate::program::CallRef;
use crate::standard::constants::Kind;
use crate::standard::readings::Readings;
use crate::standard::rules::Rule;
use crate::sync::{Deadlock, Step};
use std::collections::HashMap;

/// The line of a [`Place`] is a site of the program's here, or 0 if that is not known.
#[derive(Debug, Default)]
pub struct Report {
    pub end: End,
    /// In the order in which they came. The program may have got an error class and gone on.
    pub violations: Vec<Violation>,
    pub deadlock: Option<Deadlock>,
    /// In that deadlock, some ranks poll for ever.
    pub spins: bool,
    pub races: Vec<FileRace>,
    pub leaks: Vec<Leak>,
    /// The procedure and the site of each call that the rest names.
    pub calls: HashMap<CallRef, (ProcedureId, u32)>,
    /// How many calls all ranks have made.
    pub count: u64,
    /// The readings that the call which has ended the run has asked about.
    pub disputed: Readings,
    /// A choice was made while a rank in its own code could still have added to the options, or the
    /// run was too long for its graph to be searched.
    pub has_gaps: bool,
    /// It has ended because a rank died while it copied for the model.
    pub is_wild: bool,
    /// The first choices that were not of the first option or, without any, the first that were.
    pub choices: Vec<Choice>,
    /// Some choice was not of the first option.
    pub deviates: bool,
}

#[derive(Debug, Default)]
pub enum End {
    /// Every rank has exited with 0.
    #[default]
    Finished,
    /// At the last of the violations.
    Refused,
    /// In the deadlock.
    Stuck,
    /// With its latest call, if it has made any.
    Failed {
        rank: u32,
        ending: Ending,
        after: Option<Place>,
    },
    /// By `MPI_Abort`, or by an error handler with the name of the class.
    Aborted {
        place: Place,
        code: i64,
        class: Option<&'static str>,
    },
    Unmodelled {
        name: String,
        place: Place,
    },
    /// The time is up, and these ranks were in their own code, each after its latest call.
    Timeout {
        busy: Vec<(u32, Option<Place>)>,
    },
    /// A limit or a fault of ours.
    Broken {
        message: String,
        place: Option<Place>,
    },
    /// Another order of the same choices has been explored already.
    Redundant,
}

/// Where the library has taken one of several ways.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The rule that leaves it open.
    pub rule: &'static Rule,
    /// The rank, the procedure and the site of the call that it bears on, then of any that has
    /// been paired with that.
    pub calls: Vec<(u32, ProcedureId, u32)>,
    pub what: String,
}

/// Handles that one place in the program has made, and that were never freed.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    pub kind: Kind,
    pub procedure: ProcedureId,
    pub site: u32,
    pub rank: u32,
    pub count: u64,
}

impl Report {
    /// Looks up the calls that it names, while the machine still has them.
    pub(super) fn name_calls(&mut self, m: &Machine) {
        let mut calls: Vec<CallRef> = Vec::new();
        let places = self.violations.iter().flat_map(|it| &it.places);
        calls.extend(places.filter_map(|place| place.call));
        match &self.end {
            End::Failed { after: place, .. } | End::Broken { place, .. } => {
                calls.extend(place.and_then(|it| it.call))
            }
            End::Aborted { place, .. } => calls.extend(place.call),
            End::Timeout { busy } => {
                calls.extend(busy.iter().filter_map(|(_, place)| (*place)?.call))
            }
            _ => {}
        }
        for blocked in self.deadlock.iter().flat_map(|deadlock| &deadlock.chain) {
            calls.extend(blocked.needs.into_iter().chain([blocked.call]));
        }
        let of_races = self.races.iter().map(|race| &race.witness);
        for witness in of_races.chain(self.deadlock.iter().map(|it| &it.witness)) {
            calls.extend(witness.stuck.iter().chain(&witness.marked));
            calls.extend(witness.steps.iter().map(|step| match step {
                Step::Enter(call) | Step::Return(call, _) => *call,
            }));
        }
        let named = calls
            .into_iter()
            .filter_map(|call| Some((call, m.made(call)?)));
        self.calls.extend(named);
    }
}
