//! The recipes that a hunt has yet to run, in batches.

use super::guide::Guide;
use crate::target::POLICY;
use mpiref_scenarios::generate::{Generator, Recipe};
use std::collections::VecDeque;

/// The most recipes of a brief batch, and how many such batches in a row have one size.
const BRIEF_BATCH: usize = 24;
const BATCHES_OF_A_SIZE: usize = 3;
/// As many as the generator's batches have.
const OPENING_BATCH: usize = 192;
/// After so many batches in a row with nothing to run, there is taken to be nothing left.
const PATIENCE: u64 = 200;

/// Recipes of one [`kind`].
pub(super) struct Batch {
    pub recipes: Vec<Recipe>,
    /// So many of the first are not run in a lane.
    pub on_all_cores: usize,
}

pub(super) struct Supply {
    generator: Generator,
    /// Few programs will be run, so they come in short batches of unlike sizes.
    is_brief: bool,
    drawn: VecDeque<Batch>,
    batches: u64,
    /// How many batches had been drawn when a program was last run.
    fruitful: u64,
    /// The last batch was the generator's.
    is_guides_turn: bool,
}

fn is_spread(batch: u64) -> bool {
    batch.is_multiple_of(POLICY.batches_to_one_on_all_cores)
}

/// What the recipes of a batch have in common.
pub(super) fn kind(recipe: &Recipe) -> (u32, bool) {
    (recipe.ranks(), recipe.is_on_file())
}

impl Supply {
    /// Those of `opening` come first.
    pub fn new(generator: Generator, is_brief: bool, mut opening: Vec<Recipe>) -> Supply {
        let mut supply = Supply {
            generator,
            is_brief,
            drawn: VecDeque::new(),
            batches: 0,
            fruitful: 0,
            is_guides_turn: false,
        };
        opening.sort_by_key(kind);
        let alike = opening.chunk_by(|a, b| kind(a) == kind(b));
        for (batch, number) in alike.flat_map(|it| it.chunks(OPENING_BATCH)).zip(0..) {
            supply.add(batch.to_vec(), is_spread(number));
        }
        supply
    }

    /// A guide's mutants take turns with the generator's batches.
    fn draw(&mut self, guide: Option<&mut Guide>) {
        let is_turn = std::mem::take(&mut self.is_guides_turn);
        let guide = guide.filter(|_| is_turn);
        match guide.and_then(|guide| guide.batch(&self.generator)) {
            Some(recipes) => self.add(recipes, false),
            None => self.generate(),
        }
    }

    fn generate(&mut self) {
        const SIZES: [u32; 8] = [4, 3, 6, 2, 5, 8, 7, 9];
        let number = self.batches;
        let recipes = if self.is_brief {
            let size = SIZES[number as usize / BATCHES_OF_A_SIZE % SIZES.len()];
            let generator = Generator {
                ranks: self.generator.ranks.or(Some(size)),
                ..self.generator.clone()
            };
            generator.recipes(number).take(BRIEF_BATCH).collect()
        } else {
            self.generator.batch(number)
        };
        self.batches += 1;
        self.is_guides_turn = true;
        self.add(recipes, is_spread(number));
    }

    fn add(&mut self, recipes: Vec<Recipe>, is_spread: bool) {
        let on_all_cores = match recipes.first() {
            None => return,
            Some(first) if first.is_on_file() => recipes.len(),
            Some(_) if is_spread => POLICY.chunk,
            Some(_) => 0,
        };
        self.drawn.push_back(Batch {
            recipes,
            on_all_cores,
        });
    }

    /// The next batch, or its first recipes if it has more than `most`.
    pub fn next(&mut self, most: u64, mut guide: Option<&mut Guide>) -> Option<Batch> {
        if most == 0 {
            return None;
        }
        while self.drawn.is_empty() && self.batches < self.fruitful + PATIENCE {
            self.draw(guide.as_deref_mut());
        }
        let mut batch = self.drawn.pop_front()?;
        if batch.recipes.len() as u64 > most {
            self.drawn.push_front(Batch {
                recipes: batch.recipes.split_off(most as usize),
                on_all_cores: batch.on_all_cores.saturating_sub(most as usize),
            });
        }
        Some(batch)
    }

    /// Notes that a program has been run.
    pub fn bear_fruit(&mut self) {
        self.fruitful = self.batches;
    }
}
