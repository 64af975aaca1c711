//! Runs the candidates of shrinking on the library.

use super::causes::Causes;
use crate::target::{Case, Forced, Ruling, Symptom, Target};
use anyhow::Result;
use mpiref_scenarios::generate::{Generated, Known, Trial};
use rayon::prelude::*;
use std::time::Instant;

pub(super) struct Rerun<'a> {
    pub target: &'a mut Target,
    pub forced: Option<&'a Forced>,
    pub causes: &'a Causes,
    /// How the original failed.
    pub symptom: Symptom,
    pub in_sections: bool,
    /// How often a candidate is run, for a failure that comes and goes.
    pub repeats: usize,
    /// Whether each failure is followed by a new launch, in case it has done damage.
    pub is_careful: bool,
    /// From then on nothing is run, and so nothing fails.
    pub deadline: Instant,
    /// The last candidate that failed alike.
    pub latest: Option<Ruling>,
    /// The first error, after which nothing is run either.
    pub error: Option<anyhow::Error>,
}

/// The case of each program, unless a setting is forced that does not affect it.
pub(super) fn affected(
    programs: &[Generated],
    target: &Target,
    forced: Option<&Forced>,
) -> Vec<Result<Option<Case>>> {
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
        test: impl Fn(&Ruling) -> bool,
    ) -> Result<Option<(usize, Ruling)>> {
        let cases = affected(programs, self.target, self.forced).into_iter();
        let mut cases = cases.collect::<Result<Vec<_>>>()?;
        if !self.in_sections {
            cases.iter_mut().flatten().for_each(Case::keep_contiguous);
        }
        let tries = (cases.into_iter().enumerate())
            .filter_map(|(index, case)| Some((index, case?)))
            .flat_map(|case| std::iter::repeat_n(case, self.repeats));
        let (owners, cases): (Vec<_>, Vec<_>) = tries.unzip();
        let mut done = 0;
        while done < cases.len() && Instant::now() < self.deadline {
            let rulings = self.target.screen_until_broken(&cases[done..])?;

            if self.is_careful && rulings.iter().any(Ruling::is_finding) {
                self.target.forget();
            }
            for ruling in rulings {
                done += 1;
                let lies_alike = ruling.case.has_sections() == self.in_sections;
                if ruling.is_finding() && lies_alike && test(&ruling) {
                    return Ok(Some((owners[done - 1], ruling)));
                }
            }
        }
        Ok(None)
    }
}

impl Trial for Rerun<'_> {
    fn first_failure(&mut self, candidates: &[Generated]) -> Option<usize> {
        let symptom = self.symptom;
        if self.error.is_some() {
            return None;
        }
        let is_alike = |ruling: &Ruling| ruling.symptom.is_some_and(|it| it.is_alike(symptom));
        let (index, ruling) = match self.failure(candidates, is_alike) {
            Ok(failure) => failure?,
            Err(error) => {
                self.error = Some(error);
                return None;
            }
        };
        self.latest = Some(ruling);
        Some(index)
    }

    fn known(&self, candidate: &Generated) -> Known {
        self.causes.known(candidate, self.symptom, self.in_sections)
    }

    fn is_costly(&self) -> bool {
        self.is_careful || self.symptom.is_costly()
    }
}
