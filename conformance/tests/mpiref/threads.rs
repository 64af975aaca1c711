//! `--threads`: several programs at once in each rank.

use crate::bench::{Bench, findings};
use mpiref_reports::Verdict;

/// One rank is enough for these faults, and never waits for a core.
fn faulty(bench: &Bench) -> String {
    bench.wrapped("mpich", "threads") + " --ranks 1"
}

#[test]
fn sound_programs_pass_beside_each_other() {
    let bench = Bench::new();
    // This one would see that it has a duplicate. Those in `io` give their files one name.
    let named = "# Name\nranks 3\nname, length = MPI_Comm_get_name(MPI_COMM_WORLD)\n";
    bench.write("collectives/name.mpi", named);
    // With MPICH, collective I/O in several threads is a recorded fault.
    for arguments in ["io --mpi openmpi", "topology --mpi mpich"] {
        let run = bench.run(&format!("collectives {arguments} --threads 3"), 0);
        let library = &run.libraries[0];
        assert_eq!(library.library.settings.threads, Some(3));
        assert!(library.results.len() >= 20);
        assert!(
            library
                .results
                .values()
                .all(|it| it.verdict == Verdict::Pass)
        );
    }
}

#[test]
fn a_failure_says_whether_it_needs_threads() {
    let bench = Bench::new();
    let library = faulty(&bench);
    let paths = "collectives/allreduce.mpi collectives/bcast.mpi";
    bench.run(&format!("{paths} {library}"), 0);
    let run = bench.run(
        &format!("{paths} {library} --threads 3 --repeat 4 --check-reproducers"),
        1,
    );
    let failures = findings(&run);
    assert_eq!(failures.keys().collect::<Vec<_>>(), [&"allreduce"]);
    assert_eq!(
        failures["allreduce"]
            .failure
            .as_ref()
            .unwrap()
            .needs_threads,
        Some(true)
    );
    let program = failures["allreduce"].reproducer.as_ref().unwrap();
    assert!(
        program.contains("pthread_create") && program.contains("failed too"),
        "{program}"
    );
}

#[test]
fn a_crash_in_one_thread_is_laid_to_the_program_that_causes_it() {
    let bench = Bench::new();
    let library = faulty(&bench);
    bench.write(
        "barrier.mpi",
        "# Barrier\nranks 1\nMPI_Barrier(MPI_COMM_WORLD)\n",
    );
    let paths = "barrier.mpi collectives/scan.mpi collectives/bcast.mpi";
    let run = bench.run(&format!("{paths} {library} --threads 3"), 1);
    let failures = findings(&run);
    assert_eq!(failures.keys().collect::<Vec<_>>(), [&"scan"]);
    assert_eq!(failures["scan"].verdict, Verdict::Crash);
    assert_eq!(
        failures["scan"].failure.as_ref().unwrap().needs_threads,
        Some(false)
    );
    assert_eq!(run.counts(&run.libraries[0]).get(Verdict::Pass), 2);
}

#[test]
fn a_failure_that_needs_another_program_names_it() {
    let bench = Bench::new();
    let library = faulty(&bench);
    let paths = "collectives/allgather.mpi collectives/alltoall.mpi";
    let run = bench.run(&format!("{paths} {library} --threads 2 --repeat 20"), 1);
    let failures = findings(&run);
    assert_eq!(failures.keys().collect::<Vec<_>>(), [&"allgather"]);
    let failure = failures["allgather"].failure.as_ref().unwrap();
    assert_eq!(failure.beside, ["collectives/alltoall.mpi@1"]);
    assert_eq!(failure.needs_threads, Some(true));
}

#[test]
fn a_library_without_the_level_is_refused() {
    let bench = Bench::new();
    for library in [
        bench.wrapped("mpich", "serialized"),
        "--mpi reference".into(),
    ] {
        let said = bench.mpiref(&format!("run collectives {library} --threads 2"), 2);
        assert!(
            said.err.contains("provides only MPI_THREAD_SERIALIZED"),
            "{}",
            said.err
        );
    }
}
