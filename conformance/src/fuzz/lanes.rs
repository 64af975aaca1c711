//! Takes recipes to their verdicts, on several launches side by side.
//!
//! A *lane* is a launch with a share of the cores. It prepares, runs and judges a few programs at a
//! time, so that they stay in the cache and no rank spins for one that waits for a core. What comes
//! of a chunk does not depend on its lane, and chunks are handed back in order, so the number of
//! lanes changes nothing but the time.

use super::coverage::Reach;
use super::disputes::{self, Disputes};
use super::trial::affected;
use crate::target::{Case, Cores, Forced, Ruling, Target};
use crate::{interrupt, output};
use anyhow::Result;
use mpiref_reports::Verdict;
use mpiref_scenarios::generate::{Generated, Pattern, Recipe};
use mpiref_spec_model::readings::Reading;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use std::{panic, thread};

/// What decides the program that is run for a recipe.
pub(super) struct Steering<'a> {
    pub patterns: &'a [Pattern],
    /// The programs that get no try with array sections.
    pub contiguous: &'a [Pattern],
    pub disputes: &'a Disputes,
    /// Under a forced setting, only the programs that it affects are run.
    pub forced: Option<&'a Forced>,
    /// Recipes may be mutants or come from a corpus, so one that the model refuses ends no hunt.
    pub is_foreign: bool,
}

pub(super) struct Tried {
    pub verdict: Verdict,
    pub reach: Reach,
    /// The readings that excuse it for ending its launch.
    pub excuses: Vec<&'static Reading>,
    pub suspect: Option<Box<(Generated, Ruling)>>,
    /// If it has passed, and has reached edges that were not known.
    pub novel: Option<Box<(Generated, Ruling)>>,
}

/// What came of a chunk of recipes.
pub(super) struct Screened {
    pub tried: Vec<Tried>,
    /// The recipes that are dealt with: all, unless a program ended the launch.
    pub done: usize,
}

impl Screened {
    pub fn has_suspects(&self) -> bool {
        self.tried.iter().any(|it| it.suspect.is_some())
    }
}

impl Steering<'_> {
    pub fn screen(&self, target: &mut Target, recipes: &[Recipe]) -> Result<Screened> {
        self.attempt(target, recipes, |_| {})
    }

    /// The same, with one round of closing collectives on the world for the whole chunk. If
    /// anything goes wrong, the chunk is run again the usual way, so that the right program is blamed.
    fn screen_as_one(&self, target: &mut Target, recipes: &[Recipe]) -> Result<Screened> {
        let first = self.attempt(target, recipes, Case::close_together)?;
        if !first.has_suspects() {
            return Ok(first);
        }
        target.forget();
        let second = self.screen(target, recipes)?;
        Ok(if second.has_suspects() { second } else { first })
    }

    fn attempt(
        &self,
        target: &mut Target,
        recipes: &[Recipe],
        adjust: fn(&mut [Case]),
    ) -> Result<Screened> {
        interrupt::check()?;
        // One stage at a time, so that the processor has less code to keep at hand.
        let printed =
            |(index, recipe): (_, &Recipe)| Some((index, recipe.print().avoiding(self.patterns)?));
        let (indices, programs): (Vec<_>, Vec<_>) =
            recipes.par_iter().enumerate().filter_map(printed).unzip();
        let forgive = |case: Result<_>| match case {
            Err(error) if self.is_foreign => {
                output::note(format_args!("warning: {error:#}"));
                Ok(None)
            }
            case => case,
        };
        let cases = affected(&programs, target, self.forced)
            .into_iter()
            .map(forgive);
        let cases = cases.collect::<Result<Vec<_>>>()?;
        let settings = target.settings();
        let (programs, mut cases): (Vec<_>, Vec<_>) =
            (indices.into_iter().zip(programs).zip(cases))
                .filter_map(|(program, case)| Some((program, case?)))
                .filter(|(_, case)| !self.disputes.leave_out(case, &settings))
                .unzip();
        adjust(&mut cases);
        for ((_, program), case) in programs.iter().zip(&mut cases) {
            if self
                .contiguous
                .iter()
                .any(|pattern| pattern.matches(program))
            {
                case.keep_contiguous();
            }
        }
        let rulings = target.screen_until_broken(&cases)?;
        let done = programs.get(rulings.len()).map(|(index, _)| *index);
        let tried = programs.into_iter().zip(rulings);
        Ok(Screened {
            done: done.unwrap_or(recipes.len()),
            tried: tried
                .map(|((_, program), ruling)| Tried::new(program, ruling))
                .collect(),
        })
    }
}

impl Tried {
    pub fn new(program: Generated, ruling: Ruling) -> Tried {
        let mut tried = Tried {
            verdict: ruling.result.verdict,
            reach: Reach::of(&program.recipe, &ruling.case),
            excuses: disputes::costly(&ruling),
            suspect: None,
            novel: None,
        };
        if ruling.is_suspect() {
            tried.suspect = Some(Box::new((program, ruling)));
        } else if tried.verdict == Verdict::Pass && !ruling.edges.is_empty() {
            tried.novel = Some(Box::new((program, ruling)));
        }
        tried
    }
}

pub(super) struct Lanes {
    shares: Vec<(Cores, ThreadPool)>,
    /// The first lane borrows the hunt's own target.
    others: Vec<Target>,
}

impl Lanes {
    /// `None` if there is room for only one.
    pub fn new(target: &mut Target) -> Result<Option<Lanes>> {
        let (shares, threads) = target.divide();
        let pool = |cores| {
            Ok((
                cores,
                ThreadPoolBuilder::new().num_threads(threads).build()?,
            ))
        };
        let shares = shares.into_iter().map(pool).collect::<Result<Vec<_>>>()?;
        let others: Vec<_> = shares.iter().skip(1).map(|_| target.twin()).collect();
        Ok((!others.is_empty()).then_some(Lanes { shares, others }))
    }

    /// What came of the first chunks: up to one that has a suspect or is not done, or until `deadline`.
    pub fn screen(
        &mut self,
        target: &mut Target,
        steering: &Steering,
        chunks: &[&[Recipe]],
        deadline: Option<Instant>,
    ) -> Result<Vec<Screened>> {
        let next = AtomicUsize::new(0);
        let stop = AtomicBool::new(false);
        let is_smooth = |index: usize, screened: &Result<Screened>| {
            (screened.as_ref()).is_ok_and(|it| it.done == chunks[index].len() && !it.has_suspects())
        };
        let serve = |target: &mut Target| {
            let mut served = Vec::new();
            while !stop.load(Relaxed) {
                let index = next.fetch_add(1, Relaxed);
                let Some(chunk) = chunks.get(index) else {
                    break;
                };
                let screened = steering.screen_as_one(target, chunk);
                let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
                stop.fetch_or(is_late || !is_smooth(index, &screened), Relaxed);
                served.push((index, screened));
            }
            served
        };
        let targets = std::iter::once(target).chain(&mut self.others);
        let mut served: Vec<_> = thread::scope(|scope| {
            let lanes = targets.zip(&self.shares).map(|(target, (cores, pool))| {
                scope.spawn(move || pool.install(|| target.on(*cores, serve)))
            });
            let lanes: Vec<_> = lanes.collect();
            let results = lanes.into_iter().map(|lane| lane.join());
            results
                .flat_map(|served| served.unwrap_or_else(|panic| panic::resume_unwind(panic)))
                .collect()
        });
        served.sort_by_key(|(index, _)| *index);
        let rough = served.iter().position(|(i, it)| !is_smooth(*i, it));
        served.truncate(rough.map_or(usize::MAX, |index| index + 1));
        served.into_iter().map(|(_, screened)| screened).collect()
    }
}
