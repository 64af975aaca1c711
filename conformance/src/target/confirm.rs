//! The second pass: each suspect again, in a new launch and without shortcuts.

use super::case::Job;
use super::launch::Launch;
use super::plan::{self, Conclusion, Next, Seen, Step, Suspect};
use super::setup::Pace;
use super::turns::{UNPOISONED, in_threads};
use super::{Case, Mishap, POLICY, Ruling, Target};
use anyhow::Result;
use mpiref_reports::{Counts, Verdict};
use std::collections::BTreeSet;
use std::sync::Mutex;

impl Target {
    /// Replaces each suspect by what a new launch shows, which may be a pass. Gives the
    /// failures of earlier programs that had seemed to pass, and were the cause of one of these.
    pub(crate) fn confirm(&mut self, rulings: &mut [Ruling]) -> Result<Vec<Ruling>> {
        let mut culprits = self.retry(rulings)?;
        self.cross_check(rulings)?;
        self.cross_check(&mut culprits)?;
        Ok(culprits)
    }

    /// The second half of [`Target::confirm`]: the control, and other ways to reach the library.
    pub(crate) fn cross_check(&self, rulings: &mut [Ruling]) -> Result<()> {
        self.control(rulings.iter_mut())?;
        self.contrast(rulings)
    }

    /// The first half of [`Target::confirm`].
    pub(crate) fn retry(&mut self, rulings: &mut [Ruling]) -> Result<Vec<Ruling>> {
        let suspects = rulings.iter_mut().filter(|ruling| ruling.is_suspect());
        let (foretold, suspects): (Vec<_>, Vec<_>) =
            suspects.partition(|it| self.needs_no_launch(it));
        for ruling in foretold {
            ruling.result.tries = ruling.tries();
        }
        if self.setup.concurrency == 1 && !suspects.is_empty() {
            self.rest();
        }
        let (heavy, light): (Vec<_>, Vec<_>) =
            (suspects.into_iter()).partition(|it| it.case.is_heavy());
        let (mut mild, mut light): (Vec<_>, Vec<_>) =
            (light.into_iter()).partition(|it| self.is_mild(it));
        let culprits = Mutex::new(Vec::new());
        let confirm = |ruling: &mut Ruling| {
            let culprit = self.showing(ruling).confirm_alone(ruling)?;
            culprits.lock().expect(UNPOISONED).extend(culprit);
            Ok(())
        };
        // Hangs first, since the rest can be done while they are watched.
        light.sort_by_key(|ruling| !ruling.is_timeout());
        mild.sort_by_key(|ruling| ruling.case.ranks());
        let by_size = mild.chunk_by_mut(|a, b| a.case.ranks() == b.case.ranks());
        self.side_by_side(light.chunks_mut(1).chain(by_size).collect(), |alike| {
            self.side_by_side(self.confirm_together(alike)?, confirm)
        })?;
        heavy.into_iter().try_for_each(confirm)?;
        Ok(culprits.into_inner().expect(UNPOISONED))
    }

    /// Whether a suspect can be confirmed in a launch that it shares.
    pub(crate) fn is_mild(&self, ruling: &Ruling) -> bool {
        self.setup.takes_shortcuts
            && ruling.is_finding()
            && ruling.left_launch_intact
            && ruling.hold.is_none()
            && !ruling.needs_heap_checks
    }

    /// A known failure that ends its launch is taken at its word. One that leaves it standing costs
    /// little to try again, which tells whether it comes and goes.
    fn needs_no_launch(&self, ruling: &Ruling) -> bool {
        ruling.is_known
            && (ruling.is_thorough
                || ruling.result.verdict == Verdict::Fail && !ruling.is_timeout())
            && !ruling.left_launch_intact
            && ruling.tool_report().is_none()
            && self.way().threads == 1
    }

    /// Does work that launches ranks, as many at once as the launcher allows.
    pub(crate) fn side_by_side<T: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        in_threads(self.setup.concurrency, items, work)
    }

    /// Runs mild failures of one size in one new launch, in reverse order, so that none follows a
    /// program that it followed before. Those that fail just as they did, each time, are confirmed.
    /// Gives the others, and one that is alone.
    fn confirm_together<'a>(&self, suspects: &'a mut [&mut Ruling]) -> Result<Vec<&'a mut Ruling>> {
        let mut mild: Vec<_> = suspects.iter_mut().map(|it| &mut **it).collect();
        let mut rest = Vec::new();
        let mut launch: Option<Launch> = None;
        while let Some(first) = mild.pop() {
            let (ranks, has_company) = (first.case.ranks(), !mild.is_empty());
            launch = launch.filter(Launch::is_usable);
            let launch = match &mut launch {
                Some(launch) => launch,
                None if has_company => launch.insert(self.launch(ranks)?),
                None => {
                    rest.push(first);
                    continue;
                }
            };
            let jobs = vec![Job::plain(&first.case); POLICY.tries];
            // Whatever is slow here gets the whole timeout in a launch of its own.
            let again = self.run_on(launch, &jobs, Pace::Brisk)?;
            let output = launch.output();
            // What a library has not written is often different each time.
            let is_same = |again: &Ruling| {
                again.result.failure == first.result.failure
                    || first.is_known && again.result.cause() == first.result.cause()
            };
            if again.len() < jobs.len() || !again.iter().all(is_same) {
                rest.push(first);
                continue;
            }
            first.failure().output = output;
            first.company.clear();
            first.result.tries = first.tries();
            let verdict = first.result.verdict;
            first.result.tries.add(verdict, jobs.len() as u64);
        }
        Ok(rest)
    }

    /// Gives the predecessor that is at fault, if one is.
    fn confirm_alone(&self, first: &mut Ruling) -> Result<Option<Ruling>> {
        let _turn = self.setup.turns.take();
        let may_be_damage =
            first.result.verdict == Verdict::Crash || first.mishap == Some(Mishap::BrokenWorker);
        let suspect = Suspect {
            suggests_damage: may_be_damage && !self.checks_heap && !self.setup.build.address,
            is_weak: first.is_timeout()
                || first.tainted
                || !first.is_finding()
                || first.afterwards && first.tool_report().is_some(),
            has_predecessors: !first.predecessors.is_empty(),
            has_company: !first.company.is_empty(),
            may_race: first.case.may_race() || self.way().threads > 1 && first.case.can_share(),
            is_heavy: first.case.is_heavy(),
        };
        let mut inquiry = Inquiry {
            target: self,
            first,
            launch: None,
            ruling: first.clone(),
            tries: Counts::default(),
            company: first.company.clone(),
            culprit: None,
        };
        let mut attempts = Vec::new();
        let conclusion = loop {
            match plan::next(suspect, &attempts) {
                Next::Try(step) => attempts.push((step, inquiry.take(step)?)),
                Next::Conclude(conclusion) => break conclusion,
            }
        };
        let (mut ruling, culprit) = inquiry.conclude(conclusion);
        ruling.is_known = first.is_known && ruling.result.cause() == first.result.cause();
        *first = ruling;
        Ok(culprit)
    }

    /// The verdicts of a case in further launches, up to the first pass. Some faults show in every
    /// try of one launch, and in none of the next.
    pub(crate) fn look_closer(&self, case: &Case) -> Result<Counts> {
        let case = &self.fitted(case);
        let tries = Mutex::new(Counts::default());
        let tries_so_far = || tries.lock().expect(UNPOISONED);
        let look = |_| {
            let _turn = self.setup.turns.take();
            if case.is_heavy() || tries_so_far().get(Verdict::Pass) > 0 {
                return Ok(());
            }
            let mut launch = self.launch(case.ranks())?;
            let ruling = self.run_with_holds(&mut launch, case, Pace::Expectant)?;
            tries_so_far().add(ruling.result.verdict, 1);
            Ok(())
        };
        look(0)?;
        self.side_by_side((1..POLICY.closer_look).collect(), look)?;
        Ok(tries.into_inner().expect(UNPOISONED))
    }

    /// One try of a case, and then its further ones until one fails.
    fn run_with_holds(&self, launch: &mut Launch, case: &Case, pace: Pace) -> Result<Ruling> {
        let plain = [Job::plain(case)];
        let mut ruling = self.run_on(launch, &plain, pace)?.remove(0);
        for job in self.further_tries(case) {
            if launch.is_usable() && !ruling.is_finding() {
                ruling.absorb(self.run_on(launch, &[job], pace)?.remove(0));
            }
        }
        Ok(ruling)
    }
}

/// The steps taken for one suspect.
struct Inquiry<'a> {
    target: &'a Target,
    first: &'a Ruling,
    /// The launch of [`Step::Alone`].
    launch: Option<Launch>,
    /// The first failure of these steps, or else what the case did alone.
    ruling: Ruling,
    tries: Counts,
    /// The jobs that ran beside it, without those that have been seen to fail by themselves.
    company: Vec<Job>,
    culprit: Option<Ruling>,
}

impl Inquiry<'_> {
    fn take(&mut self, step: Step) -> Result<Seen> {
        match step {
            Step::Alone => self.alone(),
            Step::Repeat(count) => self.repeat(count),
            Step::Search(count) => self.search(count),
            Step::CheckCompany => self.check_company(),
            Step::Reunite => self.reunite(),
            Step::CheckHeap => {
                self.culprit = self.target.heap_damager(&self.predecessors()?)?;
                Ok(match self.culprit {
                    Some(_) => Seen::CostlyFailure,
                    None => Seen::Nothing,
                })
            }
            Step::Replay => self.replay(),
        }
    }

    fn failed_job(&self) -> Job {
        Job {
            case: self.first.case.clone(),
            hold: self.first.hold,
        }
    }

    /// Ends the case's own launch, since a user's launcher may not allow a second.
    fn predecessors(&mut self) -> Result<Vec<Job>> {
        self.launch = None;
        let mut jobs = self.first.predecessors.jobs(&self.target.settings())?;
        for job in &mut jobs {
            job.case = self.target.fitted(&job.case);
        }
        Ok(jobs)
    }

    fn alone(&mut self) -> Result<Seen> {
        let case = &self.first.case;
        let launch = self.launch.insert(self.target.launch(case.ranks())?);
        self.ruling = self.target.run_with_holds(launch, case, Pace::Patient)?;
        self.tries.add(self.ruling.result.verdict, 1);
        Ok(self.seen())
    }

    fn repeat(&mut self, count: usize) -> Result<Seen> {
        let jobs = vec![self.failed_job(); count];
        let launch = self.launch.as_mut().expect("it has been run alone");
        for again in self.target.run_on(launch, &jobs, Pace::Patient)? {
            if again.is_finding() && !self.ruling.is_finding() {
                self.ruling = again;
            } else if !again.is_finding() {
                self.tries.add(again.result.verdict, 1);
                continue;
            }
            // A worse end of a later try may be damage from the first failure, so it counts as that.
            self.tries.add(self.ruling.result.verdict, 1);
        }
        Ok(self.seen())
    }

    fn search(&mut self, count: usize) -> Result<Seen> {
        for done in (0..count).step_by(POLICY.search_step) {
            if self.repeat(POLICY.search_step.min(count - done))? != Seen::Nothing {
                break;
            }
        }
        Ok(self.seen())
    }

    /// A process dies or hangs with all its threads, so the fault may be another thread's.
    fn check_company(&mut self) -> Result<Seen> {
        self.launch = None;
        let mut innocent = Vec::new();
        for job in std::mem::take(&mut self.company) {
            let mut launch = self.target.launch(job.case.ranks())?;
            let copies = vec![job.clone(); POLICY.race_search];
            let seen = self.target.run_on(&mut launch, &copies, Pace::Patient)?;
            let tries = seen.iter().map(|it| it.result.verdict).collect();
            match seen.into_iter().rfind(Ruling::is_finding) {
                Some(mut culprit) if !culprit.left_launch_intact => {
                    culprit.result.tries = tries;
                    // Once beside the suspect.
                    culprit.result.tries.add(culprit.result.verdict, 1);
                    self.culprit = Some(culprit);
                    return Ok(Seen::CostlyFailure);
                }
                Some(_) => {}
                None => innocent.push(job),
            }
        }
        self.company = innocent;
        Ok(Seen::Nothing)
    }

    fn reunite(&mut self) -> Result<Seen> {
        let round = [&[self.failed_job()], &self.company[..]].concat();
        let threads = self.target.way().threads as usize;
        let round = round.iter().cycle().take(threads);
        let jobs: Vec<_> = round
            .cycle()
            .take(POLICY.race_search * threads)
            .cloned()
            .collect();
        let mut launch = self.target.launch(self.first.case.ranks())?;
        let seen = self.target.run_on(&mut launch, &jobs, Pace::Patient)?;
        let mut own = seen.into_iter().filter(|it| it.case.is(&self.first.case));
        let Some(failed) = own.find(Ruling::is_finding) else {
            return Ok(Seen::Nothing);
        };
        self.tries.add(failed.result.verdict, 1);
        self.ruling = failed;
        Ok(Seen::Failure)
    }

    fn replay(&mut self) -> Result<Seen> {
        let mut jobs = self.predecessors()?;
        jobs.push(self.failed_job());
        let mut launch = self.target.launch(self.first.case.ranks())?;
        let mut replayed = self.target.run_on(&mut launch, &jobs, Pace::Patient)?;
        let got_there = replayed.len() == jobs.len();
        let is_own = |it: &Ruling| got_there && it.case.is(&self.first.case);
        let Some(last) = replayed.pop().filter(|it| is_own(it) && it.is_finding()) else {
            return Ok(Seen::Nothing);
        };
        self.tries.add(last.result.verdict, 1);
        self.ruling = last;
        Ok(Seen::Failure)
    }

    fn seen(&self) -> Seen {
        let goes_on = self.launch.as_ref().is_some_and(Launch::is_usable);
        if self.ruling.is_finding() {
            if goes_on && !self.ruling.is_timeout() {
                Seen::Failure
            } else {
                Seen::CostlyFailure
            }
        } else if goes_on && self.ruling.mishap.is_none() {
            Seen::Nothing
        } else {
            Seen::Unjudged
        }
    }

    /// The case's ruling, and that of a predecessor which is at fault.
    fn conclude(mut self, conclusion: Conclusion) -> (Ruling, Option<Ruling>) {
        let earlier = self.first.tries();
        let mut ruling = self.ruling;
        match conclusion {
            Conclusion::Victim => return (ruling, self.culprit),
            Conclusion::Withdrawn => {
                // Only `--repeat` makes the count of tries that showed nothing worth keeping.
                if earlier.total() > 1 {
                    self.tries.add(Verdict::Pass, earlier.get(Verdict::Pass));
                    ruling.result.tries = self.tries;
                }
                return (ruling, None);
            }
            Conclusion::SeenOnce => ruling.clone_from(self.first),
            Conclusion::NeedsCompany => ruling.failure().needs_predecessors = true,
            Conclusion::NeedsPredecessors => {
                ruling.company.clear();
                ruling.failure().needs_predecessors = true;
            }
            Conclusion::Confirmed => {
                if let Some(launch) = self.launch.as_mut().filter(|launch| launch.is_usable()) {
                    ruling.failure().output = launch.output();
                }
            }
        }
        let beside: BTreeSet<_> = ruling.company.iter().map(|job| job.case.name()).collect();
        ruling.failure().beside = beside.into_iter().collect();
        self.tries.add_all(&earlier);
        ruling.result.tries = self.tries;
        (ruling, None)
    }
}
