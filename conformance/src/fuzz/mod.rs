//! The hunt on one library: generate, screen, explain what fails, steer around it, go on.

mod causes;
mod corpus;
mod coverage;
mod disputes;
mod guide;
mod mixing;
mod scouts;
mod settling;
mod steering;
mod supply;
mod triage;
mod trial;
mod work;

pub(crate) use corpus::{Corpus, setting_of};
pub(crate) use guide::Guide;
pub(crate) use mixing::MixedSweep;

use crate::output;
use crate::target::{Forced, POLICY, Target};
use anyhow::Result;
use causes::{Cause, Causes};
use coverage::Coverage;
use indicatif::ProgressBar;
use mpiref_reports::{Counts, FuzzTotals, Guidance, LibraryRun, RunFile};
use mpiref_scenarios::generate::{Generator, Pattern, Recipe};
use scouts::{Errata, Scouts};
use std::time::{Duration, Instant};
use supply::Supply;
use work::Terms;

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
    forced: Option<Forced>,
    /// The same library with its defaults, if a setting is forced.
    defaults: Option<Target>,
    /// The same library without threads, once a failure under `--threads` has been tried on it.
    single: Option<Target>,
    causes: Causes,
    verdicts: Counts,
    coverage: Coverage,
    started: Instant,
    seconds: f64,
    /// The programs that went by without a failure, and the time that they took.
    smooth_programs: usize,
    smooth_time: Duration,
    settling: Option<settling::Settling>,
    deadline: Option<Instant>,
    /// Only a scout has them.
    errata: Option<Errata>,
    pub guidance: Option<Guidance>,
    /// The programs that it runs before those of its generator.
    pub opening: Vec<Recipe>,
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
        Hunt {
            target,
            generator,
            forced: None,
            defaults: None,
            single: None,
            causes,
            verdicts: Counts::default(),
            coverage: Coverage::default(),
            started: Instant::now(),
            seconds: 0.0,
            smooth_programs: 0,
            smooth_time: Duration::ZERO,
            settling: None,
            deadline: None,
            errata: None,
            guidance: None,
            opening: Vec::new(),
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
        self.generator_for(forced).recipes(0).next().is_some()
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

    /// Calls `save` after each batch, or without scouts after each chunk.
    pub(crate) fn run(
        &mut self,
        budget: Budget,
        guide: Option<&mut Guide>,
        bar: &ProgressBar,
        save: impl FnMut(&Hunt) -> Result<()>,
    ) -> Result<()> {
        let searched = self.search(budget, guide, bar, save);
        if self.smooth_programs > 0 && self.forced.is_none() {
            let rate = self.smooth_programs as f64 / self.smooth_time.as_secs_f64();
            bar.suspend(|| {
                output::note(format_args!(
                    "{}: {rate:.0} programs a second between failures",
                    self.label()
                ))
            });
        }
        bar.set_message("confirming");
        self.conclude(searched)
    }

    /// Settles all causes that are still open.
    fn conclude(&mut self, searched: Result<()>) -> Result<()> {
        // Even after an error, so that no launch outlives the hunt.
        let collected = self.collect_settled(true);
        self.target.rest();
        searched.and(collected)?;
        self.start_settling(true);
        self.collect_settled(true)
    }

    fn search(
        &mut self,
        budget: Budget,
        mut guide: Option<&mut Guide>,
        bar: &ProgressBar,
        mut save: impl FnMut(&Hunt) -> Result<()>,
    ) -> Result<()> {
        self.started = Instant::now();
        self.deadline = budget.time.and_then(|time| self.started.checked_add(time));
        let opening = std::mem::take(&mut self.opening);
        let is_foreign = guide.is_some() || !opening.is_empty();
        let mut supply = Supply::new(self.generator.clone(), self.forced.is_some(), opening);
        let mut scouts = Scouts::start(&mut self.target)?;
        // In a row, and at first as many as make the hunt calm.
        let mut smooth_batches = POLICY.batches_to_calm;
        loop {
            let start = Instant::now();
            let terms = Terms {
                is_foreign,
                is_calm: smooth_batches >= POLICY.batches_to_calm,
                is_first: self.verdicts.total() == 0,
            };
            let wanted = match budget.programs {
                _ if self.is_late() && !terms.is_first => 0,
                Some(all) => all.saturating_sub(self.verdicts.total()),
                None => u64::MAX,
            };
            let mut next = |most| supply.next(most, guide.as_deref_mut());
            let outcome = if let Some(scouts) = &mut scouts {
                while scouts.have_room(smooth_batches)
                    && let Some(batch) = next(wanted.saturating_sub(scouts.recipes()))
                {
                    scouts.send(self.scout(&scouts.depot), batch, terms);
                }
                scouts.receive().map(|(scout, outcome)| {
                    self.take_back(scout);
                    outcome
                })
            } else {
                let chunk = next(wanted.min(POLICY.chunk as u64));
                chunk.map(|chunk| self.work_through(&chunk, terms, || true))
            };
            let Some(outcome) = outcome.transpose()? else {
                break;
            };
            if outcome.programs > 0 {
                supply.bear_fruit();
            }
            if outcome.has_suspects {
                smooth_batches = 0;
            } else {
                smooth_batches += 1;
            }
            // What a scout does while another shrinks a failure seems to take no time.
            if !outcome.has_suspects && (terms.is_calm || scouts.is_none()) {
                self.smooth_programs += outcome.programs;
                self.smooth_time += start.elapsed();
            }
            if let Some(guide) = &mut guide {
                guide.learn(&mut self.target, None, outcome.novel)?;
                self.guidance = Some(guide.totals());
            }
            self.collect_settled(false)?;
            self.start_settling(false);
            self.seconds = self.started.elapsed().as_secs_f64();
            self.show(budget, bar);
            save(self)?;
        }
        self.target.forget();
        self.single = None;
        self.seconds = self.started.elapsed().as_secs_f64();
        Ok(())
    }

    fn show(&self, budget: Budget, bar: &ProgressBar) {
        let programs = budget.programs.map(|_| self.verdicts.total());
        bar.set_position(programs.unwrap_or(self.seconds as u64));
        let causes = self.causes.found().count();
        bar.set_message(format!("{}, {causes} new causes", self.verdicts));
    }

    /// Puts what has been found so far into a run file.
    pub(crate) fn write(&self, run: &mut RunFile, index: usize) {
        let by_finding = |count: fn(&Cause) -> u64| {
            let counts = (self.causes.recorded()).map(|(name, cause)| (name.into(), count(cause)));
            counts.filter(|(_, count)| *count > 0).collect()
        };
        let totals = FuzzTotals {
            programs: self.verdicts.clone(),
            seconds: self.seconds,
            coverage: self.coverage.report(),
            steered_around: self
                .causes
                .recorded()
                .map(|(name, _)| name.into())
                .collect(),
            explained: by_finding(|cause| cause.occurrences),
            recognized: by_finding(|cause| cause.recognized),
            guidance: self.guidance,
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
                .or_insert_with(|| found.ruling.case.entry());
            entry.results.insert(found.id.clone(), result);
        }
        run.libraries[index] = entry;
    }
}
