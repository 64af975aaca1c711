//! A generated program before it is text.

use super::calls::Family;
use super::features::{self, Call, Choice, Feature, Features, PLAIN};
use itertools::Itertools;

/// A program's text has a table of each argument by rank, so it grows with the square of this.
pub const MAX_RANKS: u32 = 64;
/// The most steps that an id may spell.
const MOST_STEPS: usize = 64;

/// Every value is a correct program: a feature that does not apply where it stands is ignored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub(crate) ranks: u32,
    /// What the steps share: their communicator, topology or file.
    pub(crate) setup: Step,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub features: Features,
    /// Decides the details that features leave open, such as which counts are zero.
    pub seed: u32,
    /// The most elements in a block.
    pub limit: u32,
}

/// A recipe with its text.
#[derive(Clone, Debug)]
pub struct Generated {
    /// With only the features that took effect.
    pub recipe: Recipe,
    pub text: String,
    /// The most elements that a block of each step has.
    pub(crate) blocks: Vec<u32>,
    /// The recipe as it was given.
    pub(crate) given: Recipe,
    /// Where in the text the first step begins.
    pub(crate) first_step: usize,
}

impl Generated {
    /// Whether a line, counted from 1, comes before all steps.
    pub fn is_setup(&self, line: u32) -> bool {
        line as usize <= self.text[..self.first_step].lines().count()
    }
}

impl Step {
    pub const PLAIN: Step = Step {
        features: PLAIN,
        seed: 0,
        limit: u32::MAX,
    };

    pub fn get<C: Choice>(&self) -> C {
        features::get(&self.features)
    }

    pub fn with<C: Choice>(mut self, value: C) -> Step {
        self.features[C::KNOB] = value.index();
        self
    }
}

impl Recipe {
    pub fn ranks(&self) -> u32 {
        self.ranks
    }

    /// The features of all its parts, each once.
    pub fn features(&self) -> Vec<Feature> {
        let all = self.parts().flat_map(|part| {
            features::turned(&part.features).map(|knob| Feature(knob, part.features[knob]))
        });
        all.sorted_unstable().dedup().collect()
    }

    /// What the printer relies on: each step has a call, and no program has a file and a topology.
    pub(crate) fn is_well_formed(&self) -> bool {
        (1..=MAX_RANKS).contains(&self.ranks)
            && (1..=MOST_STEPS).contains(&self.steps.len())
            && self.calls().all(|call| call != Call::None)
            && !(self.is_on_file() && self.has(Family::Topology))
    }

    pub fn is_on_file(&self) -> bool {
        self.has(Family::Io)
    }

    /// Whether it asks for a hold.
    pub fn has_hold(&self) -> bool {
        self.setup.features[features::HOLD] != 0
    }

    /// The setup, then the steps.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Step> {
        std::iter::once(&self.setup).chain(&self.steps)
    }

    pub(crate) fn part_mut(&mut self, part: usize) -> &mut Step {
        match part.checked_sub(1) {
            Some(step) => &mut self.steps[step],
            None => &mut self.setup,
        }
    }

    pub(crate) fn calls(&self) -> impl Iterator<Item = Call> {
        self.steps.iter().map(Step::get)
    }

    pub(crate) fn has(&self, family: Family) -> bool {
        self.calls().any(|call| call.family() == family)
    }
}
