//! Each library's failures by cause, worst first, with what is known of them. All formats show this.

mod cause;
mod failed;

use std::collections::BTreeMap;

pub(crate) use cause::Cause;
pub(crate) use failed::{Failed, Novelty};

use crate::baseline::{BaselineCheck, Item};
use crate::recorded::RecordedFinding;
use crate::run::{LibraryRun, RunFile};
use crate::text::{count, one_line};

/// One library of a run, under its defaults and all the settings of a sweep.
pub(crate) struct Triage<'a> {
    /// Never empty.
    pub(crate) entries: Vec<Entry<'a>>,
    pub(crate) causes: Vec<Cause<'a>>,
    pub(crate) explained: Vec<Explained<'a>>,
}

/// The library under one setting.
pub(crate) struct Entry<'a> {
    /// Its place in the run.
    pub(crate) index: usize,
    pub(crate) library: &'a LibraryRun,
    /// What the baseline says, if there is one.
    pub(crate) items: Vec<Item>,
}

/// The failures that `fuzz` laid to a recorded finding, and so did not keep.
pub(crate) struct Explained<'a> {
    pub(crate) name: &'a str,
    pub(crate) finding: Option<&'a RecordedFinding>,
    failures: u64,
    recognized: u64,
}

pub(crate) fn triage<'a>(run: &'a RunFile, check: Option<&BaselineCheck>) -> Vec<Triage<'a>> {
    let mut groups = Vec::<Vec<Entry>>::new();
    for (index, library) in run.entries().enumerate() {
        let checked = check.and_then(|check| check.libraries.get(index));
        let entry = Entry {
            index,
            library,
            items: checked.map(|it| it.items.clone()).unwrap_or_default(),
        };
        let is_swept = library.library.settings.forced.is_some();
        let is_its_own = |group: &&mut Vec<Entry>| {
            is_swept && group[0].library.library.name == library.library.name
        };
        match groups.iter_mut().rfind(is_its_own) {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    let of_library = |entries: Vec<Entry<'a>>| Triage {
        causes: cause::causes(entries.iter().flat_map(|it| it.failures(run)).collect()),
        explained: explained(run, &entries),
        entries,
    };
    groups.into_iter().map(of_library).collect()
}

impl<'a> Entry<'a> {
    pub(crate) fn items_by_scenario(&self) -> BTreeMap<&str, &Item> {
        let items = self.items.iter();
        items
            .filter_map(|item| Some((item.scenario.as_deref()?, item)))
            .collect()
    }

    fn failures(&self, run: &'a RunFile) -> Vec<Failed<'a>> {
        let items = self.items_by_scenario();
        let failed = |(id, result)| Failed {
            entry: self.index,
            library: self.library,
            id,
            result,
            item: items.get(id).map(|item| (*item).clone()),
            record: run.record_of(result),
        };
        run.findings(self.library).map(failed).collect()
    }
}

fn explained<'a>(run: &'a RunFile, entries: &[Entry<'a>]) -> Vec<Explained<'a>> {
    let mut by_name = BTreeMap::new();
    for totals in entries.iter().filter_map(|it| it.library.fuzz.as_ref()) {
        for (name, &failures) in &totals.explained {
            let sum = by_name.entry(name).or_insert(Explained {
                name,
                finding: run.recorded_findings.get(name),
                failures: 0,
                recognized: 0,
            });
            let recognized = totals.recognized.get(name).copied().unwrap_or(0);
            sum.failures = sum.failures.saturating_add(failures);
            sum.recognized = sum.recognized.saturating_add(recognized.min(failures));
        }
    }
    let mut all: Vec<_> = by_name.into_values().collect();
    all.sort_by_key(|it| (it.finding).map(|it| (it.harm, it.likelihood, it.setting.is_some())));
    all
}

impl Explained<'_> {
    pub(crate) fn status(&self) -> String {
        let name = one_line(self.name);
        let programs = |n| count(n, "program");
        let pattern = "the same pattern, but no recorded symptom";
        match (self.recognized, self.failures - self.recognized) {
            (sure, 0) => format!("recorded finding {name}, in {}", programs(sure)),
            (0, rest) => format!(
                "only resembles the finding {name} ({pattern}), in {}",
                programs(rest)
            ),
            (sure, rest) => format!(
                "recorded finding {name}, in {}; only resembles it ({pattern}) in {rest} more",
                programs(sure)
            ),
        }
    }
}

/// `3 causes: 1 new, 2 recorded`, from the example of each.
pub(crate) fn tally<'a>(examples: impl Iterator<Item = &'a Failed<'a>>) -> Option<String> {
    let mut counts = BTreeMap::<Novelty, usize>::new();
    for example in examples {
        *counts.entry(example.novelty()).or_default() += 1;
    }
    let parts = counts.iter().map(|(it, n)| format!("{n} {}", it.name()));
    let parts = parts.collect::<Vec<_>>().join(", ");
    let total: usize = counts.values().sum();
    (total > 0).then(|| format!("{}: {parts}", count(total, "cause")))
}
