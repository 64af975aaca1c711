//! Arrays of counts and displacements that lie in the program's variables. A call does not write
//! over its own (2.3), and nothing changes them while a request uses them (6.12, 6.13).

use super::args::Ints;
use super::memory::overlap;
use super::{Footprint, Machine, Object, Result};
use crate::program::{CallRef, address};
use crate::standard::rules;
use std::ops::Range;

/// An array that a request uses for as long as its slot holds it.
pub(super) struct Loan {
    pub number: u64,
    pub entries: Range<i64>,
    request: u32,
    pub call: CallRef,
}

impl Machine<'_> {
    /// Notes that the current call reads the first `len` entries of an array.
    pub fn use_array(&mut self, array: Ints, len: usize) {
        let entries = match self.host {
            Some(host) => host.array(self.rank, array.name, len),
            None => array.home.map(|home| {
                let start = address::of(home, 0);
                start..start + len as i64 * self.process().memory.buffers[home as usize].stride
            }),
        };
        if let Some(entries) = entries.filter(|entries| !entries.is_empty()) {
            self.process().notes.arrays.push((array.name, entries));
        }
    }

    /// The current call writes over none of its own arrays.
    pub fn require_arrays_apart(&self, footprint: &Footprint) -> Result<()> {
        for (name, entries) in &self.processes[self.rank].notes.arrays {
            self.require(
                !overlap(std::slice::from_ref(entries), &footprint.writes),
                rules::CALL_ALIAS,
                || format!("the receive buffer overlaps {name}"),
            )?;
        }
        Ok(())
    }

    /// Forgets the loans of requests that are gone.
    pub(super) fn end_loans(&mut self) {
        let process = self.process();
        let slots = &process.slots;
        let is_there = |loan: &Loan| matches!(slots[loan.request as usize], Object::Request(_));
        process.memory.loans.retain(is_there);
    }

    /// Lends the current call's arrays to the request in a slot.
    pub(super) fn lend_arrays(&mut self, request: u32) {
        if self.is_dropped(rules::ARRAYS_IN_FLIGHT) {
            return;
        }
        let call = self.here();
        self.end_loans();
        let process = self.process();
        for (_, entries) in process.notes.arrays.drain(..) {
            process.memory.lent += 1;
            process.memory.loans.push(Loan {
                number: process.memory.lent,
                entries,
                request,
                call,
            });
        }
    }

    /// The call whose request still uses an array that lies in `writes`.
    pub(super) fn borrower(&self, writes: &[Range<i64>]) -> Option<CallRef> {
        let mut loans = self.processes[self.rank].memory.loans.iter();
        let loan = loans.find(|loan| {
            matches!(self.object(loan.request), Object::Request(_))
                && overlap(std::slice::from_ref(&loan.entries), writes)
        })?;
        Some(loan.call)
    }
}
