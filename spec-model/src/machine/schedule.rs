//! The order in which the machine takes steps.
//!
//! Obligatory steps come first, then early returns. Only when neither is left does the machine
//! decide a race, so that every way which some library could take is open by then.

use super::{Args, Done, Flow, Footprint, Machine, Object, Region, Result, Stop, Until};
use crate::allowed::Allowed;
use crate::program::{Call, CallRef, Layout};
use crate::rules::{self, Rule};
use crate::{io, p2p};
use std::rc::Rc;

/// Where calls come from: a scenario's statements, or a program that is replayed.
pub(crate) trait Source {
    /// Runs the current rank up to its next call, and gives that with its line.
    fn next(&mut self, m: &mut Machine) -> Result<Option<(&Call, u32)>>;
    fn returned(&mut self, m: &mut Machine, returned: Returned) -> Result<()>;
}

/// What the machine knows of a call that has returned.
#[derive(Default)]
pub(crate) struct Returned {
    /// The outputs that are not handles.
    pub values: Vec<Allowed>,
    /// The classes of error of which the call has to raise one; if empty, any.
    pub error: Option<Vec<&'static str>>,
    /// It has to fail under some reading.
    pub may_fail: bool,
    pub rules: Vec<&'static Rule>,
    pub watch: Vec<u32>,
    pub layout: Option<Layout>,
    /// The operations that it completed.
    pub written: Vec<Written>,
    /// Results that are not exact, but have to equal all others with the same key.
    pub ties: Vec<((usize, usize), Region)>,
    /// The addresses of the arrays that it has read from variables, by parameter.
    pub arrays: Vec<(&'static str, std::ops::Range<i64>)>,
}

pub(crate) struct Written {
    pub footprint: Rc<Footprint>,
    /// The call whose arguments describe the operation.
    pub call: CallRef,
    pub rules: Vec<&'static Rule>,
}

/// One way to decide a race.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Decision {
    Match {
        rank: usize,
        receive: usize,
        message: usize,
        /// No other match has to come before it.
        unordered: bool,
    },
    /// For a some call, `among` tells apart decisions with more to pick from.
    Pick {
        rank: usize,
        entry: usize,
        among: usize,
    },
    File(usize),
}

impl Decision {
    fn commutes_with(self, other: Decision) -> bool {
        match (self, other) {
            (
                Decision::Match {
                    receive,
                    message,
                    unordered: true,
                    ..
                },
                Decision::Match {
                    receive: theirs,
                    message: their_message,
                    unordered: true,
                    ..
                },
            ) => receive != theirs && message != their_message,
            _ => self.domain() != other.domain(),
        }
    }

    /// Decisions of different domains commute.
    fn domain(self) -> Option<usize> {
        match self {
            Decision::Match { rank, .. } | Decision::Pick { rank, .. } => Some(rank),
            Decision::File(_) => None,
        }
    }
}

impl Machine<'_> {
    /// Runs until every rank has finished, or is stuck even under the weakest library.
    pub fn run(&mut self, source: &mut impl Source) -> Result<bool> {
        while self.sweep(source, false)? || self.sweep(source, true)? || self.decide(source)? {}
        self.verify_unfinished()?;
        p2p::finalize(self)?;
        for rank in 0..self.processes.len() {
            self.rank = rank;
            let stuck = self
                .process()
                .waiting
                .take()
                .into_iter()
                .flat_map(|waiting| waiting.entries);
            for activity in stuck.filter_map(|entry| entry.activity) {
                self.activities[activity].work.never_completes(self)?;
                self.may_wait(activity);
            }
        }
        Ok(self.processes.iter().all(|process| process.finished))
    }

    fn sweep(&mut self, source: &mut impl Source, early: bool) -> Result<bool> {
        let mut moved = false;
        for rank in 0..self.processes.len() {
            self.rank = rank;
            let mut early = early;
            while self.step(source, std::mem::take(&mut early))? {
                moved = true;
            }
        }
        self.steps += self.processes.len() as u64;
        Ok(moved)
    }

    fn step(&mut self, source: &mut impl Source, early: bool) -> Result<bool> {
        let process = &self.processes[self.rank];
        let done = match &process.waiting {
            None if process.finished => return Ok(false),
            None => match self.call(source)? {
                Some(done) => done,
                None => return Ok(true),
            },
            Some(waiting) if matches!(waiting.until, Until::Any | Until::Some) => return Ok(false),
            // The last to start is the likeliest not to be ready.
            Some(waiting)
                if !waiting
                    .entries
                    .iter()
                    .rev()
                    .all(|entry| self.is_ready(entry, early)) =>
            {
                return Ok(false);
            }
            Some(_) => {
                let waiting = self.process().waiting.take().expect("the rank waits");
                waiting
                    .entries
                    .iter()
                    .filter_map(|entry| entry.activity)
                    .for_each(|activity| self.may_wait(activity));
                self.complete_all(waiting)?
            }
        };
        self.leave(source, done).map(|()| true)
    }

    /// Enters the current rank's next call, and gives its result if it has one at once.
    fn call(&mut self, source: &mut impl Source) -> Result<Option<Done>> {
        let Some((call, line)) = source.next(self)? else {
            self.require_no_request()?;
            self.process().finished = true;
            return Ok(None);
        };
        let procedure = call.procedure();
        self.process().calls.push((call.procedure, line));
        self.graph.enter(self.rank);
        self.steps += 64;
        // A library that offers a procedure ahead of its edition is held to it all the same.
        let defined = procedure.since <= self.settings.edition || self.observation.is_some();
        self.require(defined, rules::CALL_EDITION, || {
            format!(
                "{} came with MPI {}, and is not in MPI {}",
                procedure.name, procedure.since, self.settings.edition
            )
        })?;
        let flow = (procedure.meaning)(self, &Args { procedure, call })?;
        self.cite_if(procedure.large, rules::CALL_LARGE_COUNT);
        Ok(match flow {
            Flow::Return(done) => Some(done),
            Flow::Await(waiting) => {
                self.process().waiting = Some(waiting);
                None
            }
        })
    }

    fn leave(&mut self, source: &mut impl Source, done: Done) -> Result<()> {
        self.require_outputs(&done.values)?;
        self.require_room(0)?;
        let exit = self.entry() + 1;
        self.graph.missing[exit as usize] = 0;
        let notes = std::mem::take(&mut self.process().notes);
        source.returned(
            self,
            Returned {
                values: done.values,
                ..notes
            },
        )
    }

    fn require_no_request(&self) -> Result<()> {
        let active = |object: &Object| {
            if let Object::Request(request) = object {
                request.active
            } else {
                None
            }
        };
        match self.processes[self.rank]
            .slots
            .iter()
            .find_map(active)
            .or_else(|| io::pending_split(self))
        {
            Some(activity) => self.refuse_at(
                &[self.span(activity).0],
                rules::FINALIZE_PENDING,
                "the operation is never completed",
            ),
            None => Ok(()),
        }
    }

    /// The ways to decide the any and some calls. Those of one call are enough if the call has
    /// all of its ways open, or if a real library is known to have taken one.
    fn picks(&self) -> (Vec<Decision>, bool) {
        let mut all = Vec::new();
        for (rank, process) in self.processes.iter().enumerate() {
            let Some(waiting) = process
                .waiting
                .as_ref()
                .filter(|w| matches!(w.until, Until::Any | Until::Some))
            else {
                continue;
            };
            let candidates = self.candidates(waiting);
            let among = if waiting.until == Until::Some {
                candidates.len()
            } else {
                0
            };
            let pick = |entry| Decision::Pick { rank, entry, among };
            let call = CallRef {
                rank: rank as u32,
                index: process.calls.len() as u32 - 1,
            };
            if let Some(picks) = self.observed_picks(call, waiting) {
                return (vec![pick(picks[0])], true);
            }
            if candidates.len()
                == waiting
                    .entries
                    .iter()
                    .filter(|entry| entry.activity.is_some())
                    .count()
            {
                return (candidates.into_iter().map(pick).collect(), true);
            }
            all.extend(candidates.into_iter().map(pick));
        }
        (all, false)
    }

    fn decide(&mut self, source: &mut impl Source) -> Result<bool> {
        let (mut ways, enough) = self.picks();
        if !enough {
            match p2p::observed_match(self) {
                Some(decision) => ways = vec![decision],
                None => ways
                    .splice(
                        0..0,
                        io::decisions(self).into_iter().chain(p2p::decisions(self)),
                    )
                    .for_each(drop),
            }
        }
        if ways.is_empty() {
            return Ok(false);
        }
        // A sleep set: a way that was passed over need not be tried again until a decision that
        // does not commute with it has been taken.
        ways.retain(|way| !self.asleep.contains(way));
        if ways.is_empty() {
            return Err(Box::new(Stop::Redundant));
        }
        let taken = self.choices.choose(ways.len());
        let decision = ways[taken];
        self.asleep.extend(&ways[..taken]);
        self.asleep.retain(|way| way.commutes_with(decision));
        match decision {
            Decision::Match {
                receive, message, ..
            } => p2p::decide(self, receive, message)?,
            Decision::File(effect) => io::decide(self, effect)?,
            Decision::Pick { rank, entry, .. } => {
                self.rank = rank;
                let waiting = self.process().waiting.take().expect("the rank waits");
                let done = self.complete_picked(waiting, entry)?;
                self.leave(source, done)?;
            }
        }
        Ok(true)
    }
}
