//! No red build without a change, and no verdict against a library for what is not its fault.

use crate::bench::{Bench, LIBRARIES, findings, finish, succeed};
use crate::fuzzing::fuzz;
use mpiref_reports::{RunFile, Verdict};
use std::fs;
use std::process::Command;

#[test]
fn a_use_of_freed_memory_fails_every_time_and_so_does_its_c_program() {
    let bench = Bench::new();
    for library in LIBRARIES {
        let wrapped = bench.wrapped(library, "stale");
        let how = format!("collectives/allgather.mpi {wrapped} --check-reproducers");
        let run = bench.run(&how, 1);
        let result = findings(&run)["allgather"];
        assert!(result.verdict == Verdict::Fail && !result.is_intermittent());
        let source = result.reproducer.as_ref().unwrap();
        assert!(source.contains("glibc.malloc.perturb"), "{source}");
    }
}

#[test]
fn a_known_cause_that_spreads_is_red_only_if_it_shows_in_every_launch() {
    let bench = Bench::new();
    for (name, ty) in [("short", "MPI_SHORT"), ("int", "MPI_INT")] {
        let text = format!(
            "ranks 2
{name} x[1] = rank
{name} y[2]
MPI_Allgather(x, 1, {ty}, y, 1, {ty}, MPI_COMM_WORLD)
"
        );
        bench.write(&format!("both/{name}.mpi"), &text);
    }
    let wrapped = bench.wrapped("mpich", "moody");
    let run = |bad_launches: u32, more: &str, status| {
        bench.write("launches", "");
        let how = format!("run both {wrapped} --env BAD_LAUNCHES={bad_launches} --baseline known");
        bench.mpiref(&format!("{how} {more}"), status).out
    };
    run(0, "--update-baseline --out old", 0);
    // The first pass and the launch that confirms it both see it in every try.
    assert!(run(3, "--out flicker", 0).contains("1 not listed, but a flicker"));
    let said = bench.mpiref("diff old flicker", 0).out;
    assert!(said.contains("may have been lucky"), "{said}");
    assert!(run(1000, "--out steady", 1).contains("1 new\n"));
    bench.mpiref("diff old steady", 1);
}

#[test]
fn programs_that_may_race_are_repeated_in_every_run() {
    let racing = "findings/parrived-early@2 io/atomic.mpi";
    let run = Bench::new().run(&format!("{racing} collectives/scan.mpi --mpi mpich"), 0);
    assert_eq!(run.libraries[0].results.len(), 3);
    for (id, result) in &run.libraries[0].results {
        let is_racing = !id.starts_with("collectives");
        assert_eq!(run.scenarios[id].may_race, is_racing, "{id}");
        assert_eq!(result.tries.get(Verdict::Pass) > 1, is_racing, "{id}");
    }
}

#[test]
fn what_our_ranks_made_in_shared_memory_is_removed_and_nothing_else() {
    let bench = Bench::new();
    let theirs = tempfile::Builder::new()
        .prefix("mpich_test")
        .suffix("-theirs")
        .tempfile_in("/dev/shm")
        .unwrap();
    let name = theirs.path().file_name().unwrap().to_str().unwrap();
    let prefix = name.strip_suffix("-theirs").unwrap();
    for library in LIBRARIES {
        let wrapped = bench.wrapped(library, "segments");
        let how = format!("collectives/scan.mpi {wrapped} --env PREFIX={prefix}");
        let run = bench.run(&format!("{how} --check-reproducers"), 1);
        assert_eq!(findings(&run)["scan"].verdict, Verdict::Crash);
        let mut left = bench.entries("/dev/shm");
        left.retain(|entry| entry.contains(prefix));
        assert_eq!(left, [name], "{library}");
    }
}

#[test]
fn a_broken_worker_costs_one_launch() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "spoils");
    let files = "collectives/allgather.mpi collectives/bcast.mpi collectives/scan.mpi";
    let run = bench.run(&format!("{files} {wrapped}"), 0);
    assert_eq!(run.counts(&run.libraries[0]).get(Verdict::Pass), 3);
    fs::remove_file(bench.path("spoilt")).unwrap();

    let how = "--seed 7 --cases 100 --only collectives --ranks 2";
    let hunt = fuzz(&bench, &format!("{wrapped} {how}"));
    let counts = hunt.counts(&hunt.libraries[0]);
    assert_eq!(
        (counts.total(), counts.get(Verdict::Inconclusive)),
        (100, 0)
    );
    assert!(bench.path("spoilt").exists());
}

#[test]
fn writes_far_from_a_buffer_do_not_reach_the_worker() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "spoils");
    bench.script("mark", "echo >> started; exec \"$@\"");
    let files = "collectives/scan.mpi collectives/bcast.mpi collectives/reduce.mpi";
    let how = format!("{files} {wrapped} --env SPOILS_AROUND=1 --wrapper ./mark --repeat 3");
    let run = bench.run(&how, 0);
    assert_eq!(run.counts(&run.libraries[0]).get(Verdict::Pass), 3);
    // The three ranks of one launch.
    assert_eq!(fs::read(bench.path("started")).unwrap().len(), 3);
}

#[test]
fn a_full_io_dir_is_not_held_against_the_library() {
    let bench = Bench::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wrappers/full.c");
    let preload = bench.path("no-space.so");
    succeed(
        Command::new("cc")
            .args(["-shared", "-fPIC", source, "-o"])
            .arg(&preload),
    );
    for library in LIBRARIES {
        let files = "io/atomic.mpi collectives/scan.mpi";
        let mut command =
            bench.command(&format!("run {files} --mpi {library} --io-dir full --json"));
        let said = finish(command.env("LD_PRELOAD", &preload), 2);
        assert!(said.err.contains("no space left in"), "{}", said.err);
        let run = RunFile::parse(&said.out, "stdout".as_ref()).unwrap();
        let counts = run.counts(&run.libraries[0]);
        assert_eq!(counts.to_string(), "1 pass, 1 inconclusive");
    }
}

#[test]
fn the_command_to_run_again_keeps_the_options() {
    let bench = Bench::new();
    let options = "--work-dir work --io-dir 'my files' --timeout 7s --no-shortcuts";
    let wrapped = bench.wrapped("mpich", "io");
    let said = bench.mpiref(&format!("run io/pointer.mpi {wrapped} {options}"), 1);
    let mut lines = said.out.lines();
    let rerun = lines.find_map(|line| line.trim().strip_prefix("rerun    mpiref "));
    assert!(rerun.unwrap().ends_with(options), "{}", said.out);
    bench.mpiref(rerun.unwrap(), 1);
}

#[test]
fn an_update_keeps_what_another_wrote_meanwhile() {
    let bench = Bench::new();
    let broken = bench.wrapped("mpich", "one");
    let update = "--baseline known --update-baseline";
    // The second update begins and ends while the first is starting its ranks.
    let inner = format!(
        "{} run collectives/allgather.mpi@2 {broken} {update}",
        env!("CARGO_BIN_EXE_mpiref")
    );
    let mpiexec = bench.tool("mpich", "mpiexec");
    let script = format!("[ -e known ] || {inner}\nexec {mpiexec} \"$@\"");
    bench.script("launch", &script);
    let launcher = "--launcher './launch -n {ranks}'";
    bench.run(
        &format!("collectives/allgather.mpi {broken} {update} {launcher}"),
        0,
    );
    let text = fs::read_to_string(bench.path("known")).unwrap();
    assert!(
        text.contains(".mpi@2\n") && text.contains(".mpi@3\n"),
        "{text}"
    );
}
