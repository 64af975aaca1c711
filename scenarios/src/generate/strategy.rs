//! Recipes from a seed.
//!
//! Programs come in batches. Each batch has one size and a *swarm*: the calls and features that
//! are on. With most of them off, rare combinations come up often, and no shallow fault is in
//! every batch. Most batches have no exotic feature, and some have a theme.

use super::calls::Family;
use super::features::{self, Call, Choice, Description, Form, KNOBS, Size, knobs};
use super::mix::{Theme, is_exotic};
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
const WIDE_SIZES: &[u32] = &[16, 16, 17, 24, 32, 33, 64];
/// One in so many batches may have exotic features.
const ONE_EXOTIC_IN: u32 = 4;
/// What goes on beside the file accesses of a program in which much is pending.
pub(super) const BESIDE_FILES: &[Call] = &[
    Call::Barrier,
    Call::Bcast,
    Call::Allreduce,
    Call::Alltoallv,
    Call::Message,
    Call::Dup,
];
/// One in so many programs asks for a hold.
const ONE_HOLD_IN: u32 = 500;

#[derive(Debug)]
struct Swarm {
    ranks: u32,
    theme: Theme,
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
        for (value, &weight) in self.weights.iter().enumerate() {
            if left < weight {
                return value as u8;
            }
            left -= weight;
        }
        unreachable!("the weights add up to the total")
    }
}

/// For each of `count` values, whether it is on. About half are.
fn half_of(count: usize) -> impl Strategy<Value = Vec<bool>> {
    const BITS: usize = u64::BITS as usize;
    let words = vec![any::<u64>(); count.div_ceil(BITS)];
    words.prop_map(move |words| {
        (0..count)
            .map(|i| words[i / BITS] >> (i % BITS) & 1 == 1)
            .collect()
    })
}

impl Description {
    /// The weight of each value, or 0 if it is not on.
    fn weights(&self, is_on: impl Fn(usize) -> bool) -> Vec<u32> {
        let weight = |value: usize| {
            if is_on(value) {
                self.values[value].1.into()
            } else {
                0
            }
        };
        (0..self.values.len()).map(weight).collect()
    }
}

/// A knob is off, as usual or nearly always turned, over all of its values or some.
fn setting(knob: &'static Description) -> impl Strategy<Value = Setting> {
    let usual = u32::from(knob.percent);
    let percent = select(vec![0, 0, usual, usual, usual, (2 * usual).min(90)]);
    (percent, any::<bool>(), half_of(knob.values.len())).prop_map(|(percent, all, some)| {
        Setting::new(
            percent,
            knob.weights(|value| value > 0 && (all || some[value])),
        )
    })
}

/// All of `calls` are on, or half of them, or a quarter.
fn call_setting(calls: Vec<Call>) -> impl Strategy<Value = Setting> {
    let halves = vec![half_of(Call::ALL.len()), half_of(Call::ALL.len())];
    (halves, 0..3u32).prop_map(move |(halves, halvings)| {
        let knob = &knobs()[Call::KNOB];
        let is_wanted = |value: usize| calls.contains(&Call::ALL[value]);
        let is_left = |value: usize| halves[..halvings as usize].iter().all(|half| half[value]);
        let thinned = Setting::new(
            100,
            knob.weights(|value| is_wanted(value) && is_left(value)),
        );
        if thinned.total > 0 {
            thinned
        } else {
            Setting::new(100, knob.weights(is_wanted))
        }
    })
}

fn swarm(calls: Vec<Call>, sizes: Vec<u32>, theme: Theme) -> impl Strategy<Value = Swarm> {
    let settings: Vec<_> = knobs().iter().map(setting).collect();
    let parts = (
        select(sizes),
        settings,
        call_setting(calls.clone()),
        0..ONE_EXOTIC_IN,
    );
    parts.prop_map(move |(ranks, mut settings, steps, roll)| {
        settings[Call::KNOB] = steps;
        for &(knob, percent) in theme.knobs() {
            settings[knob] = Setting::new(percent, knobs()[knob].weights(|value| value > 0));
        }
        for (call, weight) in theme
            .calls()
            .iter()
            .filter(|(call, _)| calls.contains(call))
        {
            settings[Call::KNOB].weights[usize::from(call.index())] = *weight;
        }
        // Large blocks are slow, so no batch may consist of them.
        let few = usize::from(Size::Few.index());
        settings[Size::KNOB].weights[few] = knobs()[Size::KNOB].values[few].1.into();
        for (knob, setting) in settings.iter_mut().enumerate() {
            for (value, weight) in setting.weights.iter_mut().enumerate() {
                if roll != 0 && is_exotic(knob, value as u8) {
                    *weight = 0;
                }
            }
            setting.total = setting.weights.iter().sum();
        }
        Swarm {
            ranks,
            theme,
            knobs: settings,
        }
    })
}

fn step(swarm: Arc<Swarm>) -> impl Strategy<Value = Step> {
    Just(Step::PLAIN).prop_perturb(move |step, mut rng| Step {
        features: std::array::from_fn::<_, KNOBS, _>(|knob| {
            let setting = &swarm.knobs[knob];
            if setting.percent == 0 {
                0
            } else {
                setting.value(rng.next_u32())
            }
        }),
        seed: rng.next_u32(),
        ..step
    })
}

fn recipe(swarm: Arc<Swarm>) -> impl Strategy<Value = Recipe> {
    let any_step = || step(swarm.clone());
    let [short, middling, long] = match swarm.theme {
        Theme::Pending => [2..=3, 4..=5, 8..=14],
        Theme::Aged => [1..=1, 2..=2, 3..=3],
        Theme::Any | Theme::Wide => [1..=2, 3..=4, 8..=14],
    };
    let steps = prop_oneof![16 => vec(any_step(), short), 12 => vec(any_step(), middling), 1 => vec(any_step(), long)];
    (any_step(), steps, 0..ONE_HOLD_IN).prop_map(move |(setup, steps, roll)| {
        let mut setup = setup.with(Call::None);
        setup.features[features::HOLD] = u8::from(roll == 0 && swarm.theme != Theme::Aged);
        Recipe {
            ranks: swarm.ranks,
            setup,
            steps,
        }
    })
}

/// Turns about a third of the steps on a file into communication, but never all.
fn mingle(mut recipe: Recipe) -> Recipe {
    let kept = recipe.setup.seed as usize % recipe.steps.len();
    for (index, step) in recipe.steps.iter_mut().enumerate() {
        let beside = BESIDE_FILES.get(step.seed as usize % (3 * BESIDE_FILES.len()));
        if let Some(&call) = beside.filter(|_| index != kept) {
            *step = step.with(call);
        }
    }
    recipe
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
            let is_it = |procedure: &&Procedure| call.procedure() == Some(procedure.base);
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
        let is_blocking = |procedure: &&Procedure| procedure.form == procedures::Form::Blocking;
        let wants_blocking = self.procedures.iter().any(is_blocking);
        let wants_others = !self.procedures.iter().all(is_blocking);
        if wants_blocking == wants_others {
            return recipe;
        }
        for step in &mut recipe.steps {
            *step = step.with(match step.get() {
                _ if wants_blocking => Form::Blocking,
                Form::Blocking | Form::Nonblocking => Form::Nonblocking,
                Form::Persistent | Form::Split => Form::Persistent,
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
        let theme = match Theme::of_batch(number) {
            _ if edges.is_some() => Theme::Any,
            Theme::Wide if self.ranks.is_some() => Theme::Any,
            theme => theme,
        };
        let mingles = theme == Theme::Pending && family == Family::Io && self.procedures.is_empty();
        // Early batches keep to the small sizes. They meet the shallow faults, and shrinking each
        // of those takes several launches, which are quick with few ranks.
        let opened = match theme {
            Theme::Wide => WIDE_SIZES,
            Theme::Aged => &[1, 2, 2, 3, 4],
            _ => &SIZES[..SIZES.len().min(6 + number.min(99) as usize / 3)],
        };
        let ranks = self.ranks.or(edges.as_ref().map(|edges| edges[0].ranks));
        let sizes = ranks.map_or(opened.to_vec(), |ranks| vec![ranks]);
        let mut runner = runner([self.seed, number, 0, 0]);
        let recipes = recipe(Arc::new(sample(&swarm(calls, sizes, theme), &mut runner)));
        let count = edges.as_ref().map_or(theme.programs(count), Vec::len);
        Some((0..count).map(move |index| {
            let recipe = self.reform(sample(&recipes, &mut runner));
            match &edges {
                Some(edges) => recipe.at_edge(edges[index]),
                None if mingles => mingle(recipe),
                None => recipe,
            }
        }))
    }
}
