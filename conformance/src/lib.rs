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
mod standard;
mod target;
pub mod typed;
mod wording;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust-api.md")]
struct Manual;

#[doc(hidden)]
pub use commands::{Status, main};
