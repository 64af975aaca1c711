//! The command line. Each command is a file with an `Args` and a `run`.

mod ask;
mod compare;
mod completions;
mod diff;
mod exec;
mod explore;
mod exploring;
mod format;
mod fuzz;
mod libs;
mod merge;
mod record;
mod reduce;
mod report;
mod repro;
mod rules;
mod run;
mod standard;
mod worker;

use crate::{interrupt, output};
use anyhow::Result;
use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// An executable reference for MPI's collectives, topologies and I/O, and a conformance suite
#[derive(Parser)]
#[command(name = "mpiref", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON, and nothing else, on standard output
    #[arg(long, global = true)]
    json: bool,
}

const AFTER_HELP: &str = "Examples:
  mpiref ask ring.c --ranks 4           is this program correct on every library?
  mpiref ask alltoall                   what the standard says
  mpiref run                            the suite, on every MPI library found
  mpiref run --mpi /opt/mpi --out out   the suite on one build, with reproducers
  mpiref fuzz --mpi mpich --time 60s    generated programs

Exit status:
  0  nothing wrong
  1  a finding
  2  bad input or set-up, or nothing was judged";

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one, for a moment")]
enum Command {
    Ask(ask::Args),
    Exec(exec::Args),
    Run(run::Args),
    Fuzz(fuzz::Args),
    Reduce(reduce::Args),
    Repro(repro::Args),
    Diff(diff::Args),
    Report(report::Args),
    Merge(merge::Args),
    Compare(compare::Args),
    Explore(explore::Args),
    Rules(rules::Args),
    Standard(standard::Args),
    Libs(libs::Args),
    Completions(completions::Args),
    Worker(worker::Args),
}

impl Command {
    fn run(self, json: bool) -> Result<Status> {
        match self {
            Command::Ask(args) => ask::run(args, json),
            Command::Exec(args) => exec::run(args, json),
            Command::Run(args) => run::run(args, json),
            Command::Fuzz(args) => fuzz::run(args, json),
            Command::Reduce(args) => reduce::run(args, json),
            Command::Repro(args) => repro::run(args, json),
            Command::Diff(args) => diff::run(args, json),
            Command::Report(args) => report::run(args, json),
            Command::Merge(args) => merge::run(args, json),
            Command::Compare(args) => compare::run(args, json),
            Command::Explore(args) => explore::run(args, json),
            Command::Rules(args) => rules::run(args, json),
            Command::Standard(args) => standard::run(args, json),
            Command::Libs(args) => libs::run(args, json),
            Command::Completions(args) => completions::run(args, json),
            Command::Worker(args) => worker::run(args),
        }
    }
}

/// How a command ended, unless it was with an error (exit status 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Clean = 0,
    Finding = 1,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.command.run(cli.json) {
        Ok(status) => ExitCode::from(status as u8),
        Err(_) if interrupt::check().is_err() => {
            output::note(interrupt::Interrupted);
            ExitCode::from(130)
        }
        Err(error) => {
            let message = format!("{error:#}");
            // A scenario's diagnostic comes with its own heading.
            let heading = if message.starts_with("error") {
                ""
            } else {
                "error: "
            };
            output::note(format_args!("{heading}{}", message.trim_end()));
            ExitCode::from(2)
        }
    }
}
