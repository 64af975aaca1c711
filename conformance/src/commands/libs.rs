//! `mpiref libs`.

use super::Status;
use crate::library::{self, HOW_TO_INSTALL};
use crate::target::{Options, Target};
use crate::{interrupt, output};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use std::path::PathBuf;

/// List the MPI libraries that were found, or install one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref libs                       what --mpi can name
  mpiref libs add openmpi=5.0.11    install a release from conda-forge
  mpiref run --mpi openmpi-5.0.11
  mpiref libs add reference --prefix ~/ref    the model as a library, to build programs with

Added libraries are kept in ~/.local/share/mpiref/libs, or in $MPIREF_HOME/libs.
Delete a folder there to remove its library.")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Install `reference`, or libraries from conda-forge with micromamba, mamba or conda
    Add {
        /// reference, openmpi, mpich or mvapich; without a version, the newest
        #[arg(required = true, value_name = "NAME=VERSION")]
        requests: Vec<String>,
        /// Where `reference` goes: its bin/mpicc, bin/mpiexec, include/mpi.h and so on
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
}

#[derive(Serialize)]
struct Row {
    name: String,
    mpicc: PathBuf,
    #[serde(flatten)]
    state: State,
}

#[derive(Serialize)]
#[serde(untagged)]
enum State {
    Usable {
        family: String,
        release: String,
        edition: String,
    },
    Broken {
        error: String,
    },
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let libraries = match args.action {
        Some(Action::Add {
            requests,
            prefix: Some(prefix),
        }) => {
            ensure!(
                requests
                    .iter()
                    .all(|request| request.eq_ignore_ascii_case(library::REFERENCE)),
                "--prefix is for `reference` alone"
            );
            vec![library::add_reference(&prefix)?]
        }
        Some(Action::Add {
            requests,
            prefix: None,
        }) => requests
            .iter()
            .map(|request| library::add(request))
            .collect::<Result<_>>()?,
        None => library::all(),
    };
    interrupt::catch();
    let row = |library: library::Installation| {
        let state = match Target::open(&library, &Options::default()).map(|target| target.library) {
            Ok(it) => State::Usable {
                family: it.family,
                release: it.release,
                edition: it.edition,
            },
            Err(_) if library.romio => return None,
            Err(error) => State::Broken {
                error: format!("{error:#}"),
            },
        };
        Some(Row {
            name: library.name,
            mpicc: library.mpicc,
            state,
        })
    };
    let rows: Vec<_> = libraries.into_par_iter().filter_map(row).collect();
    interrupt::check()?;
    if json {
        output::print_json(&rows)?;
    } else if rows.is_empty() {
        output::note(HOW_TO_INSTALL);
    } else {
        output::print(table(&rows))?;
    }
    Ok(Status::Clean)
}

fn table(rows: &[Row]) -> String {
    let width = rows
        .iter()
        .map(|row| row.name.len())
        .max()
        .unwrap_or(0)
        .max(4);
    let mut text = format!("{:width$}  {:9}  MPI  COMPILER\n", "NAME", "RELEASE");
    for Row { name, mpicc, state } in rows {
        let mpicc = mpicc.display();
        text += &match state {
            State::Usable {
                release, edition, ..
            } => format!("{name:width$}  {release:9}  {edition}  {mpicc}\n"),
            State::Broken { error } => {
                format!(
                    "{name:width$}  {:9}       {mpicc}\n    {}\n",
                    "unusable",
                    error.replace('\n', "\n    ")
                )
            }
        };
    }
    text
}
