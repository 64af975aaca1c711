//! Chapters 9 to 11: what a process can ask about its library, memory, info objects, and how MPI
//! starts and ends. Errors are in [`crate::errors`].
//!
//! Left out: sessions, processes that are spawned or connected, and several threads in MPI at once.

mod info;
mod inquiries;
mod memory;
mod world;

pub(crate) use info::*;
pub(crate) use inquiries::*;
pub(crate) use memory::*;
pub(crate) use world::*;
