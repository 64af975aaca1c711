//! The distinct ways in which a program can turn out, in words.
//!
//! Results are told apart by all of their data. The words for a long one show its start, or else
//! the places in which it differs from the others of its name.

use crate::analysis::{self, Analysis, Verdict};
use crate::execution::{Explored, Explorer, NamedValue, Narrator, Replay, Whole, Written};
use crate::language::{InputError, Scenario};
use crate::program::{Buffer, CallRef, Program};
use crate::settings::{Settings, limits};
use crate::standard::platform::{Basic, Platform};
use crate::values::data::Data;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow;

/// The distinct ways in which a program can turn out, under the selected readings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcomes {
    /// What all of them share.
    pub certain: Vec<NamedValue>,
    /// The rest of each; none if there is only one.
    pub alternatives: Vec<Vec<NamedValue>>,
}

/// The distinct results of all executions, and which of them each distinct execution has.
#[derive(Default)]
struct Collection {
    results: Vec<Whole>,
    by_words: HashMap<NamedValue, Vec<usize>>,
    executions: BTreeSet<Vec<usize>>,
}

impl Collection {
    fn add(&mut self, results: Vec<Whole>) {
        let mut numbers = BTreeSet::new();
        for result in results {
            let alike = self.by_words.entry(result.words.clone()).or_default();
            let known = alike.iter().copied().find(|&number| {
                match (&self.results[number].written, &result.written) {
                    (Some(known), Some(new)) => known.allows_the_same_as(new),
                    _ => true,
                }
            });
            numbers.insert(known.unwrap_or_else(|| {
                alike.push(self.results.len());
                self.results.push(result);
                self.results.len() - 1
            }));
        }
        self.executions.insert(numbers.into_iter().collect());
    }

    /// Rewords the results of each call and name, if some of them differ and read the same.
    fn tell_apart(&mut self, program: &Program, platform: &Platform) {
        let mut by_name: BTreeMap<(Option<CallRef>, &str), Vec<&Vec<usize>>> = BTreeMap::new();
        for (words, numbers) in &self.by_words {
            by_name
                .entry((words.call, &words.name))
                .or_default()
                .push(numbers);
        }
        for groups in by_name
            .into_values()
            .filter(|groups| groups.iter().any(|alike| alike.len() > 1))
        {
            let mut numbers: Vec<usize> = groups.into_iter().flatten().copied().collect();
            numbers.retain(|&number| self.results[number].written.is_some());
            numbers.sort_unstable();
            let written = numbers
                .iter()
                .filter_map(|&number| self.results[number].written.as_ref());
            let all: Vec<Data> = written.map(Written::in_place).collect();
            for ((number, data), places) in numbers.into_iter().zip(&all).zip(telling_places(&all))
            {
                let result = &mut self.results[number];
                let buffer = result.written.as_ref().and_then(|written| written.buffer);
                let declared = result.words.call.zip(buffer).map(|(call, buffer)| {
                    &program.ranks[call.rank as usize].buffers[buffer as usize]
                });
                result.words.value = excerpt(data, declared, &places, &program.names, platform);
            }
        }
    }
}

/// For each of some data, the bytes that tell it from all the others. A group is split at the
/// first byte in which its members differ, and so on, so the first place is the same for all.
fn telling_places(all: &[Data]) -> Vec<Vec<u64>> {
    let mut places = vec![Vec::new(); all.len()];
    let mut groups: Vec<Vec<usize>> = vec![(0..all.len()).collect()];
    while let Some(group) = groups.pop() {
        let differences = group
            .iter()
            .filter_map(|&other| all[group[0]].first_difference(&all[other]));
        let Some(byte) = differences.min() else {
            continue;
        };
        let mut parts: Vec<Vec<usize>> = Vec::new();
        for member in group {
            places[member].push(byte);
            let agrees =
                |part: &&mut Vec<usize>| all[part[0]].first_difference(&all[member]) != Some(byte);
            match parts.iter_mut().find(agrees) {
                Some(part) => part.push(member),
                None => parts.push(vec![member]),
            }
        }
        groups.extend(parts);
    }
    places
}

/// The values of a buffer or a file that hold some bytes, such as `[x[64] = 2, ... 76 in all]`.
fn excerpt(
    data: &Data,
    declared: Option<&Buffer>,
    bytes: &[u64],
    names: &[String],
    platform: &Platform,
) -> String {
    let mut shown = Vec::new();
    for &byte in bytes.iter().filter(|&&byte| byte < data.len()) {
        let (name, start, basic) = match declared {
            Some(declared) => declared.name_byte(names, byte, platform),
            None => (format!("byte {byte}"), byte, Basic::Byte),
        };
        shown.push(format!("{name} = {}, ", platform.show(basic, data, start)));
    }
    shown.dedup();
    let len = declared.map_or(data.len(), |declared| declared.count);
    format!("[{}... {len} in all]", shown.concat())
}

fn collect(program: &Program, settings: &Settings, keeps_data: bool) -> Explored<Collection> {
    Explorer::new(program.ranks.len(), settings).explore(
        || {
            Replay::new(
                program,
                Narrator {
                    results: Vec::new(),
                    keeps_data,
                },
            )
        },
        |collection: &mut Collection, m, mut replay, ended| {
            if let Ok(true) = ended {
                replay.watcher.tell_files(m);
                collection.add(replay.watcher.results);
            }
            ControlFlow::Continue(())
        },
    )
}

/// All that `ask` says of a scenario. One that leaves no choice to a library runs just once.
///
/// Above [`limits::RANKS`] there are results only for the [`analysis::told_ranks`], and only of
/// such a scenario.
pub fn analyze_with_outcomes(
    scenario: &Scenario,
    ranks: u32,
    settings: &Settings,
) -> Result<(Analysis, Outcomes), InputError> {
    /// Where there are too many executions for all, the outcomes of so many show their kind.
    const SAMPLE: usize = 256;
    let (analysis, only) = analysis::analyze_in_depth(scenario, ranks, settings)?;
    let found = match only {
        _ if matches!(analysis.verdict, Verdict::Erroneous(_)) => Outcomes::default(),
        Some(certain) => Outcomes {
            certain,
            alternatives: Vec::new(),
        },
        None if ranks > limits::RANKS => Outcomes::default(),
        None if analysis.exhaustive => outcomes(&analysis.program, settings),
        None => {
            let few = Settings {
                max_executions: SAMPLE.min(analysis.executions),
                ..settings.clone()
            };
            outcomes(&analysis.program, &few)
        }
    };
    Ok((analysis, found))
}

pub fn outcomes(program: &Program, settings: &Settings) -> Outcomes {
    // Most programs have one execution, and so need no copy of their data.
    let first_only = Settings {
        max_executions: 1,
        ..settings.clone()
    };
    let mut explored = collect(program, &first_only, false);
    if !explored.exhaustive {
        explored = collect(program, settings, true);
    }
    let mut collection = explored.gathered;
    collection.tell_apart(program, &settings.platform);
    let Collection {
        results,
        executions,
        ..
    } = collection;
    let mut counts = vec![0; results.len()];
    for &number in executions.iter().flatten() {
        counts[number] += 1;
    }
    let is_certain = |number: usize| counts[number] == executions.len();
    let words = |number: usize| results[number].words.clone();
    let mut alternatives = Vec::new();
    if executions.len() > 1 {
        for numbers in &executions {
            alternatives.push(
                numbers
                    .iter()
                    .copied()
                    .filter(|&number| !is_certain(number))
                    .map(words)
                    .collect(),
            );
        }
    }
    Outcomes {
        certain: (0..results.len())
            .filter(|&number| is_certain(number))
            .map(words)
            .collect(),
        alternatives,
    }
}
