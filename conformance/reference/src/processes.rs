//! The ranks of an execution, as the model's live run asks for them.

use crate::bindings::{Answer, BINDINGS};
use crate::execution::Timing;
use crate::job::Job;
use crate::mailbox::ROOM;
use crate::sites::Sites;
use crate::source::FINGERPRINT;
use crate::spinning::Spinning;
use crate::wire::{self, Hitch, Wire};
use foldhash::HashMap;
use mpiref_spec_model::live::{Cell, Ending, Event, Guard, Lost, Ranks};
use mpiref_spec_model::procedures::Fact;
use nix::poll::{PollFd, PollFlags, poll};
use std::ops::Range;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Lost>;

/// No message of words is longer.
const MOST_WORDS: usize = 32;
/// How long the ranks that wait in a call get to flush their output once the run is over.
const GRACE: Duration = Duration::from_millis(300);
/// How often busy ranks are looked at, in milliseconds.
const LOOK: u8 = 20;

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

    fn attend(&mut self, rank: usize) {
        let before = std::mem::replace(&mut self.attended, rank);
        if before != rank {
            self.ranks[before].wire.attend(false);
        }
        self.ranks[rank].wire.attend(true);
    }

    fn flush(&mut self, rank: usize) -> Result<()> {
        self.attend(rank);
        self.take_offer(rank)?;
        while let Err(hitch) = self.ranks[rank].wire.flush() {
            self.overcome(rank, hitch)?;
        }
        Ok(())
    }

    fn receive(&mut self, rank: usize, mut into: &mut [u8]) -> Result<()> {
        while !into.is_empty() {
            let wire = &mut self.ranks[rank].wire;
            match wire.fill(true) {
                Ok(()) => {
                    let len = wire.take(into);
                    into = &mut into[len..];
                }
                Err(hitch) => self.overcome(rank, hitch)?,
            }
        }
        Ok(())
    }

    fn bytes(&mut self, rank: usize, len: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if bytes.try_reserve_exact(len).is_err() {
            return Err(Lost::Broken(format!(
                "there is no memory for the {len} bytes that a call of rank {rank} passes"
            )));
        }
        while bytes.len() < len {
            let at = bytes.len();
            bytes.resize(len.min(at + ROOM), 0);
            self.receive(rank, &mut bytes[at..])?;
        }
        Ok(bytes)
    }

    fn words<const COUNT: usize>(&mut self, rank: usize) -> Result<[i64; COUNT]> {
        let mut words = [[0; 8]; COUNT];
        self.receive(rank, words.as_flattened_mut())?;
        Ok(words.map(i64::from_le_bytes))
    }

    /// The length of the answer to what has been put, which is of this kind.
    fn answer(&mut self, rank: usize, kind: i64) -> Result<i64> {
        self.flush(rank)?;
        loop {
            match self.words(rank)? {
                [wire::SPOILT, 1] => {
                    let [number] = self.words(rank)?;
                    self.ranks[rank].spoilt.push(number as u64);
                }
                [answer, len] if answer == kind && len >= 0 => return Ok(len),
                _ => return Err(garbled(rank)),
            }
        }
    }

    /// Receives what a rank has sent unasked. See `c/offers.c`.
    fn take_offer(&mut self, rank: usize) -> Result<Option<Vec<u8>>> {
        let Some(run) = self.ranks[rank].offered.take() else {
            return Ok(None);
        };
        match self.words(rank)? {
            [wire::BYTES, len] if run.end.checked_sub(run.start) == Some(len) => {
                self.bytes(rank, len as usize).map(Some)
            }
            _ => Err(garbled(rank)),
        }
    }

    fn answer_word(&mut self, rank: usize) -> Result<i64> {
        self.answer(rank, wire::WORDS)?;
        self.words(rank).map(|[word]| word)
    }

    fn answer_text(&mut self, rank: usize) -> Result<String> {
        let len = self.answer(rank, wire::BYTES)? as usize;
        let bytes = self.bytes(rank, len.min(wire::LONGEST_TEXT))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn put(&mut self, rank: usize, words: &[i64]) -> &mut Wire {
        self.ranks[rank].is_fresh = false;
        let wire = &mut self.ranks[rank].wire;
        wire.put(words);
        wire
    }

    fn site(&mut self, rank: usize, caller: i64) -> Result<u32> {
        if let Some(&site) = self.ranks[rank].sites.get(&caller) {
            return Ok(site);
        }
        self.put(rank, &[wire::LOCATE, caller]);
        let address = self.answer_word(rank)?;
        let file = self.answer_text(rank)?;
        let site = self.sites.number(file, address as u64);
        self.ranks[rank].sites.insert(caller, site);
        Ok(site)
    }

    /// What a rank has sent.
    fn event(&mut self, rank: usize) -> Result<Event> {
        let [kind, count] = self.words(rank)?;
        let mut room = [[0; 8]; MOST_WORDS];
        let used = room
            .get_mut(..count as usize)
            .ok_or_else(|| garbled(rank))?;
        self.receive(rank, used.as_flattened_mut())?;
        let words = room.map(i64::from_le_bytes);
        Ok(match (kind, &words[..count as usize]) {
            (
                wire::CALL,
                &[
                    number,
                    caller,
                    repeats,
                    has_read_clock,
                    start,
                    end,
                    ref words @ ..,
                ],
            ) => {
                self.ranks[rank].offered = (start < end).then_some(start..end);
                let polling = &mut self.spinning.ranks[rank];
                polling.pid = self.ranks[rank].wire.pid.unwrap_or_default();
                polling.polls = polling
                    .polls
                    .saturating_add(repeats as u64)
                    .saturating_add(1);
                polling.has_read_clock |= has_read_clock != 0;
                let binding = BINDINGS.get(number as usize).ok_or_else(|| garbled(rank))?;
                let site = self.site(rank, caller)?;
                self.ranks[rank].is_fresh = true;
                match binding.answer {
                    Answer::Model(procedure) if words.len() == binding.params.len() => {
                        if procedure.get().is(Fact::Frees) {
                            self.put(rank, &[wire::FORGET, 0]);
                        }
                        Event::Call {
                            procedure,
                            words: words.into(),
                            site,
                        }
                    }
                    Answer::Nobody => Event::Unmodelled {
                        name: binding.name,
                        site,
                    },
                    _ => return Err(garbled(rank)),
                }
            }
            (wire::RETURNED, &[code, _, _, _, ref cells @ ..]) => {
                let cell =
                    |words: &[i64]| std::array::from_fn(|at| words[at / 8].to_le_bytes()[at % 8]);
                Event::Returned {
                    code,
                    cells: cells.chunks_exact(4).map(cell).collect(),
                }
            }
            (wire::TOUCHES, &[start, end, writes, caller]) => Event::Touches {
                addresses: start..end,
                writes: writes != 0,
                site: self.site(rank, caller)?,
            },
            (wire::SPOILT, &[number]) => Event::Spoilt(number as u64),
            _ => return Err(garbled(rank)),
        })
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
        let wire = self.put(rank, &[wire::CALL_BACK, args.len() as i64, function]);
        for (word, cell) in args {
            wire.put(&[word.is_some().into(), word.unwrap_or(0)]);
            wire.outgoing.extend(cell);
        }
        self.flush(rank)
    }

    fn resume(&mut self, rank: usize, code: i64, repeats: u64) -> Result<()> {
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
