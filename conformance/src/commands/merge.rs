//! `mpiref merge`.

use super::Status;
use crate::output;
use anyhow::{Context, Result, bail, ensure};
use mpiref_reports::{Baseline, RunFile};
use std::path::PathBuf;

/// Join the run files of shards into one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref merge shard-*/run.json --out run.json
  mpiref merge shard-*/run.json --out run.json --baseline mpi.baseline

Exits 1 only with --baseline, for a failure that the baseline does not list.")]
pub(super) struct Args {
    /// The shards' run files, or their directories
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The merged run file; in a directory, run.json
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on although a shard is missing or was interrupted
    #[arg(long)]
    partial: bool,
    /// Hold the merged run against these known failures
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the merged run's failures to the baseline
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let read_baseline = if args.update_baseline {
        Baseline::read_or_empty
    } else {
        Baseline::read
    };
    let mut baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let mut run = merge(&args)?;
    crate::recorded::annotate(&mut run);
    run.write(&if args.out.is_dir() {
        args.out.join("run.json")
    } else {
        args.out
    })?;
    ensure!(
        baseline.is_none() || run.judged_anything(),
        "nothing was judged"
    );
    if let (Some(baseline), Some(path), true) =
        (&mut baseline, &args.baseline, args.update_baseline)
    {
        *baseline = super::record::update_baseline(path, &run)?;
    }
    let check = baseline.map(|baseline| baseline.check(&run));
    if json {
        output::print(run.to_json())?;
    } else {
        output::print(mpiref_reports::summary(&run, check.as_ref()))?;
    }
    Ok(if check.is_some_and(|check| check.is_red()) {
        Status::Finding
    } else {
        Status::Clean
    })
}

fn merge(args: &Args) -> Result<RunFile> {
    const HINT: &str = "--partial merges what there is";
    let mut merged: Option<RunFile> = None;
    for path in &args.runs {
        let run = RunFile::read(path)?;
        let name = path.display();
        ensure!(
            run.complete || args.partial,
            "{name} is from an interrupted run; {HINT}"
        );
        merged = Some(match merged {
            Some(merged) => merged
                .merge(run)
                .with_context(|| format!("{name} does not belong with the files before it"))?,
            None => run,
        });
    }
    let merged = merged.context("no run file was given")?;
    if let Some(shards) = merged.shards.as_ref().filter(|_| !args.partial)
        && let Some(missing) = (1..=shards.of).find(|part| !shards.parts.contains(part))
    {
        bail!("shard {missing} of {} is missing; {HINT}", shards.of);
    }
    Ok(merged)
}
