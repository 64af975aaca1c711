//! Baselines: the failures that a library is known to have.

mod check;
mod format;
mod index;
mod listed;

use std::collections::BTreeMap;

pub use check::BaselineCheck;
pub(crate) use check::{Item, Standing};
use index::Index;
pub use listed::Listed;

use crate::luck::stem;
use crate::result::Verdict;
use crate::run::{Command, Library, LibraryRun, RunFile};

/// The known failures of one or more libraries. The default is the empty baseline.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Baseline {
    sections: BTreeMap<SectionName, Section>,
    /// Which scenarios existed, by version of mpiref.
    indexes: BTreeMap<String, Index>,
    opening_comments: Vec<String>,
    closing_comments: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct SectionName {
    library: String,
    binding: Option<String>,
    threads: Option<u32>,
    forced: Option<String>,
}

/// The known failures of one library with one binding, number of threads and forced setting.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Section {
    comments: Vec<String>,
    family: String,
    release: String,
    /// The versions of mpiref whose scenarios it has seen: the last one to run the whole
    /// suite, then those that have run a part since.
    suites: Vec<String>,
    scenarios: BTreeMap<String, Entry>,
    causes: BTreeMap<String, Entry>,
    /// The scenarios that the library supported.
    supported: Index,
    /// Each listed scenario with each cause that it has failed from.
    failed_from: Index,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Entry {
    verdict: Verdict,
    intermittent: bool,
    notes: Notes,
}

/// What people add to an entry, and updates keep.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Notes {
    comments: Vec<String>,
    links: Vec<String>,
    reasons: Vec<String>,
}

impl Section {
    fn entries(&self, command: Command) -> &BTreeMap<String, Entry> {
        match command {
            Command::Run => &self.scenarios,
            Command::Fuzz => &self.causes,
        }
    }

    fn entries_mut(&mut self, command: Command) -> &mut BTreeMap<String, Entry> {
        match command {
            Command::Run => &mut self.scenarios,
            Command::Fuzz => &mut self.causes,
        }
    }

    fn update(&mut self, run: &RunFile, library: &LibraryRun) {
        self.family.clone_from(&library.library.family);
        self.release.clone_from(&library.library.release);
        let entries = self.entries_mut(run.command);
        if run.is_whole_suite() {
            entries.retain(|id, _| run.scenarios.contains_key(id) && !run.is_proposal(id));
        }
        for (key, (_, result)) in run.keyed(library) {
            if result.verdict.is_finding() {
                let entry = entries.entry(key).or_insert_with(|| Entry {
                    verdict: result.verdict,
                    intermittent: false,
                    notes: Notes::default(),
                });
                entry.verdict = result.verdict;
                entry.intermittent |= result.is_intermittent();
            } else if result.verdict == Verdict::Pass
                && entries.get(&key).is_some_and(|entry| !entry.intermittent)
            {
                entries.remove(&key);
            }
        }
        if run.command == Command::Run {
            self.update_indexes(run, library);
        }
    }

    fn update_indexes(&mut self, run: &RunFile, library: &LibraryRun) {
        if run.is_whole_suite() {
            self.suites.clear();
            self.supported = Index::default();
        }
        if !self.suites.contains(&run.suite) {
            self.suites.push(run.suite.clone());
        }
        for (id, result) in run.findings(library) {
            self.failed_from.insert(id, &result.cause());
        }
        // A forced setting runs only what the defaults support.
        if library.library.settings.forced.is_some() {
            return;
        }
        for (id, result) in run.counted(library) {
            if result.verdict.is_judged() {
                self.supported.insert(id, run.source(id));
            }
        }
        // This comes last, so that of two scenarios with one hash neither is taken as supported.
        for (id, result) in run.counted(library) {
            if result.verdict == Verdict::Unsupported {
                self.supported.remove(id, run.source(id));
            }
        }
    }

    /// Whether a listed failure has this cause. A baseline of mpiref 0.1.0 records no causes of
    /// scenarios, so the listed failures of the run count too.
    fn knows_cause(&self, run: &RunFile, library: &LibraryRun, cause: &str) -> bool {
        if run.command == Command::Fuzz {
            return self.causes.keys().any(|known| stem(known) == stem(cause));
        }
        let fails_from_it = |id: &String| {
            let result = library.results.get(id);
            result.is_some_and(|result| result.verdict.is_finding() && result.cause() == cause)
        };
        let mut listed = self.scenarios.keys();
        listed.any(|id| self.failed_from.contains(id, cause) || fails_from_it(id))
    }
}

impl Baseline {
    /// Lists the run's failures and drops the entries that it shows to be fixed.
    ///
    /// Entries that did not run, intermittent ones, causes that `fuzz` did not meet and
    /// the sections of other libraries all stay, as do links, reasons and comments.
    pub fn update(&mut self, run: &RunFile) {
        let before = self.clone();
        let mut updated = Vec::new();
        for library in &run.libraries {
            let name = SectionName::of(&library.library, run);
            let found = before.section_for(&library.library, run);
            let mut section = found
                .map(|(_, section)| section.clone())
                .unwrap_or_default();
            section.update(run, library);
            // A build under development takes over the section that it was checked against.
            let name = match found {
                Some((taken, _))
                    if library.library.is_path() && !run_has_kin(&library.library, run) =>
                {
                    taken.clone()
                }
                _ => name,
            };
            updated.push(name.clone());
            self.sections.insert(name, section);
        }
        // Another library's section may rest on scenarios that this run did not have.
        if run.is_whole_suite() && self.sections.keys().all(|name| updated.contains(name)) {
            self.indexes.remove(&run.suite);
        }
        if run.command == Command::Run {
            let index = self.indexes.entry(run.suite.clone()).or_default();
            for (id, _) in run.libraries.iter().flat_map(|it| run.counted(it)) {
                index.insert(id, run.source(id));
            }
        }
        let sections = &self.sections;
        self.indexes
            .retain(|suite, _| sections.values().any(|s| s.suites.contains(suite)));
    }

    /// The library's unlisted failures that have a known cause, and have not passed a try so far.
    /// One pass would show such a failure to be a flicker, and no regression.
    pub fn possible_flickers<'a>(&self, run: &'a RunFile, library: &'a LibraryRun) -> Vec<&'a str> {
        let Some((_, section)) = self.section_for(&library.library, run) else {
            return Vec::new();
        };
        let mut ids = Vec::new();
        for (id, result) in run.findings(library) {
            if !section.scenarios.contains_key(id)
                && !result.is_intermittent()
                && section.knows_cause(run, library, &result.cause())
            {
                ids.push(id);
            }
        }
        ids
    }

    /// The causes listed for `library`, which `fuzz` can steer around.
    pub fn causes(&self, library: &Library, run: &RunFile) -> Vec<&str> {
        let section = self.section_for(library, run).into_iter();
        section
            .flat_map(|(_, section)| section.causes.keys())
            .map(String::as_str)
            .collect()
    }

    /// The section of the same name and family; or else of the same release; or else the
    /// only one of the family, so that an upgrade is held to its predecessor's baseline.
    fn section_for(&self, library: &Library, run: &RunFile) -> Option<(&SectionName, &Section)> {
        let name = SectionName::of(library, run);
        let kin: Vec<_> = (self.sections.iter())
            .filter(|(other, _)| other.forced == name.forced)
            .filter(|(other, _)| other.binding == name.binding && other.threads == name.threads)
            .filter(|(other, section)| **other == name || section.family == library.family)
            .collect();
        let by_name = kin.iter().find(|(other, _)| **other == name);
        let by_release = kin
            .iter()
            .find(|(_, section)| section.release == library.release);
        let only = kin.first().filter(|_| kin.len() == 1);
        let best = if library.is_path() && !run_has_kin(library, run) {
            by_release.or(by_name)
        } else {
            by_name.or(by_release)
        };
        best.or(only).copied()
    }
}

/// Whether the run has another library of the same family.
fn run_has_kin(library: &Library, run: &RunFile) -> bool {
    let mut others = run.libraries.iter().map(|other| &other.library);
    others.any(|other| other.family == library.family && other.name != library.name)
}

impl SectionName {
    fn of(library: &Library, run: &RunFile) -> Self {
        let by_family = library.is_path() && !run_has_kin(library, run);
        Self {
            library: if by_family {
                &library.family
            } else {
                &library.name
            }
            .clone(),
            binding: library.settings.binding.clone(),
            threads: library.settings.threads,
            forced: library.settings.forced.clone(),
        }
    }
}
