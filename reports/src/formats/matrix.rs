//! Many runs in little space: counts by part of the suite and library, as Markdown or SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use maud::{Markup, html};

use super::markup::escape;
use super::table::{Column, columns};
use crate::result::{Counts, Verdict};
use crate::run::{Command, RunFile};
use crate::text::{count, one_line, render};

/// A chapter, and a group in it or `None` for the whole chapter.
type Part = (String, Option<String>);

/// The counts of each part, by column. A scenario's group is the second of three or more
/// steps in its id. `fuzz` keeps no counts by part.
fn parts(columns: &[Column]) -> BTreeMap<Part, Vec<Counts>> {
    let mut parts = BTreeMap::<Part, Vec<Counts>>::new();
    let runs = columns
        .iter()
        .enumerate()
        .filter(|(_, c)| c.run.command == Command::Run);
    for (index, Column { run, library, .. }) in runs {
        for (id, result) in run.counted(library) {
            let Some(scenario) = run.scenarios.get(id) else {
                continue;
            };
            let group = id
                .rsplit_once('/')
                .and_then(|(folder, _)| folder.split('/').nth(1));
            for group in [None]
                .into_iter()
                .chain(group.map(|group| Some(one_line(group))))
            {
                let part = parts.entry((scenario.chapter_name(), group));
                part.or_insert_with(|| vec![Counts::default(); columns.len()])[index]
                    .add(result.verdict, 1);
            }
        }
    }
    parts
}

/// Those that pass, and those that pass or count against the library.
fn score(counts: &Counts) -> (u64, u64) {
    let passed = counts.get(Verdict::Pass);
    (passed, passed.saturating_add(counts.findings()))
}

fn heading(column: &Column) -> String {
    match (column.run.complete, &column.run.shards) {
        (true, None) => column.label.clone(),
        _ => format!("{} (partial)", column.label),
    }
}

const LEGEND: &str =
    "passed / judged; unsupported, disputed and inconclusive scenarios and proposals are left out";

/// A Markdown table of chapters and groups against libraries. It names no host or time, so
/// it changes only when results do.
pub fn matrix(runs: &[RunFile]) -> String {
    let columns = columns(runs);
    let cell = |counts: &Counts| match score(counts) {
        (_, 0) => "–".to_owned(),
        (passed, judged) if passed == judged => format!("{passed}/{judged}"),
        (passed, judged) => format!("**{passed}/{judged}** ✗"),
    };
    let row = |name: &str, cells: Vec<String>| format!("| {name} | {} |\n", cells.join(" | "));
    render(|out| {
        *out += &row(
            "Scenarios",
            columns
                .iter()
                .map(|column| escape(&heading(column)))
                .collect(),
        );
        writeln!(out, "|---|{}", "--:|".repeat(columns.len()))?;
        *out += &row(
            "**all**",
            columns
                .iter()
                .map(|c| cell(&c.run.counts(c.library)))
                .collect(),
        );
        for ((chapter, group), counts) in parts(&columns) {
            let name = match group {
                Some(group) => format!("&emsp;{}", escape(&group)),
                None => format!("**{}**", escape(&chapter)),
            };
            *out += &row(&name, counts.iter().map(cell).collect());
        }
        writeln!(out, "\nEach cell is {LEGEND}.")
    })
}

const ROW: usize = 28;
const MARGIN: usize = 14;
/// A generous width for one character at the font size used.
const CHARACTER: usize = 8;

/// A picture of libraries against chapters. It has its own background, so it reads on a
/// light page and a dark one.
pub fn svg(runs: &[RunFile]) -> String {
    let columns = columns(runs);
    let chapters = parts(&columns)
        .into_iter()
        .filter(|((_, group), _)| group.is_none());
    let mut parts: Vec<_> = chapters
        .map(|((chapter, _), counts)| (chapter, counts))
        .collect();
    parts.push((
        "all".into(),
        columns.iter().map(|c| c.run.counts(c.library)).collect(),
    ));

    let width_of = |text: &str| text.chars().count() * CHARACTER + MARGIN;
    let left = MARGIN
        + columns
            .iter()
            .map(|c| width_of(&heading(c)))
            .max()
            .unwrap_or(0);
    let texts = parts
        .iter()
        .flat_map(|(name, counts)| counts.iter().map(fraction).chain([name.clone()]));
    let cell = texts.map(|text| width_of(&text)).fold(96, usize::max);
    let width = (left + parts.len() * cell + MARGIN).max(540);
    let height = (columns.len() + 2) * ROW + MARGIN;
    let top = |row: usize| MARGIN / 2 + (row + 1) * ROW;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            role="img" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" fill="#1c2430" {
            title { "MPI conformance: " (count(columns.len(), "result")) " by chapter" }
            rect x="0.5" y="0.5" width=(width - 1) height=(height - 1) rx="8" fill="#fff" stroke="#d5dae1" {}
            "\n"
            @for (x, (name, _)) in parts.iter().enumerate() {
                text x=(left + x * cell + cell / 2) y=(top(0) - 9) text-anchor="middle" font-weight="600" { (name) }
            }
            @for (y, column) in columns.iter().enumerate() {
                "\n"
                text x=(MARGIN) y=(top(y) + 18) { (heading(column)) }
                @for (x, (_, counts)) in parts.iter().enumerate() {
                    (tile(&counts[y], left + x * cell, top(y), cell))
                }
            }
            "\n"
            text x=(MARGIN) y=(top(columns.len()) + 19) font-size="10" fill="#5a6675" { (LEGEND) }
        }
    };
    picture.into_string() + "\n"
}

fn fraction(counts: &Counts) -> String {
    match score(counts) {
        (_, 0) => "–".into(),
        (passed, judged) => format!("{passed} / {judged}"),
    }
}

fn tile(counts: &Counts, x: usize, y: usize, width: usize) -> Markup {
    let (passed, judged) = score(counts);
    let color = match judged - passed {
        _ if judged == 0 => "#eef0f3",
        0 => "#bfe8cb",
        failed if failed <= judged / 100 => "#fdf0b8",
        failed if failed <= judged / 10 => "#fdd3a3",
        _ => "#f8b1ab",
    };
    html! {
        rect x=(x + 1) y=(y + 1) width=(width - 2) height=(ROW - 2) rx="4" fill=(color) {}
        text x=(x + width / 2) y=(y + 18) text-anchor="middle" { (fraction(counts)) }
    }
}
