//! `mpiref repro`.

use super::Status;
use super::run::selection::{self, Sizes};
use crate::{output, target};
use anyhow::Result;
use mpiref_shim::Binding;
use mpiref_spec_model::Settings;

/// Print a scenario as a standalone program in C or Fortran that checks itself
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref repro gather.mpi > repro.c
  mpiref repro examples/gather-column@3 > repro.c
  mpicc repro.c -o repro && mpiexec -n 3 ./repro
  mpiref repro gather.mpi --binding mpi_f08 > repro.f90

The program exits 0 if the library conforms and 1 if not, so it serves `git bisect run`.")]
pub(super) struct Args {
    /// A .mpi file, or the id of a built-in scenario
    scenario: String,
    /// The number of ranks [default: the scenario's first above 1]
    #[arg(long, value_name = "N", value_parser = selection::rank_count())]
    ranks: Option<u32>,
    /// Write it for C, for the standard ABI, or in Fortran
    #[arg(long, value_name = "BINDING", default_value_t, value_parser = target::binding())]
    binding: Binding,
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let source = selection::find_one(&args.scenario, "repro")?;
    let settings = Settings::default();
    let scenario = source.parse()?;
    let sizes = source.sizes(
        &scenario,
        &Sizes {
            ranks: args.ranks,
            max_ranks: None,
        },
    );
    let ranks = sizes
        .iter()
        .copied()
        .find(|size| *size > 1)
        .unwrap_or(sizes[0]);
    let mut case = source.case(&scenario, ranks, &settings)?;
    if args.binding.is_fortran() {
        case = case.with_fortran_types(&settings, &[]);
    }
    let launcher = format!("mpiexec -n {ranks}");
    let program = mpiref_repro::print(&mpiref_repro::Request {
        binding: args.binding,
        ..case.request(&settings, launcher)
    })?;
    if json {
        output::print_json(
            &serde_json::json!({ "id": case.id, "ranks": ranks, "program": program }),
        )?;
    } else {
        output::print(program)?;
    }
    Ok(Status::Clean)
}
