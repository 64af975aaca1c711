//! Judges a probe: how far the other ranks got while one was held before a call.

use super::{Judgement, Mismatch, Symptom, alternatives};
use crate::analysis::{Analysis, Verdict, analyze};
use crate::language::Scenario;
use crate::program::CallRef;
use crate::rules;
use crate::settings::Settings;
use crate::sync::{Hold, Wait};

/// The first call that returned although it must wait, or else that did not although it must not.
fn breach(hold: &Hold, returned: &[u32]) -> Option<(CallRef, Symptom)> {
    let ranks = || {
        returned
            .iter()
            .zip(0u32..)
            .filter(|&(_, rank)| rank != hold.held.rank && (rank as usize) < hold.at_most.len())
    };
    let early = ranks().find(|&(&count, rank)| count > hold.at_most[rank as usize]);
    let late = || {
        ranks()
            .filter(|&(&count, rank)| count < hold.at_least[rank as usize])
            .min()
    };
    let early = early.map(|(_, rank)| {
        (
            CallRef {
                rank,
                index: hold.at_most[rank as usize],
            },
            Symptom::LeftEarly,
        )
    });
    early.or_else(|| late().map(|(&index, rank)| (CallRef { rank, index }, Symptom::NoProgress)))
}

/// `returned` says for each rank how many of its calls returned during the hold.
pub fn judge_hold(
    scenario: &Scenario,
    analysis: &Analysis,
    settings: &Settings,
    hold: &Hold,
    returned: &[u32],
) -> Judgement {
    let Some((call, symptom)) = breach(hold, returned) else {
        return Judgement::Pass;
    };
    if !analysis.exhaustive {
        return Judgement::Inconclusive(
            "the model has not explored every choice of the library".into(),
        );
    }
    let (program, held) = (&analysis.program, hold.held);
    let other = format!(
        "rank {} enters {} (line {})",
        held.rank,
        program.call(held).procedure().name,
        program.site(held).line
    );
    let (allowed, actual, mut rules) = if symptom == Symptom::LeftEarly {
        let reasons = analysis.reasons(call, held, Wait::Must);
        (
            format!("only after {other}"),
            "before that",
            reasons.iter().rev().map(|reason| reason.rule).collect(),
        )
    } else {
        let waits = program
            .call(call)
            .procedure()
            .params
            .iter()
            .any(|param| param.name.starts_with("status"));
        let is_local = !waits
            && program.call(call).procedure().form != crate::procedures::Form::Blocking
            || program
                .call(call)
                .procedure()
                .is(crate::procedures::Fact::Starts);
        (
            format!("without waiting until {other}"),
            "not seen",
            vec![if is_local {
                rules::SYNC_LOCAL
            } else {
                rules::SYNC_PROGRESS
            }],
        )
    };
    rules.dedup();
    let mismatch = Mismatch {
        call: Some(call),
        symptom,
        element: "the return".into(),
        allowed,
        actual: actual.into(),
        rules,
    };
    let mut allowing = Vec::new();
    let mut undecided = Vec::new();
    for reading in alternatives(analysis.consulted, settings.readings) {
        let settings = Settings {
            readings: settings.readings.with(reading),
            edition: crate::edition::Edition::LATEST,
            ..settings.clone()
        };
        match analyze(scenario, program.ranks.len() as u32, &settings) {
            Ok(other)
                if !matches!(other.verdict, Verdict::Correct)
                    || breach(&other.hold(held), returned).is_none() =>
            {
                allowing.push(reading)
            }
            Ok(other) if other.exhaustive => {}
            _ => undecided.push(reading),
        }
    }
    if !allowing.is_empty() {
        Judgement::Disputed(mismatch, allowing)
    } else if !undecided.is_empty() {
        super::undecided_under(undecided)
    } else {
        Judgement::Fail(mismatch)
    }
}
