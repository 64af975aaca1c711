//! A text held against the ledger: what holds each sentence, and what has changed.

use super::witnesses;
use anyhow::{Context, Result};
use mpiref_spec_model::rules;
use mpiref_standard::{Entry, Holder, Ledger, Text};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Serialize)]
pub(crate) struct Account {
    pub section: String,
    pub hash: String,
    pub text: String,
    /// `held`, `excused` (no scenario can show it), `not-normative` or `left-over`.
    pub standing: &'static str,
    pub rules: Vec<Holding>,
    pub reason: Option<&'static str>,
}

#[derive(Serialize)]
pub(crate) struct Holding {
    pub rule: &'static str,
    /// One that would fail without the rule.
    pub scenario: Option<String>,
}

/// A rule some of whose sentences the text does not have.
#[derive(Serialize)]
pub(crate) struct Changed {
    pub rule: String,
    /// Where they stand in MPI 5.0.
    pub sections: Vec<String>,
    pub sentences: usize,
    /// How many of those decide the rule.
    pub deciding: usize,
}

#[derive(Serialize)]
pub(crate) struct Accounts {
    pub edition: Option<String>,
    /// Those of the chapters that the ledger has whole, but for advice and rationales.
    pub sentences: Vec<Account>,
    pub changed: Vec<Changed>,
}

fn changed(text: &Text, ledger: &Ledger) -> Vec<Changed> {
    let binding = text.sentences().filter(|(_, it)| !it.is_aside);
    let present: HashSet<_> = binding.map(|(_, it)| &it.hash).collect();
    let mut gone: BTreeMap<&String, Vec<&Entry>> = BTreeMap::new();
    for entry in ledger.0.iter().filter(|it| !present.contains(&it.hash)) {
        for rule in entry.rules() {
            gone.entry(rule).or_default().push(entry);
        }
    }
    let changed = |(rule, entries): (&String, Vec<&Entry>)| {
        let mut sections: Vec<_> = entries.iter().map(|it| it.section.clone()).collect();
        sections.dedup();
        Changed {
            rule: rule.clone(),
            sections,
            sentences: entries.len(),
            deciding: entries
                .iter()
                .filter(|it| it.decides.contains(rule))
                .count(),
        }
    };
    gone.into_iter().map(changed).collect()
}

/// That of a sentence which has rules, with the reason if one of them can have no scenario.
fn standing_of(rules: &[Holding]) -> (&'static str, Option<&'static str>) {
    let lacking = rules.iter().filter(|it| it.scenario.is_none());
    let reasons: Option<Vec<_>> = lacking.map(|it| witnesses::why_none_can(it.rule)).collect();
    match reasons.as_deref() {
        Some([]) => ("held", None),
        Some([reason, ..]) => ("excused", Some(reason)),
        None => ("left-over", None),
    }
}

impl Accounts {
    pub fn new(text: &Text, ledger: &Ledger) -> Result<Accounts> {
        let mut by_hash: HashMap<&str, Vec<&Entry>> = HashMap::new();
        let mut all_rules = BTreeMap::new();
        for entry in &ledger.0 {
            by_hash.entry(&entry.hash).or_default().push(entry);
            for id in entry.rules() {
                let rule = rules::named(id).with_context(|| format!("there is no rule {id}"))?;
                all_rules.insert(&**id, rule);
            }
        }
        let scenarios = witnesses::of(&Vec::from_iter(all_rules.values().copied()));
        let holding = |id: &String| Holding {
            rule: all_rules[&**id].id,
            scenario: scenarios.get(&**id).cloned(),
        };
        let mut sentences = Vec::new();
        for (section, sentence) in text.sentences() {
            if sentence.is_aside || !Ledger::CHAPTERS.contains(&section.chapter()) {
                continue;
            }
            let same = by_hash.get(&*sentence.hash).into_iter().flatten();
            let entry = same.min_by_key(|it| it.section != section.number);
            let rules: Vec<_> = entry
                .iter()
                .flat_map(|it| it.rules())
                .map(holding)
                .collect();
            let (standing, reason) = match entry.map(|it| &it.holder) {
                Some(Holder::None(why)) if why.is_normative => ("excused", Some(why.text)),
                Some(Holder::None(why)) => ("not-normative", Some(why.text)),
                Some(_) => standing_of(&rules),
                None => ("left-over", None),
            };
            sentences.push(Account {
                section: section.number.clone(),
                hash: sentence.hash.clone(),
                text: sentence.text.clone(),
                standing,
                rules,
                reason,
            });
        }
        Ok(Accounts {
            edition: text.edition.clone(),
            sentences,
            changed: changed(text, ledger),
        })
    }

    pub fn count(&self, standing: &str) -> usize {
        let sentences = self.sentences.iter();
        sentences.filter(|it| it.standing == standing).count()
    }
}
