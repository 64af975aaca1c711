//! GitHub- and GitLab-flavored Markdown, for a job summary or an issue.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::table::{Column, columns};
use super::web_address;
use crate::baseline::{Baseline, Standing};
use crate::detail::{Cause, by_cause};
use crate::result::Verdict;
use crate::run::RunFile;
use crate::terminal::some_of;
use crate::text::{count, one_line, printable, render};

/// A GitHub comment holds 65,536 characters. Details stop before the text outgrows one.
const BUDGET: usize = 56_000;
/// The longest listing that is included.
const LISTING_BYTES: usize = 6_000;

/// A table of counts, then each cause of failure with one scenario in full.
///
/// With a baseline, only the failures that it does not list are described.
pub fn markdown(runs: &[RunFile], baseline: Option<&Baseline>) -> String {
    let columns = columns(runs);
    render(|out| {
        writeln!(out, "## MPI conformance\n")?;
        write_counts(out, &columns)?;
        columns
            .iter()
            .try_for_each(|column| write_library(out, column, baseline))
    })
}

/// Text that shows as it is. A code span also keeps `@3` and `#12` from becoming a
/// mention or a reference, which a backslash does not.
pub(crate) fn code(text: &str) -> String {
    let text = one_line(text);
    if text.is_empty() {
        return text;
    }
    let ticks = "`".repeat(longest_run_of_backticks(&text) + 1);
    let padding = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// Prose on one line, with all that Markdown or HTML would act on escaped.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            // A word joiner after it keeps it from becoming a mention or a reference.
            '@' | '#' => escaped.extend(['\\', c, '\u{2060}']),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

pub(crate) fn write_block(out: &mut String, language: &str, text: &str) -> fmt::Result {
    let text = printable(text);
    let fence = "`".repeat(longest_run_of_backticks(&text).max(2) + 1);
    writeln!(out, "{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

fn write_listing(out: &mut String, name: &str, language: &str, text: &str) -> fmt::Result {
    match text.len() {
        0 => Ok(()),
        1..=LISTING_BYTES => {
            writeln!(out, "<details><summary>{name}</summary>\n")?;
            write_block(out, language, text)?;
            writeln!(out, "</details>\n")
        }
        _ => writeln!(
            out,
            "{name}: too long to show here; it is in the run file.\n"
        ),
    }
}

fn write_counts(out: &mut String, columns: &[Column]) -> fmt::Result {
    writeln!(
        out,
        "| Library | {} |",
        Verdict::ALL.map(Verdict::name).join(" | ")
    )?;
    writeln!(out, "|---|{}", "--:|".repeat(Verdict::ALL.len()))?;
    for Column {
        label,
        run,
        library,
    } in columns
    {
        let counts = run.counts(library);
        let cells = Verdict::ALL.map(|verdict| counts.get(verdict).to_string());
        let mark = if run.complete {
            ""
        } else {
            " **(incomplete)**"
        };
        writeln!(out, "| {}{mark} | {} |", escape(label), cells.join(" | "))?;
    }
    writeln!(out)
}

fn write_library(out: &mut String, column: &Column, baseline: Option<&Baseline>) -> fmt::Result {
    let Column {
        label,
        run,
        library,
    } = column;
    if out.len() > BUDGET {
        return Ok(());
    }
    writeln!(out, "### {}\n", escape(label))?;
    run.caveats()
        .iter()
        .try_for_each(|caveat| writeln!(out, "**{caveat}**\n"))?;
    let facts: Vec<_> = column
        .facts()
        .iter()
        .map(|(name, value)| format!("{name:11} {value}"))
        .collect();
    write_listing(out, "Version and settings", "text", &facts.join("\n"))?;

    let check = baseline.map(|baseline| baseline.check_library(run, library));
    let items = check.as_ref().map_or(&[][..], |check| &check.items);
    for group in items.chunk_by(|a, b| a.standing == b.standing) {
        let keys = some_of(group.iter().map(|item| item.key.as_str()));
        writeln!(
            out,
            "- **{}** {}: {}",
            group.len(),
            group[0].standing.description(),
            code(&keys)
        )?;
    }
    if !items.is_empty() {
        writeln!(out)?;
    }
    let standings: BTreeMap<_, _> = items
        .iter()
        .filter_map(|item| Some((item.scenario.as_deref()?, item.standing)))
        .collect();
    let unlisted = |id: &str| standings.get(id).copied().is_none_or(Standing::is_unlisted);
    let causes = by_cause(run.findings(library).filter(|(id, _)| unlisted(id)));
    if causes.is_empty() {
        writeln!(
            out,
            "No {}failures.\n",
            if baseline.is_some() { "new " } else { "" }
        )?;
    }
    for (shown, cause) in causes.iter().enumerate() {
        let text = render(|out| write_cause(out, column, cause));
        if out.len() + text.len() > BUDGET {
            let rest = count(causes.len() - shown, "more cause");
            return writeln!(
                out,
                "{rest} left out for length; `--format html` has everything.\n"
            );
        }
        out.push_str(&text);
    }
    Ok(())
}

fn write_cause(out: &mut String, column: &Column, cause: &Cause) -> fmt::Result {
    let (id, result) = cause.rows[0];
    let scenario = column.run.scenarios.get(id);
    writeln!(
        out,
        "#### {}: {}\n",
        result.verdict,
        escape(&result.message())
    )?;
    let title = scenario
        .map(|scenario| escape(&scenario.title))
        .unwrap_or_default();
    writeln!(out, "- scenario: {} {title}", code(id))?;
    for (name, value) in result.facts() {
        writeln!(out, "- {name}: {}", code(&value))?;
    }
    for rule in result.failure.iter().flat_map(|failure| &failure.rules) {
        let section = match rule.link.as_deref().and_then(web_address) {
            Some(link) => format!("[{}](<{link}>)", escape(&rule.section)),
            None => escape(&rule.section),
        };
        writeln!(
            out,
            "- rule: {} ({section}): {}",
            code(&rule.id),
            escape(&rule.sentence)
        )?;
    }
    writeln!(out, "- cause: {}", code(&cause.key))?;
    if cause.rows.len() > 1 {
        writeln!(
            out,
            "- also in: {}",
            code(&some_of(cause.rows[1..].iter().map(|row| row.0)))
        )?;
    }
    writeln!(out)?;
    if let Some(command) = column.library.library.command_for(id, result) {
        write_block(out, "sh", &command)?;
    }
    write_listing(
        out,
        "Scenario",
        "text",
        scenario.map_or("", |scenario| &scenario.source),
    )?;
    write_listing(
        out,
        "C reproducer",
        "c",
        result.reproducer.as_deref().unwrap_or(""),
    )?;
    write_listing(
        out,
        "Library output",
        "text",
        result.failure.as_ref().map_or("", |f| &f.output),
    )
}
