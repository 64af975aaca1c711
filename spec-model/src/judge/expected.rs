//! Everything that the model allows a program to put out, for printing.

use super::alternatives;
use super::replay::{Replay, Watcher};
use crate::allowed::{Allowed, Outcome};
use crate::exploration::Explorer;
use crate::io::Contents;
use crate::machine::{Machine, Result, Returned, Stop};
use crate::observation::Output;

use crate::program::{CallRef, Program, address};
use crate::readings::Readings;
use crate::rules;
use crate::settings::Settings;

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
            outputs: m.outputs(call, &returned),
            error: returned.error,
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
                consulted.extend(m.consulted());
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
