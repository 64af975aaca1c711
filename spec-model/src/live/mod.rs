//! A live run: the calls are those of real processes, and they get what the model gives.
//!
//! This is the model's side of the library `reference`. It translates between the standard ABI and
//! the model's terms by the rows of the table, and takes the machine's steps. Whoever has the
//! processes gives them to it as [`Ranks`], with the [`Disk`] and the [`Choices`].

mod answers;
mod arguments;
mod driver;
mod endings;
mod frames;
mod guards;
mod handles;
mod host;
mod ranks;
mod recording;
mod report;
mod results;
mod statuses;
mod upcalls;

pub use crate::machine::{Disk, DiskResult, Presence};
pub use ranks::{Cell, Ending, Event, Guard, Lost, Ranks};
pub use recording::Recording;
pub use report::{Choice, End, Leak, Report};

use crate::execution::SEMANTICS;
use crate::machine::{Chooser, Machine};
use crate::procedures::ProcedureId;
use crate::settings::Settings;
use crate::standard::rules::Rule;
use std::cell::RefCell;

/// When calls return, where the standard leaves that open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behavior {
    /// As early as allowed.
    Weakest,
    /// Only when they have to.
    Strongest,
    /// Some early and some not.
    Random,
    /// Early only where no rank could go on otherwise. Every choice is then open when it is made,
    /// so this is the one that is explored.
    Patient,
}

/// Makes the library's choices.
pub trait Choices {
    /// One of `0..options`.
    fn choose(&mut self, options: usize) -> usize;

    /// The same for a choice that is not explored, such as the order of a sum.
    fn vary(&mut self, options: usize) -> usize;

    /// Whether the answers that it passes over are given in other executions.
    fn explores(&self) -> bool;
}

/// How many choices a report explains.
const EXPLAINED: usize = 8;

struct Given<'a> {
    choices: &'a mut dyn Choices,
    /// The highest answer since the machine last offered to explain, if there has been any.
    latest: Option<usize>,
    is_unusual: bool,
    /// The choices of the first option, and the others.
    usual: Vec<Choice>,
    unusual: Vec<Choice>,
}

impl Given<'_> {
    fn list(&mut self) -> &mut Vec<Choice> {
        if self.is_unusual {
            &mut self.unusual
        } else {
            &mut self.usual
        }
    }
}

impl Chooser for Given<'_> {
    fn choose(&mut self, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        let option = self.choices.choose(options);
        self.latest = self.latest.max(Some(option));
        option
    }

    fn is_curious(&mut self) -> bool {
        let Some(latest) = self.latest.take() else {
            return false;
        };
        self.is_unusual = latest > 0;
        self.list().len() < EXPLAINED
    }

    fn explain(&mut self, rule: &'static Rule, calls: Vec<(u32, ProcedureId, u32)>, what: String) {
        self.list().push(Choice { rule, calls, what });
    }

    fn vary(&mut self, options: usize) -> usize {
        self.choices.vary(options)
    }

    fn explores(&self) -> bool {
        self.choices.explores()
    }
}

/// Answers the calls of some processes until they have ended or cannot go on.
pub fn execute(
    ranks: &mut dyn Ranks,
    disk: &dyn Disk,
    settings: &Settings,
    behavior: Behavior,
    choices: &mut dyn Choices,
    records: bool,
) -> (Report, Option<Recording>) {
    let count = ranks.count();
    let live = host::Live::new(ranks, disk, records);
    let mut chooser = Given {
        choices,
        latest: None,
        is_unusual: false,
        usual: Vec::new(),
        unusual: Vec::new(),
    };
    let mut m = Machine::new(count, settings, &SEMANTICS, &mut chooser);
    m.attach(&live);
    let mut report = driver::drive(&mut m, &live, behavior);
    drop(m);
    chooser.is_unusual = !chooser.unusual.is_empty();
    report.deviates = chooser.is_unusual;
    report.choices = std::mem::take(chooser.list());
    (report, live.recording.map(RefCell::into_inner))
}
