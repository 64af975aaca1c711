//! The first pass: many programs to a launch, and little patience.

use super::case::Job;
use super::history::History;
use super::launch::Launch;
use super::setup::{Pace, Room};
use super::{Case, Outcome, Target, Unstartable, cpus};
use anyhow::{Context, Result};
use mpiref_reports::Verdict;
use rayon::prelude::*;

/// The most runs, and about the most bytes of buffers, that go into one batch.
const BATCH: usize = 256;
const BATCH_BYTES: u64 = 16 << 20;
/// The most ranks that are kept waiting for more work.
const IDLE_RANKS: u32 = 48;
/// A launch is replaced after this many runs, with whatever its library has leaked.
const LIFETIME: usize = 60_000;

/// A launch, and what it has been through.
pub(super) struct Session {
    launch: Launch,
    passed: History,
    tainted: bool,
    runs: usize,
}

impl Target {
    /// Runs and judges cases, fast. A finding is not to be reported before it is confirmed.
    pub(crate) fn screen(&mut self, cases: &[Case]) -> Result<Vec<Outcome>> {
        self.screen_some(cases, false)
    }

    /// The same for cases of one size, up to the first that ends its launch.
    pub(crate) fn screen_until_broken(&mut self, cases: &[Case]) -> Result<Vec<Outcome>> {
        self.screen_some(cases, true)
    }

    fn screen_some(&mut self, cases: &[Case], stops: bool) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<_> = cases.iter().map(|case| self.obstacle(case)).collect();
        let mut order: Vec<_> = (0..cases.len())
            .filter(|&i| outcomes[i].is_none())
            .collect();
        order.sort_by_key(|&i| cases[i].ranks());
        for group in order.chunk_by(|&a, &b| cases[a].ranks() == cases[b].ranks()) {
            let jobs: Vec<_> = group.iter().map(|&i| Job::plain(&cases[i])).collect();
            let mut seen = self.run_all(&jobs, stops)?;
            let (owners, probes): (Vec<_>, Vec<_>) = (seen.iter().enumerate())
                .filter(|(_, outcome)| {
                    matches!(outcome.result.verdict, Verdict::Pass | Verdict::Disputed)
                })
                .flat_map(|(i, outcome)| Job::probes(&outcome.case).map(move |job| (i, job)))
                .unzip();
            for (owner, probe) in owners.into_iter().zip(self.run_all(&probes, false)?) {
                seen[owner].absorb(probe);
            }
            group
                .iter()
                .zip(seen)
                .for_each(|(&i, outcome)| outcomes[i] = Some(outcome));
        }
        Ok(outcomes.into_iter().map_while(|outcome| outcome).collect())
    }

    /// Why a case cannot run here.
    fn obstacle(&self, case: &Case) -> Option<Outcome> {
        if let Some(missing) = case
            .procedures
            .iter()
            .find(|procedure| !self.supports(procedure))
        {
            let message = match missing.is_proposal() {
                true => format!(
                    "The proposed {} has no reference implementation.",
                    missing.name
                ),
                false => format!("The library has no {}.", missing.name),
            };
            return Some(Outcome::unjudged(case, Verdict::Unsupported, message));
        }
        // A rank that the kernel kills for its memory would look like a crash.
        let needed = case.bytes + case.bytes / 2;
        let available = (needed > 1 << 28)
            .then(available_memory)
            .flatten()
            .filter(|free| *free < needed)?;
        let message = format!(
            "It needs about {} MiB of memory, and {} are free.",
            needed >> 20,
            available >> 20
        );
        Some(Outcome::unjudged(case, Verdict::Inconclusive, message))
    }

    /// One outcome for each job, unless it `stops` with a launch. All have the same number of ranks.
    fn run_all(&mut self, jobs: &[Job], stops: bool) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::with_capacity(jobs.len());
        while outcomes.len() < jobs.len() {
            let batch = next_batch(&jobs[outcomes.len()..]);
            let mut session = self.session(batch[0].case.ranks())?;
            session.launch.keep_on(self.cores);
            let pace = Pace {
                patient: !batch[0].case.is_correct(),
                watch: self.watch,
            };
            for (job, mut outcome) in
                batch
                    .iter()
                    .zip(self.run_on(&mut session.launch, batch, pace)?)
            {
                if outcome.is_finding() {
                    outcome.predecessors = session.passed.clone();
                    outcome.tainted = std::mem::replace(&mut session.tainted, true);
                } else {
                    session.passed.add(job);
                }
                outcomes.push(outcome);
            }
            if session.launch.is_usable() && batch[0].case.is_correct() {
                session.launch.output();
                session.runs += batch.len();
                self.sessions
                    .extend(Some(session).filter(|it| it.runs < LIFETIME));
            } else if stops {
                break;
            }
        }
        Ok(outcomes)
    }

    /// Runs and judges jobs, up to the first that ends the launch.
    pub(super) fn run_on(
        &self,
        launch: &mut Launch,
        jobs: &[Job],
        pace: Pace,
    ) -> Result<Vec<Outcome>> {
        let (settings, keep) = (self.judging(), self.keep_observations);
        let traces = launch.run(jobs, pace)?;
        Ok(traces
            .into_par_iter()
            .zip(jobs)
            .map(|(trace, job)| Outcome::of(job, trace, &settings, keep))
            .map(|outcome| {
                if self.checks_heap {
                    outcome.under_heap_checks()
                } else {
                    outcome
                }
            })
            .collect())
    }

    fn room(&self, ranks: u32) -> Room {
        let has_lanes = self.share < cpus();
        if ranks > self.share && has_lanes {
            Room::Packed
        } else if ranks >= self.share || self.library.settings.forced.is_some() {
            Room::Crowded
        } else {
            Room::Ample
        }
    }

    /// Takes the waiting launch of that size, or starts one.
    fn session(&mut self, ranks: u32) -> Result<Session> {
        if let Some(index) = self
            .sessions
            .iter()
            .position(|session| session.launch.ranks() == ranks)
        {
            return Ok(self.sessions.remove(index));
        }
        let room = if self.setup.concurrency > 1 && self.library.settings.forced.is_none() {
            IDLE_RANKS
        } else {
            0
        };
        while self
            .sessions
            .iter()
            .map(|session| session.launch.ranks())
            .sum::<u32>()
            > room
        {
            self.sessions.remove(0);
        }
        let launch = (self.spares)
            .take(&self.setup, ranks, &self.environment, self.room(ranks))
            .with_context(|| Unstartable(self.library.label()))?;
        self.library
            .settings
            .environment
            .extend(self.setup.confinement(&self.environment));
        Ok(Session {
            launch,
            passed: History::default(),
            tainted: false,
            runs: 0,
        })
    }
}

/// A program that is not correct may do anything, so it runs alone.
fn next_batch(jobs: &[Job]) -> &[Job] {
    let mut bytes = 0;
    let fits = |job: &&Job| {
        bytes += job.case.bytes;
        bytes <= BATCH_BYTES && job.case.is_correct()
    };
    &jobs[..jobs.iter().take(BATCH).take_while(fits).count().max(1)]
}

fn available_memory() -> Option<u64> {
    let info = std::fs::read_to_string("/proc/meminfo").ok()?;
    let line = info
        .lines()
        .find_map(|line| line.strip_prefix("MemAvailable:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
