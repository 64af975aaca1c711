//! A run held against a baseline: what is new, and what is fixed.

use std::fmt;

use serde::Serialize;

use super::{Baseline, Entry, Section};
use crate::luck::is_variant;
use crate::result::{ScenarioResult, Verdict};
use crate::run::{Command, LibraryRun, RunFile};
use crate::text::{count, one_line};

/// How each failure of a run and each entry of a baseline stands. Prints as terminal text.
#[derive(Debug, Clone, Serialize)]
pub struct BaselineCheck {
    pub(crate) libraries: Vec<LibraryCheck>,
    /// Why a run without regressions still does not show that nothing got worse.
    doubt: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct LibraryCheck {
    library: String,
    /// The section that the library was held to, if the baseline has one for it.
    section: Option<String>,
    pub(crate) items: Vec<Item>,
    /// The unsupported scenarios, if the section does not record which ones were supported.
    unsupported_unchecked: u64,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Item {
    /// The scenario id, or for `fuzz` the cause.
    pub(crate) key: String,
    pub(crate) standing: Standing,
    /// The scenario and its verdict in this run, if it ran.
    pub(crate) scenario: Option<String>,
    verdict: Option<Verdict>,
    listed_as: Option<Verdict>,
    pub(crate) links: Vec<String>,
    pub(crate) reasons: Vec<String>,
}

/// In the order of the report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    New,
    NewIntermittent,
    NoLongerSupported,
    Added,
    SeenOnce,
    Flicker,
    Fixed,
    Intermittent,
    Changed,
    NotJudged,
    NotRun,
    Known,
}

impl Standing {
    pub(crate) fn is_regression(self) -> bool {
        matches!(
            self,
            Self::New | Self::NewIntermittent | Self::NoLongerSupported
        )
    }

    /// Whether reports describe the failure in full.
    pub(crate) fn is_unlisted(self) -> bool {
        self.is_regression() || matches!(self, Self::Added | Self::SeenOnce)
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::NewIntermittent => "new and intermittent",
            Self::NoLongerSupported => "passed before, and now unsupported",
            Self::SeenOnce => "not listed, but failed once and never again (not a regression)",
            Self::Flicker => "not listed, but a flicker of a known cause (not a regression)",
            Self::Added => "failing in scenarios that this mpiref added (not a regression)",
            Self::Fixed => "fixed",
            Self::Intermittent => "known and intermittent",
            Self::Changed => "known, but failing in another way",
            Self::NotJudged => "listed, but not judged now (not fixed)",
            Self::NotRun => "listed, but not run or not met (not fixed)",
            Self::Known => "known",
        }
    }
}

impl Baseline {
    /// Holds each library of the run against its section.
    pub fn check(&self, run: &RunFile) -> BaselineCheck {
        let libraries = run
            .libraries
            .iter()
            .map(|library| self.check_library(run, library));
        BaselineCheck {
            libraries: libraries.collect(),
            doubt: run.doubt(),
        }
    }

    pub(crate) fn check_library(&self, run: &RunFile, library: &LibraryRun) -> LibraryCheck {
        let found = self.section_for(&library.library, run);
        let empty = Section::default();
        let section = found.map_or(&empty, |(_, section)| section);
        let entries = section.entries(run.command);
        let results = run.keyed(library);
        let is_added = found.is_none() && self.lacked_setting(run, library);
        let mut items = Vec::new();
        for (key, &(id, result)) in &results {
            let entry = entries.get(key);
            let standing = match entry {
                Some(entry) => listed_standing(entry, result),
                None if result.verdict == Verdict::Unsupported
                    && section.supported.contains(id, run.source(id)) =>
                {
                    Standing::NoLongerSupported
                }
                None if !result.verdict.is_finding() => continue,
                None if is_added || self.was_added(section, run, id) => Standing::Added,
                None if entries.keys().any(|known| is_variant(key, known)) => Standing::Flicker,
                None if !result.comes_and_goes() => Standing::New,
                None if section.knows_cause(run, library, &result.cause()) => Standing::Flicker,
                None if result.was_seen_once() => Standing::SeenOnce,
                None => Standing::NewIntermittent,
            };
            items.push(Item::new(key, standing, Some((id, result)), entry));
        }
        let absent = entries
            .iter()
            .filter(|(key, _)| !results.contains_key(*key));
        items
            .extend(absent.map(|(key, entry)| Item::new(key, Standing::NotRun, None, Some(entry))));
        items.sort_by_key(|item| item.standing);
        let is_unrecorded = run.command == Command::Run
            && !section.suites.is_empty()
            && section.supported.len() == 0;
        let unsupported_unchecked = if is_unrecorded {
            run.counts(library).get(Verdict::Unsupported)
        } else {
            0
        };
        let section = found.map(|(name, _)| name.to_string());
        LibraryCheck {
            library: library.library.label(),
            section,
            items,
            unsupported_unchecked,
        }
    }

    /// Whether the baseline has this library's sweep, but from another mpiref, which had other settings.
    fn lacked_setting(&self, run: &RunFile, library: &LibraryRun) -> bool {
        let library = &library.library;
        let swept = (self.sections.iter())
            .filter(|(name, section)| name.forced.is_some() && section.family == library.family);
        let suites: Vec<_> = swept.filter_map(|(_, it)| it.suites.first()).collect();
        library.settings.forced.is_some() && !suites.is_empty() && !suites.contains(&&run.suite)
    }

    /// Only another version of mpiref can have added a scenario, and only an index can show it.
    fn was_added(&self, section: &Section, run: &RunFile, id: &str) -> bool {
        let lacks = |suite: &String| {
            let index = self.indexes.get(suite);
            index.is_some_and(|index| !index.contains(id, run.source(id)))
        };
        run.command == Command::Run
            && section
                .suites
                .first()
                .is_some_and(|suite| *suite != run.suite)
            && section.suites.iter().all(lacks)
    }
}

fn listed_standing(entry: &Entry, result: &ScenarioResult) -> Standing {
    match result.verdict {
        Verdict::Disputed | Verdict::Unsupported | Verdict::Inconclusive => Standing::NotJudged,
        _ if entry.intermittent || result.is_intermittent() => Standing::Intermittent,
        Verdict::Pass => Standing::Fixed,
        verdict if verdict == entry.verdict => Standing::Known,
        _ => Standing::Changed,
    }
}

impl Item {
    /// The entry's reasons and links, on one line.
    pub(crate) fn notes(&self) -> Option<String> {
        let notes = [&self.reasons[..], &self.links[..]].concat().join(" ");
        (!notes.is_empty()).then(|| one_line(&notes))
    }

    fn new(
        key: &str,
        standing: Standing,
        result: Option<(&str, &ScenarioResult)>,
        entry: Option<&Entry>,
    ) -> Self {
        let notes = entry.map(|entry| entry.notes.clone()).unwrap_or_default();
        Self {
            key: key.to_owned(),
            standing,
            scenario: result.map(|(id, _)| id.to_owned()),
            verdict: result.map(|(_, result)| result.verdict),
            listed_as: entry.map(|entry| entry.verdict),
            links: notes.links,
            reasons: notes.reasons,
        }
    }
}

impl BaselineCheck {
    /// The number of results that should turn a build red.
    pub fn regressions(&self) -> usize {
        self.count(Standing::is_regression)
    }

    fn count(&self, wanted: impl Fn(Standing) -> bool) -> usize {
        let items = self.libraries.iter().flat_map(|library| &library.items);
        items.filter(|item| wanted(item.standing)).count()
    }

    fn write_conclusion(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unsupported = self.count(|standing| standing == Standing::NoLongerSupported);
        let failures = self.regressions() - unsupported;
        if failures > 0 {
            let failures = count(failures, "failure");
            writeln!(f, "{failures} that the baseline does not list.")?;
        }
        if unsupported > 0 {
            let scenarios = count(unsupported, "scenario");
            writeln!(f, "The library no longer supports {scenarios} that passed.")?;
        }
        match &self.doubt {
            _ if self.is_red() => Ok(()),
            Some(doubt) => writeln!(f, "Whether anything got worse is not known: {doubt}."),
            None => writeln!(f, "Nothing got worse."),
        }
    }

    /// Whether anything got worse.
    pub fn is_red(&self) -> bool {
        self.regressions() > 0
    }
}

/// How many items of one standing are named.
const LISTED: usize = 20;

impl fmt::Display for BaselineCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for LibraryCheck {
            library,
            section,
            items,
            unsupported_unchecked,
        } in &self.libraries
        {
            let library = one_line(library);
            match section {
                Some(name) => writeln!(f, "{library}, against `library {name}` of the baseline:")?,
                None => writeln!(f, "{library} has no section in the baseline:")?,
            }
            if items.is_empty() && self.doubt.is_none() {
                writeln!(f, "  no failures")?;
            }
            if *unsupported_unchecked > 0 {
                writeln!(
                    f,
                    "  {unsupported_unchecked} unsupported; the baseline does not record whether they passed, until it is updated"
                )?;
            }
            for group in items.chunk_by(|a, b| a.standing == b.standing) {
                let standing = group[0].standing;
                writeln!(f, "  {} {}", group.len(), standing.description())?;
                if matches!(standing, Standing::Known | Standing::NotRun) {
                    continue;
                }
                for item in group.iter().take(LISTED) {
                    let verdict = item.verdict.map_or("", Verdict::name);
                    let line = format!("{} {}", item.key, item.links.join(" "));
                    writeln!(f, "    {verdict:5} {}", one_line(&line))?;
                }
                if group.len() > LISTED {
                    writeln!(f, "    and {} more", group.len() - LISTED)?;
                }
            }
        }
        self.write_conclusion(f)
    }
}
