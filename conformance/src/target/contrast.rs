//! Tells whether a confirmed failure is one of its binding or of threads, by trying it without.

use super::case::Job;
use super::setup::Pace;
use super::{POLICY, Ruling, Target, Way};
use crate::interrupt;
use anyhow::Result;
use mpiref_reports::{Failure, Verdict};
use mpiref_shim::Binding;

impl Target {
    /// Says of each failure whether it needs threads, and whether C shows it too, unless it says so.
    pub(crate) fn contrast(&self, rulings: &mut [Ruling]) -> Result<()> {
        let way = self.way();
        let single = Way { threads: 1, ..way };
        self.try_in(single, rulings, |it| &mut it.needs_threads, false)?;
        let binding = Binding::C;
        self.try_in(Way { binding, ..way }, rulings, |it| &mut it.with_c, true)
    }

    /// Sets an answer to `if_it_fails` for what fails in another way too, and to the opposite for
    /// what passes there.
    fn try_in(
        &self,
        way: Way,
        rulings: &mut [Ruling],
        answer: fn(&mut Failure) -> &mut Option<bool>,
        if_it_fails: bool,
    ) -> Result<()> {
        let mut open: Vec<_> = rulings.iter_mut().filter(|it| it.is_finding()).collect();
        open.retain_mut(|ruling| answer(ruling.failure()).is_none());
        if way == self.way() || open.is_empty() {
            return Ok(());
        }
        // A library that is named by its `mpicc_abi` may have no other binding.
        let Ok(mut other) = self.reached(way) else {
            return Ok(interrupt::check()?);
        };
        let (mut quick, mut rest): (Vec<_>, Vec<_>) = open.into_iter().partition(|ruling| {
            !ruling.is_timeout() && !ruling.needs_heap_checks && ruling.comes_back_alone()
        });
        let cases: Vec<_> = quick.iter().map(|ruling| ruling.case.clone()).collect();
        let seen = other.screen(&cases)?;
        other.rest();
        for (ruling, there) in quick.drain(..).zip(seen) {
            if there.is_finding() && !there.tainted && there.symptom == ruling.symptom {
                *answer(ruling.failure()) = Some(if_it_fails);
            } else if there.result.verdict != Verdict::Unsupported {
                rest.push(ruling);
            }
        }
        let (heavy, light) = rest.into_iter().partition(|it| it.case.is_heavy());
        let settle = |ruling: &mut Ruling| {
            let fails = other.showing(ruling).fails_as(ruling)?;
            *answer(ruling.failure()) = fails.map(|fails| fails == if_it_fails);
            Ok(())
        };
        self.side_by_side::<&mut Ruling>(light, settle)?;
        Vec::into_iter(heavy).try_for_each(settle)
    }

    /// Whether the program of a failure elsewhere fails here. `None` if its passing proves nothing,
    /// since it has not come back there under the same conditions either.
    fn fails_as(&self, ruling: &Ruling) -> Result<Option<bool>> {
        let _turn = self.setup.turns.take();
        let failed = Job {
            case: ruling.case.clone(),
            hold: ruling.hold,
        };
        let round: Vec<_> = ruling.company.iter().cloned().chain([failed]).collect();
        let rounds = match ruling.result.is_intermittent() {
            _ if ruling.case.is_heavy() => 1,
            true => POLICY.race_search,
            // Even one that has failed each time may hang on timing, which is not the same here.
            false => POLICY.search,
        };
        let jobs: Vec<_> = round
            .iter()
            .cycle()
            .take(rounds * round.len())
            .cloned()
            .collect();
        let mut launch = self.launch(ruling.case.ranks())?;
        let seen = self.run_on(&mut launch, &jobs, Pace::Patient)?;
        let mut own = seen.iter().filter(|it| it.case.is(&ruling.case));
        if own.clone().any(Ruling::is_finding) {
            return Ok(Some(true));
        }
        let came_back = ruling.comes_back_alone()
            || !ruling.company.is_empty() && ruling.result.needs_predecessors();
        let has_passed =
            seen.len() == jobs.len() && own.all(|it| it.result.verdict == Verdict::Pass);
        Ok((came_back && has_passed).then_some(false))
    }
}
