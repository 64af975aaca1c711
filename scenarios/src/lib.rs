//! The written suite, the book of questions, the recorded findings and the generators.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod entry;
mod findings;
pub mod generate;
mod questions;
pub mod reduce;
mod suite;

pub use entry::Entry;
pub use findings::{Finding, Harm, Likelihood, MainResult, Mistake, OnMain, Status, findings};
pub use generate::systematic;
pub use questions::{Question, questions};
pub use suite::suite;
