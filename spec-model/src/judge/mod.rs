//! Compares what a real library did with everything that the model allows.
//!
//! The judge replays the program. It takes each choice of the library from the observation,
//! checks that it is allowed, and goes on from the observed values. Orders that no call reveals
//! are searched for.

mod compare;
mod expected;
mod holds;
mod outcomes;
mod replay;

pub use expected::{Expected, expected};
pub use holds::judge_hold;
pub use outcomes::{NamedValue, Outcomes, outcomes};

use crate::exploration::Explorer;
use crate::machine::Stop;
use crate::observation::Observation;
use crate::program::{CallRef, Program};
use crate::readings::{Reading, Readings};
use crate::rules::Rule;
use crate::settings::Settings;
use compare::Checker;
use replay::Replay;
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

#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The call whose operation went wrong, which a later call may have completed.
    pub call: Option<CallRef>,
    pub symptom: Symptom,
    pub element: String,
    pub allowed: String,
    pub actual: String,
    /// The main one first.
    pub rules: Vec<&'static Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    WrongValue,
    StrayWrite,
    WrongOutput,
    Error,
    MissingError,
    WrongFile,
    /// Ranks that have to get one result got several.
    Disagreement,
    LeftEarly,
    NoProgress,
}

impl Symptom {
    pub fn name(self) -> &'static str {
        match self {
            Symptom::WrongValue => "wrong-value",
            Symptom::StrayWrite => "stray-write",
            Symptom::WrongOutput => "wrong-output",
            Symptom::Error => "error",
            Symptom::MissingError => "missing-error",
            Symptom::WrongFile => "wrong-file",
            Symptom::Disagreement => "disagreement",
            Symptom::LeftEarly => "left-early",
            Symptom::NoProgress => "no-progress",
        }
    }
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

fn search(program: &Program, settings: &Settings, observation: &Observation) -> Search {
    let mut explorer = Explorer {
        observation: Some(observation),
        ..Explorer::new(program.ranks.len(), settings)
    };
    let uses_files = program
        .ranks
        .iter()
        .flat_map(|rank| &rank.calls)
        .any(|call| call.procedure().is(crate::procedures::Fact::OpensFile));
    let mut attempt = |learning: ControlFlow<()>| {
        // Races show only at the end of an execution, so a first pass compares nothing.
        if uses_files {
            explorer.explore(|| Replay::new(program, ()), |(), _, _, _| learning);
        }
        let explored = explorer.explore(
            || Replay::new(program, Checker::new(observation)),
            |search: &mut Search, m, replay, ended| {
                search.consulted.extend(m.consulted());
                match ended
                    .and_then(|finished| {
                        if finished {
                            replay.watcher.files(m).map(|()| true)
                        } else {
                            Ok(false)
                        }
                    })
                    .map_err(|stop| *stop)
                {
                    Ok(true) => search.explained = true,
                    Ok(false) => {}
                    Err(Stop::Mismatch(mismatch))
                        if search
                            .closest
                            .as_ref()
                            .is_none_or(|(best, _)| replay.watcher.progress > *best) =>
                    {
                        search.closest = Some((replay.watcher.progress, mismatch));
                    }
                    Err(Stop::Mismatch(_)) => {}
                    Err(obstacle) => search.obstacle = Some(obstacle),
                }
                if search.explained {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        Search {
            exhaustive: explored.exhaustive,
            ..explored.gathered
        }
    };
    match attempt(ControlFlow::Break(())) {
        first if first.explained || !uses_files => first,
        _ => attempt(ControlFlow::Continue(())),
    }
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
pub fn judge(program: &Program, settings: &Settings, observation: &Observation) -> Judgement {
    let found = search(program, settings, observation);
    let mismatch = match (found.obstacle, found.closest) {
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
        (_, Some((_, mismatch))) => mismatch,
    };
    // Each reading can bring up further points, so this walks through all combinations that matter.
    let (mut open, mut tried) = (
        vec![(settings.readings, found.consulted)],
        vec![settings.readings],
    );
    let mut undecided = None;
    while !open.is_empty() {
        let (readings, consulted) = open.remove(0);
        for readings in alternatives(consulted, readings)
            .into_iter()
            .map(|reading| readings.with(reading))
        {
            if tried.contains(&readings) {
                continue;
            }
            tried.push(readings);
            let other = search(
                program,
                &Settings {
                    readings,
                    ..settings.clone()
                },
                observation,
            );
            if other.explained || matches!(other.obstacle, Some(Stop::Erroneous(_))) {
                return Judgement::Disputed(
                    mismatch,
                    readings
                        .iter()
                        .filter(|reading| !settings.readings.contains(reading))
                        .collect(),
                );
            }
            if !other.exhaustive || other.obstacle.is_some() {
                undecided.get_or_insert(readings);
            }
            open.push((readings, other.consulted));
        }
    }
    match undecided {
        Some(readings) => undecided_under(
            readings
                .iter()
                .filter(|reading| !settings.readings.contains(reading)),
        ),
        None => Judgement::Fail(mismatch),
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
    let replay = |readings: Readings| {
        let settings = Settings {
            readings,
            ..settings.clone()
        };
        let explored = Explorer::new(program.ranks.len(), &settings).explore(
            || Replay::new(program, ()),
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
    let (consulted, _) = replay(settings.readings);
    let mut readings = alternatives(consulted, settings.readings);
    readings.retain(|reading| replay(settings.readings.with(reading)).1);
    readings
}
