//! Recipes that are near one which has proved interesting.
//!
//! Every recipe is a correct program, so any change will do. A mutant keeps to what the generator
//! itself may make, and so costs no more than its programs.

use super::calls::Family;
use super::features::{self, Age, Call, Choice, Form, KNOBS, Knob, Size, knobs};
use super::recipe::{Recipe, Step};
use super::strategy::{BESIDE_FILES, Generator};
use fastrand::Rng;

const MOST_STEPS: usize = 14;
/// A program of hundreds of rounds has no more ranks and steps than this.
const MOST_IF_AGED: (u32, usize) = (4, 3);
/// The most knobs that one change turns. Few of them all have an effect on any one step.
const MOST_TURNED: usize = 24;

impl Recipe {
    /// The family whose batches may have it.
    pub fn family(&self) -> Family {
        let mut special = [Family::Io, Family::Topology].into_iter();
        special
            .find(|it| self.has(*it))
            .unwrap_or(Family::Collectives)
    }
}

/// Rare values come more often than in the generator's own programs, and costly ones still seldom.
fn any_value(knob: Knob, rng: &mut Rng) -> u8 {
    let weights = knobs()[knob]
        .values
        .iter()
        .map(|(_, weight)| weight.isqrt());
    let mut left = rng.u16(..weights.clone().sum::<u16>());
    let is_hit = |weight| left.checked_sub(weight).map(|rest| left = rest).is_none();
    weights.into_iter().position(is_hit).unwrap_or(0) as u8
}

fn turn_knobs(step: &mut Step, rng: &mut Rng) {
    for _ in 0..rng.usize(1..=MOST_TURNED) {
        let knob = rng.usize(..KNOBS);
        // Those that the generator turns only on purpose have no share.
        if knob != Call::KNOB && knobs()[knob].percent > 0 {
            step.features[knob] = any_value(knob, rng);
        }
    }
}

/// Whether a program of a family may have a step with this call.
fn suits(call: Call, family: Family) -> bool {
    match (call.family(), family) {
        _ if call == Call::None => false,
        (Family::Collectives, Family::Io) => BESIDE_FILES.contains(&call),
        (own, _) => own == family || own == Family::Collectives,
    }
}

impl Generator {
    /// Whether a recipe is of the family and the size that it keeps to.
    pub fn admits(&self, recipe: &Recipe) -> bool {
        // A batch on topologies has programs without one.
        let is_of =
            |only| recipe.family() == only || only == Family::Topology && !recipe.is_on_file();
        self.only.is_none_or(is_of) && self.ranks.is_none_or(|ranks| ranks == recipe.ranks)
    }

    /// `parent` on so many `ranks` and with a few changes, some of which take from `other`.
    pub fn mutant(&self, parent: &Recipe, other: &Recipe, ranks: u32, seed: u64) -> Recipe {
        let rng = &mut Rng::with_seed(seed);
        let mut recipe = Recipe {
            ranks,
            ..parent.clone()
        };
        recipe.setup.features[features::HOLD] = 0;
        recipe.steps.truncate(MOST_STEPS);
        for _ in 0..rng.usize(1..=3) {
            let mut changed = recipe.clone();
            self.change(&mut changed, other, rng);
            if changed.is_well_formed() && changed.family() == parent.family() {
                recipe = changed;
            }
        }
        let may_age = ranks <= MOST_IF_AGED.0 && recipe.steps.len() <= MOST_IF_AGED.1;
        for step in &mut recipe.steps {
            let is_large = Size::LONG.contains(&step.get());
            if !may_age || is_large {
                *step = step.with(Age::Young);
            }
        }
        recipe
    }

    fn change(&self, recipe: &mut Recipe, other: &Recipe, rng: &mut Rng) {
        let family = recipe.family();
        let place = rng.usize(..recipe.steps.len());
        let donor = other.steps[rng.usize(..other.steps.len())].with(Age::Young);
        let step = &mut recipe.steps[place];
        match rng.u32(..16) {
            0..=3 => turn_knobs(step, rng),
            4..=5 => turn_knobs(&mut recipe.setup, rng),
            6 => step.seed = rng.u32(..),
            7 => recipe.setup.seed = rng.u32(..),
            8 => step.features[Size::KNOB] = any_value(Size::KNOB, rng),
            9 => step.features[Form::KNOB] = any_value(Form::KNOB, rng),
            10..=11 => {
                let calls = Call::ALL.iter().filter(|call| suits(**call, family));
                let wanted = |call: &&Call| {
                    let mut procedures = self.procedures.iter();
                    self.procedures.is_empty()
                        || procedures.any(|it| call.procedure() == Some(it.base))
                };
                if let Some(call) = rng.choice(calls.filter(wanted).collect::<Vec<_>>()) {
                    *step = step.with(*call).with(Age::Young);
                }
            }
            12 => {
                for knob in features::turned(&donor.features) {
                    if knob != Call::KNOB && rng.bool() {
                        step.features[knob] = donor.features[knob];
                    }
                }
            }
            13 if other.family() == family => {
                recipe.setup = other.setup;
                recipe.setup.features[features::HOLD] = 0;
            }
            14 if suits(donor.get(), family) && recipe.steps.len() < MOST_STEPS => {
                recipe.steps.insert(place + rng.usize(..2), donor);
            }
            _ => _ = recipe.steps.remove(place),
        }
    }
}
