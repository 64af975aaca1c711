//! Chapter 13: operations of the program's own, and the statuses that it gives them.
//!
//! Left out: callbacks that make calls which are not local.

mod generalized;
mod statuses;

pub(crate) use generalized::*;
pub(crate) use statuses::*;
