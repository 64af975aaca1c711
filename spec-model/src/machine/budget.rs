//! Counts the memory that one execution holds, against [`limits::model_bytes`]. A live run has no
//! such limit: it holds what the program has outstanding.

use super::{Machine, Result, Stop};
use crate::settings::limits;
use std::cell::Cell;
use std::rc::Rc;

pub(super) struct Budget {
    most: u64,
    /// What stays until the execution ends.
    spent: u64,
    /// What the leases that are alive stand for.
    leased: Rc<Cell<u64>>,
}

impl Budget {
    pub fn new(ranks: usize) -> Budget {
        Budget {
            // Some of the limit is left for the allocator, and for what is too small to count.
            most: limits::model_bytes(ranks) / 16 * 13,
            spent: 0,
            leased: Rc::default(),
        }
    }
}

/// Memory that counts for as long as this value lives.
pub(crate) struct Lease {
    bytes: u64,
    leased: Rc<Cell<u64>>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.leased.set(self.leased.get() - self.bytes);
    }
}

/// How many bytes cost as much time as one step of the evaluator.
const BYTES_PER_STEP: u64 = 32;

impl Machine<'_> {
    pub fn too_much_memory<T>(&self) -> Result<T> {
        Stop::input(format!(
            "the scenario needs more than {} GiB of memory in the model",
            limits::model_bytes(self.processes.len()) >> 30
        ))
    }

    fn held(&self) -> u64 {
        self.budget.spent + self.budget.leased.get() + self.graph.bytes() + self.comms.bytes()
    }

    /// How many more bytes the execution may take.
    pub fn room(&self) -> u64 {
        if self.is_live() {
            return i64::MAX as u64;
        }
        self.budget.most.saturating_sub(self.held())
    }

    pub fn require_room(&self, bytes: u64) -> Result<()> {
        if !self.is_live() && self.held().saturating_add(bytes) > self.budget.most {
            return self.too_much_memory();
        }
        Ok(())
    }

    /// Counts memory that stays, and the time that it takes to fill.
    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        self.keep(bytes)?;
        self.steps += bytes / BYTES_PER_STEP;
        Ok(())
    }

    /// Counts memory that stays, where the time has been counted already.
    pub fn keep(&mut self, bytes: u64) -> Result<()> {
        self.require_room(bytes)?;
        self.budget.spent += bytes;
        Ok(())
    }

    /// Counts memory that is given back soon, and the time that it takes to fill.
    pub fn fill(&mut self, bytes: u64) -> Result<Lease> {
        self.steps += bytes / BYTES_PER_STEP;
        self.lease(bytes)
    }

    /// Counts memory that may be given back. Ask before allocating it.
    pub fn lease(&self, bytes: u64) -> Result<Lease> {
        self.require_room(bytes)?;
        let leased = self.budget.leased.clone();
        leased.set(leased.get() + bytes);
        Ok(Lease { bytes, leased })
    }
}
