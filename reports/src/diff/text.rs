//! A diff as terminal text.

use std::fmt::{self, Write};

use super::{Category, Diff, Group, LibraryDiff};
use crate::formats::fields::{write_field, write_finding, write_result};
use crate::result::Verdict;
use crate::run::{Command, RunFile};
use crate::text::{count, one_line, printable, render, some_of};

/// How many causes of one kind are shown in full. The others get a line each.
const CAUSES_IN_FULL: usize = 20;

impl Category {
    fn heading(self, command: Command) -> &'static str {
        match self {
            Self::Regression => "Regressions",
            Self::MaybeLucky => {
                "Failing, but the old run may have been lucky (not shown to be a regression)"
            }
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
            f.write_str(&render(|out| write_library(out, library, self.new)))?;
        }
        for note in &self.notes {
            writeln!(f, "{}", one_line(note))?;
        }
        let total = |kind| {
            self.libraries
                .iter()
                .map(|library| library.count(kind))
                .sum::<usize>()
        };
        let changes = count(total(Category::Synchronization), "change");
        writeln!(
            f,
            "{}, {} fixed, {changes} in synchronization.",
            count(self.regressions, "regression"),
            total(Category::Fix)
        )?;
        if let lucky @ 1.. = total(Category::MaybeLucky) {
            writeln!(
                f,
                "{} that the old run may have missed by luck; run both libraries with --repeat to tell.",
                count(lucky, "failure")
            )?;
        }
        if let Some(doubt) = self.doubt.as_ref().filter(|_| !self.is_red()) {
            writeln!(f, "Whether anything got worse is not known: {doubt}.")?;
        }
        Ok(())
    }
}

fn write_library(out: &mut String, library: &LibraryDiff, run: &RunFile) -> fmt::Result {
    let command = run.command;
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
        let in_full = if kind == Category::NotRun {
            0
        } else {
            CAUSES_IN_FULL
        };
        for (index, group) in groups.iter().enumerate() {
            if index < in_full {
                write_group(out, run, group)?;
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

fn write_group(out: &mut String, run: &RunFile, group: &Group) -> fmt::Result {
    let first = &group.changes[0];
    writeln!(out, "* {}", one_line(&group.cause))?;
    write_field(out, "in", &scenarios(group))?;
    if let Some(hold) = &first.hold {
        write_field(out, "hold", &one_line(&hold.new.subject()))?;
        write_field(out, "before", &hold.old.observation())?;
        write_field(out, "now", &hold.new.observation())?;
    } else {
        let name = |verdict: Option<Verdict>| verdict.map_or("absent", Verdict::name);
        write_field(
            out,
            "verdict",
            &format!("{} -> {}", name(first.old), name(first.new)),
        )?;
    }
    match group.example {
        Some(result) if first.new.is_some_and(Verdict::is_finding) => {
            if let Some((tie, finding)) = run.record_of(result) {
                write_field(out, "status", &tie.phrase())?;
                write_finding(out, finding)?;
            }
            write_result(out, result, 3)?;
        }
        Some(result) if result.verdict == Verdict::Unsupported => {
            write_field(out, "now", &result.message())?;
        }
        Some(result) => write_field(out, "was", &result.message())?,
        None => {}
    }
    if let Some(command) = &group.command {
        write_field(out, "rerun", &printable(command))?;
    }
    Ok(())
}
