//! Which of the changed scenarios a real library fails under one wording and not the other.

use super::Changed;
use crate::answer::libraries;
use crate::progress;
use crate::target::{Case, Ruling, Target};
use crate::wording::{Line, Wording};
use anyhow::Result;
use mpiref_spec_model::{Judgement, Reading, Settings, Verdict, analyze, judge, judge_hold};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Impact {
    pub library: String,
    /// How many of the changed scenarios it ran under the new wording.
    pub judged: usize,
    /// Where it conforms under the old wording, or need not, and does not under the new.
    pub broken: Vec<Evidence>,
    /// The other way round.
    pub mended: Vec<Evidence>,
}

#[derive(Serialize)]
pub(super) struct Evidence {
    pub id: String,
    pub seen: String,
}

/// What a library did that a wording forbids; `None` if the run says nothing either way. Another
/// reading is no excuse on the points that the two `sides` are about.
fn breach(outcome: &Ruling, sides: [&Wording; 2], settings: &Settings) -> Option<Option<String>> {
    let is_at_issue = |excuse: &Reading| {
        let mut lines = sides.iter().flat_map(|side| &side.lines);
        lines.any(|line| matches!(line, Line::Reads(it) if it.point == excuse.point))
    };
    let case = &outcome.case;
    let verdict = outcome.result.verdict;
    if matches!(
        verdict,
        mpiref_reports::Verdict::Crash | mpiref_reports::Verdict::Hang
    ) {
        return Some(Some(verdict.to_string()));
    }
    let of_values = judge(&case.analysis, settings, outcome.observation.as_ref()?);
    let of_holds = case
        .holds
        .iter()
        .zip(&outcome.sightings)
        .map(|(hold, seen)| {
            judge_hold(
                &case.scenario,
                &case.analysis,
                settings,
                hold,
                &seen.returned,
            )
        });
    for judgement in std::iter::once(of_values).chain(of_holds) {
        let mismatch = match judgement {
            Judgement::Pass => continue,
            Judgement::Disputed(_, excuses)
                if excuses.iter().all(|excuse| !is_at_issue(excuse)) =>
            {
                continue;
            }
            Judgement::Fail(mismatch) | Judgement::Disputed(mismatch, _) => mismatch,
            _ => return None,
        };
        let call = mismatch.call.map_or(String::new(), |call| {
            format!(
                "{}: ",
                crate::answer::Call::of(case.program(), call).at_rank()
            )
        });
        return Some(Some(format!(
            "{call}{} is {}; required: {}",
            mismatch.element, mismatch.actual, mismatch.allowed
        )));
    }
    Some(None)
}

/// Runs the scenarios that are correct under a wording, and holds the library to that wording.
fn trial(
    target: &mut Target,
    changed: &[Changed],
    wording: &Wording,
    sides: [&Wording; 2],
) -> Result<Vec<Option<Option<String>>>> {
    let settings = wording.settings(target.settings());
    let bar = progress::bar(
        changed.len() as u64,
        format!("{} under {}", target.library.label(), wording.name),
    );
    let run = |changed: &Changed| {
        bar.inc(1);
        let Some(analysis) = analyze(&changed.scenario, changed.ranks, &settings)
            .ok()
            .filter(|analysis| matches!(analysis.verdict, Verdict::Correct))
        else {
            return Ok(None);
        };
        if analysis
            .program
            .procedures()
            .iter()
            .any(|procedure| procedure.is_proposal())
        {
            return Ok(None);
        }
        let holds = changed
            .held
            .iter()
            .map(|&held| analysis.hold(held))
            .collect();
        let outcomes = target.check(&[Case::new(
            changed.id.clone(),
            changed.scenario.clone(),
            analysis,
            holds,
        )])?;
        Ok(outcomes
            .first()
            .and_then(|outcome| breach(outcome, sides, &settings)))
    };
    changed.iter().map(run).collect()
}

pub(super) fn impact(
    mut target: Target,
    changed: &[Changed],
    sides: [&Wording; 2],
) -> Result<Impact> {
    (target.keep_observations, target.watch) = (true, libraries::WATCH);
    target.is_hypothetical = true;
    let before = trial(&mut target, changed, sides[0], sides)?;
    let after = trial(&mut target, changed, sides[1], sides)?;
    let only = |these: &[Option<Option<String>>], those: &[Option<Option<String>>]| {
        let pairs = changed
            .iter()
            .zip(these)
            .zip(those)
            .filter(|(_, other)| !matches!(other, Some(Some(_))));
        pairs
            .filter_map(|((changed, own), _)| {
                Some(Evidence {
                    id: changed.id.clone(),
                    seen: own.clone()??,
                })
            })
            .collect()
    };
    Ok(Impact {
        library: target.library.label(),
        judged: after.iter().flatten().count(),
        broken: only(&after, &before),
        mended: only(&before, &after),
    })
}
