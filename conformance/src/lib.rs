//! The `mpiref` command, and everything that touches a real MPI library.

mod answer;
mod bell;
mod commands;
mod fuzz;
mod interrupt;
mod library;
mod output;
mod progress;
mod protocol;
mod record;
mod repro;
mod shim;
mod target;
pub mod typed;
mod worker;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust-api.md")]
struct Manual;

#[doc(hidden)]
pub use commands::{Status, main};
#[doc(hidden)]
pub use worker::yield_or_nap;
