//! The attributes that describe a run (9.1.2, 9.5.1, 11.10, 16.4).

use crate::errors;
use crate::machine::{Flow, Machine};
use crate::program::Handle;
use crate::program::allowed::Allowed;
use crate::standard::constants::{
    ANY_SOURCE, APPNUM, HOST, IO, LASTUSEDCODE, Named, PROC_NULL, TAG_UB, UNIVERSE_SIZE,
    WTIME_IS_GLOBAL,
};
use crate::standard::rules;

/// Every library takes the tags up to this one (9.1.2.1).
const LEAST_TAG_UB: i64 = 32767;

pub(super) fn is_key(keyval: i64) -> bool {
    matches!(
        keyval,
        TAG_UB | IO | HOST | WTIME_IS_GLOBAL | APPNUM | LASTUSEDCODE | UNIVERSE_SIZE
    )
}

/// What `MPI_COMM_WORLD` may have for a key, if it has to have anything.
fn required(m: &Machine, keyval: i64) -> Option<Allowed> {
    let ranks = 0..m.processes.len() as i64;
    match keyval {
        TAG_UB => Some(Allowed::AtLeast(LEAST_TAG_UB)),
        IO => Some(Allowed::OneOf(
            ranks.chain([ANY_SOURCE, PROC_NULL]).collect(),
        )),
        LASTUSEDCODE => Some(Allowed::AtLeast(1)),
        _ => None,
    }
}

/// The value that a live run gets, on any communicator.
fn ours(m: &mut Machine, keyval: i64) -> i64 {
    match keyval {
        TAG_UB => i32::MAX.into(),
        IO => ANY_SOURCE,
        HOST => PROC_NULL,
        LASTUSEDCODE => errors::last_class(m),
        UNIVERSE_SIZE => m.processes.len() as i64,
        _ => 0,
    }
}

pub(super) fn get(m: &mut Machine, comm: Handle, keyval: i64) -> Flow {
    m.cite(rules::ATTRIBUTE_PREDEFINED);
    let value = if m.is_live() {
        Some(Allowed::Int(ours(m, keyval)))
    } else {
        required(m, keyval).filter(|_| comm == Handle::Named(Named::World))
    };
    Flow::values(match value {
        Some(value) => [Allowed::PointerTo(Box::new(value)), Allowed::flag(true)],
        None => [Allowed::Any, Allowed::OneOf(vec![0, 1])],
    })
}
