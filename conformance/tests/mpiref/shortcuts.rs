//! The devices that save time: that they are at work, that they change no result, and that they can be off.

use crate::bench::{Bench, LIBRARIES, findings};
use crate::fuzzing::fuzz;
use mpiref_reports::{ScenarioResult, Verdict};
use nix::sched::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;
use std::fs;

/// Rank 1 waits, while the calls of rank 0 show that nothing hangs.
const WAITING: &str = "ranks 2
int x[1] = rank
int y[2]
if rank == 0 {
    for i in 0..6000 {
        r = MPI_Comm_rank(MPI_COMM_WORLD)
    }
}
MPI_Allgather(x, 1, MPI_INT, y, 1, MPI_INT, MPI_COMM_WORLD)
";

/// Keeps this thread and what it starts on one core. Only ranks that are short of cores nap.
fn keep_to_one_core() {
    let mut one = CpuSet::new();
    one.set(sched_getcpu().unwrap()).unwrap();
    sched_setaffinity(Pid::from_raw(0), &one).unwrap();
}

fn log_of(library: &str, arguments: &str, verdict: Verdict) -> String {
    let bench = Bench::new();
    bench.write("waiting.mpi", WAITING);
    let wrapped = bench.wrapped(library, "slow");
    let status = verdict.is_finding().into();
    let run = bench.run(&format!("waiting.mpi {wrapped} {arguments}"), status);
    let entry = &run.libraries[0];
    assert_eq!(entry.results["waiting.mpi@2"].verdict, verdict);
    assert_eq!(findings(&run).len(), status as usize);
    let is_off = arguments.contains("--no-shortcuts");
    assert_eq!(entry.library.settings.no_shortcuts, is_off);
    fs::read_to_string(bench.path("log")).unwrap()
}

#[test]
fn ranks_that_have_begun_to_nap_finish_a_slow_call() {
    keep_to_one_core();
    for library in LIBRARIES {
        let log = log_of(library, "", Verdict::Pass);
        assert!(log.starts_with("entered napped"), "{library}: {log}");
    }
}

#[test]
fn a_new_hang_is_confirmed_in_a_second_launch() {
    keep_to_one_core();
    let log = log_of("mpich", "--env HANGS=1 --timeout 2s", Verdict::Hang);
    assert_eq!(log.matches("entered").count(), 2, "{log}");
}

/// The result of a barrier in which the ranks only poll, for good or for some seconds.
fn stalled(bench: &Bench, arguments: &str, status: i32) -> ScenarioResult {
    bench.write("stalled.mpi", "ranks 2\nMPI_Barrier(MPI_COMM_WORLD)\n");
    let wrapped = bench.wrapped("mpich", "stalls");
    let run = bench.run(&format!("stalled.mpi {wrapped} {arguments}"), status);
    run.libraries[0].results["stalled.mpi@2"].clone()
}

#[test]
fn a_standstill_is_a_hang_only_where_one_is_on_record() {
    let bench = Bench::new();
    let passing = stalled(&bench, "--env SECONDS_STILL=3 --timeout 30s", 0);
    assert_eq!(passing.verdict, Verdict::Pass);

    let written = stalled(&bench, "--timeout 1s --baseline known --update-baseline", 0);
    assert_eq!(written.tries.get(Verdict::Hang), 2);
    let known = stalled(&bench, "--timeout 100s --baseline known", 0);
    assert_eq!((known.verdict, known.tries.total()), (Verdict::Hang, 1));
    let failure = known.failure.unwrap();
    assert!(!failure.message.contains("100.0 s"), "{}", failure.message);
    assert!(!failure.stacks.is_empty());

    let unaided = stalled(&bench, "--timeout 1s --baseline known --no-shortcuts", 0);
    assert_eq!(unaided.tries.get(Verdict::Hang), 2);
}

#[test]
fn a_failure_that_a_baseline_does_not_foretell_is_confirmed() {
    let bench = Bench::new();
    stalled(&bench, "--timeout 1s --baseline known --update-baseline", 0);
    let changed = stalled(&bench, "--env CRASHES=1 --baseline known", 0);
    assert_eq!(changed.tries.get(Verdict::Crash), 2);
}

#[test]
fn a_recorded_crash_takes_one_launch_unless_it_would_turn_the_run_red() {
    let bench = Bench::new();
    let crashes = |arguments: &str| {
        let run = bench.run(
            &format!("findings/file-realms-close --mpi mpich {arguments}"),
            1,
        );
        findings(&run)["file-realms-close"]
            .tries
            .get(Verdict::Crash)
    };
    assert_eq!(crashes(""), 1);
    bench.write("empty", "mpiref-baseline 1\n");
    assert_eq!(crashes("--baseline empty"), 2);
}

#[test]
fn without_shortcuts_no_rank_naps() {
    keep_to_one_core();
    assert_eq!(log_of("mpich", "--no-shortcuts", Verdict::Pass), "entered ");
}

#[test]
fn scouts_and_lanes_change_no_result() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("openmpi", "cores");
    let ours = sched_getaffinity(Pid::from_raw(0)).unwrap();
    let ours = (0..CpuSet::count()).filter(|&core| ours.is_set(core).unwrap());
    let ours = ours.count().to_string();
    let hunt = |name: &str, more: &str| {
        fs::create_dir(bench.path(name)).unwrap();
        let how = "--seed 3 --cases 500 --only collectives --ranks 2";
        let mut run = fuzz(
            &bench,
            &format!("{wrapped} {how} --env CORES={name} {more}"),
        );
        let totals = run.libraries.remove(0).fuzz.unwrap();
        let had_lanes = bench.entries(name).iter().any(|cores| *cores != ours);
        (had_lanes, totals.programs, totals.coverage)
    };
    let (had_lanes, programs, coverage) = hunt("with", "");
    assert!(had_lanes, "this test needs two cores");
    assert_eq!(programs.total(), 500);
    assert_eq!(
        hunt("without", "--no-shortcuts"),
        (false, programs, coverage)
    );
}
