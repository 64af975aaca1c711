//! A failure as indented lines of a name and a value, for the terminal, JUnit and `diff`.

use std::fmt::{self, Write};

use crate::recorded::RecordedFinding;
use crate::result::ScenarioResult;
use crate::text::{count, one_line};
use crate::triage::Failed;

const PROSE_WIDTH: usize = 88;

pub(crate) fn write_field(out: &mut String, name: &str, value: &str) -> fmt::Result {
    writeln!(out, "  {name:8} {value}")
}

pub(super) fn write_facts(out: &mut String, facts: Vec<(&str, String)>) -> fmt::Result {
    let mut facts = facts.iter();
    facts.try_for_each(|(name, value)| write_field(out, name, value))
}

fn write_lines(out: &mut String, name: &str, lines: &[impl AsRef<str>]) -> fmt::Result {
    for (index, line) in lines.iter().enumerate() {
        write_field(out, if index == 0 { name } else { "" }, line.as_ref())?;
    }
    Ok(())
}

/// Whether the failure is new, and what is on record if it is not.
pub(super) fn write_record(out: &mut String, failed: &Failed) -> fmt::Result {
    write_field(out, "status", &failed.status())?;
    write_lines(out, "baseline", failed.notes().as_slice())?;
    match failed.record {
        Some((_, finding)) => write_finding(out, finding),
        None => Ok(()),
    }
}

pub(crate) fn write_finding(out: &mut String, finding: &RecordedFinding) -> fmt::Result {
    let text = one_line(&format!("{}. {}", finding.title, finding.text));
    write_lines(out, "finding", &textwrap::wrap(&text, PROSE_WIDTH))?;
    write_facts(out, finding.facts())?;
    let threads: Vec<_> = finding.upstream.iter().map(|it| one_line(it)).collect();
    write_lines(out, "thread", &threads)
}

/// The details of one result, with up to `most` lines of output, and twice as many frames a stack.
pub(crate) fn write_result(out: &mut String, result: &ScenarioResult, most: usize) -> fmt::Result {
    write_field(out, "problem", &result.message())?;
    write_facts(out, result.facts())?;
    let Some(failure) = &result.failure else {
        return Ok(());
    };
    for rule in &failure.rules {
        let text = format!(
            "{} ({}, restated): {}",
            rule.id, rule.section, rule.sentence
        );
        write_field(out, "rule", &one_line(&text))?;
    }
    write_lines(out, "stack", &failure.stack_lines(most.saturating_mul(2)))?;
    let (lines, left_out) = failure.output_excerpt(most);
    let mut lines: Vec<_> = lines.iter().map(|line| format!("| {line}")).collect();
    if left_out > 0 {
        let more = count(left_out, "more line");
        lines.push(format!("({more} in the run file)"));
    }
    write_lines(out, "output", &lines)
}
