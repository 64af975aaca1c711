//! Chapter 3: point-to-point communication, as far as questions about ordering need it.
//!
//! Left out: buffered and ready sends, probes, cancellation and persistent sends.

mod calls;
mod matching;
mod requests;
mod statuses;
mod transfer;

pub(crate) use calls::*;
pub(crate) use matching::Messages;
pub(crate) use requests::*;
pub(crate) use statuses::*;
pub(crate) use transfer::tag;
