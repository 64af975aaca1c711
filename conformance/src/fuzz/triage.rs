//! From a failure to its cause: shrink it, and either recognize it or confirm and report it.

use super::Hunt;
use super::causes::{Found, at_times};
use super::trial::Rerun;
use crate::output;
use crate::target::{Mishap, POLICY, Ruling, Symptom, Way};
use anyhow::{Result, bail};
use mpiref_reports::Verdict;
use mpiref_scenarios::generate::{Generated, Known, Pattern, Shrunk, Trial, shrink};
use std::slice;
use std::time::Instant;

impl Hunt {
    /// Gives the verdict that the program is counted with, unless there was no time to settle it.
    pub(super) fn triage(
        &mut self,
        program: &Generated,
        mut ruling: Ruling,
    ) -> Result<Option<Verdict>> {
        // The hunt of a forced setting is too short to use them up.
        if self.forced.is_none() {
            self.target.expect_failures(ruling.case.ranks());
        }
        if let Some(symptom) = ruling.symptom.filter(|_| ruling.is_finding()) {
            let verdict = ruling.result.verdict;
            let in_sections = ruling.case.has_sections();
            if let Some(cause) = self.causes.of(program, in_sections) {
                cause.occurrences += 1;
                cause.compare(&ruling.result, &self.target.library);
                return Ok(Some(verdict));
            }
            if symptom.is_costly() && self.causes.take_variant(program, symptom, in_sections) {
                return Ok(Some(verdict));
            }
            if self.is_late() && self.causes.found().next().is_some() {
                return Ok(None);
            }
            if self.explain_without_threads(program, &ruling)? {
                return Ok(Some(verdict));
            }
        }
        // Another program may have damaged the launch, or this one has, or it fails only at times.
        for culprit in self.target.confirm(slice::from_mut(&mut ruling))? {
            self.triage_culprit(&culprit)?;
        }
        let verdict = ruling.result.verdict;
        if let (Some(mishap), Some(failure)) = (ruling.mishap, &ruling.result.failure) {
            if Mishap::is_fatal(mishap.name()) {
                bail!("{}: {}", program.id(), failure.message);
            }
            let id = program.id();
            output::note(format_args!("warning: {id}: {}", failure.message));
        }
        if let Some(symptom) = ruling.symptom.filter(|_| ruling.is_finding()) {
            let repeats = self.repeats(&ruling);
            self.target.forget();
            if !ruling.comes_back_alone() || !self.explain(program, &ruling, repeats, true)? {
                let found = Found::new(program.id(), ruling, at_times(symptom));
                self.add(found, symptom, Vec::new());
            }
        }
        Ok(Some(verdict))
    }

    /// How often each candidate is run when a confirmed failure is shrunk. With threads that is in
    /// whole rounds, so that a candidate has only its own copies beside it.
    fn repeats(&self, ruling: &Ruling) -> usize {
        match self.target.way().threads as usize {
            1 if !ruling.result.is_intermittent() => 1,
            threads => POLICY.shrinking_tries * threads,
        }
    }

    /// Most failures need no threads. Without them, no other program can be at fault.
    fn explain_without_threads(&mut self, program: &Generated, failed: &Ruling) -> Result<bool> {
        let way = self.target.way();
        if way.threads == 1 {
            return self.explain(program, failed, 1, false);
        }
        let mut single = match self.single.take() {
            Some(single) => single,
            None => self.target.reached(Way { threads: 1, ..way })?,
        };
        let again = single.screen(slice::from_ref(&failed.case))?.remove(0);
        let threaded = std::mem::replace(&mut self.target, single);
        let explained = match again.is_finding() {
            true => self.explain(program, &again, 1, false),
            false => Ok(false),
        };
        self.single = Some(std::mem::replace(&mut self.target, threaded));
        explained
    }

    /// Explains a program that was counted as a pass, and has turned out to damage the heap or to
    /// take the programs of other threads with it.
    fn triage_culprit(&mut self, culprit: &Ruling) -> Result<()> {
        let Some(recipe) = &culprit.case.recipe else {
            return Ok(());
        };
        let repeats = self.repeats(culprit);
        let checking = self.target.showing(culprit);
        let plain = std::mem::replace(&mut self.target, checking);
        let explained = self.explain(&recipe.print(), culprit, repeats, repeats > 1);
        self.target = plain;
        if explained? {
            match &mut self.errata {
                Some(errata) => errata.false_passes += 1,
                None => self.verdicts.remove(Verdict::Pass, 1),
            }
            self.verdicts.add(culprit.result.verdict, 1);
        }
        Ok(())
    }

    /// Shrinks a failure, and says whether that has led to a cause.
    fn explain(
        &mut self,
        program: &Generated,
        failed: &Ruling,
        repeats: usize,
        is_careful: bool,
    ) -> Result<bool> {
        let Some(symptom) = failed.symptom else {
            return Ok(false);
        };
        let line = failed.result.failure.as_ref().and_then(|it| it.line);
        let limit = Instant::now() + POLICY.shrinking;
        let mut trial = Rerun {
            target: &mut self.target,
            forced: self.forced.as_ref(),
            causes: &self.causes,
            symptom,
            in_sections: failed.case.has_sections(),
            repeats,
            is_careful,
            deadline: self.deadline.map_or(limit, |end| {
                limit.min(end.max(Instant::now()) + POLICY.shrinking_overtime)
            }),
            latest: None,
            error: None,
        };
        // A costly failure is taken at its word: what it shrinks to is confirmed anyway.
        if !symptom.is_costly() && trial.failure(slice::from_ref(program), |_| true)?.is_none() {
            return Ok(false);
        }
        let Shrunk {
            program: shrunk,
            mut patterns,
        } = shrink(program, &mut trial);
        if let Some(error) = trial.error.take() {
            return Err(error);
        }
        if line.is_some_and(|line| program.is_setup(line)) {
            let widen = |pattern: Pattern| pattern.of_any_call().unwrap_or(pattern);
            patterns = patterns.into_iter().map(widen).collect();
        }
        let latest = trial
            .latest
            .take()
            .filter(|latest| latest.case.scenario.text == shrunk.text);
        let is_known = trial.known(&shrunk) != Known::Nothing;
        let ruling = if is_known || latest.is_some() {
            latest
        } else {
            trial.deadline = Instant::now() + POLICY.shrinking_overtime;
            trial
                .failure(slice::from_ref(&shrunk), |_| true)?
                .map(|(_, ruling)| ruling)
        };
        if let Some(cause) = self.causes.of(&shrunk, failed.case.has_sections()) {
            cause.extend(patterns, symptom.is_costly());
            let last = ruling.as_ref().unwrap_or(failed);
            cause.compare(&last.result, &self.target.library);
            return Ok(true);
        }
        let Some(mut ruling) = ruling else {
            return Ok(false);
        };
        // After a costly failure the launch is new, so there is no damage that this one could stem from.
        if !ruling.symptom.is_some_and(Symptom::is_costly) || is_careful {
            self.target.confirm(slice::from_mut(&mut ruling))?;
            if !ruling.comes_back_alone() {
                return Ok(false);
            }
        }
        let key = format!(
            "{} when {}",
            ruling.result.cause(),
            Pattern::of(&shrunk.recipe)
        );
        let mut found = Found::new(shrunk.id(), ruling, key);
        if self.causes.found().count() < POLICY.closer_looks {
            found.unshrunk = Some(failed.case.clone());
        }
        self.add(found, symptom, patterns);
        Ok(true)
    }

    fn add(&mut self, found: Found, symptom: Symptom, patterns: Vec<Pattern>) {
        match self.causes.keyed(&found.key) {
            Some(cause) => cause.extend(patterns, symptom.is_costly()),
            None => self.causes.add(found, symptom, patterns),
        }
    }
}
