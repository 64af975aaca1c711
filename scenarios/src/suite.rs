//! The written scenarios, embedded so that an installed binary needs no files.

use crate::entry::{Entry, entries_below};
use include_dir::{Dir, include_dir};

static SUITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/suite");

/// Every written scenario: the suite by id, those of the questions in the book's order, and
/// those of the recorded findings.
pub fn suite() -> Vec<Entry> {
    let mut entries = entries_below(&SUITE, "");
    entries.extend(crate::questions().into_iter().flat_map(|q| q.scenarios));
    entries.extend(crate::findings::entries());
    entries
}
