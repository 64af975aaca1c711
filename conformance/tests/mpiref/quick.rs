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
fn a_topology_that_is_reordered_unasked_is_caught() {
    are_caught("topology", &["MPI_Cart_create"]);
}
