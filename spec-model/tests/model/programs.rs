//! Programs that come without a scenario, with what the scenario language cannot say.

use crate::analysis;
use mpiref_spec_model::observation::{Completion, Output, Status};
use mpiref_spec_model::program::{Arg, CallRef, Earlier, Program};
use mpiref_spec_model::{Allowed, Analysis, Settings, Verdict, Wait, analyze_program, expected};

fn analyzed(program: Program) -> Analysis {
    analyze_program("program", program, &Settings::default()).unwrap()
}

fn call(rank: u32, index: u32) -> CallRef {
    CallRef { rank, index }
}

fn broken_rule(found: &Analysis) -> Option<&'static str> {
    match &found.verdict {
        Verdict::Erroneous(violation) => Some(violation.rule.id),
        _ => None,
    }
}

/// The second call of each rank is a broadcast, whose root is what the first has put out.
fn with_root_from(query: &str) -> Program {
    let text = format!(
        "ranks 3
        int x[1] = rank
        {query}
        MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD)"
    );
    let mut program = analysis(&text).program;
    for rank in &mut program.ranks {
        rank.calls[1].args[3] = Arg::Earlier(Earlier { call: 0, param: 1 });
    }
    program
}

#[test]
fn an_argument_is_what_an_earlier_call_put_out() {
    // The rank in MPI_COMM_SELF is 0 everywhere, and that in the world is another at each.
    let same = analyzed(with_root_from("MPI_Comm_rank(MPI_COMM_SELF)"));
    assert!(matches!(same.verdict, Verdict::Correct));
    assert_eq!(same.wait(call(2, 1), call(0, 1)), Wait::Must);
    let different = analyzed(with_root_from("MPI_Comm_rank(MPI_COMM_WORLD)"));
    assert_eq!(broken_rule(&different), Some("collective.root"));
}

#[test]
fn an_argument_that_names_no_output_is_refused() {
    let program = with_root_from("MPI_Barrier(MPI_COMM_WORLD)");
    let error = analyze_program("program", program, &Settings::default())
        .err()
        .unwrap();
    assert!(
        error
            .to_string()
            .contains("root is to be an earlier output"),
        "{error}"
    );
}

/// Rank 0 sends, and enters a barrier. Rank 1 tests its receive once, enters the barrier, and waits.
fn polling_once() -> Program {
    let text = "ranks 2
        int x[1] = 0
        if rank == 0 {
            MPI_Send(x, 1, MPI_INT, 1, 0, MPI_COMM_WORLD)
            MPI_Barrier(MPI_COMM_WORLD)
        } else {
            r = MPI_Irecv(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD)
            MPI_Test(r)
            MPI_Barrier(MPI_COMM_WORLD)
            MPI_Wait(r)
        }";
    let mut program = analysis(text).program;
    program.ranks[1].calls[1].polls_once = true;
    program
}

/// The flags that the test may put out.
fn flags(found: &Analysis) -> Vec<i64> {
    let allowed = expected(found, &Settings::default()).unwrap();
    let mut flags = Vec::new();
    for (outcome, _) in &allowed.calls[1][1] {
        if let Allowed::Int(flag) = outcome.outputs[1] {
            flags.push(flag);
        }
    }
    flags.sort_unstable();
    flags.dedup();
    flags
}

#[test]
fn a_single_poll_may_miss_a_message_that_was_sent() {
    let found = analyzed(polling_once());
    assert!(matches!(found.verdict, Verdict::Correct));
    assert_eq!(flags(&found), [0, 1]);
}

#[test]
fn a_single_poll_misses_a_message_that_is_sent_after_it() {
    // Repeated until it succeeds, this test would never return.
    let mut program = polling_once();
    program.ranks[0].calls.reverse();
    let found = analyzed(program);
    assert!(
        matches!(found.verdict, Verdict::Correct),
        "{:?}",
        found.verdict
    );
    assert_eq!(flags(&found), [0]);
}

#[test]
fn statuses_are_paired_with_the_requests_that_the_indices_name() {
    let program = analysis(
        "ranks 1
        int x[3] = 0
        r = [0, 0, 0]
        for k in 0..3 { r[k] = MPI_Irecv(&x[k], 1, MPI_INT, MPI_PROC_NULL, k, MPI_COMM_WORLD) }
        MPI_Waitsome(3, r)
        MPI_Waitall(3, r)",
    )
    .program;
    let waitsome = &program.ranks[0].calls[3];
    let status = |source| Status { source, tag: 0 };
    // Section 3.7.5: the first `outcount` statuses go with the first `outcount` indices.
    let outputs = [
        Output::Handles(Vec::new()),
        Output::Int(2),
        Output::Ints(vec![2, 0, 1]),
        Output::Statuses(vec![status(7), status(8), status(9)]),
    ];
    let of = |slot, source| Completion {
        request: Some(slot),
        status: status(source),
    };
    assert_eq!(Completion::all(waitsome, &outputs), [of(2, 7), of(0, 8)]);
}
