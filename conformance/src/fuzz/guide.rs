//! Keeps the programs that reach new edges of the library, and makes more like them.

use super::corpus::Corpus;
use super::steering::Novel;
use super::supply::kind;
use crate::target::{Forced, KnownEdges, POLICY, Ruling, Target};
use anyhow::Result;
use fastrand::Rng;
use foldhash::{HashMap, HashSet};
use mpiref_reports::{Guidance, Verdict};
use mpiref_scenarios::generate::{Generated, Generator, Recipe};

/// The sizes that a mutant may get in place of its parent's.
pub(super) const SIZES: [u32; 16] = [1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 8, 9];
/// A parent is chosen as the best of so many.
const TOURNAMENT: usize = 3;
/// A mutant takes about twice as long if its program has so many bytes of buffers, or so many calls.
const COSTLY_BYTES: u64 = 1 << 16;
const COSTLY_CALLS: u64 = 200;

pub(super) struct Kept {
    pub recipe: Recipe,
    /// The parts of a mixed setting that it met.
    pub setting: Vec<Forced>,
    /// What one of its mutants costs, where a small program's costs 1, and what all have so far.
    cost: u64,
    spent: u64,
}

pub(crate) struct Guide {
    known: KnownEdges,
    /// How many programs have reached an edge once, and not again.
    strikes: HashMap<u32, u8>,
    pub(super) kept: Vec<Kept>,
    corpus: Option<Corpus>,
    /// The programs of the corpus that have a setting, and have yet to run.
    pub(super) forced: Vec<(Recipe, String)>,
    saved: u64,
    pub(super) rng: Rng,
}

impl Guide {
    pub(crate) fn new(known: KnownEdges, corpus: Option<Corpus>, generator: &Generator) -> Guide {
        Guide {
            known,
            strikes: HashMap::default(),
            kept: Vec::new(),
            forced: corpus.iter().flat_map(|it| it.forced(generator)).collect(),
            corpus,
            saved: 0,
            rng: Rng::with_seed(generator.seed),
        }
    }

    pub(crate) fn totals(&self) -> Guidance {
        Guidance {
            edges: self.known.count(),
            kept: self.kept.len() as u64,
            saved: self.saved,
        }
    }

    /// One of some kept programs. Those are preferred on whose mutants little time has been spent,
    /// and so the new and the cheap ones.
    pub(super) fn choose(&mut self, among: &[usize]) -> Option<usize> {
        let entrants = (0..TOURNAMENT).filter_map(|_| self.rng.choice(among).copied());
        let best = entrants.min_by_key(|&index| self.kept[index].spent + self.kept[index].cost)?;
        self.kept[best].spent += self.kept[best].cost;
        Some(best)
    }

    pub(super) fn kept_where(&self, test: impl Fn(&Kept) -> bool) -> Vec<usize> {
        (0..self.kept.len())
            .filter(|&index| test(&self.kept[index]))
            .collect()
    }

    /// Up to `count` mutants of some kept programs, on so many ranks.
    pub(super) fn mutants(
        &mut self,
        generator: &Generator,
        among: &[usize],
        ranks: u32,
        count: usize,
    ) -> Vec<Recipe> {
        let mutant = |_| {
            let parent = self.choose(among)?;
            let other = &self.kept[self.rng.usize(..self.kept.len())].recipe;
            Some(generator.mutant(&self.kept[parent].recipe, other, ranks, self.rng.u64(..)))
        };
        (0..count).filter_map(mutant).collect()
    }

    /// Mutants of one size, that are all on a file or none. Half have parents of that size.
    pub(super) fn batch(&mut self, generator: &Generator) -> Option<Vec<Recipe>> {
        let leader = self.choose(&self.kept_where(|_| true))?;
        let (own, is_on_file) = kind(&self.kept[leader].recipe);
        let other = self.rng.choice(SIZES).filter(|_| self.rng.bool());
        let ranks = generator.ranks.or(other).unwrap_or(own);
        // A program's cost grows with its ranks.
        let half = (POLICY.chunk * 9 / ranks.max(9) as usize).div_ceil(2);
        let any_size = self.kept_where(|it| it.recipe.is_on_file() == is_on_file);
        let same_size = self.kept_where(|it| kind(&it.recipe) == (ranks, is_on_file));
        let mut batch = self.mutants(generator, &same_size, ranks, half);
        batch.extend(self.mutants(generator, &any_size, ranks, half));
        Some(batch)
    }

    /// Runs the programs again that have reached new edges, and keeps those that do so twice. What
    /// a library reaches only while it polls, or only the first time, does not come again. Gives
    /// whether any was kept.
    pub(super) fn learn(
        &mut self,
        target: &mut Target,
        forced: Option<&Forced>,
        mut novel: Vec<Novel>,
    ) -> Result<bool> {
        let mut claimed = HashSet::default();
        let mut adds_any = |ruling: &Ruling| {
            let before = claimed.len();
            claimed.extend(
                ruling
                    .edges
                    .iter()
                    .copied()
                    .filter(|it| !self.known.contains(*it)),
            );
            claimed.len() > before
        };
        // Of two programs with the same edges, the smaller is the better parent.
        novel.sort_by_key(|(program, _)| program.text.len());
        novel.retain(|(_, ruling)| adds_any(ruling));
        let cases: Vec<_> = novel.iter().map(|(_, it)| it.case.clone()).collect();
        let before = self.kept.len();
        for ((program, first), second) in novel.iter().zip(target.screen(&cases)?) {
            if second.result.verdict == Verdict::Pass && self.credit(&first.edges, &second.edges)? {
                self.keep(program, first, forced)?;
            }
        }
        Ok(self.kept.len() > before)
    }

    /// Takes in the sorted edges of two tries of a program, and gives whether a new one is in both.
    fn credit(&mut self, first: &[u32], second: &[u32]) -> Result<bool> {
        let mut has_new = false;
        for &edge in first {
            if self.known.contains(edge) {
                continue;
            }
            let is_steady = second.binary_search(&edge).is_ok();
            let strikes = self.strikes.entry(edge).or_default();
            has_new |= is_steady;
            *strikes += 1;
            if is_steady || *strikes == POLICY.strikes {
                self.strikes.remove(&edge);
                self.known.insert(edge)?;
            }
        }
        Ok(has_new)
    }

    fn keep(
        &mut self,
        program: &Generated,
        ruling: &Ruling,
        forced: Option<&Forced>,
    ) -> Result<()> {
        let made = ruling.case.program();
        let setting = forced.map_or(Vec::new(), |it| it.parts_for(made));
        if let Some(corpus) = &self.corpus {
            let name = forced.map(|_| Forced::of_parts(setting.clone()).name);
            self.saved += u64::from(corpus.save(program, name.as_deref())?);
        }
        let calls: usize = made.ranks.iter().map(|rank| rank.calls.len()).sum();
        self.kept.push(Kept {
            recipe: program.recipe.clone(),
            setting,
            cost: 1 + ruling.case.bytes / COSTLY_BYTES + calls as u64 / COSTLY_CALLS,
            spent: 0,
        });
        Ok(())
    }
}
