//! A run held against a baseline: what is new, and what is fixed.

use std::fmt;

use serde::Serialize;

use super::{Baseline, Entry, Section};
use crate::result::{ScenarioResult, Verdict};
use crate::run::{Command, LibraryRun, RunFile};
use crate::text::{count, one_line};

/// How each failure of a run and each entry of a baseline stands. Prints as terminal text.
#[derive(Debug, Clone, Serialize)]
pub struct BaselineCheck {
    pub(crate) libraries: Vec<LibraryCheck>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct LibraryCheck {
    library: String,
    /// The section that the library was held to, if the baseline has one for it.
    section: Option<String>,
    pub(crate) items: Vec<Item>,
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
    Added,
    Fixed,
    Intermittent,
    Changed,
    NotJudged,
    NotRun,
    Known,
}

impl Standing {
    pub(crate) fn is_regression(self) -> bool {
        matches!(self, Self::New | Self::NewIntermittent)
    }

    pub(crate) fn is_unlisted(self) -> bool {
        self.is_regression() || self == Self::Added
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::NewIntermittent => "new and intermittent",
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
        }
    }

    pub(crate) fn check_library(&self, run: &RunFile, library: &LibraryRun) -> LibraryCheck {
        let found = self.section_for(&library.library, run);
        let empty = Section::default();
        let section = found.map_or(&empty, |(_, section)| section);
        let (entries, results) = (section.entries(run.command), run.keyed(library));
        let mut items = Vec::new();
        for (key, &(id, result)) in &results {
            let entry = entries.get(key);
            let standing = match entry {
                Some(entry) => listed_standing(entry, result),
                None if !result.verdict.is_finding() => continue,
                None if self.was_added(section, run, id) => Standing::Added,
                None if result.is_intermittent() => Standing::NewIntermittent,
                None => Standing::New,
            };
            items.push(Item::new(key, standing, Some((id, result)), entry));
        }
        let absent = entries
            .iter()
            .filter(|(key, _)| !results.contains_key(*key));
        items
            .extend(absent.map(|(key, entry)| Item::new(key, Standing::NotRun, None, Some(entry))));
        items.sort_by_key(|item| item.standing);
        let section = found.map(|(name, _)| name.to_string());
        LibraryCheck {
            library: library.library.label(),
            section,
            items,
        }
    }

    /// Only another version of mpiref can have added a scenario, and only an index can show it.
    fn was_added(&self, section: &Section, run: &RunFile, id: &str) -> bool {
        let lacks = |suite: &String| match (self.indexes.get(suite), run.scenarios.get(id)) {
            (Some(index), Some(scenario)) => !index.contains(id, scenario),
            _ => false,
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
    /// The number of failures that should turn a build red.
    pub fn regressions(&self) -> usize {
        let items = self.libraries.iter().flat_map(|library| &library.items);
        items.filter(|item| item.standing.is_regression()).count()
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
        } in &self.libraries
        {
            let library = one_line(library);
            match section {
                Some(name) => writeln!(f, "{library}, against `library {name}` of the baseline:")?,
                None => writeln!(f, "{library} has no section in the baseline:")?,
            }
            if items.is_empty() {
                writeln!(f, "  no failures")?;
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
        match self.regressions() {
            0 => writeln!(f, "Nothing got worse."),
            n => writeln!(
                f,
                "{} that the baseline does not list.",
                count(n, "failure")
            ),
        }
    }
}
