//! The catalogue of rules. Every answer, every "erroneous" and every failed comparison names some.

mod catalogue;
mod pages;

use crate::standard::edition::Edition;
pub use catalogue::*;

/// One thing that the standard requires, allows or forbids.
#[derive(Debug)]
pub struct Rule {
    index: u16,
    /// Stable: scenarios and baselines store it.
    pub id: &'static str,
    /// In MPI 5.0.
    pub section: &'static str,
    pub since: Edition,
    /// The rule in our own words.
    pub text: &'static str,
    /// What the model does when asked to do without the rule, if it can say.
    pub if_dropped: Option<&'static str>,
}

/// What follows without a rule, where the text has no meaning for the calls that it forbids.
const UNDEFINED: &str = "Such a program is no longer erroneous, but nothing says what it does.";

impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        self.index == other.index
    }
}

impl Eq for Rule {}

/// A rule in two bytes, for where millions are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RuleNumber(u16);

impl RuleNumber {
    pub fn get(self) -> &'static Rule {
        ALL[usize::from(self.0)]
    }
}

impl Rule {
    pub(crate) fn number(&self) -> RuleNumber {
        RuleNumber(self.index)
    }

    /// Whether the model can go on with a program that breaks it.
    pub(crate) fn has_fallback(&self) -> bool {
        self.if_dropped.is_some_and(|text| text != UNDEFINED)
    }

    /// The page of the Forum's HTML edition that holds the section.
    pub fn link(&self) -> String {
        let file =
            pages::page(self.section).map_or("mpi50-report".into(), |page| format!("node{page}"));
        format!("https://www.mpi-forum.org/docs/mpi-5.0/mpi50-report/{file}.htm")
    }
}

pub fn all() -> &'static [&'static Rule] {
    ALL
}

pub fn named(id: &str) -> Option<&'static Rule> {
    ALL.iter()
        .copied()
        .find(|rule| rule.id.eq_ignore_ascii_case(id))
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuleSet([u64; ALL.len().div_ceil(64)]);

impl RuleSet {
    pub fn insert(&mut self, rule: &Rule) {
        self.0[usize::from(rule.index / 64)] |= 1 << (rule.index % 64);
    }

    pub fn extend(&mut self, other: RuleSet) {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine |= theirs;
        }
    }

    pub fn to_vec(self) -> Vec<&'static Rule> {
        let has = |rule: &&Rule| self.0[usize::from(rule.index / 64)] >> (rule.index % 64) & 1 == 1;
        ALL.iter().copied().filter(has).collect()
    }
}
