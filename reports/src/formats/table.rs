//! Several runs side by side: a column for each library, a row for each scenario or cause.

use std::collections::BTreeMap;

use crate::baseline::Baseline;
use crate::detail::Row;
use crate::run::{Command, LibraryRun, RunFile, Scenario};
use crate::text::one_line;
use crate::triage::{Triage, triage};

/// One library of one run.
pub(super) struct Column<'a> {
    /// Unique among the columns.
    pub(super) label: String,
    pub(super) run: &'a RunFile,
    pub(super) library: &'a LibraryRun,
}

pub(super) fn columns(runs: &[RunFile]) -> Vec<Column<'_>> {
    let mut seen = BTreeMap::<String, u32>::new();
    let mut columns = Vec::new();
    for run in runs {
        for library in run.entries() {
            let mut label = one_line(&library.library.label());
            if run.command == Command::Fuzz {
                label += " (fuzz)";
            }
            let times = seen.entry(label.clone()).or_default();
            *times += 1;
            if *times > 1 {
                label = format!("{label} ({times})");
            }
            columns.push(Column {
                label,
                run,
                library,
            });
        }
    }
    columns
}

/// One library of one run, with the columns of all its settings.
pub(super) struct Panel<'a> {
    pub(super) run: &'a RunFile,
    pub(super) triage: Triage<'a>,
    /// The first column of its run.
    start: usize,
}

pub(super) fn panels<'a>(runs: &'a [RunFile], baseline: Option<&Baseline>) -> Vec<Panel<'a>> {
    let mut panels = Vec::new();
    let mut start = 0;
    for run in runs {
        let check = baseline.map(|baseline| baseline.check(run));
        let libraries = triage(run, check.as_ref()).into_iter();
        panels.extend(libraries.map(|triage| Panel { run, triage, start }));
        start += run.entries().count();
    }
    panels
}

impl Panel<'_> {
    /// The column of a library of its run.
    pub(super) fn column(&self, entry: usize) -> usize {
        self.start + entry
    }

    pub(super) fn first_column(&self) -> usize {
        self.column(self.triage.entries[0].index)
    }

    /// What to say if the library has nothing to describe.
    pub(super) fn all_clear(&self, has_baseline: bool) -> String {
        match self.doubt() {
            Some(doubt) => format!("Whether anything fails is not known: {doubt}."),
            None if has_baseline || !self.triage.explained.is_empty() => "No new failures.".into(),
            None => "No failures.".into(),
        }
    }

    /// Why it may have failures that are not known.
    pub(super) fn doubt(&self) -> Option<String> {
        let entries = self.triage.entries.iter();
        self.run.doubt_about(entries.map(|entry| entry.library))
    }
}

/// The name of a result's line.
pub(super) fn line_name(run: &RunFile, (id, result): Row) -> String {
    match run.command {
        Command::Run => id.into(),
        Command::Fuzz => format!("cause {}", result.cause()),
    }
}

/// A scenario, or a cause that `fuzz` found, with its result in each column.
pub(super) struct Line<'a> {
    /// As the first column that has it knows it.
    pub(super) scenario: &'a Scenario,
    pub(super) is_cause: bool,
    pub(super) cells: Vec<Option<Row<'a>>>,
}

/// The lines by name.
pub(super) fn lines<'a>(columns: &[Column<'a>]) -> BTreeMap<String, Line<'a>> {
    let mut lines = BTreeMap::new();
    for (index, Column { run, library, .. }) in columns.iter().enumerate() {
        let is_cause = run.command == Command::Fuzz;
        for (id, result) in &library.results {
            let Some(scenario) = run.scenarios.get(id) else {
                continue;
            };
            let name = line_name(run, (id, result));
            let empty = || Line {
                scenario,
                is_cause,
                cells: vec![None; columns.len()],
            };
            lines.entry(name).or_insert_with(empty).cells[index] = Some((id.as_str(), result));
        }
    }
    lines
}

impl Scenario {
    pub(super) fn chapter_name(&self) -> String {
        if self.chapter.is_empty() {
            "other".into()
        } else {
            one_line(&self.chapter)
        }
    }
}

impl Column<'_> {
    /// Open MPI with ROMIO is still Open MPI.
    pub(super) fn family(&self) -> String {
        let family = &self.library.library.family;
        one_line(family.split('+').next().unwrap_or(family))
    }

    /// What was tested and how, as named one-line facts.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let run = self.run;
        let library = &self.library.library;
        let host = &run.host;
        let machine = format!("{} {}, {} CPUs", host.os, host.arch, host.cpus);
        let seeds: Vec<_> = run.seeds.iter().map(u64::to_string).collect();
        let identity = given([
            ("library", library.name.clone()),
            ("version", library.version.clone()),
            ("MPI", library.edition.clone()),
        ]);
        let circumstances = given([
            ("host", format!("{} ({machine})", host.name)),
            ("mpiref", run.suite.clone()),
            ("started", run.started.clone().unwrap_or_default()),
            ("selection", run.selection.join(" ")),
            ("seeds", seeds.join(", ")),
        ]);
        [identity, self.settings(), circumstances].concat()
    }

    /// Those of the facts that decide how the library behaves.
    pub(super) fn settings(&self) -> Vec<(&'static str, String)> {
        let settings = &self.library.library.settings;
        let shortcuts = if settings.no_shortcuts { "off" } else { "" };
        let environment = settings.environment.iter();
        let environment: Vec<_> = environment.map(|(k, v)| format!("{k}={v}")).collect();
        let arguments = settings.launcher_arguments.join(" ");
        let threads = settings.threads.map(|count| count.to_string());
        given([
            ("binding", settings.binding.clone().unwrap_or_default()),
            ("threads", threads.unwrap_or_default()),
            ("forced", settings.forced.clone().unwrap_or_default()),
            ("environment", environment.join(" ")),
            ("launcher", format!("{} {arguments}", settings.launcher)),
            ("wrapper", settings.wrapper.clone().unwrap_or_default()),
            ("work dir", settings.work_dir.clone().unwrap_or_default()),
            ("I/O dir", settings.io_dir.clone().unwrap_or_default()),
            ("timeout", settings.timeout.clone().unwrap_or_default()),
            ("shortcuts", shortcuts.into()),
        ])
    }
}

/// The facts that have a value, each on one line.
fn given<const N: usize>(facts: [(&'static str, String); N]) -> Vec<(&'static str, String)> {
    let facts = facts.map(|(name, value)| (name, one_line(&value)));
    facts.into_iter().filter(|it| !it.1.is_empty()).collect()
}
