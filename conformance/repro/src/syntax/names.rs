//! Names for variables, whatever a scenario has called them.

use std::collections::HashSet;

/// Words of C, and names that its headers use.
const RESERVED: &str = "auto break case char const continue default do double else enum extern float for goto if \
    inline int long register restrict return short signed sizeof static struct switch typedef union unsigned void \
    volatile while asm typeof bool true false alignas alignof constexpr nullptr static_assert thread_local \
    errno stdin stdout stderr linux unix major minor main";
/// System headers define macros that start like this.
const RESERVED_STARTS: [&str; 4] = ["sa_", "si_", "st_", "sigev_"];

/// The names that are taken.
pub(crate) struct Names(HashSet<String>);

impl Names {
    /// `ours` has the words that the program uses besides.
    pub(crate) fn new(ours: &str) -> Names {
        let words = RESERVED.split_whitespace().chain(ours.split_whitespace());
        Names(words.map(String::from).collect())
    }

    /// A name like `wanted` that is free, and that no header makes a macro of.
    pub(crate) fn fresh(&mut self, wanted: &str) -> String {
        let plain = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let is_safe = plain.starts_with(|c: char| c.is_ascii_lowercase())
            && !RESERVED_STARTS.iter().any(|start| plain.starts_with(start))
            && !plain.ends_with("_t")
            && !plain.contains("_fn");
        let base = if is_safe {
            plain
        } else {
            format!("the_{plain}_")
        };
        let mut name = base.clone();
        let mut number = 1;
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{base}{number}");
        }
        name
    }
}
