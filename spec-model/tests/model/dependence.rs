//! If changing one rank's arguments changes what another's call returns, that call must wait.
//!
//! Each step below has a knob `v` that every rank may set as it likes. A program of a few steps is
//! run twice, with one rank's knob of one step changed.

use crate::{analysis, seeded};
use mpiref_spec_model::program::{CallRef, Program};
use mpiref_spec_model::{NamedValue, Settings, Verdict, Wait, outcomes};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const PRELUDE: &str = "ranks 3
    W = MPI_COMM_WORLD
    int stored[40] = [100 + j for j in 0..40]
    file(\"in\") = stored
    input = MPI_File_open(W, \"in\", MPI_MODE_RDONLY, MPI_INFO_NULL)
    output = MPI_File_open(W, \"out\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)
    tape = MPI_File_open(W, \"tape\", MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_SEQUENTIAL, MPI_INFO_NULL)
    ring = MPI_Cart_create(W, 1, [3], [0], 0)
    half = MPI_Comm_split(W, rank / 2, 0)
    inter = MPI_Intercomm_create(half, 0, W, rank < 2 ? 2 : 0, 7)
    own = MPI_Comm_group(inter)";

/// `x` holds the knob, and `y` is fresh. The first call of a step is the one that takes the knob.
const STEPS: &[&str] = &[
    "MPI_Bcast(rank == 1 ? x : y, 1, MPI_INT, 1, W)",
    "MPI_Gather(x, 1, MPI_INT, y, 1, MPI_INT, 2, W)",
    "MPI_Scatter(x, 1, MPI_INT, y, 1, MPI_INT, 0, W)",
    "MPI_Allgather(x, 1, MPI_INT, y, 1, MPI_INT, inter)",
    "MPI_Alltoall(x, 1, MPI_INT, y, 1, MPI_INT, W)",
    "MPI_Reduce(x, y, 1, MPI_INT, MPI_SUM, 1, W)",
    "r = MPI_Iallreduce(x, y, 1, MPI_INT, MPI_SUM, W); MPI_Wait(r)",
    "MPI_Reduce_scatter(x, y, [2, 0, 1], MPI_INT, MPI_SUM, W)",
    "MPI_Scan(x, y, 1, MPI_INT, MPI_SUM, W)",
    "MPI_Exscan(x, y, 1, MPI_INT, MPI_SUM, W)",
    "MPI_Neighbor_alltoall(x, 1, MPI_INT, y, 1, MPI_INT, ring)",
    "s = MPI_Sendrecv(x, v, MPI_INT, (rank + 1) % 3, 0, y, 3, MPI_INT, (rank + 2) % 3, 0, W); MPI_Get_count(s, MPI_INT)",
    "MPI_Comm_split(W, v % 2, 0)",
    "MPI_Comm_split(inter, 0, v)",
    "MPI_Comm_split_type(W, MPI_COMM_TYPE_SHARED, v, MPI_INFO_NULL)",
    "MPI_Comm_create(inter, rank == 2 && v == 0 ? MPI_GROUP_EMPTY : own)",
    "MPI_Intercomm_merge(inter, rank == 2 && v > 0)",
    "g = MPI_Dist_graph_create(W, 1, [rank], [1], [v], MPI_UNWEIGHTED, MPI_INFO_NULL, 0); MPI_Dist_graph_neighbors_count(g)",
    "MPI_File_read_ordered(input, y, v, MPI_INT)",
    "MPI_File_read_ordered(input, y, v, MPI_INT); MPI_File_get_position_shared(input)",
    "MPI_File_read_ordered_begin(input, y, v, MPI_INT); MPI_File_read_ordered_end(input, y); MPI_File_get_position_shared(input)",
    "MPI_File_read_ordered(input, y, v, MPI_INT); MPI_File_seek_shared(input, 4, MPI_SEEK_CUR); MPI_File_get_position_shared(input)",
    "MPI_File_read_ordered(input, y, v, MPI_INT); if rank == 0 { MPI_File_read_shared(input, y, 1, MPI_INT) }; MPI_Barrier(W)",
    "MPI_File_write_ordered(output, x, v, MPI_INT); MPI_File_get_position_shared(output)",
    "MPI_File_write_ordered(output, x, v, MPI_INT); MPI_File_sync(output); MPI_Barrier(W); MPI_File_sync(output); MPI_File_get_size(output); MPI_File_sync(output); MPI_Barrier(W); MPI_File_sync(output)",
    "MPI_File_write_ordered(tape, x, v, MPI_INT); MPI_File_set_view(tape, MPI_DISPLACEMENT_CURRENT, MPI_INT, MPI_INT, \"native\", MPI_INFO_NULL); MPI_File_get_view(tape)",
];

fn text(steps: &[(usize, [u8; 3])]) -> String {
    let mut text = PRELUDE.to_string();
    for (number, (step, knobs)) in steps.iter().enumerate() {
        let step = STEPS[*step];
        text +=
            &format!("\nv = {knobs:?}[rank]; int x[3] = v; int y[3] = -1; step{number}: {step}");
    }
    text
}

/// The values that each result of each call can have, where the standard fixes all of them.
fn results(program: &Program) -> BTreeMap<(CallRef, String), BTreeSet<String>> {
    let found = outcomes(program, &Settings::default());
    let mut values: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for NamedValue { call, name, value } in found
        .certain
        .into_iter()
        .chain(found.alternatives.into_iter().flatten())
    {
        if let Some(call) = call {
            values.entry((call, name)).or_default().insert(value);
        }
    }
    values.retain(|_, values| {
        !values
            .iter()
            .any(|value| value.contains("unspecified") || value.contains('?'))
    });
    values
}

/// Checks every result that the change of a knob makes another, and gives how many there are.
fn check(steps: &[(usize, [u8; 3])], changed: usize, rank: usize, value: u8) -> usize {
    let mut other = steps.to_vec();
    other[changed].1[rank] = value;
    let [first, second] = [steps, &other].map(|steps| analysis(&text(steps)));
    for found in [&first, &second] {
        assert!(
            matches!(found.verdict, Verdict::Correct) && found.exhaustive,
            "{}\n{:?}",
            text(steps),
            found.verdict
        );
    }
    let program = &first.program;
    let calls = (0..program.ranks[rank].calls.len() as u32).map(|index| CallRef {
        rank: rank as u32,
        index,
    });
    let label = format!("step{changed}");
    let cause = calls
        .into_iter()
        .find(|&call| program.site(call).label.as_ref() == Some(&label))
        .unwrap();
    let theirs = results(&second.program);
    let mut dependent = 0;
    for (place, values) in results(program) {
        let call = place.0;
        if call.rank != cause.rank
            && theirs
                .get(&place)
                .is_some_and(|others| others.is_disjoint(&values))
        {
            dependent += 1;
            assert_eq!(
                first.wait(call, cause),
                Wait::Must,
                "{}\n{} of {} at rank {} depends on rank {rank}'s knob of {label}",
                text(steps),
                place.1,
                program.describe(call),
                call.rank
            );
        }
    }
    dependent
}

#[test]
fn each_step_alone() {
    for (step, source) in STEPS.iter().enumerate() {
        let mut dependent = 0;
        for rank in 0..3 {
            for (from, to) in [(0, 1), (1, 0), (1, 2)] {
                let mut knobs = [1; 3];
                knobs[rank] = from;
                dependent += check(&[(step, knobs)], 0, rank, to);
            }
        }
        // In these two a library has a choice that makes the others' arguments irrelevant.
        let may_ignore = ["split_type", "merge"]
            .iter()
            .any(|name| source.contains(name));
        assert_eq!(dependent == 0, may_ignore, "{source}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn steps_in_a_row(
        steps in prop::collection::vec((0..STEPS.len(), [0..3u8, 0..3u8, 0..3u8]), 2..4),
        (changed, rank, by) in (0..2usize, 0..3usize, 1..3u8),
    ) {
        check(&steps, changed, rank, (steps[changed].1[rank] + by) % 3);
    }
}
