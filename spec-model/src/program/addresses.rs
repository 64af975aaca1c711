//! Addresses, which a program gives as places in its buffers.

use super::Arg;
use serde::{Deserialize, Serialize};

/// A place in or near one of the rank's buffers. Only code that knows where the buffer really
/// lies can make a number of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub buffer: u32,
    /// Counted from the buffer's first byte.
    pub offset: i64,
}

impl Address {
    pub(crate) fn from_code(code: i64) -> Option<Self> {
        address::split(code).map(|(buffer, offset)| Address { buffer, offset })
    }

    /// A pointer of a live process, which is its own code.
    pub(crate) fn real(pointer: i64) -> Self {
        Address {
            buffer: 0,
            offset: pointer.wrapping_sub(address::of(0, 0)),
        }
    }

    /// The integer that the model computes with.
    pub(crate) fn code(self) -> i64 {
        address::of(self.buffer, self.offset)
    }
}

/// What an `MPI_Aint` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Displacement {
    Bytes(i64),
    Absolute(Address),
}

impl Displacement {
    pub(super) fn from_code(code: i64) -> Self {
        Address::from_code(code).map_or(Displacement::Bytes(code), Displacement::Absolute)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Displacements(Vec<i64>);

impl Displacements {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Displacement> {
        self.0.iter().copied().map(Displacement::from_code)
    }

    /// The integers that the model computes with.
    pub(crate) fn codes(&self) -> &[i64] {
        &self.0
    }
}

impl Arg {
    /// The argument for one of the model's integers, which may stand for an address.
    pub(crate) fn from_code(code: i64) -> Arg {
        Address::from_code(code).map_or(Arg::Int(code), Arg::Address)
    }

    pub(crate) fn from_codes(codes: Vec<i64>) -> Arg {
        if codes.iter().any(|code| address::split(*code).is_some()) {
            Arg::Displacements(Displacements(codes))
        } else {
            Arg::Ints(codes)
        }
    }
}

/// Inside the model an address is an integer in a range of its own, with room on both sides of
/// each buffer. Such an integer means nothing to a library, so none leaves this crate.
pub(crate) mod address {
    const SHIFT: u32 = 44;
    /// Displacements and extents stay below this, so that none looks like an address.
    pub const REACH: i64 = 1 << (SHIFT - 1);

    /// The address `offset` bytes from the first byte of a buffer.
    pub fn of(buffer: u32, offset: i64) -> i64 {
        (((i64::from(buffer) + 1) << SHIFT) + REACH).wrapping_add(offset)
    }

    /// The buffer, and the offset from its first byte, if `value` is an address.
    pub fn split(value: i64) -> Option<(u32, i64)> {
        let buffer = u32::try_from((value >> SHIFT) - 1).ok()?;
        Some((buffer, (value & ((1 << SHIFT) - 1)) - REACH))
    }
}
