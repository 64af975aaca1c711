//! Questions with too many ranks, or too many orders, to look at each pair or try each order.

use mpiref_spec_model::{
    Analysis, Scenario, Settings, Standing, Verdict, Wait, analyze_with_outcomes,
};

/// With few executions, so that what is decided is not decided by trying.
fn asked(text: &str) -> Analysis {
    let text = text.replace('$', "MPI_COMM_WORLD");
    let scenario = Scenario::parse("test.mpi", &text).unwrap_or_else(|error| panic!("{error}"));
    let settings = Settings {
        max_executions: 2,
        ..Settings::default()
    };
    let found = analyze_with_outcomes(&scenario, scenario.sizes[0], &settings);
    found.unwrap_or_else(|error| panic!("{error}")).0
}

fn assert_proves(text: &str, standings: &[Standing]) {
    let found = asked(text);
    assert!(found.is_correct_in_any_order, "{text}\n{:?}", found.verdict);
    let seen: Vec<_> = found
        .expectations
        .into_iter()
        .map(|it| it.standing)
        .collect();
    assert_eq!(seen, standings, "{text}");
}

fn assert_undecided(text: &str) {
    let found = asked(text);
    assert!(
        matches!(found.verdict, Verdict::Correct),
        "{:?}",
        found.verdict
    );
    assert!(
        !found.exhaustive && !found.is_correct_in_any_order,
        "{text}"
    );
}

#[test]
fn a_master_gets_equal_results_from_32_workers_in_any_order() {
    assert_proves(
        "ranks 33
         int x[1] = 7
         if rank == 0 {
             total = 0
             for k in 1..size { st = MPI_Recv(x, 1, MPI_INT, MPI_ANY_SOURCE, 5, $); total = total + x[0] }
             for k in 1..size { MPI_Ssend(x, 1, MPI_INT, k, 6, $) }
             expect total == 7 * 32
             expect st.MPI_TAG == 5
             expect st.MPI_SOURCE > 1
         } else {
             MPI_Ssend(x, 1, MPI_INT, 0, 5, $)
             MPI_Recv(x, 1, MPI_INT, 0, 6, $)
         }",
        &[Standing::Holds, Standing::Holds, Standing::Undecided],
    );
}

#[test]
fn a_barrier_keeps_the_messages_of_two_rounds_apart_and_a_broadcast_too() {
    for (between, standing) in [
        ("MPI_Barrier($)", Standing::Holds),
        ("MPI_Bcast(go, 1, MPI_INT, 0, $)", Standing::Holds),
        // A worker can send its message of the next round first.
        ("", Standing::Undecided),
    ] {
        let text = format!(
            "ranks 4
             int x[1]; int go[1] = 1
             for round in 0..10 {{
                 x = round
                 if rank > 0 {{ MPI_Send(x, 1, MPI_INT, 0, 0, $) }} else {{
                     for k in 1..size {{ MPI_Recv(x, 1, MPI_INT, MPI_ANY_SOURCE, 0, $) }}
                     expect round < 1 || x[0] <= round + 5
                 }}
                 {between}
             }}"
        );
        assert_proves(&text, &[standing]);
    }
}

#[test]
fn waitany_completes_all_requests_in_the_end() {
    assert_proves(
        "ranks 33
         int x[size] = rank
         if rank > 0 { MPI_Send(x, 1, MPI_INT, 0, 0, $) } else {
             r = [MPI_REQUEST_NULL for k in 0..size]
             for k in 1..size { r[k] = MPI_Irecv(&x[k], 1, MPI_INT, k, 0, $) }
             for k in 1..size { index = MPI_Waitany(size, r) }
             expect x == [k for k in 0..size]
             expect index > 1
         }",
        &[Standing::Holds, Standing::Undecided],
    );
}

#[test]
fn writes_in_any_order_fix_the_size_and_equal_ones_the_data() {
    for (write, value, size, data) in [
        ("write_shared(fh,", "7", 33, Standing::Holds),
        ("write_shared(fh,", "7 + rank", 33, Standing::Undecided),
        ("write_at(fh, 0,", "7", 1, Standing::Holds),
        ("write_at(fh, 0,", "7 + rank", 1, Standing::Undecided),
    ] {
        let text = format!(
            "ranks 33
             char x[1] = {value}; char y[1]
             fh = MPI_File_open($, \"f\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)
             MPI_File_set_atomicity(fh, 1)
             MPI_File_{write} x, 1, MPI_CHAR)
             MPI_Barrier($)
             bytes = MPI_File_get_size(fh)
             MPI_File_read_at(fh, 0, y, 1, MPI_CHAR)
             expect bytes == {size}
             expect y[0] != 20"
        );
        assert_proves(&text, &[Standing::Holds, data]);
    }
}

#[test]
fn what_goes_wrong_in_a_late_order_is_not_proved() {
    let master = |first: &str, between: &str, worker: &str| {
        format!(
            "ranks 9
             int x[2] = rank
             if rank == 0 {{
                 {first}
                 {between}
                 for k in 2..size {{ MPI_Recv(x, 2, MPI_INT, MPI_ANY_SOURCE, 0, $) }}
             }} else {{ {worker} }}"
        )
    };
    let first = "MPI_Recv(x, 1, MPI_INT, MPI_ANY_SOURCE, 0, $)";
    let send = "MPI_Send(x, 1, MPI_INT, 0, 0, $)";
    // The message of rank 8 does not fit the first receive.
    assert_undecided(&master(
        first,
        "",
        "MPI_Send(x, rank == 8 ? 2 : 1, MPI_INT, 0, 0, $)",
    ));
    // Rank 1 gets to its second send only if its first one goes first.
    let reply = format!("{send}; if rank == 1 {{ MPI_Send(x, 1, MPI_INT, 0, 1, $) }}");
    assert_undecided(&master(first, "MPI_Recv(x, 1, MPI_INT, 1, 1, $)", &reply));
    // The calls depend on who comes first.
    assert_undecided(&master(first, "if x[0] == 8 { MPI_Barrier($) }", send));
}

/// Only the root of a broadcast is awaited, and any rank may be.
#[test]
fn a_broadcast_on_more_ranks_than_can_be_launched() {
    let found =
        asked("ranks 5000\nint x[1] = rank\nMPI_Bcast(x, 1, MPI_INT, 77, $)\nexpect x == [77]");
    assert_eq!(found.expectations[0].standing, Standing::Holds);
    let calls: Vec<_> = found.operations[0].iter().map(|it| it.0).collect();
    let row = &found.rows(&calls, &calls).unwrap()[4999];
    assert_eq!(row.must.ranges(), [77..78, 4999..5000]);
    assert_eq!(row.can.len(), 5000);
}

/// The rows come from one pass, and the table from a search for each rank.
#[test]
fn rows_agree_with_the_table() {
    let found = asked(
        "ranks 7
         int x[size] = 1; int y[size]; int z[1]
         half = MPI_Comm_split($, rank % 2, -rank)
         r = MPI_Ibcast(z, 1, MPI_INT, 3, $)
         MPI_Scan(x, y, 1, MPI_INT, MPI_SUM, half)
         if rank == 2 { MPI_Ssend(x, 1, MPI_INT, 5, 0, $) }
         if rank == 5 { MPI_Recv(y, 1, MPI_INT, 2, 0, $) }
         MPI_Wait(r)
         MPI_Reduce(x, y, 1, MPI_INT, MPI_SUM, 1, $)",
    );
    let mut seen = Vec::new();
    for (from, to) in found
        .operations
        .iter()
        .flat_map(|a| found.operations.iter().map(move |b| (a, b)))
    {
        let starts: Vec<_> = from.iter().map(|it| it.0).collect();
        let ends: Vec<_> = to.iter().map(|it| it.1).collect();
        let rows = found.rows(&ends, &starts).unwrap();
        for (place, column) in (0..).zip(found.table(&ends, &starts)) {
            for (row, wait) in rows.iter().zip(column) {
                let [must, can] = [&row.must, &row.can]
                    .map(|it| it.ranges().iter().any(|it| it.contains(&place)));
                assert_eq!([must, can], [wait == Wait::Must, wait != Wait::MustNot]);
                seen.push(wait);
            }
        }
    }
    assert!(
        [Wait::Must, Wait::May, Wait::MustNot]
            .iter()
            .all(|it| seen.contains(it))
    );
}

/// An edge from each receive to each later one would take over 10 GB.
#[test]
fn many_wildcard_receives_are_ordered_by_a_chain() {
    let found = crate::analysis(
        "ranks 2
         int x[1] = rank
         int y[1]
         for k in 0..30000 {
             MPI_Sendrecv(x, 1, MPI_INT, 1 - rank, 0, y, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD)
         }",
    );
    assert!(matches!(found.verdict, Verdict::Correct));
    let call = |rank, index| mpiref_spec_model::program::CallRef { rank, index };
    assert_eq!(found.wait(call(0, 29_999), call(1, 29_999)), Wait::Must);
}
