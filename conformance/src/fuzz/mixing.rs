//! The sweep of a guided hunt. A launch costs as much as a hundred programs, so each *round* forces
//! many settings at once, with changed parameters, and lasts while its programs reach new edges.
//!
//! Nothing is reported under such a mix. A failure goes to the hunt of the fewest of its parts under
//! which it fails again, which shrinks and confirms it as any hunt does.

use super::guide::{Guide, SIZES};
use super::steering::{Steering, Tried};
use super::{Budget, Hunt};
use crate::target::{self, Forced, POLICY, Ruling};
use anyhow::Result;
use indicatif::ProgressBar;
use mpiref_reports::{LibraryRun, RunFile, Verdict};
use mpiref_scenarios::generate::{Generated, Generator, Recipe};
use std::collections::HashMap;
use std::slice;
use std::time::Instant;

/// The share in percent of the settings that could join a round, and do. Only few leave the
/// library's own choices in sight.
const DENSITIES: [u32; 4] = [0, 30, 100, 100];
/// How many programs in a row come from one batch of the generator.
const FROM_ONE_BATCH: usize = 12;
/// After so many rounds in a row with nothing to run, there is taken to be nothing left.
const PATIENCE: u32 = 200;

pub(crate) struct MixedSweep<'a> {
    defaults: Hunt,
    guide: &'a mut Guide,
    settings: Vec<Forced>,
    /// By name, the rounds that each has been in.
    turns: HashMap<String, u32>,
    /// The programs of the corpus that have yet to run under their settings.
    unreplayed: Vec<(Recipe, Forced)>,
    /// It counts the programs of all rounds, and runs none itself.
    mixed: Hunt,
    /// Those of the settings that a failure has been tried under, by the order of that.
    hunts: Vec<Hunt>,
    batches: u64,
}

struct Round {
    parts: Vec<Forced>,
    ranks: u32,
    /// What it runs first.
    replayed: Vec<Recipe>,
}

impl<'a> MixedSweep<'a> {
    pub(crate) fn new(defaults: Hunt, settings: Vec<Forced>, guide: &'a mut Guide) -> Self {
        let named =
            |(recipe, name): (Recipe, String)| Some((recipe, Forced::named(&name, &settings)?));
        MixedSweep {
            unreplayed: guide.forced.drain(..).filter_map(named).collect(),
            mixed: defaults.under(&Forced::any_mix()),
            turns: HashMap::new(),
            hunts: Vec::new(),
            batches: 0,
            defaults,
            guide,
            settings,
        }
    }

    /// Calls `save` after each round.
    pub(crate) fn run(
        &mut self,
        budget: Budget,
        bar: &ProgressBar,
        mut save: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        self.mixed.started = Instant::now();
        self.mixed.deadline = budget
            .time
            .and_then(|it| self.mixed.started.checked_add(it));
        self.defaults.deadline = self.mixed.deadline;
        let (mut ended, mut idle_rounds) = (Ok(()), 0);
        while ended.is_ok()
            && self.wanted(budget) > 0
            && idle_rounds < PATIENCE
            && !self.settings.is_empty()
        {
            let (round, before) = (self.next_round(), self.mixed.verdicts.total());
            let (parts, ranks) = (round.parts.clone(), round.ranks);
            ended = match self.play(round, budget) {
                Err(error) if target::is_unstartable(&error) => {
                    self.leave_out_refused(&parts, ranks)
                }
                played => played,
            };
            ended = ended.and_then(|()| save(self));
            idle_rounds = if self.mixed.verdicts.total() > before {
                0
            } else {
                idle_rounds + 1
            };
            self.defaults.guidance = Some(self.guide.totals());
            self.mixed.seconds = self.mixed.started.elapsed().as_secs_f64();
            self.mixed.show(budget, bar);
        }
        bar.set_message("confirming");
        let hunts = self.hunts.iter_mut().chain([&mut self.defaults]);
        hunts.fold(ended, |ended, hunt| hunt.conclude(ended))
    }

    /// Finds by halves a setting that the library does not start with, warns of it, and forces it no more.
    fn leave_out_refused(&mut self, parts: &[Forced], ranks: u32) -> Result<()> {
        let mix = Forced::of_parts(parts.to_vec());
        let start = |mix: &Forced| self.defaults.target.with(mix).try_start(ranks);
        if let [only] = parts {
            let started = start(only);
            if started.is_err() {
                self.settings.retain(|it| it.stem() != only.stem());
            }
            return target::unless_unstartable(started);
        }
        let (first, second) = parts.split_at(parts.len() / 2);
        match [first, second]
            .into_iter()
            .find(|it| start(&Forced::of_parts(it.to_vec())).is_err())
        {
            Some(half) => self.leave_out_refused(half, ranks),
            None => target::unless_unstartable(start(&mix)),
        }
    }

    /// How many more programs the budget has room for.
    fn wanted(&self, budget: Budget) -> u64 {
        let all = budget.programs.unwrap_or(u64::MAX);
        let left = all.saturating_sub(self.mixed.verdicts.total());
        if self.mixed.is_late() { 0 } else { left }
    }

    /// Puts the defaults at `first` in a run file, and the settings after them.
    pub(crate) fn write(&self, run: &mut RunFile, first: usize) {
        let with_results = self.hunts.iter().filter(|it| it.verdicts.total() > 0);
        run.libraries.truncate(first);
        for hunt in [&self.defaults, &self.mixed]
            .into_iter()
            .chain(with_results)
        {
            run.libraries.push(LibraryRun::default());
            hunt.write(run, run.libraries.len() - 1);
        }
    }

    /// As many programs of the corpus as can share a launch.
    fn replaying(&mut self) -> Option<Round> {
        let (first, forced) = self.unreplayed.pop()?;
        let mut round = Round {
            parts: forced.parts().to_vec(),
            ranks: first.ranks(),
            replayed: vec![first],
        };
        let layout = |parts: &[Forced]| {
            parts
                .iter()
                .find(|it| it.is_layout())
                .map(|it| it.name.clone())
        };
        self.unreplayed.retain(|(recipe, forced)| {
            let is_new = |part: &&Forced| round.parts.iter().all(|it| it.name != part.name);
            let new: Vec<_> = forced.parts().iter().filter(is_new).cloned().collect();
            let fits = recipe.ranks() == round.ranks
                && layout(forced.parts()) == layout(&round.parts)
                && new.iter().all(|part| part.goes_with(&round.parts));
            if fits {
                round.parts.extend(new);
                round.replayed.push(recipe.clone());
            }
            !fits
        });
        Some(round)
    }

    /// A round is led by the setting that has had the fewest, or by one under which a program was kept.
    fn next_round(&mut self) -> Round {
        if let Some(round) = self.replaying() {
            return round;
        }
        let turns = |setting: &Forced| self.turns.get(&setting.name).copied().unwrap_or(0);
        let mut waiting: Vec<_> = self.settings.iter().collect();
        self.guide.rng.shuffle(&mut waiting);
        waiting.sort_by_key(|it| turns(it));
        let proven = self.guide.kept_where(|it| !it.setting.is_empty());
        let is_of_proven = turns(waiting[0]) > 0 && self.guide.rng.bool();
        let kept = is_of_proven.then(|| self.guide.choose(&proven)).flatten();
        let mut parts = match kept {
            Some(index) => self.guide.kept[index].setting.clone(),
            None => vec![waiting[0].clone()],
        };
        let rng = &mut self.guide.rng;
        let two = parts.iter().any(Forced::needs_two_ranks).then_some(2);
        let ranks = (self.defaults.generator.ranks.or(two))
            .unwrap_or_else(|| SIZES[rng.usize(1..SIZES.len())]);
        // What has had no turn yet gets it soon.
        let density = match &parts[..] {
            [only] if only.is_layout() => 0,
            _ if turns(waiting[0]) == 0 => 100,
            _ => DENSITIES[rng.usize(..DENSITIES.len())],
        };

        let layouts: Vec<_> = waiting
            .iter()
            .copied()
            .filter(|it| it.is_layout())
            .collect();
        let layout = match parts.iter().find_map(Forced::layout) {
            Some(name) => layouts.iter().find(|it| it.name == name),
            None => rng.choice(&layouts).filter(|_| rng.bool()),
        };
        parts.extend(
            layout
                .filter(|it| it.goes_with(&parts))
                .map(|it| (*it).clone()),
        );
        for setting in waiting.into_iter().filter(|it| !it.is_layout()) {
            let has_layout = |name| parts.iter().any(|it| it.name == name);
            if rng.u32(..100) < density
                && (ranks == 2 || !setting.needs_two_ranks())
                && setting.layout().is_none_or(has_layout)
                && setting.goes_with(&parts)
            {
                parts.push(setting.clone());
            }
        }
        for part in &mut parts {
            let turns = self.turns.entry(part.name.clone()).or_default();
            *turns += 1;
            if *turns > 1 {
                *part = part.varied(rng);
            }
        }
        Round {
            parts,
            ranks,
            replayed: Vec::new(),
        }
    }

    /// A third are new, a third come from the programs that were kept under a part of `mix`, and a
    /// third from any that was kept.
    fn batch(&mut self, generator: &Generator, mix: &Forced, ranks: u32) -> Vec<Recipe> {
        let does_io = |is_io| mix.procedures.iter().any(|it| it.is_io() == is_io);
        let does_io = [false, true].map(does_io);
        let is_part = |part: &Forced| {
            !part.is_layout() && mix.parts().iter().any(|it| it.stem() == part.stem())
        };
        let related = self.guide.kept_where(|it| it.setting.iter().any(is_part));
        let any = self
            .guide
            .kept_where(|it| does_io[usize::from(it.recipe.is_on_file())]);
        let third = POLICY.mixed_batch / 3;
        let mut batch = self.guide.mutants(generator, &related, ranks, third);
        batch.extend(self.guide.mutants(generator, &any, ranks, third));
        for _ in 0..(POLICY.mixed_batch - batch.len()).div_ceil(FROM_ONE_BATCH) {
            self.batches += 1;
            batch.extend(generator.recipes(self.batches).take(FROM_ONE_BATCH));
        }
        batch
    }

    /// It ends with its first failure, which is likely to have ended the launch too.
    fn play(&mut self, round: Round, budget: Budget) -> Result<()> {
        let mix = Forced::of_parts(round.parts);
        let Hunt {
            mut target,
            mut generator,
            causes,
            ..
        } = self.defaults.under(&mix);
        generator.ranks = Some(round.ranks);
        let mut patterns = causes.patterns();
        for hunt in &self.hunts {
            let is_in_mix = |part: &Forced| mix.parts().iter().any(|it| it.stem() == part.stem());
            if hunt.forced.iter().flat_map(Forced::parts).all(is_in_mix) {
                patterns.extend(hunt.causes.found_patterns());
            }
        }
        let steering = Steering {
            patterns: &patterns,
            contiguous: &causes.failing(true),
            disputes: &causes.disputes,
            forced: Some(&mix),
            is_foreign: true,
        };
        let mut replayed = Some(round.replayed).filter(|it| !it.is_empty());
        // A replay is not prolonged while others wait.
        let mut left = if replayed.is_some() {
            1
        } else {
            POLICY.mixed_batches
        };
        while left > 0 && self.wanted(budget) > 0 {
            let mut recipes = replayed
                .take()
                .unwrap_or_else(|| self.batch(&generator, &mix, round.ranks));
            recipes.truncate(self.wanted(budget).min(recipes.len() as u64) as usize);
            let screened = steering.screen(&mut target, &recipes)?;
            let has_learnt = self.guide.learn(&mut target, Some(&mix), screened.novel)?;
            left = if has_learnt { left - 1 } else { 0 };
            let (suspects, others): (Vec<_>, Vec<_>) = screened
                .tried
                .into_iter()
                .partition(|it| it.suspect.is_some());
            others
                .into_iter()
                .try_for_each(|it| self.mixed.account(it))?;
            if let Some(suspect) = suspects.into_iter().find_map(|it| it.suspect) {
                target.rest();
                return self.hand_over(&mix, &suspect.0, &suspect.1);
            }
        }
        Ok(())
    }

    /// Tries a failure with the defaults, under each part that its program meets, then under each with the layout, and
    /// then under all. If none shows it, it needs parts that the library uses by itself, whose
    /// preconditions nobody has seen to; or it was only slow. It then counts as inconclusive.
    fn hand_over(&mut self, mix: &Forced, program: &Generated, failed: &Ruling) -> Result<()> {
        if self.defaults.adopt(program, failed)? {
            return Ok(());
        }
        let parts = mix.parts_for(failed.case.program());
        let mut candidates = parts.clone();
        if let [others @ .., layout] = &parts[..]
            && layout.is_layout()
        {
            let with_layout = |part: &Forced| Forced::of_parts(vec![part.clone(), layout.clone()]);
            candidates.extend(
                others
                    .iter()
                    .filter(|it| it.layout().is_none())
                    .map(with_layout),
            );
        }
        let all = Forced::of_parts(parts);
        if candidates.iter().all(|it| it.name != all.name) {
            candidates.push(all);
        }
        for forced in candidates
            .iter()
            .filter(|it| it.affects(failed.case.program()))
        {
            if self.mixed.is_late()
                && self
                    .hunts
                    .iter()
                    .any(|it| it.causes.found().next().is_some())
            {
                return Ok(());
            }
            if self.hunt_under(forced).adopt(program, failed)? {
                return Ok(());
            }
        }
        self.mixed.verdicts.add(Verdict::Inconclusive, 1);
        Ok(())
    }

    fn hunt_under(&mut self, forced: &Forced) -> &mut Hunt {
        let is_it = |hunt: &Hunt| {
            hunt.forced
                .as_ref()
                .is_some_and(|it| it.name == forced.name)
        };
        let index = self.hunts.iter().position(is_it).unwrap_or_else(|| {
            self.hunts.push(Hunt {
                deadline: self.mixed.deadline,
                ..self.defaults.under(forced)
            });
            self.hunts.len() - 1
        });
        &mut self.hunts[index]
    }
}

impl Hunt {
    /// Takes on a program that has failed under other settings, if it does under its own too.
    fn adopt(&mut self, program: &Generated, failed: &Ruling) -> Result<bool> {
        let start = Instant::now();
        let again = self.target.screen(slice::from_ref(&failed.case))?.remove(0);
        let fails = again.is_suspect();
        if fails {
            self.account(Tried::new(program.clone(), again))?;
            self.collect_settled(false)?;
            self.start_settling(false);
        }
        self.target.rest();
        self.single = None;
        self.seconds += start.elapsed().as_secs_f64();
        Ok(fails)
    }
}
