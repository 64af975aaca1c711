//! One launch of workers, which runs batch after batch until a program ends it.

use super::case::Job;
use super::leftovers::Leftovers;
use super::process::{self, Process, State};
use super::reports::{self, Reported};
use super::rounds::Rounds;
use super::setup::{Pace, Setup};
use super::stacks::{self, Stacks};
use super::standstill::Standstill;
use super::trace::{End, Reader, Trace};
use super::turns::UNPOISONED;
use super::{Case, Cores, POLICY, abort, files, keepers};
use crate::{interrupt, output};
use anyhow::{Context, Result, bail};
use mpiref_reports::Frame;
use mpiref_shim::Binding;
use mpiref_worker::bell::{Bell, Party};
use mpiref_worker::protocol::{self, HoldOrder, Report, STOP, Task, Tool};
use nix::fcntl::{Flock, FlockArg};
use nix::sys::signal::Signal;
use std::borrow::Cow;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The bytes of a library's output that go with a failure.
const OUTPUT: u64 = 4000;
/// The most bytes of a wrapper's output that are passed on at once.
const WRAPPER_OUTPUT: u64 = 1 << 24;
/// The time between two looks at the journals grows from the one to the other.
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(16);

pub(super) struct Launch {
    setup: Arc<Setup>,
    /// Taken only when the launch is dropped.
    running: Option<Running>,
    ranks: u32,
    /// By thread, and then by rank.
    readers: Vec<Reader>,
    /// Those of the current batch.
    rounds: Rounds,
    bell: Bell,
    batch: u64,
    /// The workers are waiting for a batch.
    idle: bool,
    /// The processes of the ranks that nobody has bound, and where they are kept for now.
    unbound: Vec<u32>,
    cores: Option<Cores>,
    /// The reports so far that are no program's.
    asides: usize,
}

/// What came of some jobs.
pub(super) struct Batch {
    /// Each with the index of its job. One that has ended the launch comes last. Those that it has
    /// cut off in other threads have none.
    pub traces: Vec<(usize, Trace)>,
    /// Their files, which go when this is dropped.
    _directories: Vec<Option<TempDir>>,
}

/// How a batch ended before its last job was through.
struct EarlyEnd {
    /// The index of the job.
    job: usize,
    end: End,
}

/// Dropped in this order: the workers of this host end when the lock is released.
struct Running {
    lock: Flock<File>,
    process: Process,
    leftovers: Leftovers,
    directory: TempDir,
}

impl Launch {
    /// `command` makes the launcher's command for a directory.
    pub(super) fn start(
        setup: &Arc<Setup>,
        ranks: u32,
        command: impl FnOnce(&Path) -> Command,
    ) -> Result<Self> {
        let directory = setup.directory()?;
        let dir = directory.path();
        overwrite(&protocol::signal_file(dir), &0u64.to_le_bytes())?;
        overwrite(
            &protocol::lock_file(dir),
            protocol::whereabouts().as_bytes(),
        )?;
        let lock = File::options().write(true).open(protocol::lock_file(dir))?;
        let lock = Flock::lock(lock, FlockArg::LockExclusiveNonblock)
            .map_err(|(_, errno)| errno)
            .with_context(|| format!("cannot lock a file in {}", dir.display()))?;
        let threads = setup.way.threads;
        let of_thread = |thread| (0..ranks).map(move |rank| Reader::create(dir, rank, thread));
        let readers = (0..threads).flat_map(of_thread).collect::<Result<_>>()?;
        if setup.has_keepers() {
            overwrite(&protocol::keepers_file(dir), &[])?;
        }
        let bell = Bell::new(dir, Party::Runner).context("cannot make a socket")?;
        let process = Process::start(command(dir), &dir.join("log"))?;
        let running = Some(Running {
            lock,
            process,
            leftovers: Leftovers::new(dir),
            directory,
        });
        let mut launch = Launch {
            setup: setup.clone(),
            running,
            ranks,
            readers,
            rounds: Rounds::new(&[], threads),
            bell,
            batch: 0,
            idle: false,
            unbound: Vec::new(),
            cores: None,
            asides: 0,
        };
        launch.await_ranks()?;
        Ok(launch)
    }

    fn running(&mut self) -> &mut Running {
        self.running
            .as_mut()
            .expect("the launch has not been dropped")
    }

    /// See [`protocol::sizeless_file`].
    pub(super) fn sizeless_types(&mut self) -> Result<String> {
        let file = protocol::sizeless_file(self.running().directory.path());
        Ok(std::fs::read_to_string(file)?)
    }

    pub(super) fn ranks(&self) -> u32 {
        self.ranks
    }

    /// One for each rank.
    fn readers_of(&self, thread: u32) -> &[Reader] {
        &self.readers[(thread * self.ranks) as usize..][..self.ranks as usize]
    }

    /// The job that a thread is in or waits to begin, or else the number of all jobs.
    fn job_of(&self, reader: &Reader) -> usize {
        self.rounds.job(reader.thread, reader.position())
    }

    /// The first job that a rank has not got through.
    fn job_of_rank(&self, rank: u32) -> usize {
        let own = self.readers.iter().filter(|reader| reader.rank == rank);
        own.map(|reader| self.job_of(reader)).min().unwrap_or(0)
    }

    /// The job in which a thread has ended its process. If it was between two, a thread of the
    /// library's has, and it is one of those that were running.
    fn last_job_of(&self, reader: &Reader) -> usize {
        let (own, first) = (self.job_of(reader), self.job_of_rank(reader.rank));
        if self.rounds.around(first).contains(&own) {
            own
        } else {
            first
        }
    }

    /// The indices of the jobs of the last batch that ran at the same time as one.
    pub(super) fn company(&self, job: usize) -> impl Iterator<Item = usize> {
        self.rounds.around(job).filter(move |other| *other != job)
    }

    pub(super) fn is_usable(&self) -> bool {
        self.idle
    }

    fn await_ranks(&mut self) -> Result<()> {
        let start = Instant::now();
        let limit = self.setup.startup_limit(self.ranks());
        loop {
            interrupt::check()?;
            self.poll()?;
            if self.readers.iter().all(|reader| reader.ready) {
                self.idle = true;
                self.note_segments();
                self.take_asides();
                let pids = self.readers_of(0).iter().filter_map(Reader::pid);
                self.unbound = pids
                    .filter(|&pid| Cores::of(pid) == Cores::ours())
                    .collect();
                return Ok(());
            }
            let ranks = self.ranks();
            let process = &mut self.running().process;
            let problem = match process.status() {
                Some(status) => {
                    format!("the launcher ended ({status}) before {ranks} ranks were up")
                }
                None if start.elapsed() > limit => {
                    format!("{ranks} ranks were not up after {} s", limit.as_secs())
                }
                None => {
                    self.bell.wait(LONGEST_PAUSE);
                    continue;
                }
            };
            bail!("{problem}\n{}", process.output(OUTPUT));
        }
    }

    /// Keeps the ranks on some cores from now on, or lets them have all again.
    pub(super) fn keep_on(&mut self, cores: Option<Cores>) {
        if std::mem::replace(&mut self.cores, cores) != cores
            && let Some(cores) = cores.or_else(Cores::ours)
        {
            for &pid in &self.unbound {
                cores.take_in(pid);
            }
        }
    }

    fn signal(&self, dir: &Path, batch: u64) -> Result<()> {
        overwrite(&protocol::signal_file(dir), &batch.to_le_bytes())?;
        // Rank 0 rings the other ranks. If the runner rang them all, the first ones to wake could
        // take its core and spin while they wait for the rest.
        self.bell.ring(Party::Rank(0), batch);
        Ok(())
    }

    fn note_segments(&mut self) {
        if let Some(running) = &mut self.running {
            let main = self.readers.iter().filter(|reader| reader.thread == 0);
            for pid in main.filter_map(Reader::pid) {
                running.leftovers.note_mapped(pid);
            }
        }
    }

    /// Tells the user what tools have reported outside the programs. Gives the last that is new.
    fn take_asides(&mut self) -> Option<Report> {
        let dir = self.running.as_ref()?.directory.path();
        let mut all = (self.setup.is_watched()).then(|| self.setup.asides.take_in(dir))?;
        let known = std::mem::replace(&mut self.asides, all.len());
        all.pop().filter(|_| self.asides > known)
    }

    /// Reads the journals, and says whether any had news.
    fn poll(&mut self) -> Result<bool> {
        let mut moved = false;
        for reader in &mut self.readers {
            moved |= reader.poll()?;
        }
        Ok(moved)
    }

    /// What the library has printed since this was last asked.
    pub(super) fn output(&mut self) -> String {
        if self.setup.has_wrapper {
            // What valgrind and its like say is wanted whether or not a scenario fails.
            let mut text = self.running().process.output(WRAPPER_OUTPUT);
            if !text.is_empty() {
                output::note(&text);
            }
            text = text.chars().take(OUTPUT as usize).collect();
            return text;
        }
        self.running().process.output(OUTPUT)
    }

    /// Runs jobs in order, up to the first that does not end intact. A hold watches for `watch`.
    pub(super) fn run(&mut self, jobs: &[Job], pace: Pace, watch: Duration) -> Result<Batch> {
        let prepare = |case: &Case| {
            (!case.files.is_empty()).then(|| files::prepare(self.setup.io_dir(), case))
        };
        let directories = jobs.iter().map(|job| prepare(&job.case).transpose());
        let directories = directories.collect::<Result<Vec<_>>>()?;
        self.rounds = Rounds::new(jobs, self.setup.way.threads);
        self.submit(jobs, &directories, pace, watch)?;
        let early_end = self.follow(jobs, pace, watch)?;
        self.idle = early_end.is_none();
        let report = early_end.as_ref().and_then(|it| self.report(&it.end, pace));
        let last = early_end.map(|early_end| match report {
            Some(_) => (early_end, String::new()),
            None => self.inquire(early_end, pace),
        });
        self.take_asides();
        let ended = last.as_ref().map_or(jobs.len(), |(early, _)| early.job);
        let beside = self.company(ended).filter(|job| self.is_through(*job));
        let intact: Vec<_> = (0..self.rounds.around(ended).start).chain(beside).collect();
        let mut traces: Vec<_> = (intact.into_iter())
            .map(|job| (job, self.gather(job, End::Intact)))
            .collect();
        if let Some((EarlyEnd { job, end }, output)) = last {
            let trace = Trace {
                output,
                frames: match &report {
                    Some(report) => vec![(report.rank, report.frames.clone())],
                    None => self.frames(job, &end, pace),
                },
                report,
                ..self.gather(job, end)
            };
            traces.push((job, trace));
        }
        for (job, trace) in &mut traces {
            if let (End::Intact | End::Spoilt, Some(directory)) = (&trace.end, &directories[*job]) {
                trace.observation.files = Some(files::read(directory.path(), &jobs[*job].case)?);
            }
        }
        Ok(Batch {
            traces,
            _directories: directories,
        })
    }

    fn is_through(&self, job: usize) -> bool {
        let (thread, position) = self.rounds.place(job);
        (self.readers_of(thread).iter()).all(|reader| reader.position() > position)
    }

    fn gather(&mut self, job: usize, end: End) -> Trace {
        let (thread, position) = self.rounds.place(job);
        let readers = &mut self.readers[(thread * self.ranks) as usize..][..self.ranks as usize];
        Trace::gather(readers, position, end)
    }

    fn submit(
        &mut self,
        jobs: &[Job],
        directories: &[Option<TempDir>],
        pace: Pace,
        watch: Duration,
    ) -> Result<()> {
        let dir = self.running().directory.path().to_owned();
        let order = |job: &Job| {
            let ranks = job.case.program().ranks.iter();
            job.hold().map(|hold| HoldOrder {
                held: hold.held,
                at_least: hold.at_least.clone(),
                calls: ranks.map(|rank| rank.calls.len() as u32).collect(),
                patience: self.setup.limit(&job.case, pace),
                watch,
            })
        };
        let orders: Vec<_> = jobs.iter().map(order).collect();
        let mut input = Vec::new();
        for rank in 0..self.ranks() {
            input.clear();
            for (index, job) in jobs.iter().enumerate() {
                let (directory, order) = (&directories[index], &orders[index]);
                let task = Task {
                    program: Cow::Borrowed(&job.case.program().ranks[rank as usize]),
                    instruments: Cow::Borrowed(
                        &job.case.analysis.instrumentation.ranks[rank as usize],
                    ),
                    forecast: (job.case.forecast.as_ref())
                        .map(|it| Cow::Borrowed(&it.ranks[rank as usize].changes[..])),
                    directory: directory.as_ref().map(|directory| directory.path().into()),
                    closing: job.case.closing,
                    hold: order.as_ref().map(Cow::Borrowed),
                    careful: pace.is_thorough(),
                    naps_after: self.setup.naps_after(job, pace),
                    no_signals: directory.is_some() && self.setup.has_chosen_io_dir(),
                    in_sections: job.case.has_sections()
                        && self.setup.way.binding == Binding::MpiF08,
                    seat: self.rounds.seats[index],
                };
                postcard::to_io(&task, &mut input)?;
            }
            overwrite(&protocol::input_file(&dir, rank), &input)?;
        }
        for reader in &mut self.readers {
            reader.begin_batch();
        }
        self.batch += 1;
        self.idle = false;
        self.signal(&dir, self.batch)
    }

    /// Waits for the batch to end.
    fn follow(&mut self, jobs: &[Job], pace: Pace, watch: Duration) -> Result<Option<EarlyEnd>> {
        let mut pause = SHORTEST_PAUSE;
        // How long no journal has had news.
        let mut quiet = Duration::ZERO;
        let mut standstill = Standstill::default();
        // The ranks that have rung to say that they are through with the batch.
        let mut through = 0;
        loop {
            interrupt::check()?;
            let before = Instant::now();
            while through < self.ranks()
                && let Some(batch) = self.bell.wait(pause)
            {
                through += u32::from(batch == self.batch);
            }
            through %= self.ranks();
            pause = (4 * pause).min(LONGEST_PAUSE);
            let has_stalled = quiet > POLICY.grace;
            // Asked before the journals are read, so that a dead rank's last words are in.
            let states: Vec<_> = (self.readers.iter().filter(|_| has_stalled))
                .map(|reader| reader.id.map_or(State::Alive, |id| process::state(id.tid)))
                .collect();
            let status = self.running().process.status();
            let moved = self.poll()?;
            if self.readers.iter().all(|it| self.job_of(it) == jobs.len()) {
                return Ok(None);
            }
            if moved {
                quiet = Duration::ZERO;
                standstill = Standstill::default();
                continue;
            }
            let passed = before.elapsed().min(POLICY.longest_pause);
            quiet += if states.contains(&State::InKernel) {
                passed / POLICY.disk_divisor
            } else {
                passed
            };

            let busy = self
                .readers
                .iter()
                .filter(|it| self.job_of(it) < jobs.len());
            let naps = standstill.naps(busy.map(|reader| reader.naps).collect());
            let mut pids = self.readers.iter().filter_map(Reader::pid);
            let stands_still = pace.standstill().is_some_and(|most| naps >= most)
                && !pids.any(process::waits_in_kernel);

            let have_all_ended = self.readers.iter().all(|it| it.current().end.is_some());

            let early_end = match (self.stop(), self.death(&states, status)) {
                (_, Some(death)) if self.readers.iter().any(|it| it.has_reported) => Some(death),
                (Some(stop), death) if has_stalled || have_all_ended || death.is_some() => {
                    Some(stop)
                }
                (None, Some(death)) => Some(death),
                _ => self.hang(jobs, quiet, stands_still, pace, watch),
            };
            if let Some(mut early_end) = early_end {
                early_end.job = early_end.job.min(jobs.len() - 1);
                return Ok(Some(early_end));
            }
        }
    }

    /// The earliest job in which a rank has said that it does not go on.
    fn stop(&self) -> Option<EarlyEnd> {
        let stops = self.readers.iter().filter_map(|reader| {
            Some(EarlyEnd {
                job: self.job_of(reader),
                end: reader.current().end.clone()?,
            })
        });
        stops.min_by_key(|stop| stop.job)
    }

    /// Whether a rank has died. If no rank can be named, the job is the last that any has begun.
    fn death(&self, states: &[State], status: Option<ExitStatus>) -> Option<EarlyEnd> {
        let signalled = self.readers.iter().filter_map(|reader| {
            let is_ending = reader.has_reported || reader.signal.is_some();
            is_ending.then(|| (self.last_job_of(reader), reader.signal, reader.rank))
        });
        // A report comes before the signals of its job, which it may explain.
        let first = signalled.min_by_key(|&(job, signal, rank)| (job, signal.is_some(), rank));
        if let Some((job, signal, rank)) = first {
            let name = |signal| Signal::try_from(signal).map_or("a signal", Signal::as_str);
            let end = End::Crashed {
                rank: Some(rank),
                how: match signal {
                    Some(signal) => format!("died of {}", name(signal)),
                    None => "was stopped by a tool".into(),
                },
            };
            return Some(EarlyEnd { job, end });
        }
        let how = match status {
            Some(status) => format!("ended the job ({status})"),
            None if states.contains(&State::Dead) => "ended the job".into(),
            None => return None,
        };
        Some(EarlyEnd {
            job: (0..self.ranks).map(|rank| self.job_of_rank(rank)).max()?,
            end: End::Crashed { rank: None, how },
        })
    }

    /// Whether `quiet` is too long for the earliest job that a rank is still in.
    fn hang(
        &self,
        jobs: &[Job],
        quiet: Duration,
        stands_still: bool,
        pace: Pace,
        watch: Duration,
    ) -> Option<EarlyEnd> {
        let job = self.readers.iter().map(|it| self.job_of(it)).min()?;
        let hung = |time| EarlyEnd {
            job,
            end: End::Hung(time),
        };
        if stands_still && quiet > POLICY.grace && jobs.get(job)?.hold.is_none() {
            return Some(hung(quiet));
        }
        let limit = self.setup.limit(&jobs.get(job)?.case, pace);
        let (thread, position) = self.rounds.place(job);
        let is_held = jobs[job].hold.is_some()
            && (self.readers_of(thread).iter()).all(|it| it.shares[position].sighting.is_none());
        // A hold itself waits for as long as the limit, and then watches.
        let holding = if is_held {
            limit + watch
        } else {
            Duration::ZERO
        };
        (quiet > limit + holding).then(|| hung(limit))
    }

    /// What a tool has found in the rank that has ended the launch.
    fn report(&mut self, end: &End, pace: Pace) -> Option<Reported> {
        let End::Crashed {
            rank: Some(rank), ..
        } = *end
        else {
            return None;
        };
        let reader = (self.readers.iter()).find(|it| it.rank == rank && it.has_reported)?;
        let (pid, ranks, setup) = (reader.pid(), self.ranks, self.setup.clone());
        let Running {
            process, directory, ..
        } = self.running();
        let report = reports::read(directory.path(), (rank, ranks), pid, process, pace)?;
        let mut stacks = Stacks {
            dir: directory.path(),
            ours: setup.own_files(),
            is_hang: false,
            symbols: &mut setup.symbols.lock().expect(UNPOISONED),
        };
        let frames = stacks.of_report(rank, &report.addresses);
        self.output();
        Some(Reported::new(report, rank, frames))
    }

    /// Gives an early end the rank that ended the job, if only the library's output or an exit
    /// tells. That output comes with it.
    fn inquire(&mut self, mut early_end: EarlyEnd, pace: Pace) -> (EarlyEnd, String) {
        if pace.is_thorough() && matches!(early_end.end, End::Crashed { .. }) {
            self.running().process.wait(POLICY.backtrace);
        }
        let output = self.output();
        if matches!(early_end.end, End::Crashed { rank: None, .. })
            && let Some((reader, how)) = self.quitter(&output)
        {
            let (rank, own) = (reader.rank, self.last_job_of(reader));
            if own < self.rounds.around(early_end.job).end {
                early_end.job = own;
            }
            early_end.end = End::Crashed {
                rank: Some(rank),
                how: how.into(),
            };
        }
        if matches!(early_end.end, End::Crashed { rank: None, .. })
            && let Some(aside) = self.take_asides().filter(|it| it.tool != Tool::Valgrind)
        {
            let headline = reports::headline(&aside);
            early_end.end = End::Broken(format!("outside the program's calls, {headline}"));
        }
        (early_end, output)
    }

    /// Where the rank that crashed stood, or each rank of a hang.
    fn frames(&mut self, job: usize, end: &End, pace: Pace) -> Vec<(u32, Vec<Frame>)> {
        let dir = self.running().directory.path().to_owned();
        let ranks: Vec<u32> = match end {
            _ if !pace.is_thorough() => return Vec::new(),
            End::Crashed { rank, .. } => rank.iter().copied().collect(),
            End::Hung(_) => {
                let readers = self.readers_of(self.rounds.place(job).0).iter();
                let threads: Vec<_> = readers.filter_map(|it| Some((it.rank, it.id?))).collect();
                stacks::sample(&dir, &threads);
                (0..self.ranks()).collect()
            }
            _ => return Vec::new(),
        };
        let mut stacks = Stacks {
            dir: &dir,
            ours: self.setup.own_files(),
            is_hang: matches!(end, End::Hung(_)),
            symbols: &mut self.setup.symbols.lock().expect(UNPOISONED),
        };
        let frames = |rank| (rank, stacks.frames(rank));
        ranks.into_iter().map(frames).collect()
    }

    /// Who ended the job without a signal, and how. A rank that aborts may make others exit.
    fn quitter(&self, output: &str) -> Option<(&Reader, &'static str)> {
        let aborted = abort::rank(output).and_then(|rank| {
            let threads = self.readers.iter().filter(|reader| reader.rank == rank);
            threads.min_by_key(|reader| (!reader.exited, self.job_of(reader)))
        });
        let exited = self.readers.iter().find(|reader| reader.exited);
        (aborted.map(|reader| (reader, "aborted the job")))
            .or(exited.map(|reader| (reader, "exited")))
    }
}

impl Drop for Launch {
    /// A launcher may take a second to end, so that goes on in the background.
    fn drop(&mut self) {
        self.note_segments();
        let Some(Running {
            lock,
            mut process,
            leftovers,
            directory,
        }) = self.running.take()
        else {
            return;
        };
        let finalizes = self.idle && self.signal(directory.path(), STOP).is_ok();
        let lock = finalizes.then_some(lock);
        let patience = if finalizes {
            self.setup.timeout
        } else {
            // At once, since a semaphore that these ranks hold would hang the next launch.
            leftovers.remove();
            POLICY.cleanup
        };
        let shows_output = self.setup.has_wrapper && finalizes;
        let asides = self.setup.is_watched().then(|| self.setup.asides.clone());
        let has_keepers = self.setup.has_keepers();
        self.setup.in_background(move || {
            process.wait(patience);
            let text = process.output(WRAPPER_OUTPUT);
            if shows_output && !text.is_empty() {
                output::note(&text);
            }
            if let Some(asides) = asides {
                asides.take_in(directory.path());
                asides.take_leaks(&text);
            }
            drop((lock, process));
            if has_keepers {
                keepers::await_all(directory.path());
            }
            drop((leftovers, directory));
        });
    }
}

/// Emptying a file before writing it would make some file systems flush it to disk.
fn overwrite(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        file.write_all_at(bytes, 0)?;
        file.set_len(bytes.len() as u64)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
