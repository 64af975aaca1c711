//! `mpiref reduce`, on libraries with a planted fault and without.

use crate::bench::{Bench, succeed};
use serde_json::Value;
use std::fs;
use std::process::Command;

fn bench() -> Bench {
    let bench = Bench::new();
    bench.write("solver.c", include_str!("../programs/solver.c"));
    bench
}

fn reduce(bench: &Bench, arguments: &str, status: i32) -> Value {
    let said = bench.mpiref(&format!("reduce --json --out bug {arguments}"), status);
    serde_json::from_str(&said.out).unwrap()
}

#[test]
fn an_application_is_cut_down_to_what_the_fault_needs() {
    let bench = bench();
    let wrapped = bench.wrapped("mpich", "deep");
    let outcome = reduce(&bench, &format!("solver.c --ranks 5 {wrapped}"), 1);
    assert!(outcome["original"]["calls"].as_u64().unwrap() > 4000);
    // The fault needs one MPI_Gatherv, in place, to the last of three ranks.
    assert_eq!(outcome["reduced"]["ranks"], 3);
    assert_eq!(outcome["reduced"]["calls"], 3);
    assert_eq!(outcome["failure"]["procedure"], "MPI_Gatherv");
    assert_eq!(outcome["reproduces"], true);
    assert_eq!(bench.entries("bug"), ["reduced.c", "reduced.mpi"]);
    assert_eq!(bench.entries("tmp"), [""; 0]);

    bench.run(&format!("bug/reduced.mpi {wrapped}"), 1);
    bench.run("bug/reduced.mpi --mpi mpich", 0);
    bench.mpiref("exec -n 3 bug/reduced.c", 0);

    // The input is never written over.
    let before = fs::read(bench.path("bug/reduced.mpi")).unwrap();
    reduce(&bench, &format!("bug/reduced.mpi {wrapped}"), 1);
    assert_eq!(fs::read(bench.path("bug/reduced.mpi")).unwrap(), before);
    assert!(bench.path("bug/reduced-2.mpi").exists());
}

#[test]
fn a_sound_library_is_cleared_and_a_faulty_program_is_named() {
    let bench = bench();
    bench.mpiref("libs add reference --prefix ref", 0);
    let mut mpicc = Command::new(bench.path("ref/bin/mpicc"));
    succeed((mpicc.current_dir(bench.path(""))).args(["-g", "solver.c", "-o", "solver"]));
    let outcome = reduce(&bench, "--ranks 2 --mpi mpich -- ./solver", 0);
    assert_eq!(outcome["verdict"], "pass");

    let said = bench.mpiref("reduce --out bug --mpi mpich -- ./solver roots", 2);
    for part in ["the program itself is at fault", "root", "solver.c:23"] {
        assert!(said.err.contains(part), "{}", said.err);
    }
    bench.write(
        "stuck.mpi",
        "ranks 2\nint x[1]\nMPI_Recv(x, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD)\n",
    );
    let said = bench.mpiref("reduce stuck.mpi --out bug --mpi mpich", 2);
    assert!(said.err.contains("deadlock"), "{}", said.err);
    assert!(!bench.path("bug").exists());
}
