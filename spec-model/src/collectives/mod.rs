//! Chapter 6: the collectives. Each is defined once, as the transfers that reach a process;
//! [`exchange`] computes results, type matching and synchronization from those.

mod agreement;
mod arithmetic;
mod blocks;
mod concrete;
mod early;
mod exchange;
mod floats;
mod movement;
mod operations;
mod plan;
mod prefixes;
mod reals;
mod reductions;
mod rooted;
mod transfer;

pub(crate) use arithmetic::combine;
pub(crate) use blocks::Blocks;
pub(crate) use movement::*;
pub(crate) use operations::*;
pub(crate) use plan::{Plan, Reduction};
pub(crate) use reductions::*;
pub(crate) use transfer::{Origin, Origins, Shares, Transfer, repeated};
