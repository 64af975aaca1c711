//! `--binding`: Fortran and the standard ABI.

use crate::bench::{Bench, LIBRARIES, findings, succeed};
use mpiref_reports::{RunFile, Verdict};
use std::process::Command;

const FORTRAN: [&str; 3] = ["mpif.h", "mpi", "mpi_f08"];

/// What a binding converts by hand: logicals, places in a list, strings, statuses, callbacks,
/// attributes, absolute addresses and the special constants.
const CONVERSIONS: &str = r#"# What Fortran has in another form than C
ranks 2
grid = MPI_Cart_create(MPI_COMM_WORLD, 2, [2, 1], [1, 0], 0)
dims, periods, coords = MPI_Cart_get(grid, 2)
MPI_Comm_set_name(grid, "it's \"a\" & b! \\")
name, length = MPI_Comm_get_name(grid)
int mine[2] = [10 * rank + 1, 10 * rank + 2]
int theirs[2]
r = MPI_Irecv(theirs, 2, MPI_INT, 1 - rank, 5, grid)
MPI_Send(mine, 2, MPI_INT, 1 - rank, 5, grid)
index, status = MPI_Waitany(2, [MPI_REQUEST_NULL, r])
count = MPI_Get_count(status, MPI_INT)
op = MPI_Op_create(digits, 0)
int joined[1] = rank + 1
MPI_Allreduce(MPI_IN_PLACE, joined, 1, MPI_INT, op, grid)
key = MPI_Comm_create_keyval(copy_next, MPI_COMM_NULL_DELETE_FN, NULL)
MPI_Comm_set_attr(grid, key, 7)
copy = MPI_Comm_dup(grid)
value, found = MPI_Comm_get_attr(copy, key)
bound, has = MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB)
double far[2] = [rank, rank + 1]
at = MPI_Get_address(far)
t = MPI_Type_create_hindexed(1, [2], [at], MPI_DOUBLE)
MPI_Type_commit(t)
MPI_Bcast(MPI_BOTTOM, 1, t, 1, copy)
expect index == 1 && joined == [12] && value == 8 && far == [1, 2]
"#;

const WIDE: &str = "# A number that a default INTEGER cannot hold
ranks 1
t = MPI_Type_create_hvector(2, 1, 5000000000, MPI_CHAR)
lb, extent = MPI_Type_get_extent(t)
";

fn all_pass(run: &RunFile) -> bool {
    let mut results = run
        .libraries
        .iter()
        .flat_map(|library| library.results.values());
    results.all(|result| result.verdict == Verdict::Pass)
}

#[test]
fn sound_programs_pass_through_each_fortran_binding() {
    let bench = Bench::new();
    bench.write("conversions.mpi", CONVERSIONS);
    // MPICH's mpi_f08 has recorded faults.
    let both = "--mpi openmpi --mpi mpich";
    for (binding, libraries) in FORTRAN.into_iter().zip([both, both, "--mpi openmpi"]) {
        let paths = "conversions.mpi collectives io";
        let run = bench.run(&format!("{paths} {libraries} --binding {binding}"), 0);
        assert!(all_pass(&run), "{binding}");
        assert!(run.libraries[0].results.len() > 20);
        assert_eq!(
            run.libraries[0].library.settings.binding.as_deref(),
            Some(binding)
        );
    }
}

#[test]
fn a_fault_of_the_binding_is_told_from_one_that_c_has_too() {
    let bench = Bench::new();
    let library = bench.wrapped("mpich", "fortran");
    let paths = "collectives/bcast.mpi findings/min-unsigned";
    let options = "--binding mpif.h --check-reproducers --out out";
    let run = bench.run(&format!("{paths} {library} {options}"), 1);
    let failures = findings(&run);
    for (name, with_c) in [("bcast", false), ("min-unsigned", true)] {
        assert_eq!(
            failures[name].failure.as_ref().unwrap().with_c,
            Some(with_c),
            "{name}"
        );
        let program = failures[name].reproducer.as_ref().unwrap();
        assert!(program.contains("include 'mpif.h'"), "{program}");
        assert!(
            program.contains("was run there, and failed too"),
            "{program}"
        );
    }
    let folder = format!("out/{}", bench.entries("out")[0]);
    let mut files = bench.entries(&folder).into_iter();
    assert!(files.any(|name| name.ends_with(".f90")));
    let summary = bench.mpiref("report out", 0).out;
    for wanted in [
        "(mpif.h)",
        "C does not show it",
        "C shows it too",
        "--binding mpif.h",
    ] {
        assert!(summary.contains(wanted), "{wanted}: {summary}");
    }
}

#[test]
fn a_failure_that_needs_array_sections_says_so() {
    let bench = Bench::new();
    let options = "--mpi mpich --binding mpi_f08 --check-reproducers";
    let run = bench.run(
        &format!("collectives/allreduce.mpi collectives/bcast.mpi {options}"),
        1,
    );
    let failures = findings(&run);
    assert_eq!(failures.keys().collect::<Vec<_>>(), [&"allreduce"]);
    assert!(failures["allreduce"].failure.as_ref().unwrap().in_sections);
    let program = failures["allreduce"].reproducer.as_ref().unwrap();
    assert!(program.contains("MPI_Allreduce(send(1, 0:"), "{program}");
}

#[test]
fn what_a_binding_cannot_express_is_unsupported() {
    let bench = Bench::new();
    let large = "# Large\nranks 1\nn = MPI_Type_size_c(MPI_INT)\n";
    let blank = "# Blank\nranks 1\nMPI_Comm_set_name(MPI_COMM_SELF, \"a \")\n";
    bench.write("large.mpi", large);
    bench.write("blank.mpi", blank);
    let run = bench.run(
        "large.mpi blank.mpi collectives/barrier.mpi --mpi mpich --binding mpi",
        0,
    );
    for (id, why) in [("large.mpi@1", "Only mpi_f08"), ("blank.mpi@1", "blanks")] {
        let result = &run.libraries[0].results[id];
        assert_eq!(result.verdict, Verdict::Unsupported);
        assert!(result.failure.as_ref().unwrap().message.contains(why));
    }
    let said = bench.mpiref("repro large.mpi --binding mpif.h", 2);
    assert!(said.err.contains("Only mpi_f08"), "{}", said.err);
}

/// MPICH converts the periods that it has not set.
#[test]
fn an_output_that_is_undefined_on_entry_accuses_nobody() {
    let paths = "topologies/cart/no-dimensions-arrays collectives/barrier.mpi";
    let run = Bench::new().run(&format!("{paths} --mpi mpich --binding mpi_f08"), 0);
    let result = &run.libraries[0].results["topologies/cart/no-dimensions-arrays@1"];
    assert!(
        result
            .failure
            .as_ref()
            .unwrap()
            .message
            .contains("INTENT(OUT)")
    );
}

#[test]
fn a_printed_program_passes_on_a_sound_library_and_fails_on_a_faulty_one() {
    let bench = Bench::new();
    bench.write("conversions.mpi", CONVERSIONS);
    let launch = |scenario: &str, binding: &str, library: &str, preload: &str| {
        let program = bench
            .mpiref(&format!("repro {scenario} --binding {binding}"), 0)
            .out;
        bench.write("repro.f90", &program);
        let line = program.lines().next().unwrap().trim_start_matches("! ");
        let line = line.replacen("mpifort", &bench.tool(library, "mpifort"), 1);
        let line = line.replacen("mpiexec", &bench.tool(library, "mpiexec"), 1);
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &line.replace(" ./repro", &format!(" env {preload} ./repro")),
        ]);
        shell.envs(["OMPI_FC", "MPICH_FC"].map(|name| (name, "gfortran")));
        let permissions = ["OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM"];
        shell.envs(permissions.map(|name| (name, "1")));
        shell.env("OMPI_MCA_rmaps_base_oversubscribe", "1");
        shell.current_dir(bench.path(""));
        shell
    };
    for (binding, library) in FORTRAN.into_iter().zip(["mpich", "mpich", "openmpi"]) {
        succeed(&mut launch("conversions.mpi", binding, library, ""));
    }
    succeed(&mut launch("io/holes.mpi", "mpi", "mpich", ""));
    bench.write("wide.mpi", WIDE);
    succeed(&mut launch("wide.mpi", "mpi", "mpich", ""));
    let wrapped = bench.wrapped("mpich", "fortran");
    let preload = wrapped.rsplit(' ').next().unwrap();
    let done = launch("collectives/bcast.mpi", "mpif.h", "mpich", preload)
        .output()
        .unwrap();
    assert!(!done.status.success());
    assert!(String::from_utf8_lossy(&done.stdout).contains(", expected "));
}

#[test]
fn a_baseline_holds_each_binding_to_its_own_section() {
    let bench = Bench::new();
    let run = "findings/min-unsigned --mpi openmpi --baseline b";
    bench.run(&format!("{run} --update-baseline --out c"), 0);
    bench.run(&format!("{run} --binding mpi --out fortran"), 1);
    bench.run(&format!("{run} --binding mpi --update-baseline"), 0);
    bench.mpiref("report fortran --baseline b", 0);
    let text = std::fs::read_to_string(bench.path("b")).unwrap();
    assert!(
        text.contains("\nlibrary openmpi\n") && text.contains("\nlibrary openmpi binding mpi\n")
    );
    let said = bench.mpiref("diff c fortran", 2);
    assert!(
        said.err.contains("cannot tell which libraries"),
        "{}",
        said.err
    );
}

#[test]
fn a_library_without_a_binding_says_what_it_lacks() {
    let bench = Bench::new();
    for library in LIBRARIES {
        let said = bench.mpiref(&format!("run collectives --mpi {library} --binding abi"), 2);
        assert!(said.err.contains("lacks the standard ABI"), "{}", said.err);
    }
    let said = bench.mpiref("run collectives --mpi reference --binding mpi", 2);
    assert!(said.err.contains("no Fortran bindings"), "{}", said.err);
}

#[test]
fn the_wrapper_of_the_standard_abi_is_found_and_finds_its_launcher() {
    let bench = Bench::new();
    bench.mpiref("libs add reference --prefix ./installed", 0);
    let tool = |name| format!("exec {} \"$@\"", bench.path(name).display());
    bench.script("both/bin/mpicc", "exit 1");
    bench.script("both/bin/mpicc_abi", &tool("installed/bin/mpicc"));
    bench.script("both/bin/mpiexec", &tool("installed/bin/mpiexec"));
    for library in ["./both --binding abi", "./both/bin/mpicc_abi"] {
        let run = bench.run(&format!("collectives/bcast.mpi --mpi {library}"), 0);
        assert!(all_pass(&run));
        assert_eq!(
            run.libraries[0].library.settings.binding.as_deref(),
            Some("abi")
        );
    }
}
