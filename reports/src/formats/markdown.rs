//! GitHub- and GitLab-flavored Markdown, for a job summary or a comment.

use std::fmt::{self, Write};

use super::markup::{code, link, links, prose, write_block, write_folded};
use super::table::{Column, Panel, columns, panels};
use crate::baseline::Baseline;
use crate::recorded::RecordedFinding;
use crate::result::Verdict;
use crate::run::RunFile;
use crate::text::{count, render, some_of};
use crate::triage::{Cause, Explained, Failed, tally};

/// A GitHub comment holds 65,536 characters. Details stop before the text outgrows one.
const BUDGET: usize = 56_000;
/// In a report that is cut short, a library gets at least this much while there is room.
const LEAST_SHARE: usize = 12_000;
/// The most rows of counts. They take about half of the budget.
const ROWS: usize = 250;
/// The longest listing that is included.
const LISTING_BYTES: usize = 6_000;

/// A table of counts, then each library's causes, worst first: a list of all, and each with one
/// scenario in full.
///
/// With a baseline, the causes that it lists are only in the list.
pub fn markdown(runs: &[RunFile], baseline: Option<&Baseline>) -> String {
    let columns = columns(runs);
    let sections: Vec<_> = (panels(runs, baseline).iter())
        .map(|panel| Section::new(panel, &columns, baseline.is_some()))
        .collect();
    render(|out| {
        writeln!(out, "## MPI conformance\n")?;
        write_counts(out, &columns, &sections)?;
        let whole: String = sections.iter().map(|it| it.within(usize::MAX).0).collect();
        if out.len() + whole.len() > BUDGET {
            return write_cut_short(out, &columns, &sections);
        }
        out.write_str(&whole)
    })
}

/// What the report says of one library.
struct Section {
    head: String,
    /// An item for each cause.
    list: Vec<String>,
    details: Vec<String>,
    /// The columns that have failures to describe, or have got worse in another way.
    failing: Vec<usize>,
    doubt: Option<String>,
}

impl Section {
    fn new(panel: &Panel, columns: &[Column], has_baseline: bool) -> Self {
        let Panel { run, triage, .. } = panel;
        let failures = triage.causes.iter().flat_map(|cause| &cause.failures);
        let unlisted = failures
            .filter(|it| !it.is_in_baseline())
            .map(|it| it.entry);
        let worse = (triage.entries.iter())
            .filter(|entry| entry.items.iter().any(|it| it.standing.is_regression()))
            .map(|entry| entry.index);
        let mut failing: Vec<_> = unlisted.chain(worse).map(|it| panel.column(it)).collect();
        failing.sort_unstable();
        failing.dedup();
        let head = render(|out| {
            write_head(out, panel, columns)?;
            if failing.is_empty() {
                writeln!(out, "{}\n", panel.all_clear(has_baseline))?;
            }
            match tally(triage.causes.iter().map(Cause::example)) {
                Some(causes) => writeln!(out, "{causes}. The worst come first.\n"),
                None => Ok(()),
            }
        });
        let ranked = || triage.causes.iter().zip(1..);
        let described = ranked()
            .filter(|(cause, _)| !cause.example().is_in_baseline())
            .map(|(cause, rank)| render(|out| write_cause(out, run, cause, rank)));
        let explained = (triage.explained.iter()).map(|it| render(|out| write_explained(out, it)));
        Section {
            head,
            list: ranked().map(|(cause, rank)| item(cause, rank)).collect(),
            details: described.chain(explained).collect(),
            failing,
            doubt: panel.doubt(),
        }
    }

    /// As much as fits in `room`, of which the list gets half, and how many details are left out.
    fn within(&self, room: usize) -> (String, usize) {
        if self.head.len() > room {
            return (String::new(), self.details.len());
        }
        let mut text = self.head.clone();
        for (listed, item) in self.list.iter().enumerate() {
            if text.len() + item.len() > room / 2 {
                text += &format!("\nAnd {} more.\n", self.list.len() - listed);
                break;
            }
            text += item;
        }
        if !self.list.is_empty() {
            text.push('\n');
        }
        let mut left_out = self.details.len();
        for detail in &self.details {
            if text.len() + detail.len() <= room {
                text += detail;
                left_out -= 1;
            }
        }
        (text, left_out)
    }
}

/// As much of the bad news as fits, and then what is missing.
fn write_cut_short(out: &mut String, columns: &[Column], sections: &[Section]) -> fmt::Result {
    let bad = sections.iter().filter(|it| !it.failing.is_empty());
    let bad: Vec<_> = bad.collect();
    let mut causes_left_out = 0;
    for (done, section) in bad.iter().enumerate() {
        let room = BUDGET.saturating_sub(out.len());
        let share = (room / (bad.len() - done)).max(LEAST_SHARE);
        let (text, left_out) = section.within(share.min(room));
        *out += &text;
        causes_left_out += left_out;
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
        let causes = count(causes_left_out, "more cause");
        writeln!(out, "- The details of {causes} left out.")?;
    }
    let failing: Vec<_> = bad.iter().flat_map(|section| &section.failing).collect();
    if !failing.is_empty() {
        let labels = some_of(failing.iter().map(|&&column| &columns[column].label));
        writeln!(out, "- **Failing:** {}.", prose(&labels))?;
    }
    Ok(())
}

fn write_listing(out: &mut String, name: &str, language: &str, text: &str) -> fmt::Result {
    match text.len() {
        0 => Ok(()),
        1..=LISTING_BYTES => write_folded(out, name, language, text),
        _ => writeln!(
            out,
            "{name}: too long to show here; it is in the run file.\n"
        ),
    }
}

/// A row for each library. Of very many, those with bad news come first, and the last are left out.
fn write_counts(out: &mut String, columns: &[Column], sections: &[Section]) -> fmt::Result {
    let verdicts = Verdict::ALL.map(Verdict::name).join(" | ");
    writeln!(out, "| Library | {verdicts} |")?;
    writeln!(out, "|---|{}", "--:|".repeat(Verdict::ALL.len()))?;
    let mut shown: Vec<_> = (0..columns.len()).collect();
    if shown.len() > ROWS {
        shown.sort_by_cached_key(|column| !sections.iter().any(|it| it.failing.contains(column)));
        shown.truncate(ROWS);
    }
    for column in shown.iter().map(|&index| &columns[index]) {
        let counts = column.run.counts(column.library);
        let cells = Verdict::ALL.map(|verdict| counts.get(verdict).to_string());
        let mark = if column.run.complete {
            ""
        } else {
            " **(incomplete)**"
        };
        let label = prose(&column.label);
        writeln!(out, "| {label}{mark} | {} |", cells.join(" | "))?;
    }
    if let rest @ 1.. = columns.len() - shown.len() {
        writeln!(out, "\n{} left out for length.", count(rest, "more row"))?;
    }
    writeln!(out)
}

fn write_head(out: &mut String, panel: &Panel, columns: &[Column]) -> fmt::Result {
    let column = &columns[panel.first_column()];
    writeln!(out, "### {}\n", prose(&column.label))?;
    for caveat in column.run.caveats() {
        writeln!(out, "**{caveat}**\n")?;
    }
    let facts = column.facts().into_iter();
    let facts = facts.map(|(name, value)| format!("{name:11} {value}\n"));
    write_listing(
        out,
        "Version and settings",
        "text",
        &facts.collect::<String>(),
    )?;

    let mut items = Vec::new();
    for entry in &panel.triage.entries {
        let forced = entry.library.library.settings.forced.as_ref();
        let forced = forced.map(|it| format!(" [{it}]")).unwrap_or_default();
        items.extend((entry.items.iter()).map(|it| (it.standing, format!("{}{forced}", it.key))));
    }
    items.sort_by_key(|(standing, _)| *standing);
    for group in items.chunk_by(|a, b| a.0 == b.0) {
        let keys = code(&some_of(group.iter().map(|(_, key)| key)));
        let standing = group[0].0.description();
        writeln!(out, "- **{}** {standing}: {keys}", group.len())?;
    }
    if !items.is_empty() {
        writeln!(out)?;
    }
    Ok(())
}

fn item(cause: &Cause, rank: usize) -> String {
    let example = cause.example();
    let threads = example.record.map_or(&[][..], |(_, it)| &it.upstream);
    let text = format!(
        "{rank}. **{}** {}: {} {}",
        example.harm().name(),
        code(&example.result.cause()),
        prose(&example.status()),
        links(&threads[..threads.len().min(1)])
    );
    format!("{}\n", text.trim_end())
}

/// The items below that of a status.
fn write_finding(out: &mut String, finding: &RecordedFinding) -> fmt::Result {
    let text = format!("{}. {}", finding.title, finding.text);
    writeln!(out, "  - finding: {}", prose(&text))?;
    for (name, value) in finding.facts() {
        writeln!(out, "  - {name}: {}", prose(&value))?;
    }
    if !finding.upstream.is_empty() {
        writeln!(out, "  - thread: {}", links(&finding.upstream))?;
    }
    Ok(())
}

fn write_explained(out: &mut String, explained: &Explained) -> fmt::Result {
    writeln!(out, "#### Explained by {}\n", prose(explained.name))?;
    writeln!(out, "- status: **{}**", prose(&explained.status()))?;
    if let Some(finding) = explained.finding {
        write_finding(out, finding)?;
    }
    writeln!(out)
}

fn write_cause(out: &mut String, run: &RunFile, cause: &Cause, rank: usize) -> fmt::Result {
    let example = cause.example();
    let Failed { id, result, .. } = *example;
    let scenario = run.scenarios.get(id);
    writeln!(
        out,
        "#### {rank}. {}: {}\n",
        result.verdict,
        prose(&result.message())
    )?;
    writeln!(out, "- harm: {}", cause.severity())?;
    writeln!(out, "- status: **{}**", prose(&example.status()))?;
    if let Some((_, finding)) = example.record {
        write_finding(out, finding)?;
    }
    let title = scenario.map(|it| prose(&it.title)).unwrap_or_default();
    writeln!(out, "- scenario: {} {title}", code(&example.name()))?;
    for (name, value) in result.facts() {
        writeln!(out, "- {name}: {}", code(&value))?;
    }
    for rule in result.failure.iter().flat_map(|failure| &failure.rules) {
        let section = link(&rule.section, rule.link.as_deref());
        let sentence = prose(&rule.sentence);
        writeln!(
            out,
            "- rule: {} ({section}, restated): {sentence}",
            code(&rule.id)
        )?;
    }
    for (name, value) in cause.facts() {
        writeln!(out, "- {name}: {}", code(&value))?;
    }
    for group in cause.others() {
        let names = code(&some_of(group.iter().map(|failed| failed.name())));
        writeln!(out, "- also in {names}: {}", prose(&group[0].status()))?;
        if let Some((_, finding)) = group[0].record
            && example.record.is_none_or(|(_, shown)| shown != finding)
        {
            write_finding(out, finding)?;
        }
    }
    writeln!(out)?;
    write_listings(out, example, scenario.map_or("", |it| &it.source))
}

fn write_listings(out: &mut String, failed: &Failed, source: &str) -> fmt::Result {
    const FRAMES: usize = 16;
    const OUTPUT_LINES: usize = 40;
    let failure = failed.result.failure.as_deref();
    let stacks = failure.map(|it| it.stack_lines(FRAMES).join("\n"));
    match stacks.unwrap_or_default() {
        text if (1..=LISTING_BYTES).contains(&text.len()) => write_block(out, "text", &text)?,
        text => write_listing(out, "Stacks", "text", &text)?,
    }
    if let Some(command) = failed.command() {
        write_block(out, "sh", &command)?;
    }
    write_listing(out, "Scenario", "text", source)?;
    let reproducer = failed.result.reproducer.as_deref().unwrap_or("");
    let crate::Language { name, tag, .. } = crate::Language::of(reproducer);
    write_listing(out, &format!("{name} reproducer"), tag, reproducer)?;
    let output = failure.map(|it| it.output_text(OUTPUT_LINES));
    write_listing(out, "Library output", "text", &output.unwrap_or_default())
}
