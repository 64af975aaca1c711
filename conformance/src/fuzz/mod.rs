//! The hunt on one library: generate, screen, explain what fails, steer around it, go on.

mod causes;
mod coverage;
mod settling;
mod triage;
mod trial;

use crate::target::{Case, Forced, INTERNAL, Outcome, Target};
use crate::{interrupt, output};
use anyhow::{Context, Result, anyhow, bail};
use causes::Causes;
use coverage::Coverage;
use indicatif::ProgressBar;
use mpiref_reports::{Counts, FuzzTotals, LibraryRun, RunFile, Verdict};
use mpiref_scenarios::generate::{Generated, Generator, Pattern, Recipe};
use mpiref_spec_model::{Scenario, Settings, analyze};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// When a hunt ends: at whichever limit comes first.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub programs: Option<u64>,
    pub time: Option<Duration>,
}

impl Budget {
    pub(crate) fn share(self, among: usize) -> Budget {
        Budget {
            programs: self.programs.map(|all| all.div_ceil(among as u64)),
            time: self.time.map(|all| all / among as u32),
        }
    }

    /// The length of its progress bar: programs, or else seconds.
    pub(crate) fn steps(self) -> u64 {
        self.programs
            .or(self.time.map(|time| time.as_secs()))
            .unwrap_or(0)
    }
}

pub(crate) struct Hunt {
    target: Target,
    generator: Generator,
    /// Under a forced setting, only the programs that it affects are run.
    forced: Option<Forced>,
    /// The same library with its defaults, if a setting is forced.
    defaults: Option<Target>,
    causes: Causes,
    verdicts: Counts,
    coverage: Coverage,
    started: Instant,
    seconds: f64,
    /// The programs that went by without a failure or a launch, and the time that they took.
    smooth: (usize, Duration),
    settling: Option<settling::Settling>,
    deadline: Option<Instant>,
}

/// A program, as the model sees it.
fn prepare(program: &Generated, settings: &Settings) -> Result<Case> {
    let ours = || {
        format!(
            "internal error: the generated program {} is not correct",
            program.id()
        )
    };
    let scenario = Scenario::parse("generated", &program.text).with_context(ours)?;
    // The program is correct whatever the library chooses, so only a probe needs more than one execution.
    let is_probe = program.recipe.is_probe();
    let settings = Settings {
        max_executions: if is_probe { 32 } else { 1 },
        ..settings.clone()
    };
    let analysis = analyze(&scenario, program.recipe.ranks(), &settings).with_context(ours)?;
    let mut holds = if is_probe && analysis.exhaustive {
        analysis.holds()
    } else {
        Vec::new()
    };
    holds.drain(..holds.len().saturating_sub(2));
    let case = Case::new(String::new(), Arc::new(scenario), analysis, holds);
    case.is_correct()
        .then_some(case)
        .ok_or_else(|| anyhow!(ours()))
}

impl Hunt {
    pub(crate) fn new(
        target: Target,
        generator: Generator,
        fresh: bool,
        avoid: &[Pattern],
    ) -> Hunt {
        Hunt::with(Causes::new(&target, fresh, avoid), target, generator)
    }

    fn with(causes: Causes, target: Target, generator: Generator) -> Hunt {
        let (verdicts, coverage) = Default::default();
        Hunt {
            target,
            generator,
            forced: None,
            defaults: None,
            causes,
            verdicts,
            coverage,
            started: Instant::now(),
            seconds: 0.0,
            smooth: Default::default(),
            settling: None,
            deadline: None,
        }
    }

    fn generator_for(&self, forced: &Forced) -> Generator {
        Generator {
            procedures: forced.procedures.clone(),
            ..self.generator.clone()
        }
    }

    /// Whether this hunt's programs call anything that a setting affects.
    pub(crate) fn reaches(&self, forced: &Forced) -> bool {
        !self.generator_for(forced).batch(0).is_empty()
    }

    /// A hunt under a forced setting, which steers around all that this one has found.
    pub(crate) fn under(&self, forced: &Forced) -> Hunt {
        let target = self.target.with(forced);
        let hunt = Hunt::with(
            self.causes.inherit(&target),
            target,
            self.generator_for(forced),
        );
        Hunt {
            forced: Some(forced.clone()),
            defaults: Some(self.target.twin()),
            ..hunt
        }
    }

    pub(crate) fn label(&self) -> String {
        self.target.library.label()
    }

    fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Calls `save` after each batch.
    pub(crate) fn run(
        &mut self,
        budget: Budget,
        bar: &ProgressBar,
        save: impl FnMut(&Hunt) -> Result<()>,
    ) -> Result<()> {
        let searched = self.search(budget, bar, save);
        if let ((programs @ 1.., time), None) = (self.smooth, &self.forced) {
            let rate = programs as f64 / time.as_secs_f64();
            bar.suspend(|| {
                output::note(format_args!(
                    "{}: {rate:.0} programs a second between failures",
                    self.label()
                ))
            });
        }
        bar.set_message("confirming");
        // Even after an error, so that no launch outlives the hunt.
        let collected = self.collect_settled(true);
        searched.and(collected)?;
        self.start_settling(true);
        self.collect_settled(true)
    }

    fn search(
        &mut self,
        budget: Budget,
        bar: &ProgressBar,
        mut save: impl FnMut(&Hunt) -> Result<()>,
    ) -> Result<()> {
        /// After so many batches in a row with nothing to run, there is taken to be nothing left.
        const PATIENCE: u32 = 200;
        self.started = Instant::now();
        self.deadline = budget.time.and_then(|time| self.started.checked_add(time));
        let (mut number, mut idle) = (0, 0);
        while idle < PATIENCE {
            let done = self.verdicts.total();
            let wanted = budget
                .programs
                .map_or(u64::MAX, |all| all.saturating_sub(done));
            if wanted == 0 || self.is_late() && done > 0 {
                break;
            }
            let mut recipes = self.recipes(number);
            recipes.truncate(wanted.try_into().unwrap_or(usize::MAX));
            self.batch(&recipes)?;
            self.collect_settled(false)?;
            self.start_settling(false);
            (number, idle) = (
                number + 1,
                if self.verdicts.total() == done {
                    idle + 1
                } else {
                    0
                },
            );
            bar.set_position(
                budget
                    .programs
                    .map_or(self.started.elapsed().as_secs(), |_| self.verdicts.total()),
            );
            bar.set_message(format!(
                "{}, {} new causes",
                self.verdicts,
                self.causes.found().count()
            ));
            self.seconds = self.started.elapsed().as_secs_f64();
            save(self)?;
        }
        self.target.rest();
        self.seconds = self.started.elapsed().as_secs_f64();
        Ok(())
    }

    /// A forced setting gets few programs, so those come in short batches of unlike sizes.
    fn recipes(&self, batch: u64) -> Vec<Recipe> {
        const SIZES: [u32; 8] = [4, 3, 6, 2, 5, 8, 7, 9];
        if self.forced.is_none() {
            return self.generator.batch(batch);
        }
        let size = SIZES[batch as usize / 3 % SIZES.len()];
        let ranks = self.generator.ranks.or(Some(size));
        let mut recipes = Generator {
            ranks,
            ..self.generator.clone()
        }
        .batch(batch);
        recipes.truncate(24);
        recipes
    }

    /// The programs that are worth running, of those that `print` gives.
    fn steer<T: Send>(
        &self,
        items: Vec<T>,
        print: impl Fn(T) -> (Generated, Option<Case>) + Sync,
    ) -> Result<Vec<(Generated, Case)>> {
        let (patterns, settings, forced) =
            (self.causes.patterns(), self.target.settings(), &self.forced);
        let ready = |item: T| {
            let (program, case) = print(item);
            if let Some(case) =
                case.filter(|_| !patterns.iter().any(|pattern| pattern.matches(&program)))
            {
                return Some(Ok((program, case)));
            }
            let program = program.avoiding(&patterns)?;
            let case = prepare(&program, &settings);
            let is_affected = |case: &Case| {
                forced
                    .as_ref()
                    .is_none_or(|forced| forced.affects(case.program()))
            };
            case.as_ref()
                .map_or(true, is_affected)
                .then(|| Ok((program, case?)))
        };
        items.into_par_iter().filter_map(ready).collect()
    }

    fn batch(&mut self, recipes: &[Recipe]) -> Result<()> {
        let start = Instant::now();
        let mut queue = self.steer(recipes.iter().collect(), |recipe| (recipe.print(), None))?;
        let preparing = start.elapsed() / queue.len().max(1) as u32;
        while !queue.is_empty() {
            interrupt::check()?;
            let cases: Vec<_> = queue.iter().map(|(_, case)| case.clone()).collect();
            let (start, is_up) = (Instant::now(), self.target.is_up(cases[0].ranks()));
            let outcomes = self.target.screen_until_broken(&cases)?;
            if is_up && !outcomes.iter().any(Outcome::is_finding) {
                self.smooth.0 += outcomes.len();
                self.smooth.1 += start.elapsed() + preparing * outcomes.len() as u32;
            }
            let rest = queue.split_off(outcomes.len());
            for ((program, _), outcome) in queue.into_iter().zip(outcomes) {
                self.account(&program, outcome)?;
            }
            if self.is_late() {
                break;
            }
            queue = self.steer(rest, |(program, case)| (program, Some(case)))?;
        }
        Ok(())
    }

    fn account(&mut self, program: &Generated, outcome: Outcome) -> Result<()> {
        if outcome.symptom == INTERNAL {
            bail!(
                "{}: {}",
                program.id(),
                outcome
                    .result
                    .failure
                    .map(|failure| failure.message)
                    .unwrap_or_default()
            );
        }
        if outcome.result.verdict != Verdict::Unsupported {
            self.coverage.add(&program.recipe, &outcome.case);
        }
        let verdict = match outcome.result.verdict {
            _ if outcome.is_finding() => self.triage(program, outcome)?,
            verdict => Some(verdict),
        };
        verdict
            .into_iter()
            .for_each(|verdict| self.verdicts.add(verdict, 1));
        Ok(())
    }

    /// Puts what has been found so far into a run file.
    pub(crate) fn write(&self, run: &mut RunFile, index: usize) {
        let totals = FuzzTotals {
            programs: self.verdicts.clone(),
            seconds: self.seconds,
            coverage: self.coverage.report(),
            steered_around: self
                .causes
                .recorded()
                .map(|(name, _)| name.into())
                .collect(),
            explained: self
                .causes
                .recorded()
                .filter(|(_, count)| *count > 0)
                .map(|(name, count)| (name.into(), count))
                .collect(),
        };
        let mut entry = LibraryRun {
            fuzz: Some(totals),
            ..LibraryRun::new(self.target.library.clone())
        };
        for (cause, found) in self.causes.found() {
            let Some(result) = cause.result(found) else {
                continue;
            };
            run.scenarios
                .entry(found.id.clone())
                .or_insert_with(|| found.outcome.case.entry());
            entry.results.insert(found.id.clone(), result);
        }
        run.libraries[index] = entry;
    }
}
