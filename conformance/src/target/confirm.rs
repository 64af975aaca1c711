//! The second pass: each finding again, in a new launch and with the whole timeout.

use super::case::Job;
use super::launch::Launch;
use super::setup::{Pace, WATCHES};
use super::{Outcome, Target};
use anyhow::Result;
use mpiref_reports::{Counts, Verdict};
use std::sync::Mutex;
use std::thread;

/// Runs of a finding in its own launch: to tell whether it comes and goes, and if it has not
/// come back by then, to look for it.
const TRIES: usize = 4;
const MORE_TRIES: usize = 40;
/// In place of `MORE_TRIES`, for a case that may race.
const RACE_TRIES: usize = 256;
const UNPOISONED: &str = "no thread panics with the lock";

fn in_threads<T: Send>(
    most: usize,
    items: Vec<T>,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    let threads = most.min(items.len());
    let queue = Mutex::new(items.into_iter());
    let next = || queue.lock().expect(UNPOISONED).next();
    thread::scope(|scope| {
        let serve = || std::iter::from_fn(next).try_for_each(&work);
        let threads: Vec<_> = (0..threads).map(|_| scope.spawn(serve)).collect();
        (threads.into_iter()).try_for_each(|thread| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

impl Target {
    /// Replaces each finding by what a new launch shows, which may be a pass. Gives the
    /// failures of earlier programs that had seemed to pass, and were the cause of one of these.
    pub(crate) fn confirm(&mut self, outcomes: &mut [Outcome]) -> Result<Vec<Outcome>> {
        let findings = outcomes.iter_mut().filter(|outcome| outcome.is_finding());
        let (heavy, light): (Vec<_>, Vec<_>) =
            findings.partition(|outcome| outcome.case.is_heavy());
        if self.setup.concurrency == 1 && !(heavy.is_empty() && light.is_empty()) {
            self.rest();
        }
        let mut light = self.confirm_together(light)?;
        // Hangs first, since the rest can be done while they are watched.
        light.sort_by_key(|outcome| !outcome.is_timeout());
        let napping = light.iter().filter(|outcome| outcome.naps).count();
        let threads = self.setup.concurrency + napping.min(WATCHES);
        let culprits = Mutex::new(Vec::new());
        let confirm = |outcome: &mut Outcome| {
            let culprit = self.showing(outcome).confirm_one(outcome)?;
            culprits.lock().expect(UNPOISONED).extend(culprit);
            Ok(())
        };
        in_threads(threads, light, confirm)?;
        heavy.into_iter().try_for_each(confirm)?;
        Ok(culprits.into_inner().expect(UNPOISONED))
    }

    /// Does work that launches ranks, as many at once as the launcher allows.
    pub(crate) fn side_by_side<T: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        in_threads(self.setup.concurrency, items, work)
    }

    /// Runs the findings that leave a launch standing in one new launch for each size, in reverse
    /// order, so that none follows a program that it followed before. Those that fail just as they
    /// did, each time, are confirmed. Gives the others.
    fn confirm_together<'a>(&self, findings: Vec<&'a mut Outcome>) -> Result<Vec<&'a mut Outcome>> {
        let (mut mild, mut rest): (Vec<_>, Vec<_>) = findings
            .into_iter()
            .partition(|it| it.left_launch_intact && it.probe.is_none() && !it.needs_heap_checks);
        mild.sort_by_key(|outcome| outcome.case.ranks());
        let pace = Pace {
            patient: false,
            watch: self.watch,
        };
        let mut launch: Option<Launch> = None;
        while let Some(first) = mild.pop() {
            let ranks = first.case.ranks();
            let has_company = mild.last().is_some_and(|next| next.case.ranks() == ranks);
            launch = launch.filter(|launch| launch.ranks() == ranks && launch.is_usable());
            let launch = match &mut launch {
                Some(launch) => launch,
                None if has_company => launch.insert(self.launch(ranks)?),
                None => {
                    rest.push(first);
                    continue;
                }
            };
            let again = self.run_on(launch, &vec![Job::plain(&first.case); TRIES], pace)?;
            let output = launch.output();
            if again.len() < TRIES
                || again
                    .iter()
                    .any(|it| it.result.failure != first.result.failure)
            {
                rest.push(first);
                continue;
            }
            first.failure().output = output;
            let earlier = u64::from(first.result.tries.total() == 0);
            (first.result.tries).add(first.result.verdict, earlier + TRIES as u64);
        }
        Ok(rest)
    }

    fn confirm_one(&self, first: &mut Outcome) -> Result<Option<Outcome>> {
        let _watch = first.naps.then(|| self.setup.watches.take());
        let turn = self.setup.turns.take();
        let (case, pace) = (
            first.case.clone(),
            Pace {
                patient: true,
                watch: self.watch,
            },
        );
        let start = || self.launch(case.ranks());
        let failed = Job {
            case: case.clone(),
            probe: first.probe,
        };

        let mut launch = start()?;
        let _turn = (!first.naps).then_some(turn);
        let mut alone = self
            .run_on(&mut launch, &[Job::plain(&case)], pace)?
            .remove(0);
        for probe in Job::probes(&case) {
            if launch.is_usable() && !alone.is_finding() {
                alone.absorb(self.run_on(&mut launch, &[probe], pace)?.remove(0));
            }
        }
        let mut tries = Counts::from_iter([alone.result.verdict]);
        let more = if case.may_race() {
            RACE_TRIES
        } else {
            MORE_TRIES
        };
        for count in [TRIES - 1, more] {
            let is_settled = count == more && alone.is_finding() || alone.is_timeout();
            if is_settled || !launch.is_usable() || case.is_heavy() {
                break;
            }
            for again in self.run_on(&mut launch, &vec![failed.clone(); count], pace)? {
                // Once it has failed, a worse end may be the first failure's damage.
                tries.add(
                    if again.is_finding() && alone.is_finding() {
                        alone.result.verdict
                    } else {
                        again.result.verdict
                    },
                    1,
                );
                if again.is_finding() && !alone.is_finding() {
                    alone = again;
                }
            }
        }
        if alone.is_finding() && alone.failure().output.is_empty() && launch.is_usable() {
            alone.failure().output = launch.output();
        }
        drop(launch);

        let history = std::mem::take(&mut first.predecessors);
        if !alone.is_finding()
            && let mut predecessors = history.jobs(&self.settings())?
            && !predecessors.is_empty()
        {
            let crashed = first.result.verdict == Verdict::Crash && !self.checks_heap;
            if crashed && let Some(culprit) = self.heap_damager(&predecessors, pace)? {
                *first = alone;
                return Ok(Some(culprit));
            }
            predecessors.push(failed);
            let mut replayed = self.run_on(&mut start()?, &predecessors, pace)?;
            if replayed.len() == predecessors.len()
                && let Some(last) = replayed.pop().filter(Outcome::is_finding)
            {
                tries.add(last.result.verdict, 1);
                alone = last;
                alone.failure().needs_predecessors = true;
            }
        }

        let mut earlier = std::mem::take(&mut first.result.tries);
        if earlier.total() == 0 {
            earlier.add(first.result.verdict, 1);
        }
        // Impatience proves nothing, and neither does a launch that another failure had damaged.
        if !alone.is_finding() && (first.is_timeout() || first.tainted) {
            *first = alone;
            if earlier.total() > 1 {
                first.result.tries.add(
                    first.result.verdict,
                    earlier.get(Verdict::Pass) + tries.get(first.result.verdict),
                );
            }
            return Ok(None);
        }
        if alone.is_finding() {
            *first = alone;
        }
        tries.add_all(&earlier);
        first.result.tries = tries;
        Ok(None)
    }
}
