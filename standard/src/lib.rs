//! A user's copy of the Forum's HTML edition, and where the rules stand in it.
//!
//! The project holds none of that text. It knows a sentence by its section and its hash.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod completions;
mod ledger;
mod page;
mod sentences;
mod text;

pub use completions::{Completions, Example};
pub use ledger::{Entry, Holder, Ledger, Reason};
pub use text::{Listing, Section, Sentence, Text, address};
