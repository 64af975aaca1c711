//! `repro`: its programs compile without a warning, pass on a sound library and fail on a broken one.

use crate::bench::{Bench, LIBRARIES, Said, finish, succeed};
use mpiref_reports::Verdict;
use mpiref_spec_model::program::{Arg, Earlier};
use mpiref_spec_model::{Scenario, Settings, analyze, analyze_program};
use std::process::Command;

const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Werror", "-O1"];

fn compile(bench: &Bench, library: &str, scenario: &str) -> u64 {
    let printed: serde_json::Value =
        serde_json::from_str(&bench.mpiref(&format!("repro --json {scenario}"), 0).out).unwrap();
    bench.write("repro.c", printed["program"].as_str().unwrap());
    succeed(
        bench
            .mpicc(library)
            .args(STRICT)
            .args(["repro.c", "-o", "repro"]),
    );
    printed["ranks"].as_u64().unwrap()
}

fn launch(bench: &Bench, library: &str, ranks: u64, preload: &[&str], status: i32) -> Said {
    let mut command = Command::new("timeout");
    command.args(["--kill-after=2", "30", &bench.tool(library, "mpiexec")]);
    if library == "openmpi" {
        command.args(["--allow-run-as-root", "--oversubscribe"]);
    }
    command
        .args(["-n", &ranks.to_string(), "env"])
        .args(preload)
        .arg("./repro")
        .current_dir(bench.path(""));
    finish(&mut command, status)
}

#[test]
fn the_examples_pass() {
    let bench = Bench::new();
    for example in [
        "alltoall-synchronizes",
        "gather-column",
        "scan-order",
        "persistent-allreduce",
        "reduce-scatter-intercomm",
        "neighbor-reduce-overlap",
        "io-unequal-collective",
        "io-shared-pointer-order",
    ] {
        let ranks = compile(&bench, "mpich", example);
        launch(&bench, "mpich", ranks, &[], 0);
    }
    assert!(
        bench
            .entries("")
            .iter()
            .all(|name| !name.starts_with("repro-"))
    );
}

/// Keys and error codes are the library's own numbers, and handlers are those that `MPI_Init` left.
#[test]
fn programs_with_attributes_handlers_and_infos_pass() {
    let bench = Bench::new();
    for scenario in [
        "communicators/attributes/set-get-delete",
        "communicators/attributes/delete-order",
        "communicators/attributes/predefined",
        "environment/errors/inherited",
        "environment/errors/own-handler",
        "environment/errors/added",
        "environment/info/pairs",
        "external/generalized",
        "p2p/poll-once",
    ] {
        let ranks = compile(&bench, "openmpi", scenario);
        launch(&bench, "openmpi", ranks, &[], 0);
    }
}

/// A callback has to get the real addresses of a datatype that is made of them.
#[test]
fn user_functions_work_on_absolute_addresses() {
    let bench = Bench::new();
    let scenario = "collectives/operations/user-on-addresses";
    let ranks = compile(&bench, "openmpi", scenario);
    launch(&bench, "openmpi", ranks, &[], 0);
    for library in LIBRARIES {
        let run = bench.run(
            &format!("{scenario} reduce-bottom-in-place --mpi {library}"),
            0,
        );
        assert_eq!(run.counts(&run.libraries[0]).get(Verdict::Pass), 2);
    }
}

/// Neither library calls conversion functions, so a wrapper does.
#[test]
fn conversion_functions_work_on_absolute_addresses() {
    let bench = Bench::new();
    let scenario = "io/representations/registered-bottom";
    let wrapped = bench.wrapped("mpich", "converts");
    let run = bench.run(&format!("{scenario} {wrapped}"), 0);
    assert_eq!(run.counts(&run.libraries[0]).get(Verdict::Pass), 1);
    let ranks = compile(&bench, "mpich", scenario);
    launch(
        &bench,
        "mpich",
        ranks,
        &[wrapped.rsplit(' ').next().unwrap()],
        0,
    );
}

#[test]
fn a_broken_library_gives_exit_status_1() {
    let bench = Bench::new();
    for library in LIBRARIES {
        let wrapped = bench.wrapped(library, "collectives");
        let preload = [wrapped.rsplit(' ').next().unwrap()];
        for (scenario, complaint) in [
            ("allgather", "element 2 of recv is 121, expected 21"),
            ("scatter", "is 0, expected 165"),
            ("barrier", "returned while rank 2 was held"),
            ("reduce", "expected MPI_SUCCESS"),
            ("scan", "rank 2 crashes"),
        ] {
            let ranks = compile(&bench, library, &format!("collectives/{scenario}.mpi"));
            let said = launch(&bench, library, ranks, &preload, 1);
            assert!(
                said.err.contains(complaint),
                "{scenario} on {library}: {}",
                said.err
            );
        }
    }
}

#[test]
fn a_long_array_of_pairs_is_written_as_loops() {
    let bench = Bench::new();
    bench.write(
        "pairs.mpi",
        "ranks 2\nMPI_SHORT_INT mine[9000] = [[j + 1, rank - j] for j in 0..9000]\nMPI_SHORT_INT all[18000]\n\
         MPI_Allgather(mine, 9000, MPI_SHORT_INT, all, 9000, MPI_SHORT_INT, MPI_COMM_WORLD)\n",
    );
    let ranks = compile(&bench, "openmpi", "pairs.mpi");
    assert!(std::fs::read(bench.path("repro.c")).unwrap().len() < 10_000);
    launch(&bench, "openmpi", ranks, &[], 0);
    let wrapped = bench.wrapped("openmpi", "one");
    let said = launch(
        &bench,
        "openmpi",
        ranks,
        &[wrapped.rsplit(' ').next().unwrap()],
        1,
    );
    // The two bytes of the short 1 change places.
    assert!(
        said.err.contains("element 0 of member is 256, expected 1"),
        "{}",
        said.err
    );
}

#[test]
fn a_scenarios_text_stays_text() {
    let bench = Bench::new();
    bench.write(
        "odd.mpi",
        "# */ a title ??/\\\nranks 2\nint errno[1] = rank\nint wrong[2]\nint EOF[1]\n\
         MPI_Allgather(errno, 1, MPI_INT, wrong, 1, MPI_INT, MPI_COMM_WORLD)\n\
         line = MPI_Comm_dup_with_info(MPI_COMM_WORLD, {\"a\\\", b\": \"%s??/\"})\n",
    );
    let ranks = compile(&bench, "mpich", "odd.mpi");
    launch(&bench, "mpich", ranks, &[], 0);
}

#[test]
fn an_erroneous_program_has_none() {
    assert!(
        Bench::new()
            .mpiref("repro root-mismatch", 2)
            .err
            .contains("erroneous")
    );
}

#[test]
fn a_withdrawn_finding_says_so() {
    let said = Bench::new().mpiref("repro findings/reduce-bottom-in-place", 0);
    assert!(said.err.contains("reduce-bottom-in-place was withdrawn"));
    assert!(said.out.contains("// Withdrawn: "));
}

#[test]
fn reads_like_c() {
    let program = Bench::new().mpiref("repro collectives/gather.mpi", 0).out;
    assert!(program.starts_with("// mpicc repro.c -o repro && mpiexec -n 3 ./repro\n"));
    let scenario = program
        .split_once("static void scenario")
        .unwrap()
        .1
        .split_once("int main")
        .unwrap()
        .0;
    insta::assert_snapshot!(scenario);
}

/// The scenario language has neither, so the program is changed after it has been made.
#[test]
fn an_earlier_output_and_a_single_poll_print_as_c() {
    let text = "ranks 2
        int x[1] = rank + 5
        MPI_Comm_rank(MPI_COMM_SELF)
        MPI_Bcast(x, 1, MPI_INT, 1, MPI_COMM_WORLD)
        if rank == 0 {
            MPI_Send(x, 1, MPI_INT, 1, 0, MPI_COMM_WORLD)
            MPI_Barrier(MPI_COMM_WORLD)
        } else {
            r = MPI_Irecv(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD)
            MPI_Test(r)
            MPI_Barrier(MPI_COMM_WORLD)
            MPI_Wait(r)
        }";
    let settings = Settings::default();
    let scenario = Scenario::parse("changed", text).unwrap();
    let mut program = analyze(&scenario, 2, &settings).unwrap().program;
    // The root becomes 0, and the send follows the test, which would never succeed if repeated.
    for rank in &mut program.ranks {
        rank.calls[1].args[3] = Arg::Earlier(Earlier { call: 0, param: 1 });
    }
    program.ranks[0].calls.swap(2, 3);
    program.ranks[1].calls[3].polls_once = true;
    let request = mpiref_repro::Request {
        binding: Default::default(),
        sections: None,
        threads: 1,
        scenario: &scenario,
        analysis: &analyze_program("changed", program, &settings).unwrap(),
        settings: &settings,
        launcher: String::new(),
        holds: Vec::new(),
        files: &Default::default(),
        closing_kinds: 0,
        closes_every_communicator: false,
        may_race: false,
        failure: None,
    };
    let bench = Bench::new();
    bench.write("repro.c", &mpiref_repro::print(&request).unwrap());
    succeed(
        bench
            .mpicc("mpich")
            .args(STRICT)
            .args(["repro.c", "-o", "repro"]),
    );
    launch(&bench, "mpich", 2, &[], 0);
}
