//! `mpiref completions`.

use super::{Cli, Status};
use crate::output;
use anyhow::Result;
use clap::CommandFactory;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref completions bash > ~/.local/share/bash-completion/completions/mpiref
  mpiref completions fish > ~/.config/fish/completions/mpiref.fish")]
pub(super) struct Args {
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "mpiref", &mut script);
    let script = String::from_utf8(script)?;
    if json {
        output::print_json(&serde_json::json!({ "script": script }))?;
    } else {
        output::print(script)?;
    }
    Ok(Status::Clean)
}
