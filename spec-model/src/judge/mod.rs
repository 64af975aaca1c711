//! Compares what a real library did with everything that the model allows.
//!
//! The judge replays the program. It takes each choice of the library from the observation,
//! checks that it is allowed, and goes on from the observed values. Orders that no call reveals
//! are searched for.

mod compare;
mod endings;
mod expected;
mod holds;
mod outcomes;

pub use endings::{Endings, Excess, Store};
pub use expected::{Expected, expected};
pub use holds::judge_hold;
pub use outcomes::{Outcomes, analyze_with_outcomes, outcomes};

use crate::analysis::Analysis;
use crate::execution::{Evidence, Explorer, Replay};
use crate::machine::{Machine, Mismatch, Result, Stop};
use crate::procedures::Fact;
use crate::program::observation::Observation;
use crate::program::{CallRef, Program};
use crate::standard::readings::{Reading, Readings};

use crate::settings::Settings;
use compare::Checker;

use std::collections::VecDeque;
use std::ops::ControlFlow;

#[derive(Clone, Debug)]
pub enum Judgement {
    /// Nothing that was observed is forbidden.
    Pass,
    /// Forbidden under every reading.
    Fail(Mismatch),
    /// Forbidden under the selected readings, but not under these.
    Disputed(Mismatch, Vec<&'static Reading>),
    Unsupported(String),
    /// A search hit its bound.
    Inconclusive(String),
    /// A fault of the model, and no verdict on the library.
    Internal(String),
}

/// The outcome of a search for an execution that explains an observation.
#[derive(Default)]
struct Search {
    explained: bool,
    /// The mismatch of the execution that explains the most calls.
    closest: Option<(usize, Mismatch)>,
    /// Why an execution could not be compared.
    obstacle: Option<Stop>,
    consulted: Readings,
    exhaustive: bool,
}

impl Search {
    /// Takes in an execution that was held against the observation.
    fn visit(&mut self, m: &Machine, checker: &Checker, ended: Result<bool>) -> ControlFlow<()> {
        self.consulted.extend(m.consulted());
        let ended = match ended {
            Ok(true) => checker.files(m).map(|()| true),
            other => other,
        };
        match ended.map_err(|stop| *stop) {
            Ok(finished) => self.explained = finished,
            Err(Stop::Mismatch(mismatch)) => {
                if self
                    .closest
                    .as_ref()
                    .is_none_or(|(best, _)| checker.progress > *best)
                {
                    self.closest = Some((checker.progress, mismatch));
                }
            }
            Err(obstacle) => self.obstacle = Some(obstacle),
        }
        if self.explained {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

fn search(analysis: &Analysis, settings: &Settings, observation: &Observation) -> Search {
    let program = &analysis.program;
    let evidence = Evidence::new(program, observation);
    let mut explorer = Explorer::new(program.ranks.len(), settings);
    explorer.evidence = Some(&evidence);
    let compare = |explorer: &mut Explorer| {
        let explored = explorer.explore(
            || {
                Replay::new(
                    program,
                    Checker::new(&analysis.instrumentation, observation),
                )
            },
            |search: &mut Search, m, replay, ended| search.visit(m, &replay.watcher, ended),
        );
        Search {
            exhaustive: explored.exhaustive,
            ..explored.gathered
        }
    };
    let mut calls = program.ranks.iter().flat_map(|rank| &rank.calls);
    if !calls.any(|call| call.procedure().is(Fact::OpensFile)) {
        return compare(&mut explorer);
    }
    // Races in files show only at the end of an execution, so they are learned in a pass that
    // compares nothing. The first execution mostly shows all; if the run is not explained then,
    // all executions are looked at.
    explorer.explore(
        || Replay::new(program, ()),
        |(), _, _, _| ControlFlow::Break(()),
    );
    let first = compare(&mut explorer);
    if first.explained {
        return first;
    }
    explorer.explore(
        || Replay::new(program, ()),
        |(), _, _, _| ControlFlow::Continue(()),
    );
    compare(&mut explorer)
}

/// The readings besides the selected ones that a library may follow.
fn alternatives(consulted: Readings, selected: Readings) -> Vec<&'static Reading> {
    // Whoever selects a reading has settled its point.
    consulted
        .iter()
        .filter(|reading| {
            !reading.proposal && !reading.rivals().any(|rival| selected.contains(rival))
        })
        .collect()
}

/// Judges one run. An observation that stops short passes if nothing in it is wrong.
pub fn judge(analysis: &Analysis, settings: &Settings, observation: &Observation) -> Judgement {
    let found = search(analysis, settings, observation);
    let (progress, mismatch) = match (found.obstacle, found.closest) {
        _ if found.explained => return Judgement::Pass,
        (Some(Stop::Unsupported(why)), _) => return Judgement::Unsupported(why),
        (Some(Stop::Erroneous(violation)), _) => {
            return Judgement::Inconclusive(format!(
                "under the library's choices the program breaks {}",
                violation.rule.id
            ));
        }
        (Some(Stop::Input(why)), _) => return Judgement::Internal(why),
        _ if !found.exhaustive => {
            return Judgement::Inconclusive(
                "the search for an order that explains the run hit its bound".into(),
            );
        }
        (_, None) => {
            return Judgement::Internal(
                "the model does not finish a program that the library finished".into(),
            );
        }
        (_, Some(closest)) => closest,
    };
    // Each reading can bring up further points, so this walks through all combinations that matter.
    let added = |readings: Readings| {
        readings
            .iter()
            .filter(|reading| !settings.readings.contains(reading))
    };
    let mut open = VecDeque::from([(settings.readings, found.consulted)]);
    let mut tried = vec![settings.readings];
    let mut undecided = None;
    // A failure is shown by what no reading allows, not by a disputed point that came before it.
    let mut furthest = (progress, mismatch.clone());
    while let Some((base, consulted)) = open.pop_front() {
        for reading in alternatives(consulted, base) {
            let readings = base.with(reading);
            if tried.contains(&readings) {
                continue;
            }
            tried.push(readings);
            let other = search(
                analysis,
                &Settings {
                    readings,
                    ..settings.clone()
                },
                observation,
            );
            if other.explained || matches!(other.obstacle, Some(Stop::Erroneous(_))) {
                return Judgement::Disputed(mismatch, added(readings).collect());
            }
            if !other.exhaustive || other.obstacle.is_some() {
                undecided.get_or_insert(readings);
            }
            let is_further = |(progress, later): &(usize, Mismatch)| {
                *progress > furthest.0
                    || *progress == furthest.0 && later.element != mismatch.element
            };
            if let Some(closest) = other.closest.filter(is_further) {
                furthest = closest;
            }
            open.push_back((readings, other.consulted));
        }
    }
    match undecided {
        Some(readings) => undecided_under(added(readings)),
        None => Judgement::Fail(furthest.1),
    }
}

/// The selected readings forbid the run, and it is not known whether these allow it.
fn undecided_under(readings: impl IntoIterator<Item = &'static Reading>) -> Judgement {
    let names: Vec<_> = readings.into_iter().map(|reading| reading.name).collect();
    Judgement::Inconclusive(format!(
        "the run is forbidden as the text is read, and under {} the search for an execution that explains it hit its bound",
        names.join(" and ")
    ))
}

/// The readings under which the program is erroneous, at a call that its rank has got to. Under
/// them a library may crash or hang. `entered` is how many calls each rank has entered.
pub fn excuses(program: &Program, settings: &Settings, entered: &[usize]) -> Vec<&'static Reading> {
    let has_entered = |call: CallRef| {
        entered
            .get(call.rank as usize)
            .is_some_and(|&count| (call.index as usize) < count)
    };
    let replay = |readings: Readings, most: &[usize]| {
        let settings = Settings {
            readings,
            ..settings.clone()
        };
        let explored = Explorer::new(program.ranks.len(), &settings).explore(
            || Replay::new(program, ()).up_to(most),
            |(consulted, excused): &mut (Readings, bool), m, _, ended| {
                *consulted = m.consulted();
                if let Err(Stop::Erroneous(violation)) = ended.map_err(|stop| *stop) {
                    *excused = violation
                        .places
                        .iter()
                        .filter_map(|place| place.call)
                        .any(has_entered);
                }
                // Which arguments a call may take does not depend on a choice of the library.
                ControlFlow::Break(())
            },
        );
        explored.gathered
    };
    let (consulted, _) = replay(settings.readings, &[]);
    let mut readings = alternatives(consulted, settings.readings);
    readings.retain(|reading| {
        // The whole program stops at its first erroneous call, whose rank may have been the slowest.
        let readings = settings.readings.with(reading);
        replay(readings, &[]).1 || replay(readings, entered).1
    });
    readings
}
