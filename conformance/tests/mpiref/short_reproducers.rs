//! The C program of a failure is short, fails on the broken library and passes on a sound one.

use crate::bench::{Bench, findings, succeed};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FAILED: &str = "This program was run there, and failed too.";

/// The ranks that a reproducer's first line starts.
pub fn ranks(program: &str) -> &str {
    let (_, rest) = program.split_once(" -n ").unwrap();
    rest.split(' ').next().unwrap()
}

fn is_short(program: &str) -> bool {
    !program.contains("static void scenario(void)")
}

/// The C files that `run --out` writes, by the name of their scenario.
fn written(bench: &Bench, arguments: &str) -> BTreeMap<String, PathBuf> {
    let run = bench.run(&format!("{arguments} --out out"), 1);
    let folder = format!("out/{}", bench.entries("out")[0]);
    let file = |name: &str| {
        let mut files = bench.entries(&folder).into_iter();
        let own = files
            .find(|it| format!("-{it}").contains(&format!("-{name}.mpi@")) && it.ends_with(".c"));
        (name.into(), bench.path(&folder).join(own.unwrap()))
    };
    findings(&run).into_keys().map(file).collect()
}

/// What a reproducer prints when its first line is given to a shell. That has to fail.
fn by_its_first_line(file: &Path) -> String {
    let program = fs::read_to_string(file).unwrap();
    let line = program.lines().next().unwrap().strip_prefix("// ").unwrap();
    let mut shell = Command::new("timeout");
    shell.args(["--kill-after=2", "30", "sh", "-c", line]);
    let done = shell.current_dir(file.parent().unwrap()).output().unwrap();
    let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
    assert!(!done.status.success(), "{program}\n{said}");
    said
}

fn passes_on_reference(bench: &Bench, program: &str) {
    bench.write("sound.c", program);
    let strict = ["-Wall", "-Werror", "-fsyntax-only", "sound.c"];
    succeed(bench.mpicc("mpich").args(strict));
    let said = bench.mpiref(&format!("exec -n {} sound.c", ranks(program)), 0);
    assert_eq!(said.out + &said.err, "");
}

/// Each scenario's reproducer makes its complaint on the wrapped library, and only there.
fn show(library: &str, wrapper: &str, folder: &str, complaints: &[(&str, &str)]) {
    let bench = Bench::new();
    let mut arguments = bench.wrapped(library, wrapper);
    for (name, _) in complaints {
        arguments += &format!(" {folder}/{name}.mpi");
    }
    let files = written(&bench, &arguments);
    for (name, complaint) in complaints {
        let program = fs::read_to_string(&files[*name]).unwrap();
        assert!(is_short(&program) && program.contains(FAILED), "{program}");
        let said = by_its_first_line(&files[*name]);
        assert!(said.contains(complaint), "{program}\n{said}");
        passes_on_reference(&bench, &program);
    }
}

#[test]
fn wrong_values_stray_writes_and_crashes_show() {
    let complaints = [
        ("allgather", "rank 1: recv[2] is 121, expected 21\n"),
        ("gather", "rank 0: recv[1] is 0, expected -1\n"),
        ("scatter", "recv[1] is 0, expected -1\n"),
        ("scan", "Segmentation fault"),
    ];
    show("mpich", "collectives", "collectives", &complaints);
}

#[test]
fn wrong_files_and_outputs_show() {
    let complaints = [
        ("holes", "byte 4 of the file is 2, expected 7\n"),
        ("pointer", "offset is 5, expected 4\n"),
        ("short-read", "count is 6, expected 4\n"),
    ];
    show("mpich", "io", "io", &complaints);
}

#[test]
fn a_wrong_communicator_shows() {
    let complaints = [("ring-reorder-0", ": the rank in ring is ")];
    show("openmpi", "topology", "topology", &complaints);
}

/// That `MPI_Reduce` returns its error without calling the handler.
#[test]
fn the_long_form_stands_in_for_a_short_one_that_does_not_fail() {
    let bench = Bench::new();
    bench.write(
        "alone.mpi",
        "ranks 2\nint x[1] = 1\nint y[1]\nMPI_Reduce(x, y, 1, MPI_INT, MPI_SUM, 1, MPI_COMM_WORLD)\n",
    );
    let arguments = format!("alone.mpi {}", bench.wrapped("mpich", "collectives"));
    for (flag, remark) in [("", "was not run there"), ("--check-reproducers", FAILED)] {
        let run = bench.run(&format!("{arguments} {flag}"), 1);
        let program = findings(&run)["alone"].reproducer.as_ref().unwrap();
        assert!(!is_short(program) && program.contains(remark), "{program}");
    }
}

#[test]
fn a_run_tries_one_program_of_a_cause_and_each_says_whether_it_was_that() {
    let bench = Bench::new();
    fs::copy(
        bench.path("collectives/allgather.mpi"),
        bench.path("again.mpi"),
    )
    .unwrap();
    let wrapped = bench.wrapped("mpich", "one");
    let run = bench.run(&format!("collectives/allgather.mpi again.mpi {wrapped}"), 1);
    let found = findings(&run);
    let with = |remark: &str| {
        let programs = found.values().filter_map(|it| it.reproducer.as_ref());
        programs
            .filter(|it| is_short(it) && it.contains(remark))
            .count()
    };
    assert_eq!((with(FAILED), with("was not run there")), (1, 1));
}

/// A recording has a list of calls for each rank, and no loops.
#[test]
fn the_loops_of_a_recorded_program_come_back() {
    let bench = Bench::new();
    bench.write(
        "app.c",
        "#include <mpi.h>
        int main(void) {
            int me, mine[40], all[80];
            MPI_Request request;
            MPI_Init(0, 0);
            MPI_Comm_rank(MPI_COMM_WORLD, &me);
            for (int step = 0; step < 50; step++) {
                for (int j = 0; j < 40; j++) mine[j] = 1000 * me + 3 * j + step + 1;
                MPI_Ibarrier(MPI_COMM_WORLD, &request);
                MPI_Wait(&request, MPI_STATUS_IGNORE);
                MPI_Allgather(mine, 40, MPI_INT, all, 40, MPI_INT, MPI_COMM_WORLD);
            }
            return MPI_Finalize();
        }",
    );
    bench.mpiref("exec -n 2 --record app.mpi app.c", 0);
    let run = bench.run(&format!("app.mpi {}", bench.wrapped("mpich", "one")), 1);
    let program = findings(&run)["app"].reproducer.as_ref().unwrap();
    assert!(program.contains(FAILED), "{program}");
    passes_on_reference(&bench, program);
    insta::assert_snapshot!(program.split_once("// Rule").unwrap().1);
}

#[test]
fn a_users_text_stays_text() {
    let bench = Bench::new();
    bench.write(
        "odd.mpi",
        "# */ a title ??/\\\nranks 2\nint errno[1] = rank + 1\nint wrong[2]\n\
         printf = MPI_Comm_dup_with_info(MPI_COMM_WORLD, {\"a\\\", b\": \"%s??/\"})\n\
         MPI_Allgather(errno, 1, MPI_INT, wrong, 1, MPI_INT, printf)\n",
    );
    let wrapped = bench.wrapped("mpich", "one");
    let files = written(
        &bench,
        &format!("odd.mpi {wrapped} --env \"ODD=a 'b'; \\$(touch made)\\\\\""),
    );
    assert!(by_its_first_line(&files["odd"]).contains("wrong2[0] is 256, expected 1\n"));
    assert!(!files["odd"].with_file_name("made").exists());
    passes_on_reference(&bench, &fs::read_to_string(&files["odd"]).unwrap());
}
