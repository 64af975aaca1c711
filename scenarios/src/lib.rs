//! The written suite, the book of questions and the generators.

mod questions;
mod suite;

pub use questions::{Question, questions};
pub use suite::{Entry, suite};
