//! The model against definitions that do not share its code.

use crate::{analysis, assert_holds, seeded};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Verdict, Wait};
use proptest::collection::vec;
use proptest::prelude::*;

/// A square matrix of counts, with many zeros.
fn counts() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (1..6usize).prop_flat_map(|size| vec(vec(0..3usize, size), size))
}

/// Each block has room for three elements, and the blocks come last first.
const BLOCKS: &str = "displs = [3 * (size - 1 - j) for j in 0..size]
    int send[3 * size] = [100 * rank + j for j in 0..3 * size]
    int one[3 * size] = -1
    int other[3 * size] = -1";

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn allgather_is_a_gather_at_each_root(counts in vec(0..4usize, 1..6)) {
        assert_holds(&format!("ranks {}\n{BLOCKS}\ncounts = {counts:?}
            MPI_Allgatherv(send, counts[rank], MPI_INT, one, counts, displs, MPI_INT, MPI_COMM_WORLD)
            for root in 0..size {{
                MPI_Gatherv(send, counts[rank], MPI_INT, other, counts, displs, MPI_INT, root, MPI_COMM_WORLD)
            }}
            expect one == other
            expect one == [j % 3 < counts[size - 1 - j / 3] ? 100 * (size - 1 - j / 3) + j % 3 : -1 for j in 0..3 * size]", counts.len()));
    }

    #[test]
    fn alltoall_is_a_message_between_each_pair(counts in counts()) {
        assert_holds(&format!("ranks {}\n{BLOCKS}\ncounts = {counts:?}
            incoming = [counts[j][rank] for j in 0..size]
            MPI_Alltoallv(send, counts[rank], displs, MPI_INT, one, incoming, displs, MPI_INT, MPI_COMM_WORLD)
            for step in 0..size {{
                to = (rank + step) % size; from = (rank + size - step) % size
                MPI_Sendrecv(&send[displs[to]], counts[rank][to], MPI_INT, to, 0,
                             &other[displs[from]], 3, MPI_INT, from, 0, MPI_COMM_WORLD)
            }}
            expect one == other", counts.len()));
    }

    #[test]
    fn on_a_complete_graph_neighbors_move_the_same_data(counts in counts()) {
        assert_holds(&format!("ranks {}\n{BLOCKS}\ncounts = {counts:?}
            incoming = [counts[j][rank] for j in 0..size]
            all = [j for j in 0..size]
            graph = MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, size, all, MPI_UNWEIGHTED, size, all, MPI_UNWEIGHTED, MPI_INFO_NULL, 0)
            MPI_Alltoallv(send, counts[rank], displs, MPI_INT, one, incoming, displs, MPI_INT, MPI_COMM_WORLD)
            MPI_Neighbor_alltoallv(send, counts[rank], displs, MPI_INT, other, incoming, displs, MPI_INT, graph)
            expect one == other
            MPI_Allgatherv(send, counts[0][rank], MPI_INT, one, counts[0], displs, MPI_INT, MPI_COMM_WORLD)
            MPI_Neighbor_allgatherv(send, counts[0][rank], MPI_INT, other, counts[0], displs, MPI_INT, graph)
            expect one == other
            MPI_Alltoall(send, 3, MPI_INT, one, 3, MPI_INT, MPI_COMM_WORLD)
            MPI_Neighbor_alltoall(send, 3, MPI_INT, other, 3, MPI_INT, graph)
            expect one == other
            MPI_Allgather(send, 2, MPI_INT, one, 2, MPI_INT, MPI_COMM_WORLD)
            MPI_Neighbor_allgather(send, 2, MPI_INT, other, 2, MPI_INT, graph)
            expect one == other", counts.len()));
    }

    #[test]
    fn a_rank_must_wait_exactly_for_those_that_send_it_something(counts in counts()) {
        let found = analysis(&format!("ranks {}\n{BLOCKS}\ncounts = {counts:?}
            MPI_Alltoallv(send, counts[rank], displs, MPI_INT, one, [counts[j][rank] for j in 0..size], displs, MPI_INT, MPI_COMM_WORLD)", counts.len()));
        let call = |rank: usize| CallRef { rank: rank as u32, index: 0 };
        for (from, row) in counts.iter().enumerate() {
            for (to, &count) in row.iter().enumerate().filter(|&(to, _)| to != from) {
                prop_assert_eq!(found.wait(call(to), call(from)), if count > 0 { Wait::Must } else { Wait::May });
            }
        }
    }

    #[test]
    fn reduce_scatter_is_a_reduce_and_a_scatter(counts in vec(0..4usize, 1..6)) {
        assert_holds(&format!("ranks {}\n{BLOCKS}\ncounts = {counts:?}
            op = MPI_Op_create(compose, 0)
            int whole[3 * size]
            MPI_Reduce_scatter(send, one, counts, MPI_INT, op, MPI_COMM_WORLD)
            MPI_Reduce(send, whole, sum(counts), MPI_INT, op, 0, MPI_COMM_WORLD)
            starts = [sum([counts[k] for k in 0..j]) for j in 0..size]
            MPI_Scatterv(whole, counts, starts, MPI_INT, other, counts[rank], MPI_INT, 0, MPI_COMM_WORLD)
            expect one == other", counts.len()));
    }

    #[test]
    fn scans_are_prefix_sums(values in vec(-99..99i32, 2..8)) {
        let sums: Vec<i32> = (0..=values.len()).map(|end| values[..end].iter().sum()).collect();
        assert_holds(&format!("ranks {}
            int x[1] = {values:?}[rank]; int upto[1]; int before[1]
            MPI_Scan(x, upto, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)
            MPI_Exscan(x, before, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)
            expect upto[0] == {sums:?}[rank + 1]
            if rank > 0 {{ expect before[0] == {sums:?}[rank] }} else {{ expect before unspecified }}", values.len()));
    }

    /// With sends that wait for their receives, a program finishes if pairing off first calls does.
    #[test]
    fn deadlock_agrees_with_a_simulation(messages in vec((0..3usize, 1..3usize), 1..5), swaps in vec((0..3usize, 0..4usize), 0..4)) {
        let mut calls = vec![Vec::new(); 3];
        for (tag, &(from, distance)) in messages.iter().enumerate() {
            calls[from].push(("Send", (from + distance) % 3, tag));
            calls[(from + distance) % 3].push(("Recv", from, tag));
        }
        for (rank, index) in swaps.into_iter().filter(|&(rank, index)| index + 1 < calls[rank].len()).collect::<Vec<_>>() {
            calls[rank].swap(index, index + 1);
        }
        let spell = |(name, peer, tag): &(&str, usize, usize)| format!("MPI_{name}(x, 1, MPI_INT, {peer}, {tag}, MPI_COMM_WORLD)\n");
        let branches: String = calls.iter().zip(0..).map(|(own, rank)| format!("if rank == {rank} {{\n{}}}\n", own.iter().map(spell).collect::<String>())).collect();
        while let Some(rank) = (0..3).find(|&rank| calls[rank].first().is_some_and(|&(_, peer, tag)| calls[peer].first().is_some_and(|call| call.2 == tag))) {
            let (_, peer, _) = calls[rank].remove(0);
            calls[peer].remove(0);
        }
        let verdict = analysis(&format!("ranks 3\nint x[1] = 0\n{branches}")).verdict;
        if calls.iter().all(Vec::is_empty) {
            prop_assert!(matches!(verdict, Verdict::Correct), "{branches}");
        } else {
            prop_assert!(matches!(verdict, Verdict::MayDeadlock(_)), "{branches}");
        }
    }

    #[test]
    fn a_view_shows_the_bytes_of_its_tiles(mask in vec(any::<bool>(), 1..6), disp in 0..9usize, offset in 0..7usize, size in 0..40usize) {
        prop_assume!(mask.contains(&true));
        let places: Vec<usize> = (0..mask.len()).filter(|&place| mask[place]).collect();
        let visible = || (disp..).filter(|byte| mask[(byte - disp) % mask.len()]);
        let read: Vec<usize> = visible().skip(offset).take(5).filter(|&byte| byte < size).collect();
        assert_holds(&format!("ranks 1
            MPI_BYTE all[{size}] = [j for j in 0..{size}]
            file(\"f\") = all
            tile = MPI_Type_create_indexed_block({}, 1, {places:?}, MPI_BYTE)
            filetype = MPI_Type_create_resized(tile, 0, {})
            MPI_Type_commit(filetype)
            fh = MPI_File_open(MPI_COMM_WORLD, \"f\", MPI_MODE_RDONLY, MPI_INFO_NULL)
            MPI_File_set_view(fh, {disp}, MPI_BYTE, filetype, \"native\", MPI_INFO_NULL)
            MPI_BYTE x[5]
            st = MPI_File_read_at(fh, {offset}, x, 5, MPI_BYTE)
            n = MPI_Get_count(st, MPI_BYTE)
            expect [x[j] for j in 0..n] == {read:?}
            MPI_File_seek(fh, 0, MPI_SEEK_END)
            end = MPI_File_get_position(fh)
            expect end == {}", places.len(), mask.len(), visible().take_while(|&byte| byte < size).count()));
    }
}

/// The hints are the same everywhere, so the fault is not theirs.
#[test]
fn a_representation_that_one_rank_lacks_breaks_the_rule_of_views() {
    for (owner, hints) in [(0, "MPI_INFO_NULL"), (1, r#"{"cb_nodes": "2"}"#)] {
        let found = crate::analysis(&format!(
            r#"ranks 2
            if rank == {owner} {{ MPI_Register_datarep("wide", wide_read, wide_write, wide_extent, NULL) }}
            fh = MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)
            MPI_File_set_view(fh, 0, MPI_INT8_T, MPI_INT8_T, "wide", {hints})"#
        ));
        let mpiref_spec_model::Verdict::Erroneous(violation) = found.verdict else {
            panic!("{:?}", found.verdict);
        };
        assert_eq!(violation.rule.id, "view.same-extent");
    }
}
