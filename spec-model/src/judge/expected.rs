//! Everything that the model allows a program to put out, for printing.

use super::alternatives;
use super::replay::{Replay, Watcher};
use crate::allowed::{Allowed, Outcome};
use crate::exploration::Explorer;
use crate::io::Contents;
use crate::machine::{Machine, Result, Returned, Stop};
use crate::observation::Object;
use crate::procedures::Type;
use crate::program::{CallRef, Program, address};
use crate::readings::Readings;
use crate::rules;
use crate::settings::Settings;
use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

/// What each call may put out, under any reading.
///
/// Each alternative comes with the executions in which it occurs, the nth as bit `n % 64`.
/// Alternatives can occur together only if they share a bit.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// By rank and call.
    pub calls: Vec<Vec<Vec<(Outcome, u64)>>>,
    /// By name.
    pub files: Vec<(String, Vec<(Contents, u64)>)>,
    /// No choice of a library was left out.
    pub exhaustive: bool,
}

#[derive(Default)]
struct Recorder(Vec<(CallRef, Outcome)>);

impl Watcher for Recorder {
    fn returned(&mut self, m: &mut Machine, program: &Program, returned: Returned) -> Result<()> {
        let (call, memory) = (program.call(m.here()), &m.processes[m.rank].memory);
        let contents = |&buffer: &u32| {
            let mut data = memory.buffers[buffer as usize].data.clone();
            for range in memory.in_flight() {
                if let Some((_, start)) =
                    address::split(range.start).filter(|&(own, _)| own == buffer)
                {
                    data.loosen(
                        start as u64..(start + range.end - range.start) as u64,
                        crate::data::Loose::Unspecified(rules::BUFFER_IN_FLIGHT),
                    );
                }
            }
            data
        };
        let outcome = Outcome {
            error: returned.error,
            outputs: m.outputs(call, returned.values),
            buffers: call.watch.iter().map(contents).collect(),
        };
        self.0.push((m.here(), outcome));
        Ok(())
    }
}

fn add<T: PartialEq>(known: &mut Vec<(T, u64)>, new: T, execution: u64) {
    match known.iter_mut().find(|(old, _)| *old == new) {
        Some((_, executions)) => *executions |= execution,
        None => known.push((new, execution)),
    }
}

/// Fails, with the reason, for a program that is erroneous or cannot finish.
pub fn expected(program: &Program, settings: &Settings) -> std::result::Result<Expected, String> {
    type Gathered = (
        Vec<(Recorder, Vec<(String, Contents)>)>,
        Readings,
        Option<String>,
    );
    let mut all = Expected {
        calls: program
            .ranks
            .iter()
            .map(|rank| vec![Vec::new(); rank.calls.len()])
            .collect(),
        files: Vec::new(),
        exhaustive: true,
    };
    let (mut selections, mut next, mut execution) = (vec![settings.readings], 0, 1u64);
    while let Some(&readings) = selections.get(next) {
        let settings = Settings {
            readings,
            ..settings.clone()
        };
        let explored = Explorer::new(program.ranks.len(), &settings).explore(
            || Replay::new(program, Recorder::default()),
            |(runs, consulted, obstacle): &mut Gathered, m, replay, ended| {
                consulted.extend(m.consulted);
                match ended.map_err(|stop| *stop) {
                    Ok(true) => runs.push((replay.watcher, m.final_files())),
                    Err(Stop::Erroneous(violation)) => {
                        *obstacle = Some(format!("the program breaks {}", violation.rule.id))
                    }
                    Err(Stop::Input(why)) => *obstacle = Some(why),
                    _ => {}
                }
                ControlFlow::Continue(())
            },
        );
        let (runs, consulted, obstacle) = explored.gathered;
        if next == 0 && (runs.is_empty() || obstacle.is_some()) {
            return Err(obstacle.unwrap_or("the program cannot finish".into()));
        }
        all.exhaustive &= explored.exhaustive;
        for (Recorder(outcomes), files) in runs {
            outcomes.into_iter().for_each(|(call, outcome)| {
                add(
                    &mut all.calls[call.rank as usize][call.index as usize],
                    outcome,
                    execution,
                )
            });
            for (name, contents) in files {
                match all.files.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, known)) => add(known, contents, execution),
                    None => all.files.push((name, vec![(contents, execution)])),
                }
            }
            execution = execution.rotate_left(1);
        }
        for reading in alternatives(consulted, readings) {
            if !selections.contains(&readings.with(reading)) {
                selections.push(readings.with(reading));
            }
        }
        next += 1;
    }
    Ok(all)
}

/// One result of one execution, in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fact {
    /// `None` for a file at the end.
    pub call: Option<CallRef>,
    pub name: String,
    pub value: String,
}

/// The distinct ways in which a program can turn out, under the selected readings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcomes {
    /// What all of them share.
    pub certain: Vec<Fact>,
    /// The rest of each; none if there is only one.
    pub alternatives: Vec<Vec<Fact>>,
}

#[derive(Default)]
struct Narrator(Vec<Fact>);

impl Watcher for Narrator {
    fn returned(&mut self, m: &mut Machine, program: &Program, returned: Returned) -> Result<()> {
        let (call, rank) = (program.call(m.here()), &program.ranks[m.rank]);
        let mut tell = |name: &str, value: String| {
            self.0.push(Fact {
                call: Some(m.here()),
                name: name.into(),
                value,
            })
        };
        if let Some(classes) = &returned.error {
            tell(
                "error",
                if classes.is_empty() {
                    "any class".into()
                } else {
                    classes.join(" or ")
                },
            );
            return Ok(());
        }
        let recorded = call
            .procedure()
            .params
            .iter()
            .filter(|param| param.is_recorded());
        for (param, allowed) in recorded
            .zip(m.outputs(call, returned.values))
            .filter(|(param, _)| param.is_result())
        {
            let says_nothing = |allowed: &Allowed| {
                matches!(
                    allowed,
                    Allowed::Any
                        | Allowed::Object(Object::Other)
                        | Allowed::Status {
                            source: None,
                            tag: None
                        }
                )
            };
            match &allowed {
                Allowed::List(items)
                    if matches!(param.ty, Type::Handle(_)) && items.iter().all(says_nothing) => {}
                _ if matches!(param.ty, Type::Handle(_) | Type::Info) && says_nothing(&allowed) => {
                }
                Allowed::Any => tell(param.name, "unspecified".into()),
                _ => tell(param.name, allowed.to_string()),
            }
        }
        let writes = returned
            .written
            .iter()
            .flat_map(|written| &written.footprint.writes);
        let buffers: BTreeSet<u32> = writes
            .filter_map(|range| Some(address::split(range.start)?.0))
            .collect();
        for buffer in buffers {
            let declared = &rank.buffers[buffer as usize];
            tell(
                &program.names[declared.name as usize],
                declared.show(
                    &m.processes[m.rank].memory.buffers[buffer as usize].data,
                    m.platform(),
                ),
            );
        }
        Ok(())
    }
}

pub fn outcomes(program: &Program, settings: &Settings) -> Outcomes {
    type Gathered = (HashMap<Fact, u32>, BTreeSet<Vec<u32>>);
    let explored = Explorer::new(program.ranks.len(), settings).explore(
        || Replay::new(program, Narrator::default()),
        |(numbers, runs): &mut Gathered, m, replay, ended| {
            if let Ok(true) = ended {
                let files = m.final_files().into_iter().map(|(name, contents)| Fact {
                    call: None,
                    name: format!("file({name:?})"),
                    value: contents.show(m.platform()),
                });
                let number = |fact| {
                    let next = numbers.len() as u32;
                    *numbers.entry(fact).or_insert(next)
                };
                runs.insert(
                    replay
                        .watcher
                        .0
                        .into_iter()
                        .chain(files)
                        .map(number)
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .collect(),
                );
            }
            ControlFlow::Continue(())
        },
    );
    let (numbers, runs) = explored.gathered;
    let mut facts: Vec<_> = numbers
        .into_iter()
        .map(|(fact, number)| (number, fact, 0))
        .collect();
    facts.sort_unstable_by_key(|(number, ..)| *number);
    runs.iter()
        .flatten()
        .for_each(|&number| facts[number as usize].2 += 1);
    let some = |run: &[u32], certain: bool| {
        let chosen = run
            .iter()
            .map(|&number| &facts[number as usize])
            .filter(|(.., count)| (*count == runs.len()) == certain);
        chosen.map(|(_, fact, _)| fact.clone()).collect::<Vec<_>>()
    };
    Outcomes {
        certain: runs.first().map_or(Vec::new(), |run| some(run, true)),
        alternatives: runs
            .iter()
            .filter(|_| runs.len() > 1)
            .map(|run| some(run, false))
            .collect(),
    }
}
