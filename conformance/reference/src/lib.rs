//! `reference`: an MPI library with the standard ABI, in which the model answers every call.
//!
//! Each rank is a process with a thin C library that knows no rule of MPI. It sends its calls to
//! mpiref, and copies its own memory as it is told. This crate has that library, the processes, the
//! real files, and the order in which executions are tried.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod bindings;
mod choices;
mod compile;
mod disk;
mod execution;
mod exploration;
mod job;
mod lingering;
mod mailbox;
mod mirror;
mod prefix;
mod processes;
mod program;
mod sites;
mod source;
mod spinning;
mod wire;

pub use choices::{Deviations, Plan};
pub use compile::{Build, Compiled, is_cxx, is_source};
pub use execution::{Execution, execute, locate, rehearse, serve};
pub use exploration::{Bound, Exploration, Tried, explore};
pub use mirror::Mirror;
pub use prefix::Prefix;
pub use program::{Program, Streams, Timing};
pub use sites::{Site, Sites};
