//! A run as plain text for a terminal or a CI log.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use crate::baseline::BaselineCheck;
use crate::detail::{Cause, Row, by_cause};
use crate::result::{Counts, ScenarioResult};
use crate::run::{LibraryRun, RunFile};
use crate::text::{count, one_line, printable};

/// How much of a long list is shown.
const CAUSES_IN_FULL: usize = 20;
const OTHER_SCENARIOS: usize = 3;
const OUTPUT_LINES: usize = 6;

/// Failures grouped by cause, then the counts for each library.
///
/// With a check against a baseline, only failures that it does not list are shown in
/// full, and the check's own report comes last.
pub fn summary(run: &RunFile, check: Option<&BaselineCheck>) -> String {
    crate::text::render(|out| {
        for (index, library) in run.libraries.iter().enumerate() {
            let checked = check.and_then(|check| check.libraries.get(index));
            let unlisted: Option<BTreeSet<_>> = checked.map(|checked| {
                let items = checked.items.iter();
                let items = items.filter(|i| i.standing.is_unlisted());
                items.filter_map(|item| item.scenario.as_deref()).collect()
            });
            let shown = |(id, _): &Row| unlisted.as_ref().is_none_or(|ids| ids.contains(id));
            write_causes(
                out,
                run,
                library,
                &by_cause(run.findings(library).filter(shown)),
            )?;
        }
        for library in &run.libraries {
            write_totals(out, run, library)?;
        }
        for caveat in run.caveats() {
            writeln!(out, "{caveat}")?;
        }
        if let Some(check) = check {
            write!(out, "\n{check}")?;
        }
        Ok(())
    })
}

fn write_causes(
    out: &mut String,
    run: &RunFile,
    library: &LibraryRun,
    causes: &[Cause],
) -> fmt::Result {
    let label = one_line(&library.library.label());
    for cause in causes.iter().take(CAUSES_IN_FULL) {
        let (id, result) = cause.rows[0];
        writeln!(
            out,
            "{} {} on {label}",
            result.verdict.name().to_uppercase(),
            one_line(id)
        )?;
        if let Some(scenario) = run.scenarios.get(id).filter(|s| !s.title.is_empty()) {
            write_field(out, "title", &one_line(&scenario.title))?;
        }
        write_result(out, result, OUTPUT_LINES)?;
        if let Some(command) = library.library.command_for(id, result) {
            write_field(out, "rerun", &printable(&command))?;
        }
        write_field(out, "cause", &one_line(&cause.key))?;
        for pattern in result.failure.iter().flat_map(|failure| &failure.patterns) {
            write_field(out, "when", &one_line(pattern))?;
        }
        if cause.rows.len() > 1 {
            write_field(
                out,
                "also in",
                &some_of(cause.rows[1..].iter().map(|row| row.0)),
            )?;
        }
        writeln!(out)?;
    }
    if let Some(rest) = causes.get(CAUSES_IN_FULL..).filter(|rest| !rest.is_empty()) {
        writeln!(
            out,
            "{} on {label} (`mpiref report` has the details):",
            count(rest.len(), "more cause")
        )?;
        for cause in rest {
            let ids = some_of(cause.rows.iter().map(|row| row.0));
            writeln!(out, "  {}: {ids}", one_line(&cause.key))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// `a, b, c and 7 more`.
pub(crate) fn some_of<'a>(ids: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = ids.len().saturating_sub(OTHER_SCENARIOS);
    let named = ids
        .take(OTHER_SCENARIOS)
        .map(one_line)
        .collect::<Vec<_>>()
        .join(", ");
    if more > 0 {
        format!("{named} and {more} more")
    } else {
        named
    }
}

pub(crate) fn write_field(out: &mut String, name: &str, value: &str) -> fmt::Result {
    writeln!(out, "  {name:8} {value}")
}

/// The details of one result, indented, with the first `output_lines` of the library's output.
pub(crate) fn write_result(
    out: &mut String,
    result: &ScenarioResult,
    output_lines: usize,
) -> fmt::Result {
    write_field(out, "problem", &result.message())?;
    for (name, value) in result.facts() {
        write_field(out, name, &value)?;
    }
    if let Some(failure) = &result.failure {
        for rule in &failure.rules {
            let text = format!("{} ({}): {}", rule.id, rule.section, rule.sentence);
            write_field(out, "rule", &one_line(&text))?;
        }
        let output = printable(&failure.output);
        let mut lines = output.lines().filter(|line| !line.trim().is_empty());
        for (index, line) in lines.by_ref().take(output_lines).enumerate() {
            write_field(
                out,
                if index == 0 { "output" } else { "" },
                &format!("| {line}"),
            )?;
        }
        match lines.count() {
            0 => {}
            more => write_field(
                out,
                "",
                &format!("({} in the run file)", count(more, "more line")),
            )?,
        }
    }
    Ok(())
}

/// Why correct programs were not judged, a line for each reason.
fn write_inconclusive(out: &mut String, run: &RunFile, library: &LibraryRun) -> fmt::Result {
    let mut by_reason = BTreeMap::<String, Vec<&str>>::new();
    for (id, result) in run.inconclusive(library) {
        by_reason.entry(result.message()).or_default().push(id);
    }
    for (reason, ids) in by_reason.into_iter().take(CAUSES_IN_FULL) {
        let ids = some_of(ids.into_iter());
        writeln!(out, "  inconclusive: {ids}: {reason}")?;
    }
    Ok(())
}

fn write_totals(out: &mut String, run: &RunFile, library: &LibraryRun) -> fmt::Result {
    let counts = run.counts(library);
    let label = one_line(&library.library.label());
    write!(
        out,
        "{label}: {}: {counts}",
        count(counts.total(), run.unit())
    )?;
    match by_cause(run.findings(library)).len() {
        0 => writeln!(out)?,
        causes => writeln!(out, " ({})", count(causes, "cause"))?,
    }
    for (id, result) in &library.results {
        if let Some(ending) = result.ending {
            writeln!(out, "  {:8} {}", ending.name(), one_line(id))?;
        }
    }
    let proposals = library.results.iter().filter(|(id, _)| run.is_proposal(id));
    let proposals: Counts = proposals.map(|(_, result)| result.verdict).collect();
    if proposals.total() > 0 {
        writeln!(out, "  proposals, which do not count: {proposals}")?;
    }
    write_inconclusive(out, run, library)?;
    if let Some(fuzz) = &library.fuzz {
        writeln!(
            out,
            "  reached {}, {} and {} in {:.1} s",
            count(fuzz.coverage.procedures.len(), "procedure"),
            count(fuzz.coverage.rules.len(), "rule"),
            count(fuzz.coverage.features.len(), "feature"),
            fuzz.seconds
        )?;
        if !fuzz.steered_around.is_empty() {
            writeln!(
                out,
                "  steered around {} (--fresh forgets them)",
                count(fuzz.steered_around.len(), "recorded finding")
            )?;
        }
        for (finding, times) in &fuzz.explained {
            writeln!(
                out,
                "  {} explained by {}",
                count(*times, "failure"),
                one_line(finding)
            )?;
        }
    }
    Ok(())
}
