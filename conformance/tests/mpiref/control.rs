//! A failure counts against a library only if its program passes on `reference`.

use crate::bench::{Bench, findings, finish};
use mpiref_reports::{RunFile, Verdict};
use std::path::Path;
use std::process::Command;

const FAR_WRITE: &str = "# A write at 4 GiB
ranks 1
int value[1] = [7]
fh = MPI_File_open(MPI_COMM_WORLD, \"far\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)
MPI_File_write_at(fh, 4294967296, value, 1, MPI_INT)
MPI_File_close(fh)
";

#[test]
fn what_goes_wrong_on_reference_too_is_no_accusation() {
    let bench = Bench::new();
    bench.write("far.mpi", FAR_WRITE);
    bench.run("far.mpi --mpi mpich", 0);
    // No process may make a file of more than 1 GiB, so the write fails on every library.
    let mut command = Command::new("sh");
    let limited = r#"ulimit -f 2097152 && exec "$0" run --json far.mpi --mpi mpich"#;
    command.args(["-c", limited, env!("CARGO_BIN_EXE_mpiref")]);
    let said = finish(command.current_dir(bench.path("")), 2);
    let run = RunFile::parse(&said.out, Path::new("stdout")).unwrap();
    let result = &run.libraries[0].results["far.mpi@1"];
    assert_eq!(result.verdict, Verdict::Inconclusive);
    let message = &result.failure.as_ref().unwrap().message;
    assert!(message.contains("on `reference` too"), "{message}");
}

#[test]
fn a_library_that_the_user_preloads_does_not_reach_the_control() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "one");
    let preload = wrapped.rsplit('=').next().unwrap();
    let mut command = bench.command("run --json collectives/allgather.mpi --mpi mpich");
    let said = finish(command.env("LD_PRELOAD", preload), 1);
    let run = RunFile::parse(&said.out, Path::new("stdout")).unwrap();
    assert_eq!(findings(&run)["allgather"].verdict, Verdict::Fail);
}

/// The function gets another handle than the one that was freed, after a later call has passed `MPI_INT`.
#[test]
fn an_operation_finds_the_layout_of_a_datatype_that_was_freed() {
    let id = "generated/ranks=2+overlap=in-order\
        /call=reduce+form=nonblocking+op=user-add+layout=contiguous+freed-early\
        /call=reduce-local+op=user-add";
    let run = Bench::new().run(&format!("{id} --mpi reference"), 0);
    let result = &run.libraries[0].results[&format!("{id}@2")];
    assert_eq!(result.verdict, Verdict::Pass);
}
