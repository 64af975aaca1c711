//! Takes one batch of recipes to its verdicts, chunk by chunk.

use super::Hunt;
use super::steering::{Novel, Steering, Tried};
use super::supply::Batch;
use crate::output;
use crate::target::POLICY;
use anyhow::Result;
use mpiref_reports::Verdict;
use mpiref_spec_model::readings::Reading;

#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// See [`Steering::is_foreign`].
    pub is_foreign: bool,
    /// Nothing has failed of late.
    pub is_calm: bool,
    /// No program has been judged yet, so some are run even if the time is up.
    pub is_first: bool,
}

/// What came of a batch, besides its verdicts and causes.
#[derive(Default)]
pub(super) struct Outcome {
    pub programs: usize,
    pub has_suspects: bool,
    pub novel: Vec<Novel>,
}

impl Hunt {
    /// It stops early if the time is up, or unless it `goes_on`.
    pub(super) fn work_through(
        &mut self,
        batch: &Batch,
        terms: Terms,
        goes_on: impl Fn() -> bool,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let mut done = 0;
        while done < batch.recipes.len()
            && goes_on()
            && (!self.is_late() || terms.is_first && outcome.programs == 0)
        {
            let is_calm = terms.is_calm && !outcome.has_suspects;
            let length = match is_calm {
                true => POLICY.chunk,
                false => POLICY.chunk_among_failures,
            };
            let chunk = &batch.recipes[done..batch.recipes.len().min(done + length)];
            let steering = Steering {
                patterns: &self.causes.patterns(),
                contiguous: &self.causes.failing(true),
                disputes: &self.causes.disputes,
                forced: self.forced.as_ref(),
                is_foreign: terms.is_foreign,
            };
            self.target.takes_lanes = self.errata.is_some() && done >= batch.on_all_cores;
            let mut screened = if is_calm && self.target.takes_lanes {
                (self.target).undisturbed(|target| steering.screen_as_one(target, chunk))?
            } else if is_calm && self.errata.is_some() && !chunk[0].is_on_file() {
                (self.target).undisturbed(|target| steering.screen(target, chunk))?
            } else {
                steering.screen(&mut self.target, chunk)?
            };
            done += screened.done;
            outcome.programs += screened.tried.len();
            outcome.has_suspects |= screened.has_suspects();
            outcome.novel.append(&mut screened.novel);
            (screened.tried.into_iter()).try_for_each(|it| self.account(it))?;
        }
        Ok(outcome)
    }

    pub(super) fn account(&mut self, program: Tried) -> Result<()> {
        if program.verdict != Verdict::Unsupported {
            self.coverage.add(program.reach);
        }
        for reading in program.excuses {
            self.count_dispute(reading);
        }
        let verdict = match program.suspect {
            Some(suspect) => {
                let (generated, ruling) = *suspect;
                self.triage(&generated, ruling)?
            }
            None => Some(program.verdict),
        };
        if let Some(verdict) = verdict {
            self.verdicts.add(verdict, 1);
        }
        Ok(())
    }

    /// A scout leaves the note to its hunt.
    pub(super) fn count_dispute(&mut self, reading: &'static Reading) {
        let is_left_out = self.causes.disputes.count(reading);
        if let Some(errata) = &mut self.errata {
            errata.disputes.push(reading);
        } else if is_left_out {
            output::note(format_args!(
                "note: {} fails where the reading {} excuses that, so such programs are left out",
                self.label(),
                reading.name
            ));
        }
    }
}
