//! How many programs reached each procedure, rule and feature.

use crate::target::Case;
use foldhash::HashMap;
use mpiref_scenarios::generate::{Feature, Recipe};
use std::hash::Hash;

/// What one program reaches.
pub(super) struct Reach {
    procedures: Vec<&'static str>,
    rules: Vec<&'static str>,
    features: Vec<Feature>,
}

impl Reach {
    pub fn of(recipe: &Recipe, case: &Case) -> Reach {
        Reach {
            procedures: case.procedures.iter().map(|it| &*it.name).collect(),
            rules: case.analysis.rules.iter().map(|rule| rule.id).collect(),
            features: recipe.features(),
        }
    }
}

#[derive(Default)]
pub(super) struct Coverage {
    procedures: HashMap<&'static str, u64>,
    rules: HashMap<&'static str, u64>,
    features: HashMap<Feature, u64>,
}

fn add<K: Eq + Hash>(counts: &mut HashMap<K, u64>, more: impl IntoIterator<Item = (K, u64)>) {
    for (key, times) in more {
        *counts.entry(key).or_default() += times;
    }
}

fn count<K: Eq + Hash>(counts: &mut HashMap<K, u64>, keys: Vec<K>) {
    add(counts, keys.into_iter().map(|key| (key, 1)));
}

fn named<K: ToString, T: FromIterator<(String, u64)>>(counts: &HashMap<K, u64>) -> T {
    counts
        .iter()
        .map(|(key, &count)| (key.to_string(), count))
        .collect()
}

impl Coverage {
    pub fn add(&mut self, reach: Reach) {
        count(&mut self.procedures, reach.procedures);
        count(&mut self.rules, reach.rules);
        count(&mut self.features, reach.features);
    }

    pub fn add_all(&mut self, other: Coverage) {
        add(&mut self.procedures, other.procedures);
        add(&mut self.rules, other.rules);
        add(&mut self.features, other.features);
    }

    pub fn report(&self) -> mpiref_reports::Coverage {
        mpiref_reports::Coverage {
            procedures: named(&self.procedures),
            rules: named(&self.rules),
            features: named(&self.features),
        }
    }
}
