//! Operations among all pairs of ranks, at sizes where the model takes them as one rule.

use crate::{analysis, assert_holds};
use mpiref_spec_model::{Scenario, Settings, Verdict, Wait, analyze_with_outcomes};

/// The last result of the last rank, in words.
fn last_result(ranks: u32, text: &str) -> String {
    let scenario = Scenario::parse("test.mpi", &format!("ranks {ranks}\n{text}")).unwrap();
    let (found, outcomes) = analyze_with_outcomes(&scenario, ranks, &Settings::default()).unwrap();
    assert!(matches!(found.verdict, Verdict::Correct), "{text}");
    let mut results = outcomes.certain.into_iter();
    let last = results.rfind(|it| it.call.is_some_and(|call| call.rank == ranks - 1));
    last.unwrap().value
}

/// 6.11.1: the last rank of a scan gets the reduction over all.
#[test]
fn a_long_scan_ends_with_what_an_allreduce_gives() {
    let integers = [
        "SUM", "PROD", "MAX", "MIN", "BAND", "BOR", "BXOR", "LAND", "LOR", "LXOR",
    ];
    let reals = ["SUM", "MAX", "MIN"];
    let cases: [(&str, &str, &[&str]); 7] = [
        ("MPI_INT", "[rank % 5 - 2, rank + 1]", &integers),
        // The total fits, and from 11 ranks on the positive terms do not.
        ("MPI_INT8_T", "[rank % 2 == 0 ? 25 : -25, 0]", &integers),
        ("MPI_DOUBLE", "[0.1 * rank, rank - 4.0]", &reals),
        ("MPI_FLOAT", "[-0.3 * rank, rank * 3000000.0 + 1]", &reals),
        ("MPI_LONG_DOUBLE", "[0.1 * rank, 0.0]", &reals),
        (
            "MPI_C_DOUBLE_COMPLEX",
            "[0.1 * rank, 1.0, rank * 1.0, 0.5]",
            &["SUM"],
        ),
        (
            "MPI_2INT",
            "[rank % 4, 50 - rank, -rank, rank]",
            &["MAXLOC", "MINLOC"],
        ),
    ];
    for (datatype, values, operations) in cases {
        for (operation, ranks) in operations
            .iter()
            .flat_map(|it| [9, 10, 11, 20].map(|n| (it, n)))
        {
            let [scan, allreduce] = ["Scan", "Allreduce"].map(|procedure| {
                let text = format!(
                    "{datatype} x[2] = {values}; {datatype} y[2]
                     MPI_{procedure}(x, y, 2, {datatype}, MPI_{operation}, MPI_COMM_WORLD)"
                );
                last_result(ranks, &text)
            });
            assert_eq!(scan, allreduce, "{operation} of {values} on {ranks} ranks");
        }
    }
}

#[test]
fn a_scan_needs_no_order_among_the_ranks_that_finish_it() {
    assert_holds(
        "ranks 40
         c = MPI_Comm_split(MPI_COMM_WORLD, 0, -rank)
         int x[1] = 1; int y[1]; int z[1]
         MPI_Scan(x, y, 1, MPI_INT, MPI_SUM, c)
         MPI_Exscan(y, z, 1, MPI_INT, MPI_MAX, c)
         expect y[0] == size - rank
         if rank < size - 1 { expect z[0] == size - rank - 1 }",
    );
}

#[test]
fn a_long_scan_must_wait_for_the_lower_ranks_and_may_for_the_higher() {
    let found = analysis(
        "ranks 40
         int x[1] = 1; int y[1]
         MPI_Exscan(x, y, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)",
    );
    let calls: Vec<_> = found.operations[0].iter().map(|it| it.0).collect();
    for (other, column) in found.table(&calls, &calls).into_iter().enumerate() {
        for (rank, wait) in column.into_iter().enumerate() {
            assert_eq!(wait, if other <= rank { Wait::Must } else { Wait::May });
        }
    }
    let reasons = found.reasons(calls[35], calls[20], Wait::Must);
    let steps: Vec<_> = reasons.iter().map(|it| (it.call, it.after)).collect();
    assert_eq!(steps, [(calls[35], calls[20])]);
}

/// Rank `k` has `1 + k % 2` ints for each rank, and `first` has the counts that rank 0 expects.
fn alltoallv(first: &str) -> String {
    format!(
        "ranks 4
         own = 1 + rank % 2
         int x[8] = [10 * rank + k / own for k in 0..8]
         int y[6]
         counts = rank == 0 ? {first} : [1, 2, 1, 2]
         MPI_Alltoallv(x, [own, own, own, own], [0, own, 2 * own, 3 * own], MPI_INT,
                       y, counts, [0, counts[0], 3, 4], MPI_INT, MPI_COMM_WORLD)
         expect y == [rank, 10 + rank, 10 + rank, 20 + rank, 30 + rank, 30 + rank]"
    )
}

#[test]
fn blocks_that_follow_each_other_arrive_and_are_matched_one_by_one() {
    assert_holds(&alltoallv("[1, 2, 1, 2]"));
    // The total is right.
    let Verdict::Erroneous(violation) = analysis(&alltoallv("[2, 1, 1, 2]")).verdict else {
        panic!("the counts do not match");
    };
    assert!(
        violation.message.starts_with("rank 0 sends"),
        "{}",
        violation.message
    );
}

/// 14.6.1: between two opens it takes a close, something that orders all ranks, and an open.
#[test]
fn a_second_open_sees_the_writes_of_the_first_only_after_all_have_closed() {
    for (between, races) in [
        ("MPI_Barrier(W)", 0),
        ("MPI_Bcast(x, 1, MPI_INT, 0, W)", 1),
        ("MPI_Scan(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, W)", 1),
        ("", 1),
    ] {
        let found = analysis(&format!(
            "ranks 20
             W = MPI_COMM_WORLD
             int x[1] = rank
             a = MPI_File_open(W, \"f\", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL)
             MPI_File_write_at(a, 4 * rank, x, 1, MPI_INT)
             MPI_File_close(a)
             {between}
             b = MPI_File_open(W, \"f\", MPI_MODE_RDONLY, MPI_INFO_NULL)
             MPI_File_read_at(b, 4 * rank, x, 1, MPI_INT)
             MPI_File_close(b)"
        ));
        assert!(matches!(found.verdict, Verdict::Correct), "{between}");
        assert_eq!(found.races.len(), races, "{between}");
    }
}
