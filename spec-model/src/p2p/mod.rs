//! Chapter 3: point-to-point communication.
//!
//! Left out: the buffers of sessions.

mod buffers;
mod calls;
mod cancellation;
mod chapter;
mod history;
mod mail;
mod matching;
mod pools;
mod probes;
mod requests;
mod starts;
mod state;
mod statuses;
mod transfer;

pub(crate) use buffers::*;
pub(crate) use calls::*;
pub(crate) use cancellation::cancel;
pub(crate) use chapter::Messages;
pub(crate) use probes::*;
pub(crate) use requests::*;
pub(crate) use starts::*;
pub(crate) use state::Foresight;
pub(crate) use statuses::*;
pub(crate) use transfer::tag;
