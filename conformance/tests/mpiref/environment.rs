//! Starting and ending MPI, and the callbacks of attributes and errors, on the library `reference`.

use crate::bench::Bench;

fn bench() -> Bench {
    let bench = Bench::new();
    bench.write("environment.c", include_str!("../programs/environment.c"));
    bench
}

#[test]
fn a_correct_program_gets_what_the_standard_says() {
    bench().mpiref("ask environment.c --ranks 2", 0);
}

#[test]
fn mpi_is_initialized_once_and_finalized_before_the_end() {
    let bench = bench();
    for (mistake, rule, words) in [
        ("early", "call.initialized", "before MPI_Init"),
        ("late", "call.initialized", "after MPI_Finalize"),
        ("twice", "init.once", "initialized before"),
        ("unfinalized", "finalize.called", "without MPI_Finalize"),
    ] {
        let asked = format!("ask environment.c --ranks 2 -- {mistake}");
        let page = bench.mpiref(&asked, 1).out;
        let page = page.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(page.contains(rule) && page.contains(words), "{page}");
    }
}
