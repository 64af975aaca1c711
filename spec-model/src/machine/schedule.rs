//! The order in which the machine takes steps.
//!
//! Steps that every library has to take come first. When none is left, each rank may return early
//! from one call, as some library could. Only when that moves nobody either is a decision taken, so
//! that every way which some library could take is open by then.

use super::outputs::Destinations;
use super::{Done, Flow, Footprint, Machine, Region, Result, Urge};
use crate::program::allowed::Allowed;
use crate::program::{Call, CallRef, Layout};
use crate::standard::constants::INTEGERS;
use crate::standard::rules::{self, Rule};
use smallvec::SmallVec;
use std::ops::Range;
use std::rc::Rc;

/// Where calls come from, such as a scenario's statements or a program that is replayed.
pub(crate) trait Source {
    /// Runs the current rank up to its next call, and gives that with its line.
    fn next(&mut self, m: &mut Machine) -> Result<Option<(&Call, u32)>>;
    fn returned(&mut self, m: &mut Machine, returned: Returned) -> Result<()>;

    /// Whether a rank stays before its next call for good.
    fn is_held(&self, _rank: usize) -> bool {
        false
    }
}

/// The rules that a result rests on. Most have few.
pub(crate) type Cited = SmallVec<[&'static Rule; 4]>;

/// What the machine knows of a call that has returned.
#[derive(Default)]
pub(crate) struct Returned {
    /// The outputs that are not handles.
    pub values: Vec<Allowed>,
    /// It was a poll, and found nothing.
    pub missed: bool,
    /// The classes of error of which the call has to raise one; if empty, any.
    pub error: Option<Vec<&'static str>>,
    /// The very code, where a function of a live program has given one.
    pub code: Option<i64>,
    /// It has to fail under some reading.
    pub may_fail: bool,
    /// Those that its result rests on, the main one first.
    pub rules: Cited,
    /// The buffers that a real run has to record.
    pub watch: SmallVec<[u32; 4]>,
    /// The datatype that a callback has to walk.
    pub layout: Option<Layout>,
    /// In a live run, the source of each receive that it completed, with the call that started that.
    pub sources: Vec<(CallRef, i64)>,
    /// The operations that it completed.
    pub written: Vec<Written>,
    /// Results that are not exact, but have to equal all others with the same key.
    pub identical: Vec<((usize, usize), Region)>,
    /// The addresses of the arrays that it has read from variables, by parameter.
    pub(super) arrays: Vec<(&'static str, Range<i64>)>,
}

impl Returned {
    /// The error that a live program gets, as the model's integer.
    pub fn error_code(&self) -> Option<i64> {
        let class = self.error.as_ref()?.first().unwrap_or(&"MPI_ERR_OTHER");
        let named = INTEGERS.iter().find(|(name, _)| name == class);
        self.code.or(Some(named.expect("it is a class").1))
    }
}

/// The memory of an operation that has completed.
pub(crate) struct Written {
    pub footprint: Rc<Footprint>,
    /// The call whose arguments describe the operation.
    pub call: CallRef,
    pub rules: Cited,
}

/// What a call costs, in steps of the evaluator.
const STEPS_PER_CALL: u64 = 64;

impl Machine<'_> {
    /// Runs until every rank has finished, and then gives true, or until the ranks are stuck even
    /// under the weakest library.
    pub fn run(&mut self, source: &mut impl Source) -> Result<bool> {
        loop {
            if self.advance_all(source, Urge::Must)? {
                continue;
            }
            if self.advance_all(source, Urge::Can)? {
                continue;
            }
            if !self.decide(source, Urge::Can)? {
                break;
            }
        }
        self.conclude()?;
        Ok(self.have_all_finished())
    }

    /// Takes each rank as far as it gets. `first` is the urge that its first step needs; any
    /// further step is one that it must take. Says whether any rank has moved.
    fn advance_all(&mut self, source: &mut impl Source, first: Urge) -> Result<bool> {
        let mut moved = false;
        for rank in 0..self.processes.len() {
            self.rank = rank;
            let mut urge = first;
            while self.step(source, urge)? {
                moved = true;
                urge = Urge::Must;
            }
        }
        self.steps += self.processes.len() as u64;
        Ok(moved)
    }

    /// The current rank enters its next call, or returns from the one that it waits in, if it can.
    pub fn step(&mut self, source: &mut impl Source, urge: Urge) -> Result<bool> {
        let process = &self.processes[self.rank];
        if process.finished {
            return Ok(false);
        }
        let Some(waiting) = &process.waiting else {
            if source.is_held(self.rank) {
                return Ok(false);
            }
            self.enter_next(source)?;
            return Ok(true);
        };
        let urge = if self.is_made_local() {
            Urge::Can
        } else {
            urge
        };
        if self.needs_decision(self.rank, waiting) || !self.are_all_ready(waiting, urge) {
            return Ok(false);
        }
        let waiting = self.process().waiting.take().expect("the rank waits");
        let done = self.complete_all(waiting)?;
        self.leave(source, done)?;
        Ok(true)
    }

    fn enter_next(&mut self, source: &mut impl Source) -> Result<()> {
        let Some((call, line)) = source.next(self)? else {
            return self.finish();
        };
        let procedure = call.procedure();
        let ranks = self.processes.len();
        self.process()
            .calls
            .push_among((call.procedure, line), ranks);
        self.process().current = Destinations::of(call);
        self.graph.enter(self.rank);
        self.steps += STEPS_PER_CALL;

        let edition = self.settings.edition;
        let is_defined = procedure.since <= edition || self.chooser.offers(procedure);
        self.require(is_defined, rules::CALL_EDITION, || {
            format!(
                "{} came with MPI {}, and is not in MPI {edition}",
                procedure.name, procedure.since
            )
        })?;
        if self.pooling.is_some() {
            self.check_pooled(call)?;
        }
        let flow = self.apply(call)?;
        self.erase_insignificance(call)?;
        self.cite_if(procedure.large, rules::CALL_LARGE_COUNT);
        match flow {
            Flow::Return(done) => self.leave(source, done),
            Flow::Await(mut waiting) => {
                self.require_locality(&waiting)?;
                if self.pooling.is_some() {
                    waiting = self.pool_picks(waiting)?;
                }
                self.process().waiting = Some(waiting);
                Ok(())
            }
        }
    }

    /// Gives the current call its meaning.
    pub(super) fn apply(&mut self, call: &Call) -> Result<Flow> {
        if let Some((param, message)) = self.host.and_then(|host| host.objection(self.rank)) {
            return self.refuse_argument(param, rules::CALL_ARGUMENT, message);
        }
        let call = self.with_earlier_outputs(call)?;
        (self.semantics.meaning)(self, &call)
    }

    /// The current rank returns from its call.
    pub(super) fn leave(&mut self, source: &mut impl Source, mut done: Done) -> Result<()> {
        self.accept_outputs(&done.values)?;
        self.erase_results(&mut done);
        self.require_room(0)?;
        self.graph.happen(self.exit());
        let mut returned = std::mem::take(&mut self.process().notes);
        returned.values = done.values;
        source.returned(self, returned)
    }

    /// The current rank has made its last call, and has to have completed what it started (11.2.2).
    fn finish(&mut self) -> Result<()> {
        self.require_nothing_pending()?;
        self.process().finished = true;
        Ok(())
    }

    /// No rank can move any more. Notes what those that are stuck wait for.
    pub fn conclude(&mut self) -> Result<()> {
        self.verify_unfinished()?;
        self.erase_progress();
        for chapter in self.semantics.chapters {
            chapter.conclude(self)?;
        }
        for rank in 0..self.processes.len() {
            self.rank = rank;
            let Some(waiting) = self.process().waiting.take() else {
                continue;
            };
            for activity in waiting.activities() {
                self.activities[activity].work.never_completes(self)?;
                self.may_wait(activity);
            }
        }
        Ok(())
    }
}
