//! GitHub- and GitLab-flavored Markdown, for a job summary or an issue.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::slice;

use super::table::{Column, columns};
use super::web_address;
use crate::baseline::{Baseline, Item, Standing};
use crate::detail::{Cause, by_cause};
use crate::formats::terminal::some_of;
use crate::result::Verdict;
use crate::run::RunFile;
use crate::text::{count, one_line, printable, render};

/// A GitHub comment holds 65,536 characters. Details stop before the text outgrows one.
const BUDGET: usize = 56_000;
/// The most rows of counts. They take about half of the budget.
const ROWS: usize = 250;
/// The longest listing that is included.
const LISTING_BYTES: usize = 6_000;

/// A table of counts, then each cause of failure with one scenario in full.
///
/// With a baseline, only the failures that it does not list are described.
pub fn markdown(runs: &[RunFile], baseline: Option<&Baseline>) -> String {
    let columns = columns(runs);
    let sections: Vec<_> = columns
        .iter()
        .map(|column| Section::new(column, baseline))
        .collect();
    render(|out| {
        writeln!(out, "## MPI conformance\n")?;
        write_counts(out, &sections)?;
        if out.len() + sections.iter().map(Section::len).sum::<usize>() > BUDGET {
            return write_cut_short(out, &sections);
        }
        for section in &sections {
            *out += &section.head;
            out.extend(section.causes.iter().map(String::as_str));
        }
        Ok(())
    })
}

/// What the report says of one library.
struct Section<'a> {
    column: &'a Column<'a>,
    head: String,
    causes: Vec<String>,
    /// It has failures to describe, or has got worse in another way.
    has_bad_news: bool,
    /// Why it may have failures that are not known.
    doubt: Option<String>,
}

impl<'a> Section<'a> {
    fn new(column: &'a Column, baseline: Option<&Baseline>) -> Self {
        let check = baseline.map(|baseline| baseline.check_library(column.run, column.library));
        let items = check.as_ref().map_or(&[][..], |check| &check.items);
        let standings: BTreeMap<_, _> = items
            .iter()
            .filter_map(|item| Some((item.scenario.as_deref()?, item.standing)))
            .collect();
        let is_unlisted = |id: &str| standings.get(id).copied().is_none_or(Standing::is_unlisted);
        let findings = column.run.findings(column.library);
        let causes = by_cause(findings.filter(|(id, _)| is_unlisted(id)));
        let has_bad_news =
            !causes.is_empty() || items.iter().any(|item| item.standing.is_regression());
        let doubt = column.run.doubt_about(slice::from_ref(column.library));
        let head = render(|out| {
            write_head(out, column, items)?;
            let new = if baseline.is_some() { "new " } else { "" };
            match &doubt {
                _ if has_bad_news => Ok(()),
                Some(doubt) => writeln!(out, "Whether anything fails is not known: {doubt}.\n"),
                None => writeln!(out, "No {new}failures.\n"),
            }
        });
        let describe = |cause| render(|out| write_cause(out, column, cause));
        Section {
            column,
            head,
            causes: causes.iter().map(describe).collect(),
            has_bad_news,
            doubt,
        }
    }

    fn len(&self) -> usize {
        self.head.len() + self.causes.iter().map(String::len).sum::<usize>()
    }
}

/// As much of the bad news as fits, and then what is missing.
fn write_cut_short(out: &mut String, sections: &[Section]) -> fmt::Result {
    let bad: Vec<_> = sections.iter().filter(|it| it.has_bad_news).collect();
    let mut causes_left_out = 0;
    for section in &bad {
        if out.len() + section.head.len() > BUDGET {
            causes_left_out += section.causes.len();
            continue;
        }
        *out += &section.head;
        for cause in &section.causes {
            if out.len() + cause.len() > BUDGET {
                causes_left_out += 1;
            } else {
                *out += cause;
            }
        }
    }
    writeln!(
        out,
        "---\n\n**This report is cut short for length;** `--format html` has everything.\n"
    )?;
    if let Some(doubt) = sections.iter().find_map(|it| it.doubt.as_ref()) {
        writeln!(out, "- It may miss failures: {doubt}.")?;
    }
    if let quiet @ 1.. = sections.len() - bad.len() {
        let sections = count(quiet, "section");
        writeln!(out, "- {sections} left out, with nothing to describe.")?;
    }
    if causes_left_out > 0 {
        writeln!(out, "- {} left out.", count(causes_left_out, "more cause"))?;
    }
    if !bad.is_empty() {
        let labels = some_of(bad.iter().map(|section| section.column.label.as_str()));
        writeln!(out, "- **Failing:** {}.", escape(&labels))?;
    }
    Ok(())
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

/// A row for each library. Of very many, those with bad news come first, and the last are left out.
fn write_counts(out: &mut String, sections: &[Section]) -> fmt::Result {
    writeln!(
        out,
        "| Library | {} |",
        Verdict::ALL.map(Verdict::name).join(" | ")
    )?;
    writeln!(out, "|---|{}", "--:|".repeat(Verdict::ALL.len()))?;
    let mut shown: Vec<_> = sections.iter().collect();
    if shown.len() > ROWS {
        shown.sort_by_key(|section| !section.has_bad_news);
        shown.truncate(ROWS);
    }
    for section in &shown {
        let Column {
            label,
            run,
            library,
        } = section.column;
        let counts = run.counts(library);
        let cells = Verdict::ALL.map(|verdict| counts.get(verdict).to_string());
        let mark = if run.complete {
            ""
        } else {
            " **(incomplete)**"
        };
        writeln!(out, "| {}{mark} | {} |", escape(label), cells.join(" | "))?;
    }
    if let rest @ 1.. = sections.len() - shown.len() {
        writeln!(out, "\n{} left out for length.", count(rest, "more row"))?;
    }
    writeln!(out)
}

fn write_head(out: &mut String, column: &Column, items: &[Item]) -> fmt::Result {
    writeln!(out, "### {}\n", escape(&column.label))?;
    for caveat in column.run.caveats() {
        writeln!(out, "**{caveat}**\n")?;
    }
    let facts: Vec<_> = column
        .facts()
        .iter()
        .map(|(name, value)| format!("{name:11} {value}"))
        .collect();
    write_listing(out, "Version and settings", "text", &facts.join("\n"))?;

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
