//! The id of a generated program spells its recipe, so the program can be made again from it.

use super::features::{self, spell};
use super::pattern::term;
use super::recipe::{Generated, Recipe, Step};
use crate::Entry;

const PREFIX: &str = "generated/";

impl Generated {
    /// Such as `generated/ranks=2+comm=dup/call=bcast+size=few+seed=7`: the setup, then each step.
    pub fn id(&self) -> String {
        let recipe = if self.recipe.print().text == self.text {
            &self.recipe
        } else {
            &self.given
        };
        let words = |(part, step): (usize, &Step)| {
            let mut words = Vec::from_iter((part == 0).then(|| format!("ranks={}", recipe.ranks)));
            words.extend(
                features::turned(&step.features).map(|knob| spell(knob, step.features[knob])),
            );
            words.extend((step.seed != 0).then(|| format!("seed={}", step.seed)));
            words.extend((step.limit != u32::MAX).then(|| format!("limit={}", step.limit)));
            words.join("+")
        };
        PREFIX.to_owned()
            + &recipe
                .parts()
                .enumerate()
                .map(words)
                .collect::<Vec<_>>()
                .join("/")
    }
}

/// The scenario that a [`Generated::id`] stands for.
pub fn by_id(id: &str) -> Option<Entry> {
    let mut ranks = 0;
    let mut step = |text: &str| {
        let mut step = Step::PLAIN;
        for word in text.split('+') {
            match word.split_once('=') {
                Some(("ranks", number)) => ranks = number.parse().ok()?,
                Some(("seed", number)) => step.seed = number.parse().ok()?,
                Some(("limit", number)) => step.limit = number.parse().ok()?,
                _ => {
                    let (knob, values) = term(word)
                        .ok()
                        .filter(|(_, values)| values.count_ones() == 1)?;
                    step.features[knob] = values.trailing_zeros() as u8;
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
    recipe.is_well_formed().then(|| Entry {
        id: id.into(),
        text: recipe.print().text.into(),
        opt_in: false,
    })
}
