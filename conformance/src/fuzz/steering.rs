//! Takes a chunk of recipes through its first try: steered around what is known, run and judged.

use super::coverage::Reach;
use super::disputes::{self, Disputes};
use super::trial::affected;
use crate::target::{Case, Forced, Ruling, Target};
use crate::{interrupt, output};
use anyhow::Result;
use mpiref_reports::Verdict;
use mpiref_scenarios::generate::{Generated, Pattern, Recipe};
use mpiref_spec_model::readings::Reading;
use rayon::prelude::*;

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
}

/// A program that has passed, and has reached edges that were not known.
pub(super) type Novel = (Generated, Ruling);

/// What came of a chunk of recipes.
pub(super) struct Screened {
    pub tried: Vec<Tried>,
    pub novel: Vec<Novel>,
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
    pub fn screen_as_one(&self, target: &mut Target, recipes: &[Recipe]) -> Result<Screened> {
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
        let mut novel = Vec::new();
        let tried = |((_, program), ruling): ((_, Generated), Ruling)| {
            if ruling.result.verdict == Verdict::Pass && !ruling.edges.is_empty() {
                novel.push((program.clone(), ruling.clone()));
            }
            Tried::new(program, ruling)
        };
        Ok(Screened {
            done: done.unwrap_or(recipes.len()),
            tried: programs.into_iter().zip(rulings).map(tried).collect(),
            novel,
        })
    }
}

impl Tried {
    pub fn new(program: Generated, ruling: Ruling) -> Tried {
        Tried {
            verdict: ruling.result.verdict,
            reach: Reach::of(&program.recipe, &ruling.case),
            excuses: disputes::costly(&ruling),
            suspect: ruling.is_suspect().then(|| Box::new((program, ruling))),
        }
    }
}
