//! The first pass: many programs to a launch, and little patience.

use super::case::Job;
use super::history::History;
use super::launch::Launch;
use super::setup::{Pace, Room};
use super::trace::Trace;
use super::{Case, POLICY, Ruling, Target, Unstartable, space};
use anyhow::{Context, Result};
use mpiref_reports::Verdict;
use rayon::prelude::*;

/// The most jobs, and about the most bytes of buffers, that go into one batch.
const BATCH: usize = 256;
const BATCH_BYTES: u64 = 16 << 20;
/// The most ranks that are kept waiting for more work.
const IDLE_RANKS: u32 = 48;

/// The bytes of memory that a case may need without the machine being asked.
const ALWAYS_FREE: u64 = 1 << 28;

/// A launch that takes batch after batch, and what it has been through.
pub(super) struct OpenLaunch {
    launch: Launch,
    passed: History,
    tainted: bool,
    jobs: usize,
}

impl Target {
    /// Runs and judges cases, fast. A suspect is not to be reported before it is confirmed.
    pub(crate) fn screen(&mut self, cases: &[Case]) -> Result<Vec<Ruling>> {
        self.screen_some(cases, false)
    }

    /// The same for cases of one size, up to the first that ends its launch.
    pub(crate) fn screen_until_broken(&mut self, cases: &[Case]) -> Result<Vec<Ruling>> {
        self.screen_some(cases, true)
    }

    fn screen_some(&mut self, cases: &[Case], stops: bool) -> Result<Vec<Ruling>> {
        let mut rulings: Vec<_> = cases.iter().map(|case| self.obstacle(case)).collect();
        let mut order: Vec<_> = (0..cases.len()).filter(|&i| rulings[i].is_none()).collect();
        order.sort_by_key(|&i| cases[i].ranks());
        for group in order.chunk_by(|&a, &b| cases[a].ranks() == cases[b].ranks()) {
            let jobs: Vec<_> = group.iter().map(|&i| Job::plain(&cases[i])).collect();
            let mut seen = self.run_all(&jobs, stops)?;
            let (owners, holds): (Vec<_>, Vec<_>) = (seen.iter().enumerate())
                .filter(|(_, ruling)| {
                    ruling.result.verdict == Verdict::Pass
                        || ruling.result.verdict == Verdict::Disputed && ruling.left_launch_intact
                })
                .flat_map(|(i, ruling)| Job::holds(&ruling.case).map(move |job| (i, job)))
                .unzip();
            for (owner, hold) in owners.into_iter().zip(self.run_all(&holds, false)?) {
                seen[owner].absorb(hold);
            }
            for (&index, ruling) in group.iter().zip(seen) {
                rulings[index] = Some(ruling);
            }
        }
        Ok(rulings.into_iter().map_while(|ruling| ruling).collect())
    }

    /// Why a case cannot run here.
    fn obstacle(&self, case: &Case) -> Option<Ruling> {
        if let Some(missing) = case
            .procedures
            .iter()
            .find(|procedure| !self.supports(procedure))
        {
            let name = &missing.name;
            let message = if missing.is_proposal() {
                format!("The proposed {name} has no reference implementation.")
            } else {
                format!("The library has no {name}.")
            };
            return Some(Ruling::unjudged(case, Verdict::Unsupported, message));
        }
        // The generators keep to what every library has.
        if case.recipe.is_none()
            && let Some(message) = self.lack(case)
        {
            return Some(Ruling::unjudged(case, Verdict::Unsupported, message));
        }
        // A rank that the kernel kills for its memory would look like a crash.
        let needed = case.bytes + case.bytes / 2;
        let available = (needed > ALWAYS_FREE)
            .then(available_memory)
            .flatten()
            .filter(|free| *free < needed)?;
        let message = format!(
            "It needs about {} MiB of memory, and {} are free.",
            needed >> 20,
            available >> 20
        );
        Some(Ruling::unjudged(case, Verdict::Inconclusive, message))
    }

    /// What the arguments of a case need, and the library does not have.
    fn lack(&self, case: &Case) -> Option<String> {
        let description = &self.setup.description;
        for call in case.program().ranks.iter().flat_map(|rank| &rank.calls) {
            let is_lacking = |name: &&str| description.lacking.iter().any(|other| other == name);
            if let Some(name) = call.names().find(is_lacking) {
                return Some(format!("The library has no {name}."));
            }
            let procedure = call.procedure();
            let since = call.since();
            if since > procedure.since.max(description.edition) {
                return Some(format!(
                    "{} takes these arguments only since MPI {since}.",
                    procedure.name
                ));
            }
        }
        None
    }

    /// One ruling for each job, unless it `stops` with a launch. All have the same number of ranks.
    fn run_all(&mut self, jobs: &[Job], stops: bool) -> Result<Vec<Ruling>> {
        let mut rulings = Vec::with_capacity(jobs.len());
        while rulings.len() < jobs.len() {
            let batch = next_batch(&jobs[rulings.len()..]);
            let mut open = self.open_launch(batch[0].case.ranks())?;
            open.launch.keep_on(self.cores);
            let pace = if self.setup.takes_shortcuts && batch[0].case.is_correct() {
                Pace::Hasty
            } else {
                Pace::Patient
            };
            for (job, mut ruling) in batch
                .iter()
                .zip(self.run_on(&mut open.launch, batch, pace)?)
            {
                if ruling.is_suspect() {
                    ruling.predecessors = open.passed.clone();
                    ruling.tainted = std::mem::replace(&mut open.tainted, true);
                } else {
                    open.passed.add(job);
                }
                rulings.push(ruling);
            }
            if open.launch.is_usable() && batch[0].case.is_correct() {
                open.launch.output();
                open.jobs += batch.len();
                self.waiting
                    .extend(Some(open).filter(|it| it.jobs < POLICY.launch_lifetime));
            } else if stops {
                break;
            }
        }
        Ok(rulings)
    }

    /// Runs and judges jobs, up to the first that ends the launch.
    pub(super) fn run_on(
        &self,
        launch: &mut Launch,
        jobs: &[Job],
        pace: Pace,
    ) -> Result<Vec<Ruling>> {
        let settings = self.judging();
        let batch = launch.run(jobs, pace, self.watch)?;
        let rule = |(trace, job): (Trace, &Job)| {
            let ruling = Ruling::of(job, trace, &settings, self.keep_observations);
            let has_crashed = ruling.result.verdict == Verdict::Crash;
            if ruling.is_suspect()
                && let Some(dir) = space::lacking(&job.case, self.setup.io_dir(), has_crashed)
            {
                Ruling::without_space(&job.case, self.setup.as_named(dir))
            } else if self.checks_heap {
                ruling.under_heap_checks()
            } else {
                ruling
            }
        };
        Ok(batch.traces.into_par_iter().zip(jobs).map(rule).collect())
    }

    fn room(&self, ranks: u32) -> Room {
        if ranks >= self.share || self.library.settings.forced.is_some() {
            Room::Crowded
        } else {
            Room::Ample
        }
    }

    /// Takes the waiting launch of that size, or starts one.
    fn open_launch(&mut self, ranks: u32) -> Result<OpenLaunch> {
        if let Some(index) = self
            .waiting
            .iter()
            .position(|open| open.launch.ranks() == ranks)
        {
            return Ok(self.waiting.remove(index));
        }
        let room = if self.setup.concurrency > 1 && self.library.settings.forced.is_none() {
            IDLE_RANKS
        } else {
            0
        };
        while self
            .waiting
            .iter()
            .map(|open| open.launch.ranks())
            .sum::<u32>()
            > room
        {
            self.waiting.remove(0);
        }
        let launch = (self.spares)
            .take(&self.setup, ranks, &self.environment, self.room(ranks))
            .with_context(|| Unstartable(self.library.label()))?;
        self.library
            .settings
            .environment
            .extend(self.setup.confinement(&self.environment));
        Ok(OpenLaunch {
            launch,
            passed: History::default(),
            tainted: false,
            jobs: 0,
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
