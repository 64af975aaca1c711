//! Judges a hold: how far the other ranks got while one was kept before a call.

use super::{Judgement, alternatives, undecided_under};
use crate::analysis::{Analysis, Verdict, analyze};
use crate::language::Scenario;
use crate::machine::{Mismatch, Symptom};
use crate::procedures::{Fact, Form, Procedure};
use crate::program::CallRef;
use crate::settings::Settings;
use crate::standard::constants::Kind;
use crate::standard::edition::Edition;
use crate::standard::rules;
use crate::sync::{Hold, Wait};

/// The first call that returned although it must wait, or else that did not although it must not.
fn breach(hold: &Hold, returned: &[u32]) -> Option<(CallRef, Symptom)> {
    let mut late = Vec::new();
    for (place, &count) in returned.iter().enumerate().take(hold.at_most.len()) {
        let rank = place as u32;
        if rank == hold.held.rank {
            continue;
        }
        if count > hold.at_most[place] {
            return Some((
                CallRef {
                    rank,
                    index: hold.at_most[place],
                },
                Symptom::LeftEarly,
            ));
        }
        if count < hold.at_least[place] {
            late.push(CallRef { rank, index: count });
        }
    }
    let earliest = late.into_iter().min_by_key(|call| call.index)?;
    Some((earliest, Symptom::NoProgress))
}

/// Whether a procedure only starts or prepares an operation.
fn only_starts(procedure: &Procedure) -> bool {
    let completes = procedure
        .params
        .iter()
        .any(|param| param.puts_out(Kind::Status));
    procedure.form != Form::Blocking && !completes || procedure.is(Fact::Starts)
}

fn mismatch(analysis: &Analysis, held: CallRef, call: CallRef, symptom: Symptom) -> Mismatch {
    let program = &analysis.program;
    let name = &program.call(held).procedure().name;
    let other = format!(
        "rank {} enters {name} (line {})",
        held.rank,
        program.site(held).line
    );
    let mut mismatch = Mismatch {
        call: Some(call),
        symptom,
        element: "the return".into(),
        allowed: format!("without waiting until {other}"),
        actual: "not seen".into(),
        rules: vec![rules::SYNC_PROGRESS],
    };
    if symptom == Symptom::LeftEarly {
        mismatch.allowed = format!("only after {other}");
        mismatch.actual = "before that".into();
        mismatch.rules = analysis
            .reasons(call, held, Wait::Must)
            .iter()
            .rev()
            .map(|reason| reason.rule)
            .collect();
        mismatch.rules.dedup();
    } else if only_starts(program.call(call).procedure()) {
        mismatch.rules = vec![rules::SYNC_LOCAL];
    }
    mismatch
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
    let mismatch = mismatch(analysis, hold.held, call, symptom);
    let allows = |other: &Analysis| {
        !matches!(other.verdict, Verdict::Correct)
            || breach(&other.hold(hold.held), returned).is_none()
    };
    let mut allowing = Vec::new();
    let mut undecided = Vec::new();
    for reading in alternatives(analysis.consulted, settings.readings) {
        let settings = Settings {
            readings: settings.readings.with(reading),
            edition: Edition::LATEST,
            ..settings.clone()
        };
        match analyze(scenario, analysis.program.ranks.len() as u32, &settings) {
            Ok(other) if allows(&other) => allowing.push(reading),
            Ok(other) if other.exhaustive => {}
            _ => undecided.push(reading),
        }
    }
    if !allowing.is_empty() {
        Judgement::Disputed(mismatch, allowing)
    } else if !undecided.is_empty() {
        undecided_under(undecided)
    } else {
        Judgement::Fail(mismatch)
    }
}
