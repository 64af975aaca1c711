//! Counting the outcomes of a program, and naming the calls of a race.

use crate::analysis;
use mpiref_spec_model::{Settings, Verdict, outcomes};
use std::collections::BTreeSet;

const OPEN: &str =
    "f = MPI_File_open(MPI_COMM_WORLD, \"f\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)";

/// How many outcomes there are. No two of them read the same.
fn count(text: &str) -> usize {
    let found = outcomes(&analysis(text).program, &Settings::default()).alternatives;
    assert_eq!(
        found.iter().collect::<BTreeSet<_>>().len(),
        found.len(),
        "{found:?}"
    );
    found.len().max(1)
}

#[test]
fn appending_ranks_give_one_file_for_each_order_however_far_in_it_shows() {
    for (ranks, orders) in [(2, 2), (3, 6), (4, 24)] {
        for (header, record) in [(0, 1), (0, 16), (64, 1), (1u64 << 33, 70_000)] {
            let text = format!(
                "ranks {ranks}\n{OPEN}\nint x[{record}] = rank
                MPI_File_seek_shared(f, {header}, MPI_SEEK_SET)
                MPI_File_write_shared(f, x, {record}, MPI_INT)"
            );
            assert_eq!(count(&text), orders, "{text}");
        }
    }
}

#[test]
fn buffers_that_differ_only_in_their_last_element_are_two_outcomes() {
    let text = |second: u8| {
        format!(
        "ranks 2
        c = MPI_Comm_dup_with_info(MPI_COMM_WORLD, {{\"mpi_assert_allow_overtaking\": \"true\"}})
        int x[100] = 1; int y[100] = 1; int z[100]
        y[99] = {second}
        if rank == 0 {{ r = MPI_Isend(x, 100, MPI_INT, 1, 0, c); s = MPI_Isend(y, 100, MPI_INT, 1, 0, c); MPI_Waitall(2, [r, s]) }}
        if rank == 1 {{ for k in 0..2 {{ MPI_Recv(z, 100, MPI_INT, 0, 0, c) }} }}"
    )
    };
    assert_eq!(count(&text(2)), 2);
    assert_eq!(count(&text(1)), 1);
}

#[test]
fn a_race_for_a_name_is_between_two_ranks() {
    let delete = "MPI_File_delete(\"f\", MPI_INFO_NULL)";
    for calls in [
        format!("{delete}\n{OPEN}"),
        format!("if rank == 0 {{ {delete} }}\n{OPEN}"),
        format!("{OPEN}\nMPI_File_close(f)\nif rank == 0 {{ {delete} }}"),
        format!(
            "{OPEN}\nMPI_File_close(f)\n{}",
            OPEN.replace("MPI_MODE_CREATE", "MPI_MODE_UNIQUE_OPEN")
        ),
    ] {
        let found = analysis(&format!("ranks 3\nint x[1] = 1\nfile(\"f\") = x\n{calls}"));
        let Verdict::Erroneous(violation) = found.verdict else {
            panic!("{calls}");
        };
        assert_ne!(
            violation.places[0].rank, violation.places[1].rank,
            "{calls}"
        );
    }
}
