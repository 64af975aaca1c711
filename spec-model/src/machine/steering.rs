//! What the driver of a live run does to the machine, besides taking its steps.

use super::outputs::Destinations;
use super::{Flow, Machine, Object, Result, Returned, Stop, Urge};
use crate::procedures::Fact;
use crate::program::{Call, CallRef, Handle};
use crate::standard::rules;
use crate::sync::{Blocked, Deadlock, Witness};
use crate::typemaps::Datatype;
use std::rc::Rc;

/// No handle of a live program has this slot, so a callback can be shown a freed object in it.
pub(crate) const SPARE_SLOT: u32 = 0;

/// Nor has any this one. It stands for whatever is no handle, and never holds anything.
pub(crate) const DEAD_SLOT: u32 = 1;

/// How much the machine has begun, to tell whether a refused call has left anything behind.
#[derive(PartialEq)]
pub(crate) struct Mark(usize, usize, usize);

impl Machine<'_> {
    pub fn is_waiting(&self, rank: usize) -> bool {
        self.processes[rank].waiting.is_some()
    }

    /// Whether a rank waits in a poll.
    pub fn polls(&self, rank: usize) -> bool {
        self.is_waiting(rank) && self.processes[rank].current.polls_once
    }

    /// From now on, only the readings that are asked about next count as consulted.
    pub fn forget_readings(&mut self) {
        self.consulted.take();
    }

    pub fn mark_progress(&self) -> Mark {
        Mark(self.activities.len(), self.joints.len(), self.seated)
    }

    /// Takes back the current call, which has had no effect and will be entered again.
    pub fn withdraw(&mut self) -> Result<()> {
        if !self.graph.withdraw(self.here()) {
            let name = &self.procedure().name;
            return Stop::input(format!(
                "internal error of mpiref: {name} has had an effect before reading its arguments"
            ));
        }
        self.process().calls.pop();
        self.process().current.procedure = None;
        self.process().notes = Returned::default();
        Ok(())
    }

    /// The current call returns after it has been refused.
    pub fn give_up(&mut self) {
        self.graph.happen(self.exit());
        self.process().notes = Returned::default();
    }

    /// Tidies up after a call, and says whether it may have changed what anyone waits for.
    pub fn after_call(&mut self, missed: bool) -> bool {
        self.process().integers.clear();
        self.end_loans();
        if missed {
            self.misses += 1;
            self.process().missed_at = self.misses;
            self.process().keeps_polling = true;
            return false;
        }
        let is_of_note = !self.procedure().is(Fact::Incidental);
        self.process().keeps_polling &= !is_of_note;
        is_of_note
    }

    /// Answers a call that a function of the program makes in the middle of the current one.
    pub fn answer_inside(&mut self, call: &Call, line: u32) -> Result<Returned> {
        let index = self.here().index as usize;
        let process = self.process();
        let outer = std::mem::replace(&mut process.calls[index], (call.procedure, line));
        let current = std::mem::replace(&mut process.current, Destinations::of(call));
        let notes = std::mem::take(&mut process.notes);
        let done = match self.apply(call) {
            Ok(Flow::Return(done)) => Ok(done),
            Ok(Flow::Await(_)) => self.refuse(
                rules::CALLBACK_LOCAL,
                "the function of an operation or of a conversion communicates",
            ),
            Err(stop) => Err(stop),
        };
        let process = self.process();
        process.calls[index] = outer;
        process.current = current;
        let own = std::mem::replace(&mut process.notes, notes);
        Ok(Returned {
            values: done?.values,
            ..own
        })
    }

    /// A handle to a datatype for a function of the program: the one that was passed, unless that
    /// has been freed since.
    pub fn handle_for(&mut self, datatype: &Rc<Datatype>, passed: Handle) -> Handle {
        let Handle::Slot(slot) = passed else {
            return passed;
        };
        match self.object(slot) {
            Object::Datatype { datatype: now, .. } if Rc::ptr_eq(now, datatype) => passed,
            _ => {
                let copy = Object::Datatype {
                    datatype: datatype.clone(),
                    committed: true,
                };
                self.set(SPARE_SLOT, copy);
                Handle::Slot(SPARE_SLOT)
            }
        }
    }

    /// Whom a stuck rank waits for, going by the operations of its call.
    fn blame(&self, rank: usize) -> Option<Blocked> {
        let mut awaited = self.processes[rank].waiting.as_ref()?.activities();
        let stuck = awaited.find(|&id| !self.activities[id].work.is_ready(self, Urge::Must));
        let mut blocked = Blocked {
            call: self.latest_call(rank),
            waits_for: rank as u32,
            needs: None,
            rule: rules::DEADLOCK,
        };
        for &(hub, rule) in stuck.iter().flat_map(|&id| &self.activities[id].enabled_by) {
            let absent = self.graph.absent(hub).into_iter();
            let likeliest = |&other: &u32| (other as usize == rank, self.has_finished(other));
            if let Some(other) = absent.min_by_key(likeliest) {
                blocked.waits_for = other;
                blocked.rule = rule;
                break;
            }
        }
        Some(blocked)
    }

    /// The deadlock of ranks that are stuck now. Its witness has only the calls that they are in.
    pub fn deadlock_now(&self) -> Option<Deadlock> {
        let waiting = (0..self.processes.len()).filter(|&rank| self.is_waiting(rank));
        let stuck: Vec<CallRef> = waiting.map(|rank| self.latest_call(rank)).collect();
        let mut chain: Vec<Blocked> = Vec::new();
        let mut next = self.blame(stuck.first()?.rank as usize);
        while let Some(blocked) = next {
            if let Some(start) = chain.iter().position(|other| other.call == blocked.call) {
                chain.drain(..start);
                break;
            }
            chain.push(blocked);
            next = self.blame(blocked.waits_for as usize);
        }
        Some(Deadlock {
            chain,
            cycle: next.is_some(),
            witness: Witness {
                stuck,
                ..Witness::default()
            },
        })
    }
}
