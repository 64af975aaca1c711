//! Runs the candidates of shrinking on the library.

use super::causes::Causes;
use crate::target::{Case, Forced, Outcome, Target};
use anyhow::Result;
use mpiref_scenarios::generate::{Generated, Known, Trial};
use rayon::prelude::*;
use std::time::Instant;

pub(super) struct Rerun<'a> {
    pub target: &'a mut Target,
    pub forced: Option<&'a Forced>,
    pub causes: &'a Causes,
    /// How the original failed.
    pub symptom: &'static str,
    /// How often a candidate is run, for a failure that comes and goes.
    pub repeats: usize,
    /// Whether each failure is followed by a new launch, in case it has done damage.
    pub is_careful: bool,
    /// From then on nothing is run, and so nothing fails.
    pub deadline: Instant,
    /// The last candidate that failed alike.
    pub latest: Option<Outcome>,
    /// The first error, after which nothing is run either.
    pub outcome: Result<()>,
}

/// Whether a failure with this symptom ends its launch.
pub(super) fn is_costly(symptom: &str) -> bool {
    [
        "crash",
        "hang",
        "error",
        "spoils-communicator",
        "no-progress",
    ]
    .contains(&symptom)
}

/// A message that goes astray shows in any of these ways, as the timing has it.
pub(super) fn is_alike(a: &str, b: &str) -> bool {
    const ASTRAY: &str = "spoils-communicator";
    a == b
        || [(a, b), (b, a)]
            .iter()
            .any(|&(one, other)| one == ASTRAY && ["hang", "error"].contains(&other))
}

/// The case of each program, unless a setting is forced that does not affect it.
pub(super) fn affected(
    programs: &[Generated],
    target: &Target,
    forced: Option<&Forced>,
) -> Result<Vec<Option<Case>>> {
    let settings = target.settings();
    let applies = |case: &Case| forced.is_none_or(|it| it.affects(case.program()));
    let case = |program| Case::generated(program, &settings).map(|case| Some(case).filter(applies));
    programs.par_iter().map(case).collect()
}

impl Rerun<'_> {
    /// The first of some programs to fail in a way that passes `test`.
    pub fn failure(
        &mut self,
        programs: &[Generated],
        test: impl Fn(&Outcome) -> bool,
    ) -> Result<Option<(usize, Outcome)>> {
        let cases = affected(programs, self.target, self.forced)?;
        let runs = (cases.into_iter().enumerate())
            .filter_map(|(index, case)| Some((index, case?)))
            .flat_map(|run| std::iter::repeat_n(run, self.repeats));
        let (owners, cases): (Vec<_>, Vec<_>) = runs.unzip();
        let mut done = 0;
        while done < cases.len() && Instant::now() < self.deadline {
            let outcomes = self.target.screen_until_broken(&cases[done..])?;

            if self.is_careful && outcomes.iter().any(Outcome::is_finding) {
                self.target.forget();
            }
            for outcome in outcomes {
                done += 1;
                if outcome.is_finding() && test(&outcome) {
                    return Ok(Some((owners[done - 1], outcome)));
                }
            }
        }
        Ok(None)
    }
}

impl Trial for Rerun<'_> {
    fn first_failure(&mut self, candidates: &[Generated]) -> Option<usize> {
        let symptom = self.symptom;
        self.outcome.as_ref().ok()?;
        let failure = self.failure(candidates, |outcome| is_alike(outcome.symptom, symptom));
        let (index, outcome) = failure.map_err(|error| self.outcome = Err(error)).ok()??;
        self.latest = Some(outcome);
        Some(index)
    }

    fn known(&self, candidate: &Generated) -> Known {
        self.causes.known(candidate, self.symptom)
    }

    fn is_costly(&self) -> bool {
        self.is_careful || is_costly(self.symptom)
    }
}
