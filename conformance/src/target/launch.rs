//! One launch of workers, which runs batch after batch until a program ends it.

use super::case::Job;
use super::process::{self, Process, State};
use super::setup::{Pace, Setup};
use super::trace::{End, Reader, Trace};
use super::{Case, Cores, abort, files};
use crate::bell::{Bell, Party};
use crate::protocol::{self, Probe, STOP, Task};
use crate::{interrupt, output};
use anyhow::{Context, Result, bail};
use nix::fcntl::{Flock, FlockArg};
use nix::sys::signal::Signal;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The bytes of a library's output that go with a failure.
const OUTPUT: u64 = 4000;

pub(super) struct Launch {
    setup: Arc<Setup>,
    /// Taken only when the launch is dropped.
    running: Option<Running>,
    readers: Vec<Reader>,
    bell: Bell,
    batch: u64,
    /// The workers are waiting for a batch.
    idle: bool,
    /// The processes of the ranks that nobody has bound, and where they are kept for now.
    unbound: Vec<u32>,
    cores: Option<Cores>,
    segments: BTreeSet<PathBuf>,
}

/// Dropped in this order: the workers of this host end when the lock is released.
struct Running {
    lock: Flock<File>,
    process: Process,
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
        let readers = (0..ranks).map(|rank| Reader::create(protocol::journal_file(dir, rank)));
        let readers = readers.collect::<Result<_>>()?;
        let bell = Bell::new(dir, Party::Session).context("cannot make a socket")?;
        let process = Process::start(command(dir), &dir.join("log"))?;
        let running = Some(Running {
            lock,
            process,
            directory,
        });
        let mut launch = Launch {
            setup: setup.clone(),
            running,
            readers,
            bell,
            batch: 0,
            idle: false,
            unbound: Vec::new(),
            cores: None,
            segments: BTreeSet::new(),
        };
        launch.await_ranks()?;
        Ok(launch)
    }

    fn running(&mut self) -> &mut Running {
        self.running
            .as_mut()
            .expect("the launch has not been dropped")
    }

    pub(super) fn ranks(&self) -> u32 {
        self.readers.len() as u32
    }

    pub(super) fn is_usable(&self) -> bool {
        self.idle
    }

    fn await_ranks(&mut self) -> Result<()> {
        let (start, limit) = (Instant::now(), self.setup.startup_limit(self.ranks()));
        loop {
            interrupt::check()?;
            self.poll()?;
            if self.readers.iter().all(|reader| reader.ready) {
                self.idle = true;
                self.note_segments();
                let pids = self.readers.iter().filter_map(|reader| reader.pid);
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
                    self.bell.wait(Duration::from_millis(10));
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
            self.unbound.iter().for_each(|&pid| cores.take_in(pid));
        }
    }

    fn signal(&self, dir: &Path, batch: u64) -> Result<()> {
        overwrite(&protocol::signal_file(dir), &batch.to_le_bytes())?;
        // It wakes the others. Here that could wait for the core while the first ones spin.
        self.bell.ring(Party::Rank(0), batch);
        Ok(())
    }

    fn note_segments(&mut self) {
        let pids = self.readers.iter().filter_map(|reader| reader.pid);
        self.segments.extend(pids.flat_map(process::segments));
    }

    fn poll(&mut self) -> Result<bool> {
        self.readers
            .iter_mut()
            .try_fold(false, |moved, reader| Ok(reader.poll()? | moved))
    }

    /// What the library has printed since this was last asked.
    pub(super) fn output(&mut self) -> String {
        if self.setup.has_wrapper {
            // What valgrind and its like say is wanted whether or not a scenario fails.
            let mut text = self.running().process.output(1 << 24);
            if !text.is_empty() {
                output::note(&text);
            }
            text = text.chars().take(OUTPUT as usize).collect();
            return text;
        }
        self.running().process.output(OUTPUT)
    }

    /// Runs jobs in order, up to the first that does not end intact.
    pub(super) fn run(&mut self, jobs: &[Job], pace: Pace) -> Result<Vec<Trace>> {
        let prepare = |case: &Case| {
            (!case.files.is_empty()).then(|| files::prepare(self.setup.io_dir(), case))
        };
        let directories = jobs.iter().map(|job| prepare(&job.case).transpose());
        let directories = directories.collect::<Result<Vec<_>>>()?;
        self.submit(jobs, &directories, pace)?;
        let ending = self.follow(jobs, pace)?;
        let ending = ending.map(|(run, end)| self.inquire(run, end, pace));
        let intact = ending.as_ref().map_or(jobs.len(), |(run, ..)| *run);
        let mut traces: Vec<_> = (0..intact)
            .map(|run| Trace::gather(&mut self.readers, run, End::Intact))
            .collect();
        self.idle = ending.is_none();
        if let Some((run, end, output)) = ending {
            traces.push(Trace {
                output,
                ..Trace::gather(&mut self.readers, run, end)
            });
            let reached = self
                .readers
                .iter()
                .map(Reader::position)
                .max()
                .unwrap_or(run);
            (jobs.iter().take(reached + 1).skip(run))
                .for_each(|job| files::remove_semaphores(&job.case));
        }
        for ((trace, job), directory) in traces.iter_mut().zip(jobs).zip(&directories) {
            if let (End::Intact | End::Spoilt, Some(directory)) = (&trace.end, directory) {
                trace.observation.files = Some(files::read(directory.path(), &job.case)?);
            }
        }
        Ok(traces)
    }

    fn submit(&mut self, jobs: &[Job], directories: &[Option<TempDir>], pace: Pace) -> Result<()> {
        let dir = self.running().directory.path().to_owned();
        let probe = |job: &Job| {
            job.hold().map(|hold| Probe {
                held: hold.held,
                at_least: hold.at_least.clone(),
                calls: job
                    .case
                    .program()
                    .ranks
                    .iter()
                    .map(|rank| rank.calls.len() as u32)
                    .collect(),
                patience: self.setup.limit(&job.case, pace),
                watch: pace.watch,
            })
        };
        let probes: Vec<_> = jobs.iter().map(probe).collect();
        let mut input = Vec::new();
        for rank in 0..self.ranks() {
            input.clear();
            for ((job, directory), probe) in jobs.iter().zip(directories).zip(&probes) {
                let task = Task {
                    program: Cow::Borrowed(&job.case.program().ranks[rank as usize]),
                    directory: directory.as_ref().map(|directory| directory.path().into()),
                    closing: job.case.closing,
                    probe: probe.as_ref().map(Cow::Borrowed),
                    careful: pace.patient,
                    spin: self.setup.spin(job),
                    no_signals: directory.is_some() && self.setup.has_chosen_io_dir(),
                };
                postcard::to_io(&task, &mut input)?;
            }
            overwrite(&protocol::input_file(&dir, rank), &input)?;
        }
        self.readers.iter_mut().for_each(Reader::begin_batch);
        (self.batch, self.idle) = (self.batch + 1, false);
        self.signal(&dir, self.batch)
    }

    /// Waits for the batch to end. If a run ends it early, says which and how.
    fn follow(&mut self, jobs: &[Job], pace: Pace) -> Result<Option<(usize, End)>> {
        /// After one rank has stopped, the others get this long to return from their calls.
        const GRACE: Duration = Duration::from_millis(40);
        let (mut pause, mut quiet) = (Duration::from_millis(2), Duration::ZERO);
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
            pause = (4 * pause).min(Duration::from_millis(16));
            let is_suspect = quiet > GRACE;
            // Asked before the journals are read, so that a dead rank's last words are in.
            let states: Vec<_> = (self.readers.iter().filter(|_| is_suspect))
                .map(|reader| reader.pid.map_or(State::Alive, process::state))
                .collect();
            let status = self.running().process.status();
            let moved = self.poll()?;
            if self.readers.iter().all(|it| it.position() == jobs.len()) {
                return Ok(None);
            }
            if moved {
                quiet = Duration::ZERO;
                continue;
            }
            // Neither a stop of the whole machine nor a slow disk is the library's time.
            let passed = before.elapsed().min(Duration::from_millis(100));
            quiet += if states.contains(&State::InKernel) {
                passed / 20
            } else {
                passed
            };

            let positions = || self.readers.iter().map(Reader::position);
            let (first, last) = (
                positions().min().unwrap_or(0),
                positions().max().unwrap_or(0),
            );
            let died = self.death(&states, status, last.min(jobs.len() - 1));
            let ended = (self.readers.iter())
                .filter_map(|reader| Some((reader.position(), reader.current().end.clone()?)))
                .min_by_key(|(run, _)| *run);
            match (ended, died) {
                (Some(ended), died) if is_suspect || died.is_some() => return Ok(Some(ended)),
                (None, Some((run, end))) => return Ok(Some((run.min(jobs.len() - 1), end))),
                _ => {}
            }
            let is_idle = |reader: &Reader| reader.naps || reader.position() == jobs.len();
            if !pace.patient && is_suspect && self.readers.iter().all(is_idle) {
                return Ok(Some((first, End::Hung(quiet))));
            }
            let limit = self.setup.limit(&jobs[first].case, pace);
            let is_held = jobs[first].probe.is_some()
                && (self.readers.iter()).all(|reader| reader.shares[first].sighting.is_none());
            if quiet
                > if is_held {
                    2 * limit + pace.watch
                } else {
                    limit
                }
            {
                return Ok(Some((first, End::Hung(limit))));
            }
        }
    }

    /// Whether a rank has died, and in which run. If no rank can be named, it is the `last` run
    /// that any has begun.
    fn death(
        &self,
        states: &[State],
        status: Option<std::process::ExitStatus>,
        last: usize,
    ) -> Option<(usize, End)> {
        let ranks = self.readers.iter().zip(0..);
        let signalled =
            ranks.filter_map(|(reader, rank)| Some((reader.position(), rank, reader.signal?)));
        if let Some((run, rank, signal)) = signalled.min() {
            let name = Signal::try_from(signal).map_or("a signal", Signal::as_str);
            return Some((
                run,
                End::Crashed {
                    rank: Some(rank),
                    how: format!("died of {name}"),
                },
            ));
        }
        let how = match status {
            Some(status) => format!("ended the job ({status})"),
            None if states.contains(&State::Dead) => "ended the job".into(),
            None => return None,
        };
        Some((last, End::Crashed { rank: None, how }))
    }

    /// An early end with the library's output, and with the rank that ended the job if only that
    /// or an exit tells.
    fn inquire(&mut self, run: usize, end: End, pace: Pace) -> (usize, End, String) {
        if pace.patient && matches!(end, End::Crashed { .. }) {
            // Time for the library to print its backtrace.
            self.running().process.wait(Duration::from_millis(500));
        }
        let output = self.output();
        if matches!(end, End::Crashed { rank: None, .. })
            && let Some((rank, how)) = self.quitter(&output)
        {
            let run = self.readers[rank as usize].position().min(run);
            let (rank, how) = (Some(rank), how.into());
            return (run, End::Crashed { rank, how }, output);
        }
        (run, end, output)
    }

    /// The rank that ended the job without a signal, and how. One that aborts may make others exit.
    fn quitter(&self, output: &str) -> Option<(u32, &'static str)> {
        let aborted = abort::rank(output).filter(|rank| *rank < self.ranks());
        let exited = self.readers.iter().position(|reader| reader.exited);
        (aborted.map(|rank| (rank, "aborted the job")))
            .or(exited.map(|rank| (rank as u32, "exited")))
    }
}

impl Drop for Launch {
    /// A launcher may take a second to end, so that goes on in the background.
    fn drop(&mut self) {
        self.note_segments();
        let segments = std::mem::take(&mut self.segments);
        let Some(Running {
            lock,
            mut process,
            directory,
        }) = self.running.take()
        else {
            return;
        };
        let finalizes = self.idle && self.signal(directory.path(), STOP).is_ok();
        let lock = finalizes.then_some(lock);
        let (has_wrapper, timeout) = (self.setup.has_wrapper, self.setup.timeout);
        self.setup.in_background(move || {
            // A launcher that sees its ranks go cleans up after them.
            process.wait(if finalizes {
                timeout
            } else {
                Duration::from_millis(300)
            });
            let text = process.output(1 << 24);
            if has_wrapper && finalizes && !text.is_empty() {
                output::note(text);
            }
            drop((lock, process, directory));
            for segment in segments {
                let _ = std::fs::remove_file(segment);
            }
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
