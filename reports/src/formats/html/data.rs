//! The results in the compact form that the page reads.

use std::collections::{BTreeMap, HashMap};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde_json::{Value, json};

use crate::detail::Row;
use crate::formats::table::{Column, Line, lines};
use crate::formats::web_address;
use crate::result::{ScenarioResult, Verdict};
use crate::run::Command;
use crate::text::{one_line, printable};

/// Values that many cells share are stored once, and named by their index.
#[derive(Default)]
struct Pool {
    values: Vec<Value>,
    indexes: HashMap<String, usize>,
}

impl Pool {
    fn add(&mut self, value: Value) -> usize {
        *self.indexes.entry(value.to_string()).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }

    fn text(&mut self, text: Option<&String>) -> Option<usize> {
        text.filter(|text| !text.is_empty())
            .map(|text| self.add(printable(text).into()))
    }
}

pub(super) fn json(columns: &[Column]) -> String {
    let mut pool = Pool::default();
    let lines = lines(columns);
    let rows: Vec<_> = lines
        .iter()
        .map(|(name, line)| row(name, line, columns, &mut pool))
        .collect();
    let columns: Vec<_> = columns.iter().map(column).collect();
    let parts = [("columns", columns), ("rows", rows), ("pool", pool.values)];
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
    json!({ "label": column.label, "facts": facts, "caveats": column.run.caveats(), "fuzz": is_fuzz })
}

fn row(name: &str, line: &Line, columns: &[Column], pool: &mut Pool) -> Value {
    let scenario = line.scenario;
    let mut verdicts = String::new();
    let mut details = BTreeMap::new();
    for (index, (cell, column)) in line.cells.iter().zip(columns).enumerate() {
        verdicts.push(match cell {
            Some((_, result)) => letter(result.verdict),
            None if line.is_cause && column.run.command == Command::Fuzz => 'n',
            None => '-',
        });
        if let Some(detail) = cell.and_then(|cell| detail(cell, line, column, pool)) {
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

/// The key of `VERDICTS` in `detail.js`.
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
fn detail((id, result): Row, line: &Line, column: &Column, pool: &mut Pool) -> Option<usize> {
    let source = column
        .run
        .scenarios
        .get(id)
        .map(|scenario| &scenario.source);
    let other_source = source.filter(|source| **source != line.scenario.source);
    let bare = *result == ScenarioResult::new(result.verdict) && !result.verdict.is_finding();
    if bare && other_source.is_none() {
        return None;
    }
    let failure = result.failure.as_deref();
    let rules = failure
        .into_iter()
        .flat_map(|failure| &failure.rules)
        .map(|rule| {
            pool.add(json!({
                "id": one_line(&rule.id),
                "section": one_line(&rule.section),
                "sentence": one_line(&rule.sentence),
                "link": rule.link.as_deref().and_then(web_address),
            }))
        });
    let rules: Vec<_> = rules.collect();
    // As an image, an SVG document can run no script and load nothing.
    let witness = result
        .witness_svg
        .as_ref()
        .map(|svg| format!("data:image/svg+xml;base64,{}", BASE64.encode(svg)));
    let command = result
        .verdict
        .is_finding()
        .then(|| column.library.library.command_for(id, result));
    let detail = json!({
        "message": failure.map(|_| result.message()),
        "cause": result.verdict.is_finding().then(|| one_line(&result.cause())),
        "intermittent": result.is_intermittent(),
        "facts": result.facts(),
        "rules": rules,
        "source": pool.text(other_source),
        "command": pool.text(command.flatten().as_ref()),
        "output": pool.text(failure.map(|failure| &failure.output)),
        "reproducer": pool.text(result.reproducer.as_ref()),
        "witness": pool.text(witness.as_ref()),
    });
    Some(pool.add(detail))
}
