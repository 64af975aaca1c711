//! The distinct ways in which a program can turn out, in words.
//!
//! Results are told apart by all of their data. The words for a long one show its start, or else
//! the places in which it differs from the others of its name.

use crate::execution::{Explored, Explorer, Replay, Watcher};
use crate::machine::{Machine, Result, Returned};
use crate::procedures::{Param, Type};
use crate::program::allowed::Allowed;
use crate::program::observation::Object;
use crate::program::{Buffer, CallRef, FILLER, Program, address};
use crate::settings::Settings;
use crate::standard::platform::{Basic, Platform};
use crate::values::bytes::Bytes;
use crate::values::data::{Contents, Data};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::{ControlFlow, Range};

/// One result of one execution, in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NamedValue {
    /// `None` for a file at the end.
    pub call: Option<CallRef>,
    pub name: String,
    pub value: String,
}

/// The distinct ways in which a program can turn out, under the selected readings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcomes {
    /// What all of them share.
    pub certain: Vec<NamedValue>,
    /// The rest of each; none if there is only one.
    pub alternatives: Vec<Vec<NamedValue>>,
}

/// A result, with the data of which its words may show only part.
struct Whole {
    words: NamedValue,
    written: Option<Written>,
}

/// What a call has written of a buffer, or all of a file. The rest of a buffer is part of earlier
/// results, and a loop is not to keep a copy of it for each round.
struct Written {
    buffer: Option<u32>,
    len: u64,
    ranges: Vec<Range<u64>>,
    /// The ranges, one after the other.
    data: Data,
}

impl Written {
    fn new(buffer: Option<u32>, all: &Data, ranges: Vec<Range<u64>>) -> Written {
        let mut data = Data::default();
        for range in &ranges {
            data.append(all, range.clone());
        }
        Written {
            buffer,
            len: all.len(),
            ranges,
            data,
        }
    }

    fn allows_the_same_as(&self, other: &Written) -> bool {
        self.ranges == other.ranges && self.data.first_difference(&other.data).is_none()
    }

    /// The data where it stands, with the filler around it.
    fn in_place(&self) -> Data {
        let mut all = Data::from(Bytes::repeat(&[FILLER], self.len));
        let mut at = 0;
        for range in &self.ranges {
            let end = at + range.end - range.start;
            all.write(range.start, &self.data, at..end);
            at = end;
        }
        all
    }
}

/// Gathers the results of one execution.
struct Narrator {
    results: Vec<Whole>,
    /// There are other executions to compare the data with.
    keeps_data: bool,
}

/// Handles mostly say no more than that they exist.
fn says_nothing(param: &Param, allowed: &Allowed) -> bool {
    match allowed {
        _ if !matches!(param.ty, Type::Handle(_)) => false,
        Allowed::List(items) => items.iter().all(|item| says_nothing(param, item)),
        Allowed::Status { source, tag } => source.is_none() && tag.is_none(),
        Allowed::Any | Allowed::Object(Object::Other) => true,
        _ => false,
    }
}

impl Narrator {
    fn tell(&mut self, call: Option<CallRef>, name: &str, value: String, written: Option<Written>) {
        let name = name.into();
        self.results.push(Whole {
            words: NamedValue { call, name, value },
            written,
        });
    }

    fn tell_files(&mut self, m: &Machine) {
        for (name, contents) in m.final_files() {
            let written = match &contents {
                Contents::Known(data) if self.keeps_data => Some(Written::new(
                    None,
                    data,
                    std::iter::once(0..data.len()).collect(),
                )),
                _ => None,
            };
            self.tell(
                None,
                &format!("file({name:?})"),
                contents.show(m.platform()),
                written,
            );
        }
    }
}

impl Watcher for Narrator {
    fn returned(&mut self, m: &mut Machine, program: &Program, returned: Returned) -> Result<()> {
        let here = Some(m.here());
        let call = program.call(m.here());
        if let Some(classes) = &returned.error {
            let classes = if classes.is_empty() {
                "any class".into()
            } else {
                classes.join(" or ")
            };
            self.tell(here, "error", classes, None);
            return Ok(());
        }
        let recorded = call
            .procedure()
            .params
            .iter()
            .filter(|param| param.is_recorded());
        for (param, allowed) in recorded.zip(m.outputs(call, &returned)) {
            if !param.is_result() || says_nothing(param, &allowed) {
                continue;
            }
            let value = if allowed == Allowed::Any {
                "unspecified".into()
            } else {
                allowed.to_string()
            };
            self.tell(here, param.name, value, None);
        }
        let mut buffers: BTreeMap<u32, Vec<Range<u64>>> = BTreeMap::new();
        for range in returned
            .written
            .iter()
            .flat_map(|written| &written.footprint.writes)
        {
            if let Some((buffer, start)) = address::split(range.start) {
                let end = start + range.end - range.start;
                buffers
                    .entry(buffer)
                    .or_default()
                    .push(start as u64..end as u64);
            }
        }
        for (buffer, mut ranges) in buffers {
            ranges.sort_unstable_by_key(|range| range.start);
            let declared = &program.ranks[m.rank].buffers[buffer as usize];
            let data = &m.processes[m.rank].memory.buffers[buffer as usize].data;
            let written = self
                .keeps_data
                .then(|| Written::new(Some(buffer), data, ranges));
            self.tell(
                here,
                &program.names[declared.name as usize],
                declared.show(data, m.platform()),
                written,
            );
        }
        Ok(())
    }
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
