//! The `mpiref` command, and everything that touches a real MPI library.

mod commands;
mod output;

pub use commands::{Status, main};
