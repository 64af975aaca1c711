//! Memory that operations in flight have taken over, and who may touch it meanwhile.

use super::{ActivityId, Footprint, Machine, Place, Result, Stop, Violation, Written};
use crate::program::CallRef;
use crate::rules::Rule;
use crate::sync::graph::Library;
use std::ops::Range;
use std::rc::Rc;

pub(super) struct Claim {
    pub owner: ActivityId,
    pub footprint: Rc<Footprint>,
    pub call: CallRef,
    pub rule: &'static Rule,
}

impl Machine<'_> {
    /// An operation in flight that clashes with `footprint`.
    fn claimant(&self, footprint: &Footprint) -> Option<&Claim> {
        // The buffer of a freed send is free again once the sender must know of its arrival.
        let has_arrived = |claim: &Claim| {
            let received = self.mail.freed_arrival(claim.owner);
            received.is_some_and(|node| {
                self.graph
                    .past([self.entry(), self.entry() + 1], Library::Weakest)[node as usize]
            })
        };
        self.processes[self.rank]
            .memory
            .claims
            .iter()
            .find(|claim| footprint.clashes(&claim.footprint) && !has_arrived(claim))
    }

    /// The current call may use this memory.
    pub fn require_free(&self, footprint: &Footprint) -> Result<()> {
        match self.claimant(footprint) {
            Some(claim) => self.refuse_at(
                &[self.here(), claim.call],
                claim.rule,
                "the buffer is in use by an operation that has not completed",
            ),
            None => Ok(()),
        }
    }

    /// A statement on `line` that is no call may read or write these addresses.
    pub fn require_access(&self, range: Range<i64>, write: bool, line: u32) -> Result<()> {
        if self.processes[self.rank].memory.claims.is_empty() {
            return Ok(());
        }
        let mut footprint = Footprint::default();
        if write {
            &mut footprint.writes
        } else {
            &mut footprint.reads
        }
        .push(range);
        let Some(claim) = self.claimant(&footprint) else {
            return Ok(());
        };
        let message = format!(
            "a buffer is {} while an operation that has not completed uses it",
            if write { "changed" } else { "read" }
        );
        let places = vec![
            Place {
                rank: self.rank as u32,
                line,
                call: None,
            },
            self.place(claim.call),
        ];
        Err(Box::new(Stop::Erroneous(Violation {
            rule: claim.rule,
            message,
            places,
        })))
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
        self.process().memory.claims.push(Claim {
            owner,
            footprint,
            call,
            rule,
        });
        Ok(())
    }

    /// Gives back one part of what an operation has claimed.
    pub fn release(&mut self, footprint: &Rc<Footprint>) {
        let (call, process) = (self.here(), self.process());
        process
            .memory
            .claims
            .retain(|claim| !Rc::ptr_eq(&claim.footprint, footprint));
        process.notes.written.push(Written {
            footprint: footprint.clone(),
            call,
            rules: process.notes.rules.clone(),
        });
    }

    pub fn release_all(&mut self, owner: ActivityId) {
        self.process()
            .memory
            .claims
            .retain(|claim| claim.owner != owner);
    }
}
