//! Chapter 4: partitioned communication.

mod calls;
mod channels;

pub(crate) use calls::*;
pub(crate) use channels::{End, Partitioned, open};
