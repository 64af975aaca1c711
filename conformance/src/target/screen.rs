//! The first pass: many programs to a launch, and little patience.

use super::case::Job;
use super::history::History;
use super::launch::Launch;
use super::seats::Taken;
use super::setup::{Pace, Room};
use super::trace::Trace;
use super::{Case, POLICY, Ruling, Target, cpus, space};
use anyhow::Result;
use mpiref_reports::Verdict;
use mpiref_shim::fortran;
use mpiref_spec_model::constants::Named;
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::program::{Arg, Handle};
use rayon::prelude::*;

/// The most jobs, and about the most bytes of buffers, that go into one batch.
const BATCH: usize = 128;
const BATCH_BYTES: u64 = 16 << 20;
/// The most ranks that are kept waiting for more work.
pub(super) const IDLE_RANKS: u32 = 48;

/// The bytes of memory that a case may need without the machine being asked.
const ALWAYS_FREE: u64 = 1 << 28;

/// A launch that takes batch after batch, and what it has been through.
pub(super) struct OpenLaunch {
    launch: Launch,
    passed: History,
    tainted: bool,
    jobs: usize,
}

impl OpenLaunch {
    pub(super) fn ranks(&self) -> u32 {
        self.launch.ranks()
    }
}

/// Ends the first of some idle launches, until the rest have at most so many ranks.
pub(super) fn thin_out(launches: &mut Vec<OpenLaunch>, most_ranks: u32) {
    while launches.iter().map(OpenLaunch::ranks).sum::<u32>() > most_ranks {
        launches.remove(0);
    }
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
        let cases: Vec<_> = cases.par_iter().map(|case| self.fitted(case)).collect();
        let mut rulings: Vec<_> = cases.iter().map(|case| self.obstacle(case)).collect();
        let mut order: Vec<_> = (0..cases.len()).filter(|&i| rulings[i].is_none()).collect();
        order.sort_by_key(|&i| cases[i].ranks());
        for group in order.chunk_by(|&a, &b| cases[a].ranks() == cases[b].ranks()) {
            let jobs: Vec<_> = group.iter().map(|&i| Job::plain(&cases[i])).collect();
            let mut seen = self.run_all(&jobs, stops)?;
            let (owners, further): (Vec<_>, Vec<_>) = (seen.iter().enumerate())
                .filter(|(_, ruling)| {
                    ruling.result.verdict == Verdict::Pass
                        || ruling.result.verdict == Verdict::Disputed && ruling.left_launch_intact
                })
                .flat_map(|(i, ruling)| {
                    let copies = self.copies(&ruling.case, &jobs);
                    let all = copies.chain(self.further_tries(&ruling.case));
                    all.map(move |job| (i, job))
                })
                .unzip();
            for (owner, next) in owners.into_iter().zip(self.run_all(&further, false)?) {
                seen[owner].absorb(next);
            }
            for (&index, ruling) in group.iter().zip(seen) {
                rulings[index] = Some(ruling);
            }
        }
        Ok(rulings.into_iter().map_while(|ruling| ruling).collect())
    }

    /// The tries that a case gets after it has passed as it is.
    pub(super) fn further_tries(&self, case: &Case) -> impl Iterator<Item = Job> {
        let holds = Job::holds(case).filter(|_| !case.has_sections());
        holds.chain(self.in_sections(case).as_ref().map(Job::plain))
    }

    /// A round of one case in all threads, if there were too few `jobs` to give it full company.
    fn copies(&self, case: &Case, jobs: &[Job]) -> impl Iterator<Item = Job> {
        let threads = self.way().threads as usize;
        let sharing = jobs.iter().filter(|job| job.case.can_share());
        let is_due = threads > 1 && case.can_share() && sharing.take(threads).count() < threads;
        std::iter::repeat_n(Job::plain(case), if is_due { threads } else { 0 })
    }

    /// Why a case cannot run here.
    fn obstacle(&self, case: &Case) -> Option<Ruling> {
        let binding = self.way().binding;
        if let Some(message) = fortran::inexpressible(binding, case.program()) {
            return Some(Ruling::unjudged(case, Verdict::Unsupported, message));
        }
        if let Some(missing) = case
            .procedures
            .iter()
            .find(|procedure| !self.supports(procedure))
        {
            let name = &missing.name;
            let message = if missing.is_proposal() {
                format!("The proposed {name} has no reference implementation.")
            } else if binding.is_fortran() {
                format!("The library has no {name} in {binding}.")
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

    /// A library that does not start is taken to have all, since its first batch will say why.
    fn supports_type(&self, basic: Basic) -> bool {
        let ask = || (self.launch(1).and_then(|mut it| it.sizeless_types())).unwrap_or_default();
        let sizeless = || self.setup.sizeless.get_or_init(ask).lines();
        !basic.is_optional() || sizeless().all(|name| name != basic.name())
    }

    /// What the arguments of a case need, and the library does not have.
    fn lack(&self, case: &Case) -> Option<String> {
        let description = &self.setup.description;
        for call in case.program().ranks.iter().flat_map(|rank| &rank.calls) {
            let is_lacking = |name: &&str| description.lacking.iter().any(|other| other == name);
            if let Some(name) = call.names().find(is_lacking) {
                return Some(format!("The library has no {name}."));
            }
            for handle in call.args.iter().flat_map(Arg::handles) {
                if let &Handle::Named(Named::Basic(basic)) = handle
                    && !self.supports_type(basic)
                {
                    return Some(format!("The library gives {} no size.", basic.name()));
                }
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
        let mut rulings: Vec<Option<Ruling>> = vec![None; jobs.len()];
        loop {
            // What the end of a launch has cut off in other threads is still among them.
            let due = (0..rulings.len()).filter(|&index| rulings[index].is_none());
            let due: Vec<_> = due.take(BATCH).collect();
            if due.is_empty() {
                return Ok(rulings.into_iter().flatten().collect());
            }
            let batch: Vec<_> = due.iter().map(|&index| jobs[index].clone()).collect();
            let batch = next_batch(&batch);
            let mut open = self.open_launch(batch[0].case.ranks())?;
            let pace = if !self.setup.takes_shortcuts || !batch[0].case.is_correct() {
                Pace::Patient
            } else if self.is_expectant {
                Pace::Expectant
            } else {
                Pace::Hasty
            };
            let mut last = 0;
            for (index, mut ruling) in self.run_indexed(&mut open.launch, batch, pace)? {
                if ruling.is_suspect() {
                    ruling.is_thorough = pace.is_thorough();
                    ruling.predecessors = open.passed.clone();
                    ruling.tainted = std::mem::replace(&mut open.tainted, true);
                } else {
                    open.passed.add(&batch[index]);
                }
                last = due[index];
                rulings[last] = Some(ruling);
            }
            if open.launch.is_usable() && batch[0].case.is_correct() {
                open.launch.output();
                open.jobs += batch.len();
                self.waiting
                    .extend(Some(open).filter(|it| it.jobs < POLICY.launch_lifetime));
            } else if stops {
                rulings.truncate(last + 1);
            }
        }
    }

    /// Runs and judges jobs, up to the first that ends the launch.
    pub(super) fn run_on(
        &self,
        launch: &mut Launch,
        jobs: &[Job],
        pace: Pace,
    ) -> Result<Vec<Ruling>> {
        let rulings = self.run_indexed(launch, jobs, pace)?;
        Ok(rulings.into_iter().map(|(_, ruling)| ruling).collect())
    }

    /// The same, each with the index of its job. With threads, some before the last may be missing.
    fn run_indexed(
        &self,
        launch: &mut Launch,
        jobs: &[Job],
        pace: Pace,
    ) -> Result<Vec<(usize, Ruling)>> {
        let settings = self.judging();
        // Ranks in a hold mostly sleep, and a lane has cores of its own.
        let is_busy = pace == Pace::Hasty && jobs[0].hold.is_none() && self.cores.is_none();
        let threads = launch.ranks() * self.way().threads;
        let is_lane = self.takes_lanes
            || self.may_have_lanes() && threads > cpus() && jobs.iter().all(is_calm);
        let wanted = match is_lane {
            true if self.takes_lanes => threads.min(self.share),
            true => 1,
            false => threads,
        };
        let seats = is_busy.then(|| self.setup.seats.take(wanted));
        let lane = seats.as_ref().filter(|_| is_lane).and_then(Taken::cores);
        launch.keep_on(self.cores.or(lane));
        let batch = launch.run(jobs, pace, self.watch)?;
        drop(seats);
        let rule = |trace: Trace, job: &Job| {
            let ruling = Ruling::of(job, trace, &settings, self.keep_observations);
            if self.way().binding.has_intents() && ruling.wants_output_unchanged() {
                let why = "An output of INTENT(OUT) cannot be seen to stay unchanged.";
                return Ruling::unjudged(&job.case, Verdict::Unsupported, why.into());
            }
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
        let traces = batch.traces.into_par_iter();
        let mut rulings: Vec<_> = traces
            .map(|(job, trace)| (job, rule(trace, &jobs[job])))
            .collect();
        for (index, ruling) in rulings.iter_mut().filter(|(_, ruling)| ruling.is_suspect()) {
            let others = launch.company(*index).map(|other| jobs[other].clone());
            ruling.company = others.filter(|it| !it.case.is(&ruling.case)).collect();
        }
        Ok(rulings)
    }

    pub(super) fn room(&self, ranks: u32) -> Room {
        if ranks * self.way().threads >= self.share || self.library.settings.forced.is_some() {
            Room::Crowded
        } else {
            Room::Ample
        }
    }

    /// Takes the waiting launch of that size, or starts one.
    fn open_launch(&mut self, ranks: u32) -> Result<OpenLaunch> {
        if let Some(index) = self.waiting.iter().position(|it| it.ranks() == ranks) {
            return Ok(self.waiting.remove(index));
        }
        if let Some(open) = self.depot.as_ref().and_then(|depot| depot.lend(ranks)) {
            return Ok(open);
        }
        let room = if self.setup.concurrency > 1 && self.library.settings.forced.is_none() {
            IDLE_RANKS
        } else {
            0
        };
        thin_out(&mut self.waiting, room);
        // The last of the expected failures would leave its spares unused.
        let launch = self.start(ranks, self.room(ranks), !self.is_expectant)?;
        self.note_confinement();
        Ok(OpenLaunch {
            launch,
            passed: History::default(),
            tainted: false,
            jobs: 0,
        })
    }
}

/// Whether its ranks need not run at the same moment. The written scenarios, which call every
/// procedure, always may.
fn is_calm(job: &Job) -> bool {
    job.case.is_systematic() && !job.case.does_io() && !job.case.may_race()
}

/// A program that is not correct may do anything, so it runs alone.
fn next_batch(jobs: &[Job]) -> &[Job] {
    let mut bytes = 0;
    let fits = |job: &&Job| {
        bytes += job.case.bytes;
        bytes <= BATCH_BYTES && job.case.is_correct() && is_calm(job) == is_calm(&jobs[0])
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
