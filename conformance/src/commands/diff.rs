//! `mpiref diff`.

use super::Status;
use crate::output;
use anyhow::{Context, Result};
use mpiref_reports::{Diff, RunFile};
use std::path::PathBuf;

/// Show what broke and what was fixed between two runs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref run --mpi /opt/mpi-old --out old
  mpiref run --mpi /opt/mpi-new --out new
  mpiref diff old/run.json new/run.json

Exits 1 only for a regression: a scenario that passed and now fails or is unsupported, or a
cause that only the new run of `fuzz` has. A failure that comes and goes, and that the old run
may have missed by luck, is listed apart.")]
pub(super) struct Args {
    /// The earlier run file, or its directory
    old: PathBuf,
    /// The later run file, or its directory
    new: PathBuf,
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let old = RunFile::read(&args.old)?;
    let mut new = RunFile::read(&args.new)?;
    crate::recorded::annotate(&mut new);
    let diff = Diff::new(&old, &new).with_context(|| {
        format!(
            "cannot compare {} with {}",
            args.old.display(),
            args.new.display()
        )
    })?;
    if json {
        output::print_json(&diff)?;
    } else {
        output::print(&diff)?;
    }
    Ok(if diff.is_red() {
        Status::Finding
    } else {
        Status::Clean
    })
}
