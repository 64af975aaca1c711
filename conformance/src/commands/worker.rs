//! `mpiref worker`, which only mpiref itself starts.

use super::Status;
use crate::output;
use anyhow::Result;
use mpiref_worker as worker;
use std::path::PathBuf;

/// One rank of a run
#[derive(clap::Args)]
#[command(hide = true)]
pub(super) struct Args {
    shim: PathBuf,
    /// The launch's directory; without it, describe the library
    directory: Option<PathBuf>,
    #[arg(default_value_t = 1)]
    ranks: u32,
    #[arg(default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    threads: u32,
    /// The ranks compete for cores
    #[arg(long)]
    crowded: bool,
    /// The ranks may nap while they wait for each other in MPI_Init and MPI_Finalize
    #[arg(long)]
    naps: bool,
    /// Describe the library's control variables
    #[arg(long)]
    variables: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    if let Some(dir) = &args.directory {
        let crew = worker::Crew {
            ranks: args.ranks,
            threads: args.threads,
            crowded: args.crowded,
            naps: args.naps,
        };
        worker::serve(&args.shim, dir, crew)?;
        return Ok(Status::Clean);
    }
    let answer = if args.variables {
        serde_json::to_string(&worker::variables(&args.shim)?)?
    } else {
        serde_json::to_string(&worker::describe(&args.shim)?)?
    };
    // On a line of its own, whatever the library printed.
    output::print(format_args!("\n{answer}\n"))?;
    Ok(Status::Clean)
}
