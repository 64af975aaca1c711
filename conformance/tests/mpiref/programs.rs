//! Real programs on the library `reference`.

use crate::bench::{Bench, finish, succeed};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

const FAULTS: &str = include_str!("../programs/faults.c");
const CORRECT: &str = include_str!("../programs/correct.c");

fn bench() -> Bench {
    let bench = Bench::new();
    bench.write("faults.c", FAULTS);
    bench.write("correct.c", CORRECT);
    bench
}

/// The same with the library installed, and `correct` built against it.
fn installed() -> Bench {
    let bench = bench();
    bench.mpiref("libs add reference --prefix 'the prefix'", 0);
    succeed(tool(&bench, "mpicc").args(["-Wall", "-Werror", "correct.c", "-o", "correct"]));
    bench
}

fn tool(bench: &Bench, name: &str) -> Command {
    let mut command = Command::new(bench.path("the prefix/bin").join(name));
    command.current_dir(bench.path(""));
    command
}

fn answer(bench: &Bench, arguments: &str, status: i32) -> Value {
    let said = bench.mpiref(&format!("ask --json {arguments}"), status);
    serde_json::from_str::<Value>(&said.out).unwrap()["answers"][0].take()
}

/// `faults.c:N` for each line that has the name of a mistake in its comment.
fn places(mistake: &str) -> Vec<String> {
    let is_marked = |(_, line): &(usize, &str)| line.ends_with(&format!("/* {mistake} */"));
    let marked = FAULTS.lines().enumerate().filter(is_marked);
    let places: Vec<_> = marked
        .map(|(index, _)| format!("faults.c:{}", index + 1))
        .collect();
    assert!(!places.is_empty(), "{mistake}");
    places
}

/// The page names the rule and the lines, and its command for replaying does too.
fn is_caught(bench: &Bench, mistake: &str, ranks: u32, rule: &str) {
    let page = bench
        .mpiref(&format!("ask faults.c --ranks {ranks} -- {mistake}"), 1)
        .out;
    let replay = page
        .lines()
        .find_map(|line| line.trim().strip_prefix("mpiref exec"));
    let replayed = bench
        .mpiref(&format!("exec {}", replay.expect(&page)), 1)
        .err;
    for wanted in places(mistake).iter().map(String::as_str).chain([rule]) {
        assert!(page.contains(wanted), "{wanted} is not in\n{page}");
    }
    assert!(replayed.contains(rule), "{rule} is not in\n{replayed}");
}

#[test]
fn a_buffer_or_an_array_in_flight_is_guarded() {
    let bench = bench();
    is_caught(&bench, "store_in_flight", 2, "request.buffer-in-flight");
    is_caught(&bench, "store_by_libc", 2, "request.buffer-in-flight");
    is_caught(&bench, "early_read", 2, "request.buffer-in-flight");
    is_caught(&bench, "counts_in_flight", 2, "request.arrays-in-flight");
    let without = "--without request.arrays-in-flight";
    bench.mpiref(&format!("exec -n 2 {without} faults.c counts_in_flight"), 0);
}

#[test]
fn erroneous_calls_name_their_rule_and_their_lines() {
    let bench = bench();
    is_caught(&bench, "types_differ", 2, "p2p.signature");
    is_caught(&bench, "stale_handle", 2, "handle.valid");
    is_caught(&bench, "operation_communicates", 2, "op.local");
    is_caught(&bench, "left_active", 2, "finalize.pending");
    is_caught(&bench, "no_finalize", 2, "MPI_Finalize");
    is_caught(&bench, "file_race", 2, "consistency.sync");
}

#[test]
fn a_pointer_outside_the_variables_is_laid_to_its_call() {
    let bench = bench();
    for mistake in ["short_buffer", "wild_buffer", "wild_request"] {
        is_caught(&bench, mistake, 2, "buffer.bounds");
    }
}

#[test]
fn a_call_that_is_repeated_is_judged_anew() {
    let bench = bench();
    is_caught(&bench, "unmapped_buffer", 2, "buffer.bounds");
    is_caught(&bench, "late_query", 2, "handle.valid");
    bench.mpiref("exec -n 1 correct.c same_arguments", 0);
}

#[test]
fn relying_on_one_choice_of_the_library_is_shown_with_that_choice() {
    let bench = bench();
    is_caught(&bench, "wildcard_order", 3, "p2p.wildcard");
    is_caught(&bench, "not_reordered", 3, "topology.reorder");
    // With two ranks there is one order, and without a seed the library keeps the ranks.
    bench.mpiref("ask faults.c --ranks 2 -- wildcard_order", 0);
    bench.mpiref("exec -n 3 faults.c not_reordered", 0);
}

#[test]
fn a_deadlock_that_buffering_hides_shows_its_cycle() {
    let bench = bench();
    is_caught(&bench, "head_to_head", 2, "p2p.standard-mode");
    let late = bench.mpiref("exec -n 2 faults.c late_deadlock", 1).err;
    assert!(
        late.contains("may deadlock") && late.contains(&places("late_deadlock")[0]),
        "{late}"
    );
}

#[test]
fn polling_while_nothing_can_change_is_waiting() {
    let said = bench().mpiref("exec -n 2 faults.c probes_for_ever", 1).err;
    assert!(
        said.contains("may deadlock") && said.contains(&places("probes_for_ever")[0]),
        "{said}"
    );
}

#[test]
fn real_libraries_are_shown_beside_the_answer() {
    let bench = bench();
    for (mistake, ending) in [
        ("head_to_head", "finished"),
        ("crashes", "crashed"),
        ("loops", "hung"),
    ] {
        let status = if mistake == "loops" { 2 } else { 1 };
        let arguments =
            format!("faults.c --ranks 2 --timeout 2s --mpi openmpi --mpi mpich -- {mistake}");
        let answer = answer(&bench, &arguments, status);
        let endings: Vec<_> = answer["libraries"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["ending"])
            .collect();
        assert_eq!(endings, [ending; 2], "{answer}");
    }
}

#[test]
fn a_program_that_cannot_be_judged_gets_status_2_and_the_cause() {
    let bench = bench();
    bench.write("broken.c", "int main(void) { return nothing; }\n");
    for (arguments, cause) in [
        ("ask broken.c", "broken.c:1:25"),
        ("ask missing.c", "missing.c"),
        ("ask -- ./missing", "no such program"),
        ("ask -- true", "without calling MPI"),
        ("exec -n 2 faults.c window", "MPI_Win_create_dynamic"),
        ("exec -n 2 faults.c forks", "has forked"),
        ("exec -n 2 --timeout 2s faults.c loops", &places("loops")[0]),
    ] {
        let said = bench.mpiref(arguments, 2).err;
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    assert_eq!(fs::read_dir(bench.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_crash_is_a_failure_and_no_process_is_left() {
    let bench = bench();
    let said = bench.mpiref("exec -n 2 faults.c crashes", 1).err;
    assert!(
        said.contains("SIGABRT") && said.contains(&places("crashes")[0]),
        "{said}"
    );
    let children = bench.mpiref("exec -n 2 faults.c daemonizes", 0).out;
    assert_eq!(children.lines().count(), 2);
    for pid in children.lines() {
        assert!(
            !Path::new("/proc").join(pid).exists(),
            "{pid} is still there"
        );
    }
}

#[test]
fn a_leak_is_a_warning_and_an_error_that_is_returned_is_reported() {
    let bench = bench();
    let leaked = bench.mpiref("exec -n 2 faults.c leaks", 0).err;
    assert!(
        leaked.contains("warning") && leaked.contains(&places("leaks")[0]),
        "{leaked}"
    );
    let said = bench.mpiref("exec -n 2 faults.c gets_class", 1);
    assert_eq!(said.out, "MPI_ERR_RANK\nMPI_ERR_RANK\n");
    assert!(said.err.contains(&places("gets_class")[0]), "{}", said.err);
}

#[test]
fn correct_programs_are_not_accused() {
    let bench = bench();
    let plain = answer(
        &bench,
        "correct.c --ranks 3 -- halo reductions absolute absolute_sum callback long_run",
        0,
    );
    assert_eq!(
        (&plain["verdict"], &plain["leaks"]),
        (&"correct".into(), &Value::Array(Vec::new()))
    );
    // The four senders can come in 4! orders.
    let orders = answer(
        &bench,
        "correct.c --ranks 5 --max-executions 100 -- first_of_many",
        0,
    );
    assert_eq!(
        (&orders["outputs"], &orders["exhaustive"]),
        (&24.into(), &true.into())
    );
    let bounded = answer(&bench, "correct.c --ranks 3 --max-executions 8 -- files", 0);
    assert_eq!(bounded["verdict"], "undecided");
    assert!(!bench.path("ranks").exists() && !bench.path("mark").exists());
    bench.mpiref("exec -n 3 correct.c patient_polls", 0);
}

#[test]
fn the_installed_library_works_as_any_other() {
    let bench = installed();
    for behavior in ["weakest", "strongest", "random", "patient"] {
        let words = [
            "-np",
            "3",
            "--behavior",
            behavior,
            "./correct",
            "master",
            "halo",
            "reductions",
            "callback",
        ];
        finish(tool(&bench, "mpiexec").args(words), 0);
    }
    // Without a launcher a program is one rank.
    finish(
        Command::new(bench.path("correct")).args(["halo", "absolute"]),
        0,
    );
    bench.write("input", "typed");
    let input = fs::File::open(bench.path("input")).unwrap();
    let echoed = finish(
        tool(&bench, "mpiexec")
            .args(["-n", "2", "correct", "echo"])
            .stdin(input),
        0,
    )
    .out;
    assert_eq!(
        echoed.lines().collect::<BTreeSet<_>>(),
        ["0 typed", "1 nothing"].into()
    );
    bench.mpiref("exec -n 3 ./correct files", 0);
    assert_eq!(
        fs::read(bench.path("ranks")).unwrap(),
        [0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0]
    );
    bench.mpiref("ask --ranks 3 -- ./correct halo", 0);
}

#[test]
fn every_procedure_of_the_standard_links_with_its_twin() {
    let bench = installed();
    let header = fs::read_to_string(bench.path("the prefix/include/mpi.h")).unwrap();
    let declared = header.lines().filter(|line| {
        line.ends_with(");") && !line.starts_with(['t', 'M']) || line.contains(" PMPI_")
    });
    let names: BTreeSet<_> = declared
        .filter_map(|line| line.split('(').next()?.rsplit(' ').next())
        .collect();
    for name in [
        "MPI_Send",
        "MPI_Bcast_init_c",
        "MPI_Put",
        "MPI_Session_init",
        "MPI_T_finalize",
        "MPI_Wtime",
    ] {
        assert!(
            names.contains(name) && names.contains(&*format!("P{name}")),
            "{name}"
        );
    }
    let addresses: String = names
        .iter()
        .map(|name| format!("(void (*)(void)){name},\n"))
        .collect();
    // A tool's own MPI_Finalize takes the place of the library's (15.2).
    let main = "int MPI_Finalize(void) { return PMPI_Finalize() + 7; }\nint main(void) { MPI_Init(0, 0); return MPI_Finalize() != 7; }";
    bench.write(
        "all.cc",
        &format!("#include <mpi.h>\nvoid (*all[])(void) = {{{addresses}}};\n{main}\n"),
    );
    succeed(tool(&bench, "mpicxx").args(["all.cc", "-o", "all"]));
    bench.mpiref("exec -n 2 ./all", 0);
}

#[test]
fn a_seed_gives_one_execution() {
    let bench = installed();
    let order = |seed: u32| {
        bench
            .mpiref(
                &format!("exec -n 6 --seed {seed} ./correct first_of_many"),
                0,
            )
            .out
    };
    let orders: Vec<_> = (0..4).map(order).collect();
    assert_eq!(orders, (0..4).map(order).collect::<Vec<_>>());
    assert!(
        orders.iter().collect::<BTreeSet<_>>().len() > 1,
        "{orders:?}"
    );
}

#[test]
fn a_long_run_keeps_what_is_outstanding() {
    let bench = installed();
    finish(
        bench
            .command("exec -n 3 ./correct long_run")
            .env("ROUNDS", "30000"),
        0,
    );
}

#[test]
fn a_recording_is_a_scenario_that_real_libraries_pass() {
    let bench = bench();
    bench.mpiref(
        "exec -n 3 --record app.mpi correct.c master halo reductions absolute callback long_run",
        0,
    );
    let text = fs::read_to_string(bench.path("app.mpi")).unwrap();
    assert!(text.contains("MPI_Type_vector(3, 1, 3, MPI_INT)"), "{text}");
    assert_eq!(answer(&bench, "app.mpi", 0)["verdict"], "correct");
    bench.run("app.mpi --mpi mpich --mpi reference", 0);
    bench.mpiref("exec -n 2 --record stuck.mpi faults.c head_to_head", 1);
    assert_eq!(answer(&bench, "stuck.mpi", 1)["verdict"], "may-deadlock");
}

/// `reference` is the control: whatever fails on it is a fault of ours.
#[test]
fn the_suite_and_generated_programs_pass_under_each_behavior() {
    let bench = Bench::new();
    for (seed, behavior) in ["weakest", "strongest", "random"].iter().enumerate() {
        let library = format!("--mpi reference --behavior {behavior}");
        // `scripts/check-reference` has the whole suite under each.
        bench.mpiref(&format!("run {library} --shard {}/3", seed + 1), 0);
        bench.mpiref(
            &format!("fuzz {library} --fresh --seed {seed} --cases 500"),
            0,
        );
    }
}
