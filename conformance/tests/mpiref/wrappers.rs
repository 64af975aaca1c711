//! The judge can fail: real libraries, broken in small ways through the profiling interface.
//! Each fault is pinned on its own scenario, and its C reproducer fails too.

use crate::bench::{Bench, LIBRARIES, findings};
use mpiref_reports::{RunFile, Verdict};

/// Each finding as `scenario procedure symptom`.
fn causes(run: &RunFile) -> Vec<String> {
    let line = |(name, result): (&str, &mpiref_reports::ScenarioResult)| {
        let cause = result.cause();
        format!(
            "{name} {} {}",
            cause.split('/').next().unwrap(),
            cause.rsplit('/').next().unwrap()
        )
    };
    findings(run).into_iter().map(line).collect()
}

#[test]
fn the_plain_libraries_pass() {
    let run = Bench::new().run(
        "collectives topology io --mpi openmpi --mpi mpich --mpi openmpi+romio",
        0,
    );
    for library in &run.libraries {
        assert_eq!(run.counts(library).get(Verdict::Pass), 23);
    }
}

#[test]
fn broken_collectives_are_caught() {
    let bench = Bench::new();
    for name in ["reduce-query", "reduce-scatter-block"] {
        std::fs::remove_file(bench.path(&format!("collectives/{name}.mpi"))).unwrap();
    }
    for library in LIBRARIES {
        let wrapped = bench.wrapped(library, "collectives");
        // A reproducer of a hang takes ten seconds, so one library's will do.
        let check = if library == "mpich" {
            "--check-reproducers"
        } else {
            ""
        };
        let run = bench.run(&format!("collectives {wrapped} --timeout 2s {check}"), 1);
        let expected = [
            "allgather MPI_Allgather wrong-value",
            "alltoall MPI_Alltoall stray-write",
            "barrier MPI_Barrier left-early",
            "bcast MPI_Bcast spoils-communicator",
            "exscan MPI_Exscan hang",
            "gather MPI_Gather stray-write",
            "gatherv MPI_Gatherv stray-write",
            "iallreduce MPI_Iallreduce wrong-value",
            "ibarrier MPI_Ibarrier no-progress",
            "local MPI_Reduce_local crash",
            "reduce MPI_Reduce error",
            "scan MPI_Scan crash",
            "scatter MPI_Scatter stray-write",
        ];
        assert_eq!(causes(&run), expected, "{library}");
        let found = findings(&run);
        let wrong = found["allgather"].failure.as_ref().unwrap();
        let facts =
            [&wrong.element, &wrong.allowed, &wrong.actual].map(|fact| fact.as_deref().unwrap());
        assert_eq!(
            (wrong.rank, wrong.line, facts),
            (Some(1), Some(5), ["recv[2]", "21", "121"])
        );
        assert!(wrong.rules[0].section.contains("§6.7"));
        assert_eq!(
            found["scan"].failure.as_ref().unwrap().message,
            "Rank 2 died of SIGSEGV in MPI_Scan."
        );
        assert!(found["iallreduce"].is_intermittent() && !found["allgather"].is_intermittent());
        assert_eq!(bench.entries("tmp"), [""; 0]);
    }
}

#[test]
fn a_failure_that_needs_its_predecessor_says_so() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "collectives");
    let run = bench.run(
        &format!("collectives/reduce-query.mpi collectives/reduce-scatter-block.mpi {wrapped}"),
        1,
    );
    assert!(
        findings(&run)["reduce-scatter-block"]
            .failure
            .as_ref()
            .unwrap()
            .needs_predecessors
    );
    bench.run(
        &format!("collectives/reduce-scatter-block.mpi {wrapped}"),
        0,
    );
}

#[test]
fn a_crash_from_earlier_damage_to_the_heap_is_laid_to_the_scenario_that_did_it() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "heap");
    let run = bench.run(
        &format!("collectives/allgather.mpi collectives/scan.mpi {wrapped}"),
        1,
    );
    let found = findings(&run);
    assert_eq!(found.len(), 1);
    assert_eq!(found["allgather"].verdict, Verdict::Crash);
    let launch_line = found["allgather"]
        .reproducer
        .as_ref()
        .unwrap()
        .lines()
        .next();
    assert!(launch_line.unwrap().contains(" MALLOC_CHECK_=3 "));
    let rerun = found["allgather"].command.as_ref().unwrap();
    bench.mpiref(rerun.strip_prefix("mpiref ").unwrap(), 1);
}

#[test]
fn a_job_that_one_rank_ends_is_laid_to_its_call() {
    let bench = Bench::new();
    // Open MPI now and then loses the message of an abort.
    for (library, op, how) in [
        ("mpich", "SUM", "aborted the job"),
        ("mpich", "MAX", "exited"),
        ("openmpi", "MAX", "exited"),
    ] {
        let text = format!(
            "ranks 2
t = MPI_Type_contiguous(2, MPI_INT)
int x[1] = [rank]
int y[1]
MPI_Scan(x, y, 1, MPI_INT, MPI_{op}, MPI_COMM_WORLD)"
        );
        bench.write("quits.mpi", &text);
        let run = bench.run(&format!("quits.mpi {}", bench.wrapped(library, "quits")), 1);
        let failure = findings(&run)["quits"].failure.as_ref().unwrap();
        assert_eq!(
            failure.message,
            format!("Rank 1 {how} in MPI_Scan."),
            "{library}"
        );
        assert_eq!((failure.rank, failure.line), (Some(1), Some(5)));
    }
}

#[test]
fn a_crash_in_a_call_that_a_reading_forbids_is_disputed() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "quits");
    // Under one reading, two equal pointers are aliased even if nothing is moved through them.
    let aliased = "MPI_Exscan(NULL, NULL, 0, MPI_INT, MPI_SUM, MPI_COMM_WORLD)";
    let fatal = "MPI_Scan(x, y, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)";
    let head = "ranks 2\nint x[1] = rank\nint y[1]";
    bench.write("after.mpi", &format!("{head}\n{aliased}\n{fatal}\n"));
    let barrier = "MPI_Barrier(MPI_COMM_WORLD)";
    bench.write(
        "before.mpi",
        &format!("{head}\n{fatal}\n{barrier}\n{aliased}\n"),
    );
    let run = bench.run(&format!("after.mpi before.mpi {wrapped}"), 1);
    let results = &run.libraries[0].results;
    assert_eq!(results["before.mpi@2"].verdict, Verdict::Crash);
    assert_eq!(results["after.mpi@2"].verdict, Verdict::Disputed);
    let message = &results["after.mpi@2"].failure.as_ref().unwrap().message;
    assert!(message.contains("aborted") && message.contains("alias-by-pointer"));
}

#[test]
fn a_baseline_catches_a_race_that_one_run_misses() {
    let bench = Bench::new();
    bench.write(
        "atomic.mpi",
        "ranks 2
fh = MPI_File_open(MPI_COMM_WORLD, \"data\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)
MPI_File_set_atomicity(fh, 1)
flag = MPI_File_get_atomicity(fh)
MPI_File_close(fh)
",
    );
    let run = format!("atomic.mpi {}", bench.wrapped("mpich", "rare"));
    assert!(findings(&bench.run(&run, 0)).is_empty());
    let update = bench.run(&format!("{run} --baseline known --update-baseline"), 0);
    assert!(findings(&update)["atomic"].is_intermittent());
    let later = bench.run(&format!("{run} --baseline known --repeat 20"), 0);
    assert_eq!(findings(&later).len(), 1);
}

#[test]
fn reporting_one_order_and_using_another_is_caught() {
    let bench = Bench::new();
    for library in LIBRARIES {
        let run = bench.run(
            &format!(
                "topology {} --check-reproducers",
                bench.wrapped(library, "topology")
            ),
            1,
        );
        let expected = [
            "neighbors MPI_Neighbor_allgather wrong-value",
            "ring-reorder-0 MPI_Cart_create wrong-output",
        ];
        assert_eq!(causes(&run), expected, "{library}");
    }
}

#[test]
fn broken_file_accesses_are_caught() {
    let bench = Bench::new();
    for library in LIBRARIES {
        let run = bench.run(
            &format!(
                "io {} --check-reproducers --io-dir files",
                bench.wrapped(library, "io")
            ),
            1,
        );
        let expected = [
            "atomic MPI_File_write_at_all wrong-file",
            "holes MPI_File_write_at wrong-file",
            "pointer MPI_File_get_position wrong-output",
            "short-read MPI_Get_count wrong-output",
        ];
        assert_eq!(causes(&run), expected, "{library}");
        assert_eq!(bench.entries("files"), [""; 0]);
    }
}

#[test]
fn an_odd_but_legal_library_passes() {
    let bench = Bench::new();
    for library in LIBRARIES {
        let arguments = format!(
            "collectives topology examples/alltoallv-zero-count {}",
            bench.wrapped(library, "odd")
        );
        let run = bench.run(&arguments, 0);
        assert_eq!(run.counts(&run.libraries[0]).get(Verdict::Pass), 20);
        // It really is odd: even MPICH now waits where it need not.
        let holds = &run.libraries[0].results["examples/alltoallv-zero-count@4"].synchronization;
        assert!(!holds.is_empty() && holds.iter().all(|hold| hold.left_early.is_empty()));
    }
}

#[test]
fn one_broken_procedure_turns_a_baselined_run_red() {
    let bench = Bench::new();
    let broken = bench.wrapped("mpich", "one");
    bench.mpiref(
        "run collectives --mpi mpich --baseline known --update-baseline --out old",
        0,
    );
    let said = bench.mpiref(
        &format!("run collectives {broken} --baseline known --out new"),
        1,
    );
    assert!(
        said.out
            .contains("1 failure that the baseline does not list"),
        "{}",
        said.out
    );
    let folder = &bench.entries("new")[0];
    let files = bench.entries(&format!("new/{folder}"));
    assert_eq!(
        files,
        [
            "collectives-allgather.mpi@3.c",
            "collectives-allgather.mpi@3.mpi"
        ]
    );
    bench.mpiref("diff old new", 1);

    let rerun = said
        .out
        .lines()
        .find_map(|line| line.trim().strip_prefix("rerun    mpiref "))
        .unwrap();
    assert!(bench.mpiref(rerun, 1).out.contains("1 scenario: 1 fail"));

    bench.mpiref(
        &format!("run collectives {broken} --baseline known --update-baseline"),
        0,
    );
    let said = bench.mpiref("run collectives --mpi mpich --baseline known --out new", 0);
    assert!(said.out.contains("1 fixed"), "{}", said.out);
    assert_eq!(bench.entries("new"), ["run.json"]);
}

#[test]
fn an_overrun_toward_the_journal_is_the_crash_of_the_library() {
    let bench = Bench::new();
    let broken = bench.wrapped("mpich", "overrun");
    let run = bench.run(&format!("collectives/allgather.mpi {broken}"), 1);
    let result = &run.libraries[0].results["collectives/allgather.mpi@3"];
    assert_eq!(result.verdict, Verdict::Crash);
}

#[test]
fn an_optional_datatype_without_a_size_is_unsupported() {
    let bench = Bench::new();
    for (name, datatype) in [("two", "MPI_INTEGER2"), ("four", "MPI_INTEGER4")] {
        let text = format!("ranks 2\nbytes = MPI_Type_size({datatype})");
        bench.write(&format!("sized/{name}.mpi"), &text);
    }
    let run = bench.run(&format!("sized {}", bench.wrapped("mpich", "sizeless")), 0);
    let verdict = |name| run.libraries[0].results[&format!("sized/{name}.mpi@2")].verdict;
    assert_eq!(verdict("two"), Verdict::Unsupported);
    assert_eq!(verdict("four"), Verdict::Pass);
}
