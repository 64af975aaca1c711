//! The ranks of an execution, as the model's live run asks for them.

mod events;
mod exchange;

use crate::job::Job;
use crate::mailbox::ROOM;
use crate::program::Timing;
use crate::sites::Sites;
use crate::source::FINGERPRINT;
use crate::spinning::Spinning;
use crate::wire::{self, Hitch, Wire};
use foldhash::HashMap;
use mpiref_spec_model::live::{Cell, Ending, Event, Guard, Lost, Ranks};
use nix::poll::{PollFd, PollFlags, poll};
use std::ops::Range;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Lost>;

/// How long the ranks that wait in a call get to flush their output once the run is over.
const GRACE: Duration = Duration::from_millis(300);
/// How often busy ranks are looked at, in milliseconds.
const LOOK: u8 = 20;
/// How many queries a rank may answer from memory before it asks again, and so shows that it lives.
const QUERY_REPEATS: i64 = 1 << 18;

struct Rank {
    wire: Wire,
    /// Its socket is closed, as it is shortly before it ends.
    is_closed: bool,
    /// Since when it has been in its own code, if for longer than a turn.
    busy_since: Option<Instant>,
    /// The guards that it has found spoilt, and that have not been handed on.
    spoilt: Vec<u64>,
    /// By the address that a call returns to.
    sites: HashMap<i64, u32>,
    /// Nothing has been asked of it since it made its call.
    is_fresh: bool,
    /// The memory whose bytes it has sent unasked, if they have not been received.
    offered: Option<Range<i64>>,
    calls: u64,
    /// It may remember the answer to its call.
    is_in_query: bool,
}

pub(crate) struct Processes<'a> {
    ranks: Vec<Rank>,
    pub job: Job,
    sites: &'a mut Sites,
    timing: &'a Timing,
    spinning: Spinning,
    start: Instant,
    /// When a rank last made a call.
    latest: Instant,
    /// The rank that knows it to be its turn.
    attended: usize,
}

fn garbled(rank: usize) -> Lost {
    Lost::Broken(format!(
        "rank {rank} has written over the memory of its MPI library"
    ))
}

impl<'a> Processes<'a> {
    pub fn new(
        job: Job,
        sockets: Vec<UnixStream>,
        sites: &'a mut Sites,
        timing: &'a Timing,
    ) -> std::io::Result<Self> {
        let rank = |socket| {
            Ok(Rank {
                wire: Wire::new(socket, *FINGERPRINT, timing.turn)?,
                is_closed: false,
                busy_since: None,
                spoilt: Vec::new(),
                sites: HashMap::default(),
                is_fresh: false,
                offered: None,
                calls: 0,
                is_in_query: false,
            })
        };
        Ok(Processes {
            spinning: Spinning::new(sockets.len()),
            ranks: sockets
                .into_iter()
                .map(rank)
                .collect::<std::io::Result<_>>()?,
            job,
            sites,
            timing,
            start: Instant::now(),
            latest: Instant::now(),
            attended: 0,
        })
    }

    pub fn sites(&mut self) -> &mut Sites {
        self.sites
    }

    /// Whether any rank has called MPI.
    pub fn has_called(&self) -> bool {
        self.ranks.iter().any(|rank| rank.wire.pid.is_some())
    }

    /// `busy` are the ranks that are being waited for.
    fn require_time(&self, busy: &[usize]) -> Result<()> {
        if (self.timing.is_interrupted)() {
            return Err(Lost::Broken("interrupted".into()));
        }
        let is_over =
            |since: Instant, limit: Option<Duration>| limit.is_some_and(|it| since.elapsed() > it);
        if is_over(self.start, self.timing.whole) || is_over(self.latest, self.timing.silence) {
            return Err(Lost::Timeout { busy: busy.into() });
        }
        Ok(())
    }

    /// How a rank has ended, if it has. Of one that was not started here, only its socket tells.
    fn ending(&mut self, rank: usize, within: Duration) -> Option<Ending> {
        if self.job.has_children() {
            self.job.ending(rank, within)
        } else {
            self.ranks[rank].is_closed.then_some(Ending::Exit(0))
        }
    }

    /// A rank that is in a call has not sent or taken anything.
    fn overcome(&mut self, rank: usize, hitch: Hitch) -> Result<()> {
        self.ranks[rank].is_closed |= hitch == Hitch::Closed;
        let within = if hitch == Hitch::Closed {
            self.timing.turn
        } else {
            Duration::ZERO
        };
        if let Some(ending) = self.ending(rank, within) {
            let in_copy = self.job.slate(rank).is_copying;
            return Err(Lost::Rank {
                rank,
                ending,
                in_copy,
            });
        }
        self.require_time(&[rank])
    }

    /// A rank has said nothing.
    fn silent(&mut self, rank: usize, within: Duration) -> Result<Event> {
        let Some(ending) = self.ending(rank, within) else {
            self.ranks[rank].busy_since.get_or_insert_with(Instant::now);
            return Ok(Event::Busy);
        };
        // It may have sent something between the look at its socket and that at its process.
        if self.ranks[rank].wire.fill(false).is_ok() {
            return self.next(rank, false);
        }
        self.require_time(&[])?;
        let slate = self.job.slate(rank);
        if slate.has_forked {
            return Err(Lost::Broken(format!(
                "rank {rank} has forked, and two of its processes call MPI; the standard gives that no meaning"
            )));
        }
        if slate.is_copying {
            return Err(Lost::Rank {
                rank,
                ending,
                in_copy: true,
            });
        }
        Ok(Event::Ended(ending))
    }
}

impl Ranks for Processes<'_> {
    fn count(&self) -> usize {
        self.ranks.len()
    }

    fn next(&mut self, rank: usize, waits: bool) -> Result<Event> {
        let own = &mut self.ranks[rank];
        if let Some(number) = own.spoilt.pop() {
            return Ok(Event::Spoilt(number));
        }
        if let Err(hitch) = own.wire.fill(waits) {
            if hitch == Hitch::Foreign {
                return Err(Lost::Broken(
                    "the program has loaded the library `reference` of another build of mpiref; install it again with `mpiref libs add reference`".into(),
                ));
            }
            own.is_closed |= hitch == Hitch::Closed;
            let within = if own.is_closed && waits {
                self.timing.turn
            } else {
                Duration::ZERO
            };
            return self.silent(rank, within);
        }
        own.busy_since = None;
        self.latest = Instant::now();
        self.require_time(&[])?;
        self.event(rank)
    }

    fn await_busy(&mut self, busy: &[usize], is_idle: bool) -> Result<bool> {
        loop {
            self.require_time(busy)?;
            let is_overdue = |&rank: &usize| {
                let since = self.ranks[rank].busy_since;
                since.is_some_and(|since| since.elapsed() > self.timing.patience)
            };
            let gives_up = !is_idle && busy.iter().all(is_overdue);
            let open = busy
                .iter()
                .map(|&rank| &self.ranks[rank])
                .filter(|own| !own.is_closed);
            let alarms = open.map(|own| Some(PollFd::new(own.wire.alarm()?, PollFlags::POLLIN)));
            let Some(mut sockets) = alarms.collect::<Option<Vec<_>>>() else {
                return Ok(true);
            };
            // One whose socket is closed is about to end.
            let look = if sockets.len() < busy.len() { 1 } else { LOOK };
            let has_news =
                poll(&mut sockets, if gives_up { 0 } else { look }).is_ok_and(|ready| ready > 0);
            if has_news
                || busy
                    .iter()
                    .any(|&rank| self.ending(rank, Duration::ZERO).is_some())
            {
                return Ok(true);
            }
            if gives_up {
                return Ok(false);
            }
        }
    }

    fn are_spinning(&mut self, pollers: &[usize], rounds: u64) -> bool {
        self.spinning.is_endless(pollers, rounds)
    }

    fn read(&mut self, rank: usize, runs: &[Range<i64>]) -> Result<Vec<u8>> {
        let own = &mut self.ranks[rank];
        let is_first = std::mem::take(&mut own.is_fresh);
        if is_first
            && own.offered.as_slice() == runs
            && let Some(bytes) = self.take_offer(rank)?
        {
            return Ok(bytes);
        }
        let kind = if is_first {
            wire::FIRST_READ
        } else {
            wire::READ
        };
        self.put(rank, &[kind, runs.len() as i64]).put_runs(runs);
        let len: i64 = runs.iter().map(|run| run.end - run.start).sum();
        if self.answer(rank, wire::BYTES)? != len {
            return Err(garbled(rank));
        }
        self.bytes(rank, len as usize)
    }

    fn write(
        &mut self,
        rank: usize,
        runs: &[Range<i64>],
        fill: &mut dyn FnMut(&mut [u8]),
    ) -> Result<()> {
        self.put(rank, &[wire::WRITE, runs.len() as i64])
            .put_runs(runs);
        let mut left: usize = runs.iter().map(|run| (run.end - run.start) as usize).sum();
        while left > 0 {
            let outgoing = &mut self.ranks[rank].wire.outgoing;
            let at = outgoing.len();
            let len = left.min(ROOM);
            outgoing.resize(at + len, 0);
            fill(&mut outgoing[at..]);
            left -= len;
            if outgoing.len() >= ROOM {
                self.flush(rank)?;
            }
        }
        Ok(())
    }

    fn text(&mut self, rank: usize, address: i64) -> Result<String> {
        self.put(rank, &[wire::TEXT, address]);
        self.answer_text(rank)
    }

    fn working_directory(&mut self, rank: usize) -> Result<String> {
        self.put(rank, &[wire::DIRECTORY, 0]);
        self.answer_text(rank)
    }

    fn guard(&mut self, rank: usize, guard: Guard) -> Result<()> {
        let wire = self.put(rank, &[wire::GUARD, 0, guard.number as i64]);
        wire.put(&[guard.is_readable.into(), guard.only_watches.into()]);
        wire.put(&[guard.kept.len() as i64, guard.spoilt.len() as i64]);
        wire.put_runs(guard.kept);
        wire.put_runs(guard.spoilt);
        Ok(())
    }

    fn lift(&mut self, rank: usize, number: u64) -> Result<()> {
        self.put(rank, &[wire::LIFT, number as i64]);
        Ok(())
    }

    fn allocate(&mut self, rank: usize, bytes: u64) -> Result<i64> {
        self.put(rank, &[wire::ALLOCATE, bytes as i64]);
        self.answer_word(rank)
    }

    fn deallocate(&mut self, rank: usize, address: i64, bytes: u64) -> Result<()> {
        self.put(rank, &[wire::DEALLOCATE, address, bytes as i64]);
        Ok(())
    }

    fn call_back(
        &mut self,
        rank: usize,
        function: i64,
        args: &[(Option<i64>, Cell)],
    ) -> Result<()> {
        // A function may be given a handle that lasts only as long as it runs.
        self.put(rank, &[wire::FORGET, 0]);
        let wire = self.put(rank, &[wire::CALL_BACK, args.len() as i64, function]);
        for (word, cell) in args {
            wire.put(&[word.is_some().into(), word.unwrap_or(0)]);
            wire.outgoing.extend(cell);
        }
        self.flush(rank)
    }

    fn resume(&mut self, rank: usize, code: i64, repeats: u64) -> Result<()> {
        if std::mem::take(&mut self.ranks[rank].is_in_query) && code == 0 {
            self.put(rank, &[wire::REMEMBER, QUERY_REPEATS]);
        }
        self.put(rank, &[wire::RESUME, code, repeats as i64]);
        self.flush(rank)
    }
}

impl Drop for Processes<'_> {
    fn drop(&mut self) {
        for rank in &self.ranks {
            rank.wire.close();
        }
        let start = Instant::now();
        for rank in 0..self.ranks.len() {
            if self.ranks[rank].wire.pid.is_some() && self.ranks[rank].busy_since.is_none() {
                self.job.ending(rank, GRACE.saturating_sub(start.elapsed()));
            }
        }
    }
}
