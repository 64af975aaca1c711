//! The source lines of a program's sites.

use mpiref_reference::{Site, Sites};
use serde::Serialize;
use std::collections::{BTreeSet, HashMap};
use std::fs;

/// The characters of a line that are shown.
const WIDTH: usize = 200;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Line {
    pub file: String,
    pub line: u32,
    /// Absent if the file cannot be read.
    pub source: Option<String>,
}

pub(super) struct Sources<'a> {
    sites: &'a mut Sites,
    /// The lines of each file. One that cannot be read has none.
    texts: HashMap<String, Vec<String>>,
    named: BTreeSet<Line>,
}

impl<'a> Sources<'a> {
    pub fn new(sites: &'a mut Sites) -> Self {
        Sources {
            sites,
            texts: HashMap::new(),
            named: BTreeSet::new(),
        }
    }

    /// The line of a site, which counts as named from now on.
    pub fn line(&mut self, site: u32) -> Line {
        let line = self.look_up(site);
        self.named.insert(line.clone());
        line
    }

    pub fn look_up(&mut self, site: u32) -> Line {
        let Site { file, line } = self.sites.get(site);
        let read = |file: &String| {
            let bytes = fs::read(file).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            text.lines().map(String::from).collect()
        };
        let source = (line as usize).checked_sub(1).and_then(|index| {
            let text = self.texts.entry(file.clone()).or_insert_with_key(read);
            Some(text.get(index)?.trim().chars().take(WIDTH).collect())
        });
        Line { file, line, source }
    }

    /// Those that have been asked for and have a text, in order.
    pub fn named(&self) -> Vec<Line> {
        let known = self.named.iter().filter(|line| line.source.is_some());
        known.cloned().collect()
    }
}
