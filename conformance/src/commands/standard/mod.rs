//! `mpiref standard`.

mod check;
mod examples;

use super::Status;
use crate::{output, standard};
use anyhow::{Context, Result};
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::rules;
use mpiref_standard::Text;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Your copy of the standard: quote it in answers, and hold the rules and its examples against it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref standard add                  download MPI 5.0 from the Forum
  mpiref standard add mpi50-report/    or read a copy of its HTML edition
  mpiref standard check                each requirement, with its rule and a scenario
  mpiref standard check draft/         the rules whose sentences a draft changes
  mpiref standard examples             run its C examples on `reference`")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Read the Forum's HTML edition, so that answers quote it
    Add {
        /// The folder of its pages, or their address [default: MPI 5.0 at the Forum's site]
        path: Option<PathBuf>,
    },
    Check(check::Args),
    Examples(examples::Args),
}

/// The text at a path, or else the one that has been added.
fn text(path: Option<&Path>) -> Result<Text> {
    match path {
        Some(path) => standard::read(path),
        None => standard::kept()?
            .context("no copy of the standard has been added; run `mpiref standard add`"),
    }
}

fn add(path: Option<PathBuf>, json: bool) -> Result<Status> {
    let path = path.unwrap_or_else(|| {
        let address = mpiref_standard::address(&Edition::LATEST.to_string());
        output::note(format_args!("Downloading {address}"));
        address.into()
    });
    let text = standard::read(&path)?;
    standard::keep(&text)?;
    let cited = rules::all().iter().map(|rule| standard::cite(rule));
    let quoted = cited.filter(|it| !it.quotes.is_empty()).count();
    let (sentences, file) = (text.sentences().count(), standard::file()?);
    if json {
        output::print_json(&json!({
            "edition": text.edition, "sentences": sentences, "quoted_rules": quoted, "file": file,
        }))?;
    } else {
        output::print(format_args!(
            "Read {sentences} sentences of MPI {} into {}.\nAnswers now quote it for {quoted} of {} rules.\n",
            text.edition.as_deref().unwrap_or("(a draft)"),
            file.display(),
            rules::all().len()
        ))?;
    }
    Ok(Status::Clean)
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    match args.command {
        Command::Add { path } => add(path, json),
        Command::Check(args) => check::run(args, json),
        Command::Examples(args) => examples::run(args, json),
    }
}
