//! How many programs reached each procedure, rule and feature.

use crate::target::Case;
use mpiref_scenarios::generate::{Feature, Recipe};
use std::collections::HashMap;
use std::hash::Hash;

#[derive(Default)]
pub(super) struct Coverage {
    procedures: HashMap<&'static str, u64>,
    rules: HashMap<&'static str, u64>,
    features: HashMap<Feature, u64>,
}

fn count<K: Eq + Hash>(counts: &mut HashMap<K, u64>, keys: impl IntoIterator<Item = K>) {
    keys.into_iter()
        .for_each(|key| *counts.entry(key).or_default() += 1);
}

fn named<K: ToString, T: FromIterator<(String, u64)>>(counts: &HashMap<K, u64>) -> T {
    counts
        .iter()
        .map(|(key, &count)| (key.to_string(), count))
        .collect()
}

impl Coverage {
    pub fn add(&mut self, recipe: &Recipe, case: &Case) {
        count(
            &mut self.procedures,
            case.procedures.iter().map(|procedure| &*procedure.name),
        );
        count(
            &mut self.rules,
            case.analysis.rules.iter().map(|rule| rule.id),
        );
        count(&mut self.features, recipe.features());
    }

    pub fn report(&self) -> mpiref_reports::Coverage {
        mpiref_reports::Coverage {
            procedures: named(&self.procedures),
            rules: named(&self.rules),
            features: named(&self.features),
        }
    }
}
