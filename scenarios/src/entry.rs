//! Scenarios by id.

use include_dir::{Dir, DirEntry};
use std::borrow::Cow;

/// A scenario's text.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its path without `.mpi`, such as `io/views/holes` or `questions/alltoall/1-positive`.
    pub id: String,
    pub text: Cow<'static, str>,
    /// Needs gigabytes of memory, so it runs only on request.
    pub opt_in: bool,
}

/// The scenarios at any depth of `directory`, by id.
pub(crate) fn entries_below(directory: &'static Dir, prefix: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    for child in directory.entries() {
        match child {
            DirEntry::Dir(inner) => entries.extend(entries_below(inner, prefix)),
            DirEntry::File(file) => {
                let path = file.path().to_string_lossy();
                entries.extend(path.strip_suffix(".mpi").map(|stem| Entry {
                    id: format!("{prefix}{stem}"),
                    text: String::from_utf8_lossy(file.contents()),
                    opt_in: stem.starts_with("huge/"),
                }));
            }
        }
    }
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    entries
}
