//! Runs the candidates of shrinking on the library.

use super::causes::Causes;
use super::prepare;
use crate::target::{Forced, Outcome, Target};
use anyhow::Result;
use mpiref_scenarios::generate::{Generated, Known, Trial};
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

impl Rerun<'_> {
    /// The first run that fails, in any way.
    pub fn failure(&mut self, program: &Generated) -> Result<Option<Outcome>> {
        let case = prepare(program, &self.target.settings())?;
        if self
            .forced
            .is_some_and(|forced| !forced.affects(case.program()))
        {
            return Ok(None);
        }
        let outcomes = self.target.screen_until_broken(&vec![case; self.repeats])?;
        let failure = outcomes.into_iter().find(Outcome::is_finding);
        if failure.is_some() && self.is_careful {
            self.target.rest();
        }
        Ok(failure)
    }
}

impl Trial for Rerun<'_> {
    fn fails(&mut self, candidate: &Generated) -> bool {
        if self.outcome.is_err() || Instant::now() >= self.deadline {
            return false;
        }
        match self.failure(candidate) {
            Ok(Some(failure)) if failure.symptom == self.symptom => {
                self.latest = Some(failure);
                true
            }
            Ok(_) => false,
            Err(error) => {
                self.outcome = Err(error);
                false
            }
        }
    }

    fn known(&self, candidate: &Generated) -> Known {
        self.causes.known(candidate, self.symptom)
    }

    fn is_costly(&self) -> bool {
        self.is_careful || is_costly(self.symptom)
    }
}
