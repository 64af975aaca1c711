//! The memory that the library is given addresses of. It lies apart from the worker's own heap, so
//! a library that writes far past a buffer spoils only the program's memory, or faults in a fence.
#![allow(unsafe_code)]

use crate::mapping::Mapping;
use anyhow::{Context, Result};
use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::slice;

/// Every loan starts at a multiple of this, as a block of `malloc` does.
pub(crate) const ALIGNMENT: usize = 16;
/// Enough for most programs, so that they cost no system call. Pages that are not used cost nothing.
const BLOCK: usize = 32 << 20;
/// Unused bytes at each end of a block. Without them a short stray read would be a crash here and
/// pass unnoticed in a reproducer.
const MARGIN: usize = 64 << 10;

pub(crate) struct Lender {
    block: RefCell<Rc<Mapping>>,
    used: Cell<usize>,
}

/// Bytes that no other loan overlaps.
pub(crate) struct Loan {
    block: Rc<Mapping>,
    start: usize,
    len: usize,
}

fn block(len: usize) -> Result<Rc<Mapping>> {
    let mapping = Mapping::zeroed(len + 2 * MARGIN);
    Ok(Rc::new(
        mapping.with_context(|| format!("cannot allocate {len} bytes"))?,
    ))
}

impl Lender {
    pub(crate) fn new() -> Result<Self> {
        Ok(Lender {
            block: RefCell::new(block(BLOCK)?),
            used: Cell::new(0),
        })
    }

    /// `len` bytes, each set to `byte`.
    pub(crate) fn lend(&self, len: usize, byte: u8) -> Result<Loan> {
        let mut loan = if len > BLOCK {
            Loan {
                block: block(len)?,
                start: MARGIN,
                len,
            }
        } else {
            if self.used.get() + len > BLOCK {
                self.start_a_block()?;
            }
            let offset = self.used.get();
            self.used.set((offset + len).next_multiple_of(ALIGNMENT));
            Loan {
                block: self.block.borrow().clone(),
                start: MARGIN + offset,
                len,
            }
        };
        loan.fill(byte);
        Ok(loan)
    }

    /// Lends the same bytes again from now on, if no loan is left.
    pub(crate) fn reclaim(&self) {
        if Rc::strong_count(&self.block.borrow()) == 1 {
            self.used.set(0);
        }
    }

    fn start_a_block(&self) -> Result<()> {
        self.block.replace(block(BLOCK)?);
        self.used.set(0);
        Ok(())
    }
}

impl Deref for Loan {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the range lies in the block, which the loan keeps mapped. A nonblocking call may
        // write to it meanwhile; the model does not look at such bytes until the call is complete.
        unsafe { slice::from_raw_parts(self.block.as_mut_ptr().add(self.start), self.len) }
    }
}

impl DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as for `deref`, and no other loan has any of these bytes.
        unsafe { slice::from_raw_parts_mut(self.block.as_mut_ptr().add(self.start), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loans_are_aligned_and_never_overlap() {
        let lender = Lender::new().unwrap();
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
        let lender = Lender::new().unwrap();
        let first = lender.lend(100, 0).unwrap().as_ptr();
        lender.reclaim();
        assert_eq!(lender.lend(100, 0).unwrap().as_ptr(), first);
    }
}
