//! Reduces a failing program to the fewest steps, features, ranks and elements that still fail.
//!
//! A run that passes takes a millisecond, and one that crashes or hangs a thousand times as long.
//! So the search goes upward from the smallest candidates and stops at the first that fails,
//! where the usual search goes downward through one failure after another.

use super::features::{self, Call, Choice, Form, Knob};
use super::pattern::Pattern;
use super::recipe::{Generated, Recipe, Step};
use itertools::Itertools;
use std::collections::HashSet;

/// The library that a program fails on.
pub trait Trial {
    /// Runs candidates of one size, and gives the first that fails in the same way as the original.
    fn first_failure(&mut self, candidates: &[Generated]) -> Option<usize>;
    /// What is known of a candidate without running it.
    fn known(&self, candidate: &Generated) -> Known;
    /// Whether a failure takes much longer than a pass.
    fn is_costly(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Nothing,
    /// It has a known cause, which shows as the original does.
    FailsAlike,
    FailsOtherwise,
    /// It has a known cause, which may or may not show as the original does.
    Fails,
}

#[derive(Clone, Debug)]
pub struct Shrunk {
    pub program: Generated,
    /// The programs that should fail from the same cause, the original among them.
    pub patterns: Vec<Pattern>,
}

/// The most sets of features that are tried on the way up.
const SUBSETS: usize = 400;
/// The most candidates that run in one launch.
const TOGETHER: usize = 48;

struct Search<'a> {
    trial: &'a mut dyn Trial,
    best: Generated,
    tried: HashSet<Recipe>,
    /// Whether a candidate with a known cause counts as failing. Until the features that matter
    /// are found it does not, or an incidental one would pin the failure on the wrong cause.
    trusts: bool,
}

/// Shrinks a program that fails.
pub fn shrink(program: &Generated, trial: &mut dyn Trial) -> Shrunk {
    let mut search = Search {
        trial,
        best: program.clone(),
        tried: HashSet::from([program.recipe.clone()]),
        trusts: false,
    };
    if !search.leap() {
        search.steps();
        if search.trial.is_costly() {
            search.features_upward();
        }
    }
    search.features_downward();
    let essential = Pattern::of(&search.best.recipe);

    search.trusts = true;
    search.ranks();
    let fewest = search.best.recipe.ranks;
    search.simpler_values();
    search.features_downward();
    let mut patterns = vec![Pattern::of(&search.best.recipe)];
    if !patterns[0].absorb(&essential, false) {
        patterns.push(essential);
    }
    let is_new = search.trial.known(&search.best) == Known::Nothing;
    if is_new && !search.fails_at_other_sizes(program.recipe.ranks) {
        patterns = patterns
            .into_iter()
            .map(|pattern| pattern.at([fewest, program.recipe.ranks]))
            .collect();
    }
    if is_new {
        search.elements();
        search.seeds();
    }
    Shrunk {
        program: search.best,
        patterns,
    }
}

/// Each feature but the call and its form, with the part that has it.
fn features(recipe: &Recipe) -> Vec<(usize, Knob)> {
    let of_part = |(part, step): (usize, &Step)| {
        features::turned(&step.features)
            .map(|knob| (part, knob))
            .collect_vec()
    };
    recipe
        .parts()
        .enumerate()
        .flat_map(of_part)
        .filter(|(_, knob)| ![Call::KNOB, Form::KNOB].contains(knob))
        .collect()
}

/// The recipe with each choice of `count` of its features.
fn with_features(recipe: &Recipe, count: usize) -> impl Iterator<Item = Recipe> + use<> {
    let whole = recipe.clone();
    let all = features(recipe);
    all.clone()
        .into_iter()
        .combinations(count)
        .map(move |kept| {
            let mut recipe = whole.clone();
            for &(part, knob) in &all {
                if !kept.contains(&(part, knob)) {
                    recipe.part_mut(part).features[knob] = 0;
                }
            }
            recipe
        })
}

impl Search<'_> {
    fn fails(&mut self, candidate: &Generated) -> bool {
        match self.trial.known(candidate) {
            Known::FailsAlike => self.trusts,
            Known::FailsOtherwise => false,
            Known::Fails if !self.trusts => false,
            _ => self
                .trial
                .first_failure(std::slice::from_ref(candidate))
                .is_some(),
        }
    }

    /// Keeps the changed recipe if it fails too.
    fn accepts(&mut self, change: impl FnOnce(&mut Recipe)) -> bool {
        let mut recipe = self.best.recipe.clone();
        change(&mut recipe);
        let candidate = recipe.print();
        let is_untried = self.tried.insert(candidate.recipe.clone())
            || self.trusts && self.trial.known(&candidate) != Known::Nothing;
        let is_better = candidate.text != self.best.text && is_untried && self.fails(&candidate);
        if is_better {
            self.best = candidate;
        }
        is_better
    }

    fn steps(&mut self) {
        let steps = self.best.recipe.steps.clone();
        let few =
            (1..steps.len().min(3)).flat_map(|count| steps.iter().copied().combinations(count));
        if few
            .into_iter()
            .any(|kept| self.accepts(|recipe| recipe.steps = kept))
        {
            return;
        }
        for step in (0..steps.len()).rev() {
            if self.best.recipe.steps.len() > 1 {
                self.accepts(|recipe| _ = recipe.steps.remove(step));
            }
        }
    }

    /// Runs candidates of one size together, and keeps the first that fails.
    fn accepts_first(&mut self, recipes: impl Iterator<Item = Recipe>) -> bool {
        for chunk in &recipes.chunks(TOGETHER) {
            let is_new = |candidate: &Generated| {
                self.trial.known(candidate) == Known::Nothing
                    && !self.tried.contains(&candidate.recipe)
            };
            let mut candidates = chunk
                .map(|recipe| recipe.print())
                .filter(is_new)
                .unique_by(|candidate| candidate.recipe.clone())
                .collect_vec();
            let failure = self.trial.first_failure(&candidates);
            self.tried.extend(
                candidates
                    .iter()
                    .take(failure.unwrap_or(usize::MAX))
                    .map(|candidate| candidate.recipe.clone()),
            );
            if let Some(index) = failure {
                self.best = candidates.swap_remove(index);
                return true;
            }
        }
        false
    }

    /// Tries each step alone, on up to three ranks and with up to two features. Most faults need
    /// no more, and are then shrunk at the cost of one failure.
    fn leap(&mut self) -> bool {
        let whole = self.best.recipe.clone();
        if whole.steps.len() > 4 || !self.trial.is_costly() {
            return false;
        }
        let sizes = [1, 2, 3, whole.ranks]
            .into_iter()
            .filter(|&ranks| ranks <= whole.ranks)
            .unique()
            .collect_vec();
        let alone = |step: &Step, ranks: u32| {
            Recipe {
                ranks,
                setup: whole.setup,
                steps: vec![*step],
            }
            .print()
            .recipe
        };
        (0..=2).cartesian_product(sizes).any(|(count, ranks)| {
            self.accepts_first(
                whole
                    .steps
                    .iter()
                    .flat_map(|step| with_features(&alone(step, ranks), count)),
            )
        })
    }

    fn features_upward(&mut self) {
        let whole = self.best.recipe.clone();
        self.accepts_first(
            (0..features(&whole).len())
                .flat_map(|count| with_features(&whole, count))
                .take(SUBSETS),
        );
    }

    fn features_downward(&mut self) {
        loop {
            let before = features(&self.best.recipe);
            for &(part, knob) in &before {
                self.accepts(|recipe| recipe.part_mut(part).features[knob] = 0);
            }
            if features(&self.best.recipe).len() >= before.len() {
                return;
            }
        }
    }

    fn ranks(&mut self) {
        // Each size takes a launch of its own, and large ones take seconds.
        let most = self.best.recipe.ranks;
        for ranks in (1..=9).chain([12, 16, 32]).filter(|&ranks| ranks < most) {
            if self.accepts(|recipe| recipe.ranks = ranks) {
                break;
            }
        }
    }

    /// Brings failures of one cause to the same program, as far as can be.
    fn simpler_values(&mut self) {
        for step in 0..self.best.recipe.steps.len() {
            let current = self.best.recipe.steps[step];
            let calls = current
                .get::<Call>()
                .simpler()
                .iter()
                .copied()
                .chain([current.get()]);
            let forms = [Form::Blocking, Form::Nonblocking, current.get()]
                .into_iter()
                .filter(|&form| form.index() <= current.get::<Form>().index());
            let simpler = calls
                .cartesian_product(forms.collect_vec())
                .map(|(call, form)| current.with(call).with(form));
            for candidate in simpler {
                if self.accepts(|recipe| recipe.steps[step] = candidate) {
                    break;
                }
            }
        }
        for (part, knob) in features(&self.best.recipe) {
            let current = self.best.recipe.part_mut(part).features[knob];
            for value in 1..current {
                if features::is_simpler(knob, value, current)
                    && self.accepts(|recipe| recipe.part_mut(part).features[knob] = value)
                {
                    break;
                }
            }
        }
    }

    /// Whether the size does not seem to matter, given that the program failed at `original`.
    fn fails_at_other_sizes(&mut self, original: u32) -> bool {
        let fewest = self.best.recipe.ranks;
        let other = Recipe {
            ranks: if fewest == 4 { 5 } else { 4 },
            ..self.best.recipe.clone()
        };
        original > fewest.max(2) || fewest > 2 || self.fails(&other.print())
    }

    /// Drops the seeds that make no difference, which shortens the program's id.
    fn seeds(&mut self) {
        for part in 0..=self.best.recipe.steps.len() {
            let mut recipe = self.best.recipe.clone();
            recipe.part_mut(part).seed = 0;
            let plainer = recipe.print();
            if plainer.text == self.best.text {
                self.best = plainer;
            }
        }
    }

    /// Bisects the length of each step's blocks. Failures that cost much end that sooner.
    fn elements(&mut self) {
        for step in 0..self.best.blocks.len() {
            let mut passes = 0;
            let mut failures_left = if self.trial.is_costly() { 2 } else { u32::MAX };
            while self.best.blocks[step] > passes + 1 && failures_left > 0 {
                let limit = passes.midpoint(self.best.blocks[step]);
                if self.accepts(|recipe| recipe.steps[step].limit = limit) {
                    failures_left -= 1;
                } else {
                    passes = limit;
                }
            }
        }
    }
}
