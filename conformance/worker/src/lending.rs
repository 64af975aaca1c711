//! The memory that the library is given addresses of. It lies apart from the worker's own heap, so
//! a library that writes far past a buffer spoils only the program's memory, or faults in a fence.
#![allow(unsafe_code)]

use crate::mapping::Mapping;
use crate::tools::TOOLS;
use anyhow::{Context, Result, ensure};
use nix::libc;
use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;
use std::slice;

/// Every loan starts at a multiple of this, as a block of `malloc` does.
pub(crate) const ALIGNMENT: usize = 16;
/// Enough for most programs, so that they cost no system call. Pages that are not used cost nothing.
const BLOCK: usize = 32 << 20;
/// Unused bytes at each end of a block. Without them a short stray read would be a crash here and
/// pass unnoticed in a reproducer.
const MARGIN: usize = 64 << 10;

pub(crate) enum Lender {
    Fenced(Blocks),
    /// Each loan is a block of `malloc`, for a tool that checks every access against those.
    Heap,
}

pub(crate) struct Blocks {
    block: RefCell<Rc<Mapping>>,
    used: Cell<usize>,
}

/// Bytes that no other loan overlaps.
pub(crate) struct Loan {
    start: *mut u8,
    len: usize,
    /// What it lies in, unless it is a block of `malloc`.
    block: Option<Rc<Mapping>>,
}

fn block(len: usize) -> Result<Rc<Mapping>> {
    let mapping = Mapping::zeroed(len + 2 * MARGIN);
    Ok(Rc::new(
        mapping.with_context(|| format!("cannot allocate {len} bytes"))?,
    ))
}

impl Lender {
    pub(crate) fn fenced() -> Result<Self> {
        Ok(Lender::Fenced(Blocks {
            block: RefCell::new(block(BLOCK)?),
            used: Cell::new(0),
        }))
    }

    /// Whether a tool sees any access outside a loan, so that no guard bytes are needed.
    pub(crate) fn is_checked(&self) -> bool {
        matches!(self, Lender::Heap)
    }

    /// `len` bytes, each set to `byte`.
    pub(crate) fn lend(&self, len: usize, byte: u8) -> Result<Loan> {
        let mut loan = match self {
            Lender::Fenced(blocks) => blocks.lend(len)?,
            Lender::Heap => Loan::of_malloc(len)?,
        };
        loan.fill(byte);
        Ok(loan)
    }

    /// Lends the same bytes again from now on, if no loan is left.
    pub(crate) fn reclaim(&self) {
        if let Lender::Fenced(blocks) = self
            && Rc::strong_count(&blocks.block.borrow()) == 1
        {
            blocks.used.set(0);
        }
    }
}

impl Blocks {
    fn lend(&self, len: usize) -> Result<Loan> {
        if len > BLOCK {
            return Ok(Loan::within(block(len)?, 0, len));
        }
        if self.used.get() + len > BLOCK {
            self.block.replace(block(BLOCK)?);
            self.used.set(0);
        }
        let offset = self.used.get();
        self.used.set((offset + len).next_multiple_of(ALIGNMENT));
        Ok(Loan::within(self.block.borrow().clone(), offset, len))
    }
}

impl Loan {
    fn within(block: Rc<Mapping>, offset: usize, len: usize) -> Loan {
        Loan {
            start: block.as_mut_ptr().wrapping_add(MARGIN + offset),
            len,
            block: Some(block),
        }
    }

    fn of_malloc(len: usize) -> Result<Loan> {
        // SAFETY: any size may be asked for.
        let start = unsafe { libc::malloc(len) }.cast::<u8>();
        ensure!(!start.is_null(), "cannot allocate {len} bytes");
        Ok(Loan {
            start,
            len,
            block: None,
        })
    }

    pub(crate) fn address(&self) -> i64 {
        self.start.expose_provenance() as i64
    }

    /// Has the tool that checks a block of `malloc` report any access to a part of it.
    pub(crate) fn forbid(&mut self, part: Range<usize>) {
        if let Some(tools) = TOOLS.as_ref().filter(|_| self.block.is_none()) {
            tools.forbid(&mut self[part]);
        }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if self.block.is_none() {
            // SAFETY: it came from `malloc`, and this is its one owner.
            unsafe { libc::free(self.start.cast()) };
        }
    }
}

impl Deref for Loan {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the range lies in a block that the loan keeps alive. A nonblocking call may
        // write to it meanwhile; the model does not look at such bytes until the call is complete.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as for `deref`, and no other loan has any of these bytes.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loans_are_aligned_and_never_overlap() {
        let lender = Lender::fenced().unwrap();
        let mut loans = Vec::new();
        for (len, byte) in [
            (1, 1),
            (0, 2),
            (BLOCK - 16, 3),
            (17, 4),
            (BLOCK + 1, 5),
            (3, 6),
        ] {
            loans.push((lender.lend(len, byte).unwrap(), vec![byte; len]));
            lender.reclaim();
        }
        for (loan, expected) in &loans {
            assert_eq!(loan.as_ptr().align_offset(ALIGNMENT), 0);
            assert!(**loan == **expected);
        }
    }

    #[test]
    fn memory_is_lent_again_once_it_is_back() {
        let lender = Lender::fenced().unwrap();
        let first = lender.lend(100, 0).unwrap().as_ptr();
        lender.reclaim();
        assert_eq!(lender.lend(100, 0).unwrap().as_ptr(), first);
    }
}
