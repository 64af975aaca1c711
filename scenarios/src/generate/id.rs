//! The id of a generated program spells its recipe, so the program can be made again from it.

use super::features::{self, spell};
use super::pattern::term;
use super::recipe::{Generated, Recipe, Step};
use crate::Entry;
use itertools::Itertools;

const PREFIX: &str = "generated/";

impl Generated {
    /// Such as `generated/ranks=2+comm=dup/call=bcast+size=few+seed=7`: the setup, then each step.
    pub fn id(&self) -> String {
        let recipe = if self.recipe.print().text == self.text {
            &self.recipe
        } else {
            &self.given
        };
        let mut parts = Vec::new();
        for step in recipe.parts() {
            let mut words = Vec::new();
            if parts.is_empty() {
                words.push(format!("ranks={}", recipe.ranks));
            }
            for knob in features::turned(&step.features) {
                words.push(spell(knob, step.features[knob]));
            }
            if step.seed != Step::PLAIN.seed {
                words.push(format!("seed={}", step.seed));
            }
            if step.limit != Step::PLAIN.limit {
                words.push(format!("limit={}", step.limit));
            }
            parts.push(words.join("+"));
        }
        format!("{PREFIX}{}", parts.join("/"))
    }
}

/// The scenario that a [`Generated::id`] stands for.
pub fn by_id(id: &str) -> Option<Entry> {
    Some(Entry {
        id: id.into(),
        text: recipe_of(id)?.print().text.into(),
        opt_in: false,
    })
}

impl Generated {
    /// The program of a generated or a systematic scenario, from its id.
    pub fn named(id: &str) -> Option<Generated> {
        let Some(rest) = id.strip_prefix("systematic/") else {
            return Some(recipe_of(id)?.print());
        };
        let (call, form, edge) = rest.split('/').collect_tuple()?;
        let features = edge.split('+').filter(|word| *word != "plain");
        let features: String = features.map(|word| format!("+{word}")).collect();
        let step = format!("seed=1+form={form}{features}");
        Generated::named(&format!("{PREFIX}ranks=3+{step}/{step}+call={call}"))
    }
}

fn recipe_of(id: &str) -> Option<Recipe> {
    let mut ranks = 0;
    let mut step = |text: &str| {
        let mut step = Step::PLAIN;
        for word in text.split('+') {
            match word.split_once('=') {
                Some(("ranks", number)) => ranks = number.parse().ok()?,
                Some(("seed", number)) => step.seed = number.parse().ok()?,
                Some(("limit", number)) => step.limit = number.parse().ok()?,
                _ => {
                    let (knob, values) = term(word).ok()?;
                    step.features[knob] = values.into_iter().exactly_one().ok()?;
                }
            }
        }
        Some(step)
    };
    let parts: Vec<_> = id
        .strip_prefix(PREFIX)?
        .split('/')
        .map(&mut step)
        .collect::<Option<_>>()?;
    let recipe = Recipe {
        ranks,
        setup: parts[0],
        steps: parts[1..].to_vec(),
    };
    recipe.is_well_formed().then_some(recipe)
}

#[test]
fn a_systematic_id_names_its_program() {
    let from_recipes = |entry: &&Entry| !entry.id.starts_with("systematic/operations/");
    for entry in super::systematic().iter().filter(from_recipes).step_by(7) {
        let program = Generated::named(&entry.id).expect(&entry.id);
        assert_eq!(program.text, entry.text, "{}", entry.id);
    }
}
