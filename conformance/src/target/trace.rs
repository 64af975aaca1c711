//! The reading end of the ranks' journals, and what they say of each job.

use super::Case;
use super::reports::Reported;
use anyhow::{Context, Result};
use mpiref_reports::Frame;
use mpiref_spec_model::observation::{Observation, RankObservation};
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::program::forecast::Course;
use mpiref_worker::protocol::{self, EXITED, Event, JOURNAL_HEADER, REPORTED, Sighting, ThreadId};
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What one job of a program did.
pub(super) struct Trace {
    pub observation: Observation,
    /// For each rank, whether all of its calls returned.
    pub finished: Vec<bool>,
    pub sighting: Option<Sighting>,
    pub end: End,
    /// What the library printed, if the launch ended here.
    pub output: String,
    /// Where ranks stood in the library, if the launch ended here in a patient try.
    pub frames: Vec<(u32, Vec<Frame>)>,
    /// What a tool has found, if that is why the launch ended here.
    pub report: Option<Reported>,
    /// The edges of the library that any rank has reached, and that were not known.
    pub edges: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum End {
    /// The only end after which the launch goes on.
    Intact,
    /// The closing collectives gave wrong results.
    Spoilt,
    /// A rank met an error and made no further call.
    Stopped,
    Crashed {
        rank: Option<u32>,
        how: String,
    },
    Hung(Duration),
    /// A worker could not go on, or its journal cannot be read.
    Broken(String),
}

/// One rank's part in one job.
#[derive(Default)]
pub(super) struct Share {
    pub observation: RankObservation,
    pub sighting: Option<Sighting>,
    pub edges: Vec<u32>,
    pub finished: bool,
    pub end: Option<End>,
}

/// That of one thread of a rank.
pub(super) struct Reader {
    pub rank: u32,
    pub thread: u32,
    path: PathBuf,
    /// The bytes of events read since the launch, and how many of them came before this batch.
    read: u64,
    before: u64,
    pub ready: bool,
    /// If it is on this host.
    pub id: Option<ThreadId>,
    /// The fatal signal that it has received.
    pub signal: Option<i32>,
    /// It has called `exit`.
    pub exited: bool,
    /// A tool has found an error in its program.
    pub has_reported: bool,
    /// Not 0 once it has waited for long in a call, and then one more with each poll.
    pub naps: u32,
    /// One for each job of this batch that it has got through, then the one that it is in.
    pub shares: Vec<Share>,
}

fn damaged() -> Event {
    Event::Broken("a rank's journal is damaged".into())
}

impl Reader {
    pub(super) fn create(dir: &Path, rank: u32, thread: u32) -> Result<Self> {
        let path = protocol::journal_file(dir, rank, thread);
        std::fs::write(&path, [0; JOURNAL_HEADER])
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Reader {
            rank,
            thread,
            path,
            read: 0,
            before: 0,
            ready: false,
            id: None,
            signal: None,
            exited: false,
            has_reported: false,
            naps: 0,
            shares: vec![Share::default()],
        })
    }

    pub(super) fn begin_batch(&mut self) {
        self.before = self.read;
        self.shares = vec![Share::default()];
    }

    pub(super) fn pid(&self) -> Option<u32> {
        self.id.map(|id| id.pid)
    }

    /// How many jobs of this batch the thread has got through.
    pub(super) fn position(&self) -> usize {
        self.shares.len() - 1
    }

    pub(super) fn current(&self) -> &Share {
        &self.shares[self.position()]
    }

    /// Takes in what is new, and says whether there was anything. The file is opened anew each
    /// time, which is when a network file system looks for changes.
    pub(super) fn poll(&mut self) -> Result<bool> {
        let file = File::open(&self.path)
            .with_context(|| format!("cannot read {}", self.path.display()))?;
        let header = || {
            let mut header = [0; JOURNAL_HEADER];
            file.read_exact_at(&mut header, 0)?;
            std::io::Result::Ok(u128::from_le_bytes(header))
        };
        let without_naps = |header: u128| header << u32::BITS;
        // The kernel may copy a word while the worker changes it.
        let first = header()?;
        if without_naps(first) != without_naps(header()?) {
            return Ok(true);
        }
        let written = first as u64;
        let signal = (first >> u64::BITS) as i32;
        self.signal = (signal > 0).then_some(signal);
        self.exited = signal == EXITED;
        self.has_reported = signal == REPORTED;
        self.naps = (first >> (u64::BITS + u32::BITS)) as u32;
        if written <= self.read {
            return Ok(false);
        }
        if written - self.before > file.metadata()?.len() - JOURNAL_HEADER as u64 {
            self.take(damaged());
            return Ok(false);
        }
        let mut bytes = vec![0; (written - self.read) as usize];
        file.read_exact_at(&mut bytes, JOURNAL_HEADER as u64 + self.read - self.before)?;
        self.read = written;
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let (event, after) =
                postcard::take_from_bytes(rest).unwrap_or_else(|_| (damaged(), &[]));
            self.take(event);
            rest = after;
        }
        Ok(true)
    }

    fn take(&mut self, event: Event) {
        let position = self.position();
        let share = &mut self.shares[position];
        match event {
            Event::Ready { id } => {
                self.ready = true;
                self.id = id;
            }
            Event::Returned(record) => share.observation.calls.push(record),
            Event::Damaged { call, damage } => {
                if let Some(record) = share.observation.calls.get_mut(call as usize)
                    && !record.damage.contains(&damage)
                {
                    record.damage.push(damage);
                }
            }
            Event::Saw(sighting) => share.sighting = Some(sighting),
            Event::Reached(edges) => share.edges = edges,
            Event::Finished(buffers) => {
                share.finished = true;
                share.observation.buffers = buffers;
            }
            Event::Closed { intact: true } => self.shares.push(Share::default()),
            Event::Closed { intact: false } => share.end = Some(End::Spoilt),
            Event::Stopped => share.end = Some(End::Stopped),
            Event::Broken(why) => share.end = Some(End::Broken(why)),
        }
    }
}

impl Trace {
    /// Takes the shares of one job from the readers of its thread.
    pub(super) fn gather(readers: &mut [Reader], position: usize, end: End) -> Trace {
        let mut trace = Trace {
            observation: Observation::default(),
            finished: Vec::with_capacity(readers.len()),
            sighting: None,
            end,
            output: String::new(),
            frames: Vec::new(),
            report: None,
            edges: Vec::new(),
        };
        for reader in readers {
            let share = reader
                .shares
                .get_mut(position)
                .map(std::mem::take)
                .unwrap_or_default();
            trace.observation.ranks.push(share.observation);
            trace.edges.extend(share.edges);
            trace.finished.push(share.finished);
            trace.sighting = trace.sighting.or(share.sighting);
        }
        trace.edges.sort_unstable();
        trace.edges.dedup();
        trace
    }

    /// Whether all went as the case's forecast has it.
    pub(super) fn is_as_forecast(&self, case: &Case, platform: &Platform) -> bool {
        let has_no_buffers = |rank: &RankObservation| {
            rank.buffers.is_empty() && rank.calls.iter().all(|it| it.buffers.is_empty())
        };
        self.end == End::Intact
            && self.observation.ranks.iter().all(has_no_buffers)
            && (case.forecast.as_ref()).is_some_and(|it| it.admits(&self.observation, platform))
    }

    /// Puts in the buffers that the ranks have left out, since they were as forecast.
    pub(super) fn fill_in(&mut self, case: &Case) {
        let Some(forecast) = &case.forecast else {
            return;
        };
        for (rank, seen) in self.observation.ranks.iter_mut().enumerate() {
            let program = &case.program().ranks[rank];
            let instruments = &case.analysis.instrumentation.ranks[rank];
            let mut course = Course::new(program, &forecast.ranks[rank].changes);
            for ((record, needs), call) in seen.calls.iter_mut().zip(instruments).zip(0..) {
                if record.buffers.is_empty() {
                    let contents = |&buffer: &u32| course.after(call, buffer).clone();
                    record.buffers = needs.watch.iter().map(contents).collect();
                }
            }
            if self.finished[rank] && seen.buffers.is_empty() {
                let contents = |buffer| course.after(program.calls.len() as u32, buffer).clone();
                seen.buffers = (0..program.buffers.len() as u32).map(contents).collect();
            }
        }
    }
}
