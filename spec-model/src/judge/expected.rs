//! Everything that the model allows a program to put out, for printing.

use super::alternatives;
use crate::analysis::Analysis;
use crate::execution::{Explorer, Replay, Watcher};
use crate::machine::{Machine, Result, Returned, Stop};
use crate::program::allowed::{Allowed, Outcome};
use crate::program::observation::Output;
use crate::program::{CallRef, Instrumentation, Program, address};
use crate::settings::Settings;
use crate::standard::readings::Readings;
use crate::standard::rules;
use crate::values::data::{Contents, Data, Loose};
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

impl Expected {
    /// Outputs that a call has in the first execution, for whoever has to make up an observation.
    pub fn outputs(&self, call: CallRef) -> Vec<Output> {
        let (outcome, _) = &self.calls[call.rank as usize][call.index as usize][0];
        outcome.outputs.iter().map(Allowed::instance).collect()
    }
}

/// Gathers what the calls of one execution put out.
struct Recorder<'a> {
    instrumentation: &'a Instrumentation,
    calls: Vec<(CallRef, Outcome)>,
}

/// A buffer of the current rank, with what operations in flight may be writing left open.
fn settled(m: &Machine, buffer: u32) -> Data {
    let memory = &m.processes[m.rank].memory;
    let mut data = memory.buffers[buffer as usize].data.clone();
    for range in memory.in_flight() {
        if let Some((_, start)) = address::split(range.start).filter(|&(own, _)| own == buffer) {
            let end = start + range.end - range.start;
            data.loosen(
                start as u64..end as u64,
                Loose::Unspecified(rules::BUFFER_IN_FLIGHT),
            );
        }
    }
    data
}

impl Watcher for Recorder<'_> {
    fn returned(&mut self, m: &mut Machine, program: &Program, returned: Returned) -> Result<()> {
        let here = m.here();
        let watch = &self.instrumentation.of(here).watch;
        let outcome = Outcome {
            outputs: m.outputs(program.call(here), &returned),
            error: returned.error,
            buffers: watch.iter().map(|&buffer| settled(m, buffer)).collect(),
        };
        self.calls.push((here, outcome));
        Ok(())
    }
}

/// What an execution that has finished put out.
struct Finished {
    calls: Vec<(CallRef, Outcome)>,
    files: Vec<(String, Contents)>,
}

/// The executions under one selection of readings.
#[derive(Default)]
struct Gathered {
    finished: Vec<Finished>,
    consulted: Readings,
    /// Why some execution is of no use.
    obstacle: Option<String>,
    exhaustive: bool,
}

fn gather(analysis: &Analysis, settings: &Settings) -> Gathered {
    let Analysis {
        program,
        instrumentation,
        ..
    } = analysis;
    let explored = Explorer::new(program.ranks.len(), settings).explore(
        || {
            Replay::new(
                program,
                Recorder {
                    instrumentation,
                    calls: Vec::new(),
                },
            )
        },
        |gathered: &mut Gathered, m, replay, ended| {
            gathered.consulted.extend(m.consulted());
            match ended.map_err(|stop| *stop) {
                Ok(true) => gathered.finished.push(Finished {
                    calls: replay.watcher.calls,
                    files: m.final_files(),
                }),
                Err(Stop::Erroneous(violation)) => {
                    gathered.obstacle = Some(format!("the program breaks {}", violation.rule.id))
                }
                Err(Stop::Input(why)) => gathered.obstacle = Some(why),
                _ => {}
            }
            ControlFlow::Continue(())
        },
    );
    Gathered {
        exhaustive: explored.exhaustive,
        ..explored.gathered
    }
}

fn add<T: PartialEq>(known: &mut Vec<(T, u64)>, new: T, execution: u64) {
    match known.iter_mut().find(|(old, _)| *old == new) {
        Some((_, executions)) => *executions |= execution,
        None => known.push((new, execution)),
    }
}

impl Expected {
    /// `execution` has the bit that stands for it.
    fn add(&mut self, finished: Finished, execution: u64) {
        for (call, outcome) in finished.calls {
            add(
                &mut self.calls[call.rank as usize][call.index as usize],
                outcome,
                execution,
            );
        }
        for (name, contents) in finished.files {
            match self.files.iter_mut().find(|(known, _)| *known == name) {
                Some((_, known)) => add(known, contents, execution),
                None => self.files.push((name, vec![(contents, execution)])),
            }
        }
    }
}

/// Fails, with the reason, for a program that is erroneous or cannot finish.
pub fn expected(analysis: &Analysis, settings: &Settings) -> std::result::Result<Expected, String> {
    let ranks = analysis.program.ranks.iter();
    let mut all = Expected {
        calls: ranks
            .map(|rank| vec![Vec::new(); rank.calls.len()])
            .collect(),
        files: Vec::new(),
        exhaustive: true,
    };
    let mut selections = vec![settings.readings];
    let mut next = 0;
    let mut execution = 1u64;
    while let Some(&readings) = selections.get(next) {
        let gathered = gather(
            analysis,
            &Settings {
                readings,
                ..settings.clone()
            },
        );
        if next == 0 && (gathered.finished.is_empty() || gathered.obstacle.is_some()) {
            return Err(gathered
                .obstacle
                .unwrap_or("the program cannot finish".into()));
        }
        all.exhaustive &= gathered.exhaustive;
        for finished in gathered.finished {
            all.add(finished, execution);
            execution = execution.rotate_left(1);
        }
        for reading in alternatives(gathered.consulted, readings) {
            if !selections.contains(&readings.with(reading)) {
                selections.push(readings.with(reading));
            }
        }
        next += 1;
    }
    Ok(all)
}
