//! The results in the compact form that the page reads.

use std::collections::{BTreeMap, HashMap};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde_json::{Value, json};

use super::causes;
use super::pool::Pool;
use crate::baseline::{Item, Standing};
use crate::detail::Row;
use crate::formats::table::{Column, Line, Panel, lines};
use crate::result::{ScenarioResult, Verdict};
use crate::run::Command;
use crate::text::one_line;
use crate::triage::{Failed, Novelty};

const LUCKY_BY_BASELINE: &str = "passed this time, but the baseline says that it fails at times";
const LUCKY_BY_RECORD: &str = "passed this time, but it is on record as failing on this release";

/// What triage and the baseline say, by column and scenario id.
#[derive(Default)]
struct Known<'a> {
    failures: HashMap<(usize, &'a str), &'a Failed<'a>>,
    items: HashMap<(usize, &'a str), &'a Item>,
}

pub(super) fn json(columns: &[Column], panels: &[Panel], has_baseline: bool) -> String {
    let mut known = Known::default();
    for panel in panels {
        for failed in panel.triage.causes.iter().flat_map(|it| &it.failures) {
            let place = (panel.column(failed.entry), failed.id);
            known.failures.insert(place, failed);
        }
        for entry in &panel.triage.entries {
            for (id, item) in entry.items_by_scenario() {
                known.items.insert((panel.column(entry.index), id), item);
            }
        }
    }
    let mut pool = Pool::default();
    let rows: Vec<_> = (lines(columns).iter())
        .map(|(name, line)| row(name, line, columns, &known, &mut pool))
        .collect();
    let libraries: Vec<_> = (panels.iter())
        .map(|panel| causes::library(panel, has_baseline, &mut pool))
        .collect();
    let parts = [
        ("columns", columns.iter().map(column).collect()),
        ("libraries", libraries),
        ("rows", rows),
        ("pool", pool.values),
    ];
    Value::from_iter(parts).to_string()
}

fn column(column: &Column) -> Value {
    let counts = column.run.counts(column.library);
    let mut facts = vec![("results", format!("{counts} ({}s)", column.run.unit()))];
    facts.extend(column.facts());
    if let Some(fuzz) = &column.library.fuzz {
        let names = |reached: &BTreeMap<String, u64>| {
            one_line(
                &reached
                    .keys()
                    .map(String::as_str)
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        };
        facts.push(("procedures", names(&fuzz.coverage.procedures)));
        facts.push(("rules", names(&fuzz.coverage.rules)));
        facts.push(("features", names(&fuzz.coverage.features)));
    }
    let is_fuzz = column.run.command == Command::Fuzz;
    json!({
        "label": column.label,
        "family": column.family(),
        "facts": facts,
        "caveats": column.run.caveats(),
        "fuzz": is_fuzz,
    })
}

fn row(name: &str, line: &Line, columns: &[Column], known: &Known, pool: &mut Pool) -> Value {
    let scenario = line.scenario;
    let mut verdicts = String::new();
    let mut details = BTreeMap::new();
    for (index, (cell, column)) in line.cells.iter().zip(columns).enumerate() {
        verdicts.push(match cell {
            Some((_, result)) => letter(result.verdict),
            None if line.is_cause && column.run.command == Command::Fuzz => 'n',
            None => '-',
        });
        if let Some(detail) = cell.and_then(|cell| detail(cell, line, (index, column), known, pool))
        {
            details.insert(index, detail);
        }
    }
    json!({
        "id": one_line(name),
        "title": one_line(&scenario.title),
        "chapter": scenario.chapter_name(),
        "procedures": pool.add(json!(scenario.procedures)),
        "rules": pool.add(json!(scenario.rules)),
        "source": pool.text(Some(&scenario.source)),
        "proposal": scenario.proposal,
        "verdicts": verdicts,
        "details": details,
    })
}

/// The key of `VERDICTS` in `data.js`.
fn letter(verdict: Verdict) -> char {
    match verdict {
        Verdict::Pass => 'p',
        Verdict::Fail => 'f',
        Verdict::Crash => 'c',
        Verdict::Hang => 'h',
        Verdict::Disputed => 'd',
        Verdict::Unsupported => 'u',
        Verdict::Inconclusive => 'i',
    }
}

/// What the cell adds to its row, if anything.
fn detail(
    (id, result): Row,
    line: &Line,
    (index, column): (usize, &Column),
    known: &Known,
    pool: &mut Pool,
) -> Option<usize> {
    let source = column.run.scenarios.get(id).map(|it| &it.source);
    let other_source = source.filter(|source| **source != line.scenario.source);
    let failed = known.failures.get(&(index, id));
    let item = known.items.get(&(index, id));
    let bare = *result == ScenarioResult::new(result.verdict) && !result.verdict.is_finding();
    if bare && other_source.is_none() && item.is_none() {
        return None;
    }
    let failure = result.failure.as_deref();
    let rules = failure.iter().flat_map(|failure| &failure.rules);
    let rules: Vec<_> = rules.map(|rule| pool.rule(rule)).collect();
    // As an image, an SVG document can run no script and load nothing.
    let witness = (result.witness_svg.as_ref())
        .map(|svg| format!("data:image/svg+xml;base64,{}", BASE64.encode(svg)));
    let command =
        (result.verdict.is_finding()).then(|| column.library.library.command_for(id, result));
    let record = column.run.record_of(result);
    let is_listed_as_intermittent = item.is_some_and(|it| it.standing == Standing::Intermittent);
    let is_lucky =
        result.verdict == Verdict::Pass && (is_listed_as_intermittent || record.is_some());
    let status = match (failed, item) {
        (Some(failed), _) => Some(failed.status()),
        _ if is_lucky && is_listed_as_intermittent => Some(LUCKY_BY_BASELINE.into()),
        _ if is_lucky => Some(LUCKY_BY_RECORD.into()),
        (None, Some(item)) => Some(format!(
            "against the baseline: {}",
            item.standing.description()
        )),
        (None, None) => record.map(|(tie, _)| tie.phrase()),
    };
    let mut facts = result.facts();
    facts.extend(item.and_then(|it| it.notes()).map(|it| ("baseline", it)));
    let detail = json!({
        "message": failure.map(|_| result.message()),
        "cause": result.verdict.is_finding().then(|| one_line(&result.cause())),
        "harm": failed.map(|failed| failed.harm().name()),
        "status": status,
        "color": failed.map(|failed| color(failed)),
        "tags": failed.map(|failed| tags(failed)),
        "finding": record.map(|(tie, finding)| pool.finding(&tie.finding, finding)),
        "same": record.is_some_and(|(tie, _)| tie.is_certain()),
        "intermittent": result.is_intermittent(),
        "lucky": is_lucky,
        "line": failure.and_then(|failure| failure.line),
        "facts": facts,
        "rules": rules,
        "source": pool.text(other_source),
        "command": pool.text(command.flatten().as_ref()),
        "stacks": pool.text(failure.map(|failure| failure.stack_text()).as_ref()),
        "output": pool.text(failure.map(|failure| &failure.output)),
        "reproducer": pool.text(result.reproducer.as_ref()),
        "witness": pool.text(witness.as_ref()),
    });
    Some(pool.add(detail))
}

/// The values of the control `known` that keep the failure.
fn tags(failed: &Failed) -> Vec<&'static str> {
    let is_new = failed.novelty() <= Novelty::Resembling || failed.is_regression();
    let tags = [
        ("new", is_new),
        (
            "recorded",
            failed.record.is_some_and(|(tie, _)| tie.is_certain()),
        ),
        ("baseline", failed.is_in_baseline()),
    ];
    let held = tags.into_iter().filter(|(_, holds)| *holds);
    held.map(|(tag, _)| tag).collect()
}

/// A class of `CAUSE_COLORS`.
fn color(failed: &Failed) -> &'static str {
    match failed.novelty() {
        _ if failed.is_regression() => "bad",
        Novelty::New => "bad",
        Novelty::Resembling => "some",
        Novelty::Recorded => "few",
        Novelty::InBaseline => "none",
    }
}
