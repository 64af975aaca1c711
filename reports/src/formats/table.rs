//! Several runs side by side: a column for each library, a row for each scenario or cause.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::detail::Row;
use crate::run::{Command, Library, LibraryRun, RunFile, Scenario};
use crate::text::one_line;

/// One library of one run.
pub(super) struct Column<'a> {
    /// Unique among the columns.
    pub(super) label: String,
    pub(super) run: &'a RunFile,
    pub(super) library: &'a LibraryRun,
}

pub(super) fn columns(runs: &[RunFile]) -> Vec<Column<'_>> {
    static NO_LIBRARY: LazyLock<LibraryRun> = LazyLock::new(|| {
        LibraryRun::new(Library {
            name: "no library".into(),
            ..Library::default()
        })
    });
    let mut seen = BTreeMap::<String, u32>::new();
    let mut columns = Vec::new();
    for run in runs {
        // A run that stopped before its first library still has to show as incomplete.
        let placeholder = run.libraries.is_empty().then(|| &*NO_LIBRARY);
        for library in run.libraries.iter().chain(placeholder) {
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
            let name = if is_cause {
                format!("cause {}", result.cause())
            } else {
                id.clone()
            };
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
    /// What was tested and how, as named one-line facts.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let run = self.run;
        let library = &self.library.library;
        let host = &run.host;
        let settings = &library.settings;
        let shortcuts = if settings.no_shortcuts { "off" } else { "" };
        let environment: Vec<_> = settings
            .environment
            .iter()
            .map(|(k, v)| format!("{k}={v}"))
            .collect();
        let seeds: Vec<_> = run.seeds.iter().map(u64::to_string).collect();
        let facts = [
            ("library", library.name.clone()),
            ("version", library.version.clone()),
            ("MPI", library.edition.clone()),
            ("forced", settings.forced.clone().unwrap_or_default()),
            ("environment", environment.join(" ")),
            (
                "launcher",
                format!(
                    "{} {}",
                    settings.launcher,
                    settings.launcher_arguments.join(" ")
                ),
            ),
            ("wrapper", settings.wrapper.clone().unwrap_or_default()),
            ("work dir", settings.work_dir.clone().unwrap_or_default()),
            ("I/O dir", settings.io_dir.clone().unwrap_or_default()),
            ("timeout", settings.timeout.clone().unwrap_or_default()),
            ("shortcuts", shortcuts.into()),
            (
                "host",
                format!(
                    "{} ({} {}, {} CPUs)",
                    host.name, host.os, host.arch, host.cpus
                ),
            ),
            ("mpiref", run.suite.clone()),
            ("started", run.started.clone().unwrap_or_default()),
            ("selection", run.selection.join(" ")),
            ("seeds", seeds.join(", ")),
        ];
        let facts = facts
            .into_iter()
            .map(|(name, value)| (name, one_line(&value)));
        facts.filter(|(_, value)| !value.is_empty()).collect()
    }
}
