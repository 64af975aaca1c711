//! A call of a live rank, from its arrival until the rank goes on.

use crate::machine::{Reply, Upcall};
use crate::procedures::{Param, Procedure, Type};
use crate::program::Call;
use std::ops::Range;
use std::rc::Rc;

/// No process has memory below this address (20.3.3), so the special pointers lie there.
pub(super) const ZERO_PAGE: Range<i64> = 0..4096;

pub(super) struct Frame {
    /// Its arrays have only the entries that its meaning has asked for so far.
    pub call: Rc<Call>,
    /// The arguments as they were passed.
    pub words: Vec<i64>,
    /// What is wrong with an argument that no meaning gets to see, and which that is.
    pub objection: Option<(&'static str, String)>,
    /// What functions of the program have given.
    pub replies: Vec<(Upcall, Reply)>,
    /// The places of those that the meaning has taken since the call was last entered.
    pub taken: Vec<usize>,
    /// The function that the rank is running for it.
    pub running: Option<(Upcall, Then)>,
}

/// What follows once a function of the program has returned.
#[derive(Clone, Copy)]
pub(super) enum Then {
    EnterAgain,
    /// It is an error handler, and the call returns this code.
    Return(i64),
}

impl Frame {
    pub fn procedure(&self) -> &'static Procedure {
        self.call.procedure()
    }

    /// The call, for entering it once more.
    pub fn enter(&mut self) -> Rc<Call> {
        self.taken.clear();
        self.call.clone()
    }

    /// Where the first `len` entries of an array lie, unless its pointer is a special one.
    pub fn array(&self, position: usize, len: usize) -> Option<Range<i64>> {
        let start = self.words[position];
        let bytes = (len as i64).checked_mul(width(&self.procedure().params[position]))?;
        (!ZERO_PAGE.contains(&start)).then_some(start..start.checked_add(bytes)?)
    }
}

/// The bytes of a value that a parameter points to.
pub(super) fn width(param: &Param) -> i64 {
    match param.ty {
        Type::Int | Type::Ranges => 4,
        _ => 8,
    }
}

/// The integers of this width that some bytes hold.
pub(super) fn integers(bytes: &[u8], width: i64) -> impl Iterator<Item = i64> {
    bytes
        .chunks_exact(width as usize)
        .map(|entry| match *entry {
            [a, b, c, d] => i32::from_le_bytes([a, b, c, d]).into(),
            _ => i64::from_le_bytes(entry.try_into().expect("a word")),
        })
}
