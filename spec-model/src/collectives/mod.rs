//! Chapter 6: the collectives. Each is defined once, as the transfers that reach a process;
//! [`exchange`] computes results, type matching and synchronization from those.

mod arithmetic;
mod early;
mod exchange;
mod floats;
mod movement;
mod operations;
pub(crate) mod plan;
mod reductions;

pub(crate) use arithmetic::combine;
pub(crate) use movement::{allgather, alltoall, barrier, bcast, blocks, gather, scatter};
pub(crate) use operations::{Op, op_commutative, op_create, op_free, takes, value_index};
pub(crate) use reductions::{allreduce, exscan, reduce, reduce_local, reduce_scatter, scan};
