//! `run` and `libs`: finding, selecting, launching and stopping.

use crate::bench::{Bench, finish, succeed};
use mpiref_reports::{RunFile, Verdict};
use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

fn ids(run: &RunFile) -> Vec<&str> {
    run.libraries[0]
        .results
        .keys()
        .map(String::as_str)
        .collect()
}

#[test]
fn says_what_to_install() {
    let bench = Bench::new();
    let bare = |arguments| {
        let mut command = bench.command(arguments);
        command
            .env("PATH", bench.path("tmp"))
            .env("MPIREF_HOME", bench.path("home"));
        finish(&mut command, 2).err
    };
    if !std::path::Path::new("/usr/lib64/mpich").exists()
        && !std::path::Path::new("/usr/lib64/openmpi").exists()
    {
        assert!(bare("run collectives").contains("apt-get install"));
    }
    assert!(bare("libs add mpich=4.1.2").contains("needs micromamba, mamba or conda"));
    assert!(bare("libs add ../x=1").contains("choose from openmpi"));
}

#[test]
fn bad_arguments_get_a_message() {
    let bench = Bench::new();
    bench.write("bad.mpi", "ranks 2\nMPI_Barier(MPI_COMM_WORLD)\n");
    bench.write(
        "escape.mpi",
        "ranks 1\nMPI_File_delete(\"../x\", MPI_INFO_NULL)\n",
    );
    for (arguments, message) in [
        ("io --mpi nothing", "is no library's name"),
        ("io --mpi tmp", "has no bin/mpicc"),
        ("io --mpi mpich+romio", "for Open MPI only"),
        ("missing.mpi", "neither a file nor the id"),
        ("bad.mpi", "bad.mpi:2:1"),
        ("escape.mpi", "escape.mpi:2:"),
        ("io --shard 3/2", "K from 1 to N"),
        ("io --launcher srun", "{ranks}"),
        ("io --env X", "NAME=VALUE"),
        ("io --timeout 0", "more than 0"),
        ("io --procedure MPI_Win_fence", "does not model it"),
        ("io --procedure MPI_Nothing", "no such procedure"),
        (
            "io --mpi mpich --chapter topology",
            "no scenario is selected",
        ),
        ("io --mpi mpich --baseline missing", "cannot read"),
        (
            "io --mpi mpich --launcher 'false {ranks}'",
            "the launcher ended",
        ),
        ("examples/root-mismatch --mpi mpich", "nothing was judged"),
    ] {
        let said = bench.mpiref(&format!("run {arguments}"), 2);
        assert!(said.err.contains(message), "{arguments}: {}", said.err);
    }
    assert_eq!(bench.entries("tmp"), [""; 0]);
}

#[test]
fn selects_and_splits() {
    let bench = Bench::new();
    let run = |arguments: &str| {
        bench.run(
            &format!("collectives topology io --mpi mpich {arguments}"),
            0,
        )
    };
    assert_eq!(
        ids(&run("--procedure allreduce")),
        [
            "collectives/allreduce.mpi@3",
            "collectives/iallreduce.mpi@3"
        ]
    );
    assert_eq!(
        ids(&run("--rule exscan --ranks 5")),
        ["collectives/exscan.mpi@5"]
    );
    assert_eq!(ids(&run("--chapter 14 --max-ranks 1")).len(), 3);
    let shards = [1, 2].map(|part| ids(&run(&format!("--shard {part}/2 --out {part}"))).len());
    assert!(shards[0] > 0 && shards[1] > 0 && shards[0] + shards[1] == 23);
    bench.mpiref("merge 1 2 --out all.json", 0);
    let repeated = run("--procedure MPI_Scan --repeat 5");
    assert_eq!(
        repeated.libraries[0].results["collectives/scan.mpi@3"]
            .tries
            .get(Verdict::Pass),
        5
    );
}

#[test]
fn what_a_library_lacks_and_proposals_do_not_count() {
    let bench = Bench::new();
    bench.write(
        "large.mpi",
        "ranks 2\nint x[1] = rank\nMPI_Bcast_c(x, 1, MPI_INT, 0, MPI_COMM_WORLD)\n",
    );
    let run = bench.run(
        "large.mpi examples/neighbor-reduce-overlap --mpi openmpi --mpi mpich",
        0,
    );
    let verdicts = |i: usize| {
        run.libraries[i]
            .results
            .values()
            .map(|result| result.verdict)
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts(0), [Verdict::Pass, Verdict::Unsupported]);
    assert_eq!(verdicts(1), [Verdict::Pass, Verdict::Pass]);
    assert_eq!(run.counts(&run.libraries[1]).total(), 1);
}

#[test]
fn what_a_library_does_with_a_program_that_may_deadlock_is_told() {
    let bench = Bench::new();
    // Both ranks send first. A library buffers one element, and not a million.
    for (name, count) in [("small", 1), ("large", 1_000_000)] {
        let text = format!(
            "ranks 2
int x[{count}] = rank
int y[{count}]
MPI_Send(x, {count}, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD)
MPI_Recv(y, {count}, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD)
MPI_Exscan(x, y, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)
expect may deadlock
"
        );
        bench.write(&format!("{name}.mpi"), &text);
    }
    let files = "small.mpi large.mpi";
    let how = format!("run {files} collectives/scan.mpi --erroneous --mpi mpich --timeout 2s");
    let said = bench.mpiref(&how, 0).out;
    assert!(said.contains("finished small.mpi@2"), "{said}");
    assert!(said.contains("hung     large.mpi@2"), "{said}");

    let asked = |arguments: &str| {
        let said = bench.mpiref(&format!("ask --json --timeout 2s {arguments}"), 0);
        let json: serde_json::Value = serde_json::from_str(&said.out).unwrap();
        json["answers"][0]["libraries"][0]["ending"].clone()
    };
    assert_eq!(asked("large.mpi --mpi openmpi"), "hung");
    assert_eq!(asked("small.mpi --mpi openmpi"), "finished");
    let text = fs::read_to_string(bench.path("small.mpi")).unwrap();
    bench.write("dies.mpi", &text.replace("Exscan", "Scan"));
    let wrapped = bench.wrapped("mpich", "quits");
    assert_eq!(asked(&format!("dies.mpi {wrapped}")), "crashed");
}

#[test]
fn a_hold_sees_who_leaves_early() {
    let run = Bench::new().run(
        "examples/alltoallv-zero-count examples/alltoall-synchronizes --mpi mpich",
        0,
    );
    let left = |id: &str| {
        run.libraries[0].results[id].synchronization[0]
            .left_early
            .clone()
    };
    assert!(left("examples/alltoallv-zero-count@4").contains(&0));
    assert_eq!(left("examples/alltoall-synchronizes@4"), BTreeSet::new());
}

#[test]
fn a_rebuilt_prefix_gets_a_new_shim() {
    let bench = Bench::new();
    let mpicc = bench.tool("mpich", "mpicc");
    let mpiexec = bench.tool("mpich", "mpiexec");
    let object = bench.path("extra.o");
    bench.script(
        "site/bin/mpicc",
        &format!("MPICH_CC=cc exec {mpicc} \"$@\" {}", object.display()),
    );
    bench.script("site/bin/mpiexec", &format!("exec {mpiexec} \"$@\""));
    bench.write("nothing.c", "int nothing;\n");
    let broken = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wrappers/one.c");
    for (source, status) in [("nothing.c", 0), (broken, 1)] {
        succeed(
            bench
                .mpicc("mpich")
                .args(["-c", "-fPIC", source, "-o"])
                .arg(&object),
        );
        finish(
            bench
                .command("run collectives/allgather.mpi --mpi site")
                .env("MPIREF_HOME", bench.path("home")),
            status,
        );
    }
    // The failure has also been tried on `reference`.
    assert_eq!(bench.entries("home/shims").len(), 2 + 1);
}

#[test]
fn launcher_wrapper_and_environment_pass_through() {
    let bench = Bench::new();
    bench.script("around", "echo \"wrapped with $GREETING\" >&2; exec \"$@\"");
    let launcher = format!("{} -n {{ranks}}", bench.tool("mpich", "mpiexec"));
    let arguments = format!(
        "run io/atomic.mpi --mpi mpich --launcher '{launcher}' --launcher-arg -prepend-rank --wrapper ./around \
         --env 'GREETING=a b;$c' --work-dir 'work dir' --out out"
    );
    assert!(
        bench
            .mpiref(&arguments, 0)
            .err
            .contains("[1] wrapped with a b;$c")
    );
    let settings = RunFile::read(&bench.path("out"))
        .unwrap()
        .libraries
        .remove(0)
        .library
        .settings;
    assert_eq!(
        (&*settings.environment["GREETING"], settings.launcher),
        ("a b;$c", launcher)
    );
    assert_eq!(
        (settings.launcher_arguments, settings.wrapper),
        (vec!["-prepend-rank".into()], Some("./around".into()))
    );
    assert_eq!(bench.entries("work dir"), [""; 0]);
}

/// The processes that have `text` in their command line.
fn processes_with(text: &str) -> usize {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
    lines
        .filter(|line| String::from_utf8_lossy(line).contains(text))
        .count()
}

fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "still waiting until {what}"
        );
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn an_interrupted_run_keeps_its_results_and_leaves_nothing() {
    for (library, signal) in [("openmpi", "-INT"), ("mpich", "-TERM"), ("mpich", "-KILL")] {
        let bench = Bench::new();
        let wrapped = bench.wrapped(library, "collectives");
        // Launches come one by one when there is a wrapper, and the second is to confirm the hang.
        bench.script("mark", "echo >> started; exec \"$@\"");
        let arguments = format!(
            "run collectives/allreduce.mpi collectives/exscan.mpi {wrapped} --wrapper ./mark --timeout 30s --out out"
        );
        let mut child = bench
            .command(&arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("it hangs", || {
            fs::read(bench.path("started")).is_ok_and(|marks| marks.len() >= 6)
        });
        let ours = bench.path("tmp").display().to_string();
        assert!(processes_with(&ours) > 0);
        succeed(Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]));
        let status = child.wait().unwrap();
        wait_until("the ranks are gone", || processes_with(&ours) == 0);
        let run = RunFile::read(&bench.path("out")).unwrap();
        assert!(!run.complete);
        if signal != "-KILL" {
            assert_eq!(
                (status.code(), ids(&run)),
                (Some(130), vec!["collectives/allreduce.mpi@3"])
            );
            assert_eq!(bench.entries("tmp"), [""; 0]);
        }
    }
}
