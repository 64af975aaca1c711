//! Recipes from a seed.
//!
//! Programs come in batches. Each batch has one size and a *swarm*: the calls and features that
//! are on. With most of them off, rare combinations come up often, and no shallow fault is in
//! every batch.

use super::features::{self, Call, Choice, Description, Family, Form, KNOBS, Size, knobs};
use super::recipe::{Recipe, Step};
use super::tour::tour;
use mpiref_spec_model::procedures::{self, Procedure};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::sync::Arc;

/// An endless sequence of programs, which depends on nothing but these fields.
#[derive(Clone, Debug)]
pub struct Generator {
    pub seed: u64,
    /// The one family to generate, or all.
    pub only: Option<Family>,
    /// The one size to generate, or many.
    pub ranks: Option<u32>,
    /// If there are any, the steps call only these.
    pub procedures: Vec<&'static Procedure>,
}

/// Small sizes are cheap and have most of the edges.
const SIZES: &[u32] = &[1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 7, 8, 9];

#[derive(Debug)]
struct Swarm {
    ranks: u32,
    knobs: Vec<Setting>,
}

/// How a batch sets one knob.
#[derive(Clone, Debug)]
struct Setting {
    percent: u32,
    /// The weight of each value, 0 for those that are off.
    weights: Vec<u32>,
    total: u32,
}

impl Setting {
    fn new(percent: u32, weights: Vec<u32>) -> Setting {
        Setting {
            percent,
            total: weights.iter().sum(),
            weights,
        }
    }

    fn value(&self, roll: u32) -> u8 {
        if roll % 100 >= self.percent || self.total == 0 {
            return 0;
        }
        let mut left = roll / 100 % self.total;
        let passes = |&weight: &u32| left.checked_sub(weight).map(|rest| left = rest).is_none();
        self.weights.iter().position(passes).unwrap_or(0) as u8
    }
}

/// A knob is off, as usual or nearly always turned, over all of its values or some.
fn setting(knob: &'static Description) -> impl Strategy<Value = Setting> {
    let usual = u32::from(knob.percent);
    let percent = select(vec![0, 0, usual, usual, usual, (2 * usual).min(90)]);
    (percent, any::<bool>(), any::<u64>()).prop_map(|(percent, all, mask)| {
        let weight = |(value, (_, weight)): (usize, &(String, u16))| {
            u32::from(*weight) * u32::from(value > 0 && (all || mask >> value & 1 == 1))
        };
        Setting::new(
            percent,
            knob.values.iter().enumerate().map(weight).collect(),
        )
    })
}

fn swarm(calls: Vec<Call>, sizes: Vec<u32>) -> impl Strategy<Value = Swarm> {
    let settings: Vec<_> = knobs().iter().map(setting).collect();
    (select(sizes), settings, any::<[u64; 2]>(), 0..3u32).prop_map(
        move |(ranks, mut settings, masks, thinning)| {
            let weights = |mask: u64| -> Vec<u32> {
                let weight = |&call: &Call| {
                    knobs()[Call::KNOB].values[call as usize].1
                        * u16::from(calls.contains(&call) && mask >> call.index() & 1 == 1)
                };
                Call::ALL.iter().map(weight).map(u32::from).collect()
            };
            let some = Setting::new(
                100,
                weights([u64::MAX, masks[0], masks[0] & masks[1]][thinning as usize]),
            );
            settings[Call::KNOB] = if some.total > 0 {
                some
            } else {
                Setting::new(100, weights(u64::MAX))
            };
            // Large blocks are slow, so no batch may consist of them.
            settings[Size::KNOB].weights[Size::Few as usize] =
                knobs()[Size::KNOB].values[Size::Few as usize].1.into();
            settings[Size::KNOB].total = settings[Size::KNOB].weights.iter().sum();
            Swarm {
                ranks,
                knobs: settings,
            }
        },
    )
}

fn step(swarm: Arc<Swarm>) -> impl Strategy<Value = Step> {
    Just(Step::PLAIN).prop_perturb(move |step, mut rng| Step {
        features: std::array::from_fn::<_, KNOBS, _>(|knob| {
            swarm.knobs[knob].value(rng.next_u32())
        }),
        seed: rng.next_u32(),
        ..step
    })
}

fn recipe(swarm: Arc<Swarm>) -> impl Strategy<Value = Recipe> {
    let any_step = || step(swarm.clone());
    let steps = prop_oneof![16 => vec(any_step(), 1..=2), 12 => vec(any_step(), 3..=4), 1 => vec(any_step(), 8..=14)];
    (any_step(), steps, 0..500u32).prop_map(move |(setup, steps, probe)| {
        let mut setup = setup.with(Call::None);
        setup.features[features::PROBE] = u8::from(probe == 0);
        Recipe {
            ranks: swarm.ranks,
            setup,
            steps,
        }
    })
}

fn sample<S: Strategy>(strategy: &S, runner: &mut TestRunner) -> S::Value {
    strategy
        .new_tree(runner)
        .expect("no strategy here rejects a value")
        .current()
}

fn runner(key: [u64; 4]) -> TestRunner {
    let config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    let key = key.map(u64::to_le_bytes);
    TestRunner::new_with_rng(
        config,
        TestRng::from_seed(RngAlgorithm::ChaCha, key.as_flattened()),
    )
}

impl Generator {
    /// The edges that a family's batch of this `round` starts its programs with. They take every
    /// other batch until all have had their turn.
    fn edges(&self, family: Family, round: u64, count: usize) -> Option<Vec<&'static Recipe>> {
        /// No tour has more batches.
        const LONGEST: u64 = 64;
        if round.is_multiple_of(2) || round / 2 >= LONGEST || !self.procedures.is_empty() {
            return None;
        }
        let runner = &mut runner([self.seed, 0, 1, 0]);
        let batches = sample(&tour(family, self.ranks, count), runner);
        batches.into_iter().nth(round as usize / 2)
    }

    /// The calls of a family's programs.
    fn calls(&self, family: Family) -> Vec<Call> {
        let is_wanted = |call: Call| {
            let name = knobs()[Call::KNOB].values[call as usize]
                .0
                .replace('-', "_");
            let is_it = |procedure: &&Procedure| {
                procedure
                    .base
                    .trim_start_matches("MPI_")
                    .trim_start_matches("File_")
                    .eq_ignore_ascii_case(&name)
            };
            self.procedures.is_empty() || self.procedures.iter().any(is_it)
        };
        // A communicator with a topology serves the other collectives too.
        let belongs = |call: Call| {
            call.family() == family
                || (call.family(), family) == (Family::Collectives, Family::Topology)
        };
        let calls: Vec<_> = Call::ALL[1..]
            .iter()
            .copied()
            .filter(|&call| belongs(call) && is_wanted(call))
            .collect();
        if calls.iter().any(|call| call.family() == family) {
            calls
        } else {
            Vec::new()
        }
    }

    /// Puts the steps into a form that the wanted procedures have.
    fn reform(&self, mut recipe: Recipe) -> Recipe {
        let has = |blocking: bool| {
            self.procedures
                .iter()
                .any(|it| (it.form == procedures::Form::Blocking) == blocking)
        };
        for step in recipe.steps.iter_mut().filter(|_| has(true) != has(false)) {
            *step = step.with(if has(true) {
                Form::Blocking
            } else {
                step.get::<Form>()
                    .clamp(Form::Nonblocking, Form::Persistent)
            });
        }
        recipe
    }

    /// The recipes of one batch. They all have the same size.
    pub fn batch(&self, number: u64) -> Vec<Recipe> {
        self.recipes(number).collect()
    }

    /// The same, drawn as they are asked for.
    pub fn recipes(&self, number: u64) -> impl Iterator<Item = Recipe> {
        self.drawn(number).into_iter().flatten()
    }

    fn drawn(&self, number: u64) -> Option<impl Iterator<Item = Recipe>> {
        let families = Family::ALL
            .into_iter()
            .filter(|&family| self.only.is_none_or(|only| only == family));
        let families: Vec<_> = families
            .map(|family| (family, self.calls(family)))
            .filter(|(_, calls)| !calls.is_empty())
            .collect();
        let (family, calls) = families
            .get((number % families.len().max(1) as u64) as usize)?
            .clone();
        // Programs that use files take several times as long.
        let count = if family == Family::Io { 48 } else { 192 };
        let edges = self.edges(family, number / families.len() as u64, count);
        // Shallow faults are met first, and each costs a few launches, which are quick with few ranks.
        let opened = &SIZES[..SIZES.len().min(6 + number.min(99) as usize / 3)];
        let ranks = self.ranks.or(edges.as_ref().map(|edges| edges[0].ranks));
        let sizes = ranks.map_or(opened.to_vec(), |ranks| vec![ranks]);
        let mut runner = runner([self.seed, number, 0, 0]);
        let recipes = recipe(Arc::new(sample(&swarm(calls, sizes), &mut runner)));
        let count = edges.as_ref().map_or(count, Vec::len);
        Some((0..count).map(move |index| {
            let recipe = self.reform(sample(&recipes, &mut runner));
            match &edges {
                Some(edges) => recipe.at_edge(edges[index]),
                None => recipe,
            }
        }))
    }
}
