//! The reading end of the ranks' journals, and what they say of each job.

use anyhow::{Context, Result};
use mpiref_reports::Frame;
use mpiref_spec_model::observation::{Observation, RankObservation};
use mpiref_worker::protocol::{EXITED, Event, JOURNAL_HEADER, Sighting};
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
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
    pub finished: bool,
    pub end: Option<End>,
}

pub(super) struct Reader {
    path: PathBuf,
    /// The bytes of events read since the launch, and how many of them came before this batch.
    read: u64,
    before: u64,
    pub ready: bool,
    /// Its process, if that is one of this host.
    pub pid: Option<u32>,
    /// The fatal signal that it has received.
    pub signal: Option<i32>,
    /// It has called `exit`.
    pub exited: bool,
    /// It has waited for long, with nothing to do.
    pub naps: bool,
    /// One for each job of this batch that it has got through, then the one that it is in.
    pub shares: Vec<Share>,
}

fn damaged() -> Event {
    Event::Broken("a rank's journal is damaged".into())
}

impl Reader {
    pub(super) fn create(path: PathBuf) -> Result<Self> {
        std::fs::write(&path, [0; JOURNAL_HEADER])
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Reader {
            path,
            read: 0,
            before: 0,
            ready: false,
            pid: None,
            signal: None,
            exited: false,
            naps: false,
            shares: vec![Share::default()],
        })
    }

    pub(super) fn begin_batch(&mut self) {
        self.before = self.read;
        self.shares = vec![Share::default()];
    }

    /// The job of this batch that the rank is in.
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
        // The kernel may copy a word while the worker changes it.
        let first = header()?;
        if first != header()? {
            return Ok(true);
        }
        let written = first as u64;
        let signal = (first >> u64::BITS) as i32;
        self.signal = (signal > 0).then_some(signal);
        self.exited = signal == EXITED;
        self.naps = first >> (u64::BITS + u32::BITS) != 0;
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
            Event::Ready { pid } => {
                self.ready = true;
                self.pid = pid;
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
    /// Takes the ranks' shares of one job.
    pub(super) fn gather(readers: &mut [Reader], job: usize, end: End) -> Trace {
        let mut trace = Trace {
            observation: Observation::default(),
            finished: Vec::with_capacity(readers.len()),
            sighting: None,
            end,
            output: String::new(),
            frames: Vec::new(),
        };
        for reader in readers {
            let share = reader
                .shares
                .get_mut(job)
                .map(std::mem::take)
                .unwrap_or_default();
            trace.observation.ranks.push(share.observation);
            trace.finished.push(share.finished);
            trace.sighting = trace.sighting.or(share.sighting);
        }
        trace
    }
}
