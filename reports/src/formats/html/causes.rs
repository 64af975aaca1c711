//! Each library's ranked causes, in the form that the page reads.

use serde_json::{Value, json};

use super::pool::Pool;
use crate::formats::table::{Panel, line_name};
use crate::text::one_line;
use crate::triage::{Cause, Explained, Failed};

pub(super) fn library(panel: &Panel, has_baseline: bool, pool: &mut Pool) -> Value {
    let triage = &panel.triage;
    let causes: Vec<_> = triage.causes.iter().map(|it| cause(panel, it)).collect();
    let explained: Vec<_> = (triage.explained.iter().map(|it| explained(it, pool))).collect();
    let mut lost = Vec::new();
    for entry in &triage.entries {
        let worse = (entry.items.iter()).filter(|item| item.standing.is_regression());
        let results =
            worse.filter_map(|it| entry.library.results.get_key_value(it.scenario.as_ref()?));
        let unsupported = results.filter(|(_, result)| !result.verdict.is_finding());
        lost.extend(unsupported.map(|(id, _)| json!([one_line(id), panel.column(entry.index)])));
    }
    let is_clear =
        lost.is_empty() && (triage.causes.iter()).all(|it| it.example().is_in_baseline());
    json!({
        "column": panel.first_column(),
        "tally": crate::triage::tally(triage.causes.iter().map(Cause::example)),
        "clear": is_clear.then(|| panel.all_clear(has_baseline)),
        "causes": causes,
        "explained": explained,
        "lost": lost,
    })
}

fn cause(panel: &Panel, cause: &Cause) -> Value {
    let place = |failed: &Failed| {
        let name = line_name(panel.run, (failed.id, failed.result));
        json!([one_line(&name), panel.column(failed.entry)])
    };
    json!({
        "severity": cause.severity(),
        "facts": cause.facts(),
        "failures": cause.failures.iter().map(place).collect::<Vec<_>>(),
    })
}

fn explained(explained: &Explained, pool: &mut Pool) -> Value {
    json!({
        "status": explained.status(),
        "finding": explained.finding.map(|finding| pool.finding(explained.name, finding)),
    })
}
