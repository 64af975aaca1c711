//! A run as plain text for a terminal or a CI log.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::fields::{write_facts, write_field, write_finding, write_record, write_result};
use crate::baseline::BaselineCheck;
use crate::result::Counts;
use crate::run::{Guidance, LibraryRun, RunFile};
use crate::text::{count, one_line, printable, render, some_of};
use crate::triage::{Cause, Failed, Novelty, Triage, tally, triage};

/// So many of the worst causes are shown in full, and so many of the worst new ones.
const CAUSES_IN_FULL: usize = 20;
const OUTPUT_LINES: usize = 6;

/// Each library's causes, worst first, and then the counts.
///
/// With a check against a baseline, the causes that it lists get a line each, and the check's
/// own report comes last.
pub fn summary(run: &RunFile, check: Option<&BaselineCheck>) -> String {
    let libraries = triage(run, check);
    render(|out| {
        for library in &libraries {
            write_causes(out, run, library)?;
        }
        let causes = || libraries.iter().flat_map(|library| &library.causes);
        for (index, library) in run.libraries.iter().enumerate() {
            let met = causes().filter_map(|it| it.failures.iter().find(|it| it.entry == index));
            write_totals(out, run, library, tally(met))?;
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

fn write_causes(out: &mut String, run: &RunFile, library: &Triage) -> fmt::Result {
    let label = one_line(&library.entries[0].library.library.label());
    let (mut rest, mut listed) = (Vec::new(), Vec::new());
    let mut new = 0;
    for (place, cause) in library.causes.iter().enumerate() {
        let novelty = cause.example().novelty();
        new += usize::from(novelty == Novelty::New);
        if novelty == Novelty::InBaseline {
            listed.push(cause);
        } else if place < CAUSES_IN_FULL || novelty == Novelty::New && new <= CAUSES_IN_FULL {
            write_cause(out, run, cause)?;
        } else {
            rest.push(cause);
        }
    }
    for (causes, noun, remark) in [
        (
            rest,
            "more cause",
            "(`mpiref report --format html` has the details)",
        ),
        (listed, "cause", "that the baseline has"),
    ] {
        if !causes.is_empty() {
            writeln!(out, "{} on {label} {remark}:", count(causes.len(), noun))?;
            causes.iter().try_for_each(|it| write_briefly(out, it))?;
            writeln!(out)?;
        }
    }
    for explained in &library.explained {
        writeln!(out, "EXPLAINED on {label}")?;
        write_field(out, "status", &explained.status())?;
        if let Some(finding) = explained.finding {
            write_finding(out, finding)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_cause(out: &mut String, run: &RunFile, cause: &Cause) -> fmt::Result {
    let example = cause.example();
    let Failed { id, result, .. } = *example;
    let verdict = result.verdict.name().to_uppercase();
    let label = one_line(&example.library.library.label());
    writeln!(out, "{verdict} {} on {label}", one_line(id))?;
    if let Some(scenario) = run.scenarios.get(id).filter(|s| !s.title.is_empty()) {
        write_field(out, "title", &one_line(&scenario.title))?;
    }
    write_field(out, "harm", &cause.severity())?;
    write_record(out, example)?;
    write_result(out, result, OUTPUT_LINES)?;
    if let Some(command) = example.command() {
        write_field(out, "rerun", &printable(&command))?;
    }
    write_facts(out, cause.facts())?;
    for pattern in result.failure.iter().flat_map(|failure| &failure.patterns) {
        write_field(out, "when", &one_line(pattern))?;
    }
    let mut shown = Vec::from_iter(example.record.map(|(tie, _)| &tie.finding));
    for group in cause.others() {
        let names = some_of(group.iter().map(|failed| failed.name()));
        write_field(out, "also in", &format!("{names}: {}", group[0].status()))?;
        if let Some((tie, finding)) = group[0].record
            && !shown.contains(&&tie.finding)
        {
            shown.push(&tie.finding);
            write_finding(out, finding)?;
        }
    }
    writeln!(out)
}

fn write_briefly(out: &mut String, cause: &Cause) -> fmt::Result {
    let example = cause.example();
    let names = some_of(cause.failures.iter().map(Failed::name));
    let key = one_line(&example.result.cause());
    writeln!(out, "  {:10} {key}: {names}", example.harm().name())?;
    let thread = example.record.and_then(|(_, it)| it.upstream.first());
    let status = format!("{} {}", example.status(), thread.map_or("", String::as_str));
    writeln!(out, "  {:10} {}", "", one_line(&status))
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

fn write_totals(
    out: &mut String,
    run: &RunFile,
    library: &LibraryRun,
    causes: Option<String>,
) -> fmt::Result {
    let counts = run.counts(library);
    let label = one_line(&library.library.label());
    let total = count(counts.total(), run.unit());
    let causes = causes.map(|it| format!(" ({it})")).unwrap_or_default();
    writeln!(out, "{label}: {total}: {counts}{causes}")?;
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
        if let Some(Guidance { edges, kept, saved }) = fuzz.guidance {
            let (edges, kept) = (count(edges, "edge"), count(kept, "program"));
            writeln!(
                out,
                "  guided by {edges}: kept {kept}, and added {saved} to the corpus"
            )?;
        }
        if !fuzz.steered_around.is_empty() {
            writeln!(
                out,
                "  steered around {} (--fresh forgets them)",
                count(fuzz.steered_around.len(), "recorded finding")
            )?;
        }
    }
    Ok(())
}
