//! Confirms new causes and tries their reproducers. That is mostly waiting for launches, so it goes
//! on beside the hunt.

use super::Hunt;
use super::causes::Found;
use crate::target::{Mishap, Ruling, Target};
use crate::{interrupt, output};
use anyhow::{Result, ensure};
use std::thread::{self, JoinHandle};
use std::{panic, slice};

pub(super) type Settling = JoinHandle<Result<Vec<Found>>>;

impl Hunt {
    /// Starts on the causes that are due, unless some are under way. The ranks of a hang spin for
    /// the whole timeout, so hangs may be left for later.
    pub(super) fn start_settling(&mut self, hangs_too: bool) {
        let due = self
            .causes
            .unsettled()
            .filter(|found| hangs_too || !found.ruling.is_timeout());
        let mut due: Vec<_> = due.cloned().collect();
        if self.settling.is_some() || due.is_empty() {
            return;
        }
        let target = self.target.twin();
        let defaults = self.defaults.as_ref().map(Target::twin);
        self.settling = Some(thread::spawn(move || {
            target.side_by_side(due.iter_mut().collect(), |found| {
                settle(&target, defaults.as_ref(), found)
            })?;
            Ok(due)
        }));
    }

    /// Takes in what has been settled, and drops the causes that were not confirmed.
    pub(super) fn collect_settled(&mut self, waits: bool) -> Result<()> {
        let Some(settling) = self
            .settling
            .take_if(|settling| waits || settling.is_finished())
        else {
            return Ok(());
        };
        for settled in settling
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic))?
        {
            self.causes.settle(settled);
        }
        for (verdict, occurrences) in self.causes.withdraw_unconfirmed() {
            self.verdicts.remove(verdict, occurrences);
        }
        Ok(())
    }
}

fn settle(target: &Target, defaults: Option<&Target>, found: &mut Found) -> Result<()> {
    let mut again = found.ruling.clone();
    // What the reproducer has to be depends on whether the failure needs threads.
    if target.way().threads > 1 {
        if again.result.tries.total() == 0 {
            target.twin().confirm(slice::from_mut(&mut again))?;
        }
        target.contrast(slice::from_mut(&mut again))?;
        if again.is_finding() {
            found.ruling.clone_from(&again);
        }
    }
    let is_confirmed = again.result.tries.total() > 0 || target.way().threads > 1;
    thread::scope(|scope| {
        let confirmed = scope.spawn(|| {
            if is_confirmed {
                Ok(())
            } else {
                target.twin().confirm(slice::from_mut(&mut again)).map(drop)
            }
        });
        document(target, defaults, found)?;
        confirmed
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic))
    })?;
    if let Some(failure) = &again.result.failure {
        ensure!(
            !Mishap::is_fatal(&failure.cause),
            "{}: {}",
            found.id,
            failure.message
        );
    }
    again.result.reproducer = found.ruling.result.reproducer.take();
    found.ruling = again;
    // Another hunt meets the unshrunk program, not this one, and may see it pass.
    if found.ruling.is_finding()
        && !found.ruling.result.is_intermittent()
        && let Some(unshrunk) = found.unshrunk.take()
    {
        found.ruling.result.unshrunk_tries =
            target.showing(&found.ruling).look_closer(&unshrunk)?;
    }
    Ok(())
}

/// Gives a cause its reproducer and tries that, and tries the library's `defaults` if a setting is forced.
fn document(target: &Target, defaults: Option<&Target>, found: &mut Found) -> Result<()> {
    if let Some(defaults) = defaults {
        let rulings = defaults
            .twin()
            .screen(slice::from_ref(&found.ruling.case))?;
        found.with_defaults = Some(rulings.iter().any(Ruling::is_finding));
    }
    let tried = target.tried_reproducer(&found.ruling);
    interrupt::check()?;
    found.is_reproduced = Some(tried.as_ref().is_ok_and(|(_, fails)| *fails));
    match tried {
        Ok((source, _)) => found.ruling.result.reproducer = Some(source),
        Err(error) => output::note(format_args!("warning: {}: {error:#}", found.id)),
    }
    Ok(())
}
