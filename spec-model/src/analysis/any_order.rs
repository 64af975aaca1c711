//! Deciding a scenario that has too many orders to try, where the order does not matter.

use super::{Analysis, Standing, Verdict};
use crate::execution::Explorer;
use crate::language::expectations::Sightings;
use crate::language::{Claim, Interpreter, Scenario};
use crate::settings::Settings;
use crate::sync::pools::always_finishes;
use std::ops::ControlFlow;
use std::rc::Rc;

/// What the execution that stands for all orders shows of the expectations, if it proves the
/// scenario correct. It cannot if a library has any other kind of choice.
fn prove(scenario: &Scenario, ranks: usize, settings: &Settings) -> Option<Sightings> {
    let settings = Settings {
        max_executions: 1,
        ..settings.clone()
    };
    let mut explorer = Explorer::new(ranks, &settings);
    explorer.doubts = Some(Rc::default());
    let explored = explorer.explore(
        || Interpreter::new(scenario, ranks as u32),
        |proof: &mut Option<Sightings>, m, mut run, ended| {
            let pools = std::mem::take(&mut m.pooling_mut().pools);
            if matches!(ended, Ok(true))
                && always_finishes(&m.graph, &pools)
                && run.conclude(m, true).is_ok()
            {
                *proof = Some(run.sightings);
            }
            ControlFlow::Continue(())
        },
    );
    explored.gathered.filter(|_| explored.exhaustive)
}

/// Settles what it can of an analysis that has hit its bound and found nothing wrong.
pub(super) fn decide(scenario: &Scenario, settings: &Settings, analysis: &mut Analysis) {
    if analysis.exhaustive || !matches!(analysis.verdict, Verdict::Correct) {
        return;
    }
    let Some(sightings) = prove(scenario, analysis.program.ranks.len(), settings) else {
        return;
    };
    analysis.is_correct_in_any_order = true;
    let expectations = scenario.ast.expectations.iter().enumerate();
    for ((index, expectation), checked) in expectations.zip(&mut analysis.expectations) {
        if !checked.is_as_asked || checked.standing != Standing::Undecided {
            continue;
        }
        let mut seen = sightings.values.range((index, 0, 0)..(index + 1, 0, 0));
        if expectation.is_verdict() {
            checked.standing = Standing::Fails("the program is correct".into());
        } else if matches!(expectation.claim, Claim::Holds(_))
            && seen.all(|(_, it)| it.refuted.is_none())
        {
            checked.standing = Standing::Holds;
        }
    }
}
