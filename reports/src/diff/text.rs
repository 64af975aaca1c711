//! A diff as terminal text.

use std::fmt::{self, Write};

use super::{Diff, Group, Kind, LibraryDiff};
use crate::result::Verdict;
use crate::run::Command;
use crate::terminal::{some_of, write_field, write_result};
use crate::text::{count, one_line, printable, render};

/// How many causes of one kind are shown in full. The others get a line each.
const CAUSES_IN_FULL: usize = 20;

impl Kind {
    fn heading(self, command: Command) -> &'static str {
        match self {
            Self::Regression => "Regressions",
            Self::Fix => "Fixes",
            Self::Synchronization => {
                "Changes in synchronization (legal, but programs may rely on the old behavior)"
            }
            Self::Changed => "Another verdict than before (not a regression)",
            Self::Added => "Failing, but not judged in the old run (not a regression)",
            Self::NotSeen if command == Command::Fuzz => {
                "Not met in the new run (not proved fixed)"
            }
            Self::NotSeen => {
                "Passing, but intermittent before or since rewritten (not proved fixed)"
            }
            Self::NotJudged => "No longer judged (neither passed nor fixed)",
            Self::NotRun => "Not in the new run (neither passed nor fixed)",
        }
    }
}

impl fmt::Display for Diff<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for library in &self.libraries {
            f.write_str(&render(|out| write_library(out, library, self.command)))?;
        }
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "{}", one_line(note)))?;
        let total = |kind| {
            self.libraries
                .iter()
                .map(|library| library.count(kind))
                .sum::<usize>()
        };
        let changes = count(total(Kind::Synchronization), "change");
        writeln!(
            f,
            "{}, {} fixed, {changes} in synchronization.",
            count(self.regressions, "regression"),
            total(Kind::Fix)
        )
    }
}

fn write_library(out: &mut String, library: &LibraryDiff, command: Command) -> fmt::Result {
    write!(
        out,
        "{} -> {}",
        one_line(&library.old),
        one_line(&library.new)
    )?;
    match command {
        Command::Run => writeln!(
            out,
            ": {} judged in both\n",
            count(library.compared, "scenario")
        )?,
        Command::Fuzz => writeln!(
            out,
            ": at least {} on each\n",
            count(library.compared, "program")
        )?,
    }
    for groups in library.groups.chunk_by(|a, b| a.kind == b.kind) {
        let kind = groups[0].kind;
        writeln!(out, "{}: {}", kind.heading(command), library.count(kind))?;
        let in_full = if kind == Kind::NotRun {
            0
        } else {
            CAUSES_IN_FULL
        };
        for (index, group) in groups.iter().enumerate() {
            if index < in_full {
                write_group(out, group)?;
            } else {
                writeln!(out, "* {}: {}", one_line(&group.cause), scenarios(group))?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn scenarios(group: &Group) -> String {
    let mut ids: Vec<_> = group.changes.iter().map(|change| change.scenario).collect();
    ids.dedup();
    some_of(ids.into_iter())
}

fn write_group(out: &mut String, group: &Group) -> fmt::Result {
    let first = &group.changes[0];
    writeln!(out, "* {}", one_line(&group.cause))?;
    write_field(out, "in", &scenarios(group))?;
    if let Some(probe) = &first.probe {
        write_field(out, "probe", &one_line(&probe.new.subject()))?;
        write_field(out, "before", &probe.old.observation())?;
        write_field(out, "now", &probe.new.observation())?;
    } else {
        let name = |verdict: Option<Verdict>| verdict.map_or("absent", Verdict::name);
        write_field(
            out,
            "verdict",
            &format!("{} -> {}", name(first.old), name(first.new)),
        )?;
    }
    match group.example {
        Some(result) if first.new.is_some_and(Verdict::is_finding) => write_result(out, result, 3)?,
        Some(result) => write_field(out, "was", &result.message())?,
        None => {}
    }
    group
        .command
        .iter()
        .try_for_each(|command| write_field(out, "rerun", &printable(command)))
}
