//! Exploring a real program on `reference`, for the commands that judge one.

use crate::answer::program::Shown;
use crate::{interrupt, library};
use anyhow::Result;
use mpiref_reference::{Bound, Build, Compiled, Exploration, Program, Timing};
use mpiref_spec_model::Settings;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// The ranks of a program, unless `--ranks` is given.
pub(super) const RANKS: u32 = 2;
/// No further execution starts after this long, unless `--max-executions` is given.
const EXPLORING: Duration = Duration::from_secs(10);
/// How long an execution may go without a call, unless `--timeout` says otherwise. It may take
/// several times that in all.
const SILENCE: Duration = Duration::from_secs(15);
const WHOLE: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub timeout: Option<Duration>,
    /// Time bounds the executions too.
    pub is_timed: bool,
}

/// `words` are the arguments of the source or, without one, the program and its arguments.
pub(super) fn explore(
    source: Option<&Path>,
    words: &[OsString],
    ranks: u32,
    settings: &Settings,
    limits: Limits,
) -> Result<(Exploration, Shown)> {
    let prefix = library::reference()?;
    let silence = limits.timeout.unwrap_or(SILENCE);
    let timing = Timing {
        turn: Duration::from_millis(250),
        patience: Duration::from_secs(5),
        silence: Some(silence),
        whole: Some(WHOLE * silence),
        is_interrupted: || interrupt::check().is_err(),
    };
    let program = |first: OsString, rest: &[OsString]| Program {
        words: [&[first], rest].concat(),
        ranks: ranks as usize,
        prefix: &prefix,
        settings,
        timing: &timing,
        is_recorded: false,
    };
    let bound = Bound {
        executions: settings.max_executions,
        time: limits.is_timed.then_some(EXPLORING),
    };
    let compiled = source
        .map(|source| Compiled::new(&prefix, source))
        .transpose()?;
    let (watched, sanitized) = match &compiled {
        Some(compiled) => {
            let (watched, sanitized) = rayon::join(
                || compiled.build(Build::Watched),
                || compiled.build(Build::Sanitized),
            );
            let sanitized = sanitized.ok().map(|path| program(path.into(), words));
            (program(watched?.into(), words), sanitized)
        }
        None => (
            program(mpiref_reference::locate(&words[0])?.into(), &words[1..]),
            None,
        ),
    };
    let mut exploration = mpiref_reference::explore(&watched, sanitized.as_ref(), &bound)?;
    // The programs that have the source lines go with `compiled`.
    let shown = Shown::new(
        &exploration.shown.report,
        &mut exploration.sites,
        settings,
        exploration.shown.plan.deviations.is_none(),
    );
    Ok((exploration, shown))
}
