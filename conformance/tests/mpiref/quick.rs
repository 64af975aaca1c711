//! `--quick` still catches the faults that the other tests plant.

use crate::bench::Bench;
use std::collections::BTreeSet;

/// The procedures that failures are laid to, in a run of the quick scenarios that call some.
fn blamed(wrapper: &str, procedures: &[&str]) -> BTreeSet<String> {
    let bench = Bench::new();
    // `reference` has no fault of its own.
    bench.mpiref("libs add reference --prefix prefix", 0);
    let source = format!("{}/tests/wrappers/{wrapper}.c", env!("CARGO_MANIFEST_DIR"));
    let mut mpicc = std::process::Command::new(bench.path("prefix/bin/mpicc"));
    mpicc.args(["-shared", "-fPIC", &source, "-o"]);
    crate::bench::succeed(mpicc.arg(bench.path("planted.so")));
    let only: String = procedures
        .iter()
        .flat_map(|it| [" --procedure ", it])
        .collect();
    let planted = bench.path("planted.so");
    let how = format!(
        "--mpi reference --env LD_PRELOAD={} --timeout 1s",
        planted.display()
    );
    let run = bench.run(&format!("--quick {how} {only}"), 1);
    assert!(run.selection.contains(&"--quick".to_owned()));
    let failures = run.findings(&run.libraries[0]);
    (failures.filter_map(|(_, result)| result.failure.as_ref()?.procedure.clone())).collect()
}

fn are_caught(wrapper: &str, procedures: &[&str]) {
    let blamed = blamed(wrapper, procedures);
    for procedure in procedures {
        assert!(blamed.contains(*procedure), "{procedure}: {blamed:?}");
    }
}

#[test]
fn broken_collectives_are_caught() {
    let subtle = ["MPI_Gatherv", "MPI_Scatter", "MPI_Alltoall", "MPI_Ibarrier"];
    are_caught("collectives", &subtle);
}

#[test]
fn a_fault_that_takes_four_things_at_once_is_caught() {
    are_caught("deep", &["MPI_Gatherv"]);
}

#[test]
fn broken_topologies_are_caught() {
    are_caught("topology", &["MPI_Cart_create", "MPI_Dist_graph_neighbors"]);
}

#[test]
fn a_file_that_is_not_correct_is_named_as_in_any_run() {
    let bench = Bench::new();
    bench.write("good.mpi", "ranks 2\nMPI_Barrier(MPI_COMM_WORLD)\n");
    let lonely = "ranks 2\nint x[1]\nMPI_Bcast(x, 1, MPI_INT, rank, MPI_COMM_WORLD)\n";
    bench.write("bad.mpi", lonely);
    let said = bench.mpiref("run --quick good.mpi bad.mpi --mpi reference", 1);
    assert!(said.err.contains("bad.mpi@2 is erroneous"), "{}", said.err);
}
