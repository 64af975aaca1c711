//! `MPI_Status` in the standard ABI (20.3.1): the source, the tag and the error, then five `int`s
//! of the library's. Ours are the bytes that were transferred, in two, and some flags.

use super::Cell;
use super::results::JUNK;
use crate::machine::Status;
use crate::standard::abi;
use crate::standard::constants::{ANY_SOURCE, ANY_TAG, ERROR_CODES, PROC_NULL};
use std::ops::Range;

pub(super) const BYTES: i64 = size_of::<Cell>() as i64;
/// Most calls leave this field alone (3.2.5).
pub(super) const ERROR: Range<usize> = 8..12;

const CANCELLED: i64 = 1;
const COUNT_UNDEFINED: i64 = 2;

fn field(bytes: &[u8], place: usize) -> i64 {
    let field = bytes[4 * place..][..4].try_into().expect("four bytes");
    i32::from_le_bytes(field).into()
}

pub(super) fn decode(bytes: &[u8]) -> Status {
    let flags = field(bytes, 5);
    let count = field(bytes, 3) as u32 as u64 | (field(bytes, 4) as u64) << 32;
    // What a program has never set may hold anything.
    let is_counted = flags & COUNT_UNDEFINED == 0 && count >> 63 == 0;
    Status {
        source: Some(abi::code(field(bytes, 0), &[ANY_SOURCE, PROC_NULL])),
        tag: Some(abi::code(field(bytes, 1), &[ANY_TAG])),
        error: Some(abi::code(field(bytes, 2), ERROR_CODES)),
        bytes: is_counted.then_some(count),
        cancelled: Some(flags & CANCELLED != 0),
        ..Status::default()
    }
}

pub(super) fn encode(status: &Status) -> Cell {
    let count = status.bytes.unwrap_or(0) as i64;
    let mut flags = 0;
    if status.cancelled == Some(true) {
        flags |= CANCELLED;
    }
    if status.bytes.is_none() {
        flags |= COUNT_UNDEFINED;
    }
    let known = |field: Option<i64>| field.map_or(JUNK, abi::integer);
    let fields = [
        known(status.source),
        known(status.tag),
        known(status.error),
        count,
        count >> 32,
        flags,
    ];
    let mut cell = Cell::default();
    for (bytes, field) in cell.chunks_mut(4).zip(fields) {
        bytes.copy_from_slice(&(field as i32).to_le_bytes());
    }
    cell
}
