//! The programs that a hunt begins with: every call and form at each edge of the systematic set,
//! in an order that the seed gives.
//!
//! Left to chance, a fault that needs one call, one form and two rare features would take
//! hundreds of thousands of programs.

use super::calls::Family;
use super::recipe::Recipe;
use super::systematic::edge_recipes;
use itertools::Itertools;
use proptest::prelude::*;
use std::sync::LazyLock;

/// Deals a family's edges into batches of one size, of at most `count` each.
pub(super) fn tour(
    family: Family,
    ranks: Option<u32>,
    count: usize,
) -> impl Strategy<Value = Vec<Vec<&'static Recipe>>> {
    static EDGES: LazyLock<Vec<Recipe>> = LazyLock::new(edge_recipes);
    let edges = EDGES.iter().filter(|it| it.has(family) && !it.has_hold());
    let size = move |recipe: &&Recipe| ranks.unwrap_or(recipe.ranks);
    Just(edges.collect_vec())
        .prop_shuffle()
        .prop_map(move |mut edges| {
            edges.sort_by_key(size);
            let alike = edges.chunk_by(|a, b| size(a) == size(b));
            alike
                .flat_map(|edges| edges.chunks(count))
                .map(<[_]>::to_vec)
                .collect()
        })
}

impl Recipe {
    /// This recipe with the setup and the first step of `edge`, and its own seeds.
    pub(super) fn at_edge(mut self, edge: &Recipe) -> Recipe {
        self.setup.features = edge.setup.features;
        self.steps[0].features = edge.steps[0].features;
        self
    }
}
