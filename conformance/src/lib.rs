//! The `mpiref` command, and everything that touches a real MPI library.

mod answer;
mod commands;
mod findings;
mod fuzz;
mod interrupt;
mod library;
mod output;
mod progress;
mod recorded;
mod target;
pub mod typed;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust-api.md")]
struct Manual;

#[doc(hidden)]
pub use commands::{Status, main};
