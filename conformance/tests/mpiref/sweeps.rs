//! `--sweep` on real libraries.

use crate::bench::{Bench, findings, finish};
use mpiref_reports::{RunFile, Verdict};

#[test]
fn a_sweep_finds_what_the_defaults_hide() {
    let bench = Bench::new();
    bench.write(
        "strided.mpi",
        "ranks 4\nint send[12] = [100 * rank + j for j in 0..12]\nint recv[8]\n\
         pair = MPI_Type_vector(2, 1, 2, MPI_INT)\nMPI_Type_commit(pair)\n\
         MPI_Alltoall(send, 1, pair, recv, 2, MPI_INT, MPI_COMM_WORLD)\n",
    );
    let said = finish(
        &mut bench.command("run strided.mpi --mpi openmpi --sweep --json --check-reproducers"),
        1,
    );
    let run = RunFile::parse(&said.out, "stdout".as_ref()).unwrap();
    assert!(
        findings(&run).is_empty() && !said.err.contains("warning"),
        "{}",
        said.err
    );
    let under = |name: &str| {
        run.libraries
            .iter()
            .find(|it| it.library.settings.forced.as_deref() == Some(name))
    };
    let result = |name| &under(name).unwrap().results["strided.mpi@4"];
    assert_eq!(
        result("coll_tuned_alltoall_algorithm=pairwise").verdict,
        Verdict::Pass
    );
    // Open MPI's Bruck algorithm takes the send type for the receive type's layout, up to 4.1.4.
    let bruck = result("coll_tuned_alltoall_algorithm=modified_bruck");
    assert_eq!(bruck.failure.as_ref().unwrap().with_defaults, Some(false));
    assert!(
        under("coll_tuned_alltoall_algorithm=two_proc").is_none()
            && under("coll_tuned_bcast_algorithm=chain").is_none()
    );
}

/// The settings under which a scenario fails.
fn failing(run: &RunFile) -> Vec<&str> {
    let libraries = run.libraries.iter();
    let failed = libraries.filter(|it| it.results.values().any(|it| it.verdict == Verdict::Fail));
    failed
        .map(|it| it.library.settings.forced.as_deref().unwrap_or("defaults"))
        .collect()
}

#[test]
fn a_setting_runs_the_code_that_it_names() {
    let bench = Bench::new();
    bench.write(
        "sum.mpi",
        "ranks 2\nint x[100] = [j for j in 0..100]\nint y[100]\n\
         MPI_Allreduce(x, y, 100, MPI_INT, MPI_SUM, MPI_COMM_WORLD)\n",
    );
    bench.write(
        "write.mpi",
        "ranks 3\nint x[1] = [rank]\n\
         fh = MPI_File_open(MPI_COMM_WORLD, \"data\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)\n\
         MPI_File_write_at_all(fh, 4 * rank, x, 1, MPI_INT)\nMPI_File_close(fh)\n",
    );
    let wrapped = bench.wrapped("openmpi", "settings");
    assert_eq!(
        failing(&bench.run(&format!("sum.mpi {wrapped} --sweep"), 1)),
        ["coll_tuned_allreduce_algorithm=segmented_ring,segmentsize=40"]
    );
    let wrapped = bench.wrapped("mpich", "settings");
    assert_eq!(
        failing(&bench.run(&format!("write.mpi {wrapped} --sweep"), 1)),
        ["romio_cb_read=enable,romio_cb_write=enable,cb_config_list=*:2"]
    );
}
