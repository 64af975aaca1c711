//! From a failure to its cause: shrink it, and either recognize it or confirm and report it.

use super::Hunt;
use super::causes::{Found, at_times};
use super::trial::{Rerun, is_costly};
use crate::target::Outcome;
use anyhow::Result;
use mpiref_reports::Verdict;
use mpiref_scenarios::generate::{Generated, Known, Pattern, Shrunk, Trial, shrink};
use std::slice;
use std::time::{Duration, Instant};

/// The longest that one failure is shrunk, and how far that may run past the hunt's end.
const SHRINKING: Duration = Duration::from_secs(20);
const OVERTIME: Duration = Duration::from_secs(5);
/// Runs of each candidate, if the failure does not come every time.
const REPEATS: usize = 12;

impl Hunt {
    /// Gives the verdict that the program is counted with, unless there was no time to settle it.
    pub(super) fn triage(
        &mut self,
        program: &Generated,
        mut outcome: Outcome,
    ) -> Result<Option<Verdict>> {
        let verdict = outcome.result.verdict;
        if let Some(cause) = self.causes.of(program) {
            cause.occurrences += 1;
            return Ok(Some(verdict));
        }
        if is_costly(outcome.symptom) && self.causes.take_variant(program, outcome.symptom) {
            return Ok(Some(verdict));
        }
        if self.is_late() && self.causes.found().next().is_some() {
            return Ok(None);
        }
        if self.explain(program, &outcome, 1, false)? {
            return Ok(Some(verdict));
        }
        // Another program may have damaged the launch, or this one has, or it fails only at times.
        for culprit in self.target.confirm(slice::from_mut(&mut outcome))? {
            self.triage_culprit(&culprit)?;
        }
        let verdict = outcome.result.verdict;
        if outcome.is_finding() {
            let repeats = if outcome.result.is_intermittent() {
                REPEATS
            } else {
                1
            };
            self.target.forget();
            if !stands_alone(&outcome) || !self.explain(program, &outcome, repeats, true)? {
                let key = at_times(outcome.symptom);
                let symptom = outcome.symptom;
                self.add(Found::new(program.id(), outcome, key), symptom, Vec::new());
            }
        }
        Ok(Some(verdict))
    }

    /// Explains a program that was counted as a pass, and has turned out to damage the heap.
    fn triage_culprit(&mut self, culprit: &Outcome) -> Result<()> {
        let Some(recipe) = &culprit.case.recipe else {
            return Ok(());
        };
        let checking = self.target.showing(culprit);
        let plain = std::mem::replace(&mut self.target, checking);
        let explained = self.explain(&recipe.print(), culprit, 1, false);
        self.target = plain;
        if explained? {
            self.verdicts.remove(Verdict::Pass, 1);
            self.verdicts.add(culprit.result.verdict, 1);
        }
        Ok(())
    }

    /// Shrinks a failure, and says whether that has led to a cause.
    fn explain(
        &mut self,
        program: &Generated,
        failed: &Outcome,
        repeats: usize,
        is_careful: bool,
    ) -> Result<bool> {
        let symptom = failed.symptom;
        let line = failed.result.failure.as_ref().and_then(|it| it.line);
        let limit = Instant::now() + SHRINKING;
        let mut trial = Rerun {
            target: &mut self.target,
            forced: self.forced.as_ref(),
            causes: &self.causes,
            symptom,
            repeats,
            is_careful,
            deadline: self
                .deadline
                .map_or(limit, |end| limit.min(end.max(Instant::now()) + OVERTIME)),
            latest: None,
            outcome: Ok(()),
        };
        // A costly failure is taken at its word: what it shrinks to is confirmed anyway.
        if !is_costly(symptom) && trial.failure(slice::from_ref(program), |_| true)?.is_none() {
            return Ok(false);
        }
        let Shrunk {
            program: shrunk,
            mut patterns,
        } = shrink(program, &mut trial);
        std::mem::replace(&mut trial.outcome, Ok(()))?;
        if line.is_some_and(|line| program.is_setup(line)) {
            let widen = |pattern: Pattern| pattern.of_any_call().unwrap_or(pattern);
            patterns = patterns.into_iter().map(widen).collect();
        }
        let latest = trial
            .latest
            .take()
            .filter(|latest| latest.case.scenario.text == shrunk.text);
        let is_known = trial.known(&shrunk) != Known::Nothing;
        let outcome = if is_known || latest.is_some() {
            latest
        } else {
            trial.deadline = Instant::now() + OVERTIME;
            trial
                .failure(slice::from_ref(&shrunk), |_| true)?
                .map(|(_, outcome)| outcome)
        };
        if let Some(cause) = self.causes.of(&shrunk) {
            cause.extend(patterns, is_costly(symptom));
            return Ok(true);
        }
        let Some(mut outcome) = outcome else {
            return Ok(false);
        };
        // After a costly failure the launch is new, so there is no damage that this one could stem from.
        if !is_costly(outcome.symptom) || is_careful {
            self.target.confirm(slice::from_mut(&mut outcome))?;
            if !stands_alone(&outcome) {
                return Ok(false);
            }
        }
        let key = format!(
            "{} when {}",
            outcome.result.cause(),
            Pattern::of(&shrunk.recipe)
        );
        self.add(Found::new(shrunk.id(), outcome, key), symptom, patterns);
        Ok(true)
    }

    fn add(&mut self, found: Found, symptom: &'static str, patterns: Vec<Pattern>) {
        match self.causes.keyed(&found.key) {
            Some(cause) => cause.extend(patterns, is_costly(symptom)),
            None => self.causes.add(found, symptom, patterns),
        }
    }
}

/// Whether a confirmed failure came back in a launch with nothing before it.
fn stands_alone(outcome: &Outcome) -> bool {
    outcome.is_finding() && !outcome.needs_predecessors() && outcome.result.tries.findings() > 1
}
