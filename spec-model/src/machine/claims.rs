//! Memory that operations in flight have taken over, and who may touch it meanwhile.

use super::{ActivityId, Cited, Footprint, Machine, Place, Result, Stop, Violation, Written};
use crate::program::CallRef;
use crate::settings::growth;
use crate::standard::readings;
use crate::standard::rules::{self, Rule};

use std::ops::Range;
use std::rc::Rc;

pub(super) struct Claim {
    number: u64,
    pub owner: ActivityId,
    pub footprint: Rc<Footprint>,
    pub call: CallRef,
    pub rule: &'static Rule,
}

/// Memory of a claim or of a loan.
pub(crate) struct Lent<'a> {
    /// Later ones of a process have higher numbers.
    pub number: u64,
    /// The operation of a claim.
    pub owner: Option<ActivityId>,
    pub call: CallRef,
    pub rule: &'static Rule,
    pub reads: &'a [Range<i64>],
    pub writes: &'a [Range<i64>],
    /// The program may not even read what the operation reads.
    pub exclusive: bool,
}

/// What a statement that is no call does with memory.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Touch {
    /// An expectation looks at it, which is no use of it.
    Look,
    Read,
    Write,
}

const LENT: &str = "an array is changed while a request still uses it";

impl Machine<'_> {
    /// An operation in flight that clashes with `footprint`.
    fn claimant(&self, footprint: &Footprint, is_use: bool) -> Option<&Claim> {
        let clashes = |claim: &Claim| {
            footprint.clashes(&claim.footprint)
                || is_use
                    && footprint.intrudes(&claim.footprint)
                    && !self.reads_as(readings::WRITE_BUFFER_READABLE)
        };

        self.processes[self.rank]
            .memory
            .claims
            .iter()
            .filter(|claim| !self.is_dropped(claim.rule))
            .find(|claim| clashes(claim) && !self.has_arrived(self.rank, claim))
    }

    /// The buffer of a freed send is free again once the sender must know of its arrival.
    fn has_arrived(&self, rank: usize, claim: &Claim) -> bool {
        let received = self.activities[claim.owner].work.done_by(self);
        received.is_some_and(|node| self.graph.has_heard(self.latest_call(rank), node))
    }

    /// Forgets the claims of freed sends that are known to have arrived.
    pub fn drop_arrived_claims(&mut self, rank: usize) {
        let mut claims = std::mem::take(&mut self.processes[rank].memory.claims);
        claims.retain(|claim| !self.has_arrived(rank, claim));
        self.processes[rank].memory.claims = claims;
    }

    /// All memory that the current rank has lent to operations.
    pub fn lent(&self) -> impl Iterator<Item = Lent<'_>> {
        let memory = &self.processes[self.rank].memory;
        let claims = memory.claims.iter().filter(|it| !self.is_dropped(it.rule));
        let claims = claims.map(|claim| Lent {
            number: claim.number,
            owner: Some(claim.owner),
            call: claim.call,
            rule: claim.rule,
            reads: &claim.footprint.reads,
            writes: &claim.footprint.writes,
            exclusive: claim.footprint.exclusive,
        });
        claims.chain(memory.loans.iter().map(|loan| Lent {
            number: loan.number,
            owner: None,
            call: loan.call,
            rule: rules::ARRAYS_IN_FLIGHT,
            reads: std::slice::from_ref(&loan.entries),
            writes: &[],
            exclusive: false,
        }))
    }

    /// The current call may use this memory.
    pub fn require_free(&self, footprint: &Footprint) -> Result<()> {
        if let Some(call) = self.borrower(&footprint.writes) {
            return self.refuse_at(&[self.here(), call], rules::ARRAYS_IN_FLIGHT, LENT);
        }
        let Some(claim) = self.claimant(footprint, true) else {
            return Ok(());
        };
        let rule = if footprint.clashes(&claim.footprint) {
            claim.rule
        } else {
            rules::FILE_BUFFER_IN_FLIGHT
        };
        self.refuse_at(
            &[self.here(), claim.call],
            rule,
            "the buffer is in use by an operation that has not completed",
        )
    }

    /// A statement on `line` that is no call may touch these addresses.
    pub fn require_access(&self, range: Range<i64>, touch: Touch, line: u32) -> Result<()> {
        let memory = &self.processes[self.rank].memory;
        if memory.claims.is_empty() && memory.loans.is_empty() {
            return Ok(());
        }
        let refuse = |rule, message: &str, call| {
            let statement = Place {
                rank: self.rank as u32,
                line,
                call: None,
            };
            Err(Box::new(Stop::Erroneous(Violation {
                rule,
                message: message.into(),
                places: vec![statement, self.place(call)],
                param: None,
            })))
        };
        let mut footprint = Footprint::default();
        let message = if touch == Touch::Write {
            footprint.writes.push(range);
            "a buffer is changed while an operation that has not completed uses it"
        } else {
            footprint.reads.push(range);
            "a buffer is read while an operation that has not completed uses it"
        };
        if let Some(call) = self.borrower(&footprint.writes) {
            return refuse(rules::ARRAYS_IN_FLIGHT, LENT, call);
        }
        match self.claimant(&footprint, touch != Touch::Look) {
            Some(claim) => refuse(claim.rule, message, claim.call),
            None => Ok(()),
        }
    }

    /// Hands memory over to an operation until it completes.
    pub fn claim(
        &mut self,
        owner: ActivityId,
        footprint: Rc<Footprint>,
        rule: &'static Rule,
    ) -> Result<()> {
        self.require_free(&footprint)?;
        let call = self.here();
        let ranks = self.processes.len();
        let memory = &mut self.process().memory;
        memory.lent += 1;
        let claim = Claim {
            number: memory.lent,
            owner,
            footprint,
            call,
            rule,
        };
        growth::push(&mut memory.claims, claim, ranks);
        Ok(())
    }

    /// Gives back one part of what an operation has claimed.
    pub fn release(&mut self, footprint: &Rc<Footprint>) {
        let call = self.here();
        let process = self.process();
        process
            .memory
            .claims
            .retain(|claim| !Rc::ptr_eq(&claim.footprint, footprint));
        process.notes.written.push(Written {
            footprint: footprint.clone(),
            call,
            rules: Cited::from_slice(&process.notes.rules),
        });
    }

    pub fn release_all(&mut self, owner: ActivityId) {
        self.process()
            .memory
            .claims
            .retain(|claim| claim.owner != owner);
    }
}
