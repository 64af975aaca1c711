//! The procedures of chapter 7, groups and communicators.

crate::standard::parts::part! {
    $ communicators:
    MPI_Group_size "7.3.1" (1, 0) One, [Incidental], communicators::group_size,
        (IN group: Group, OUT size: Int);
    MPI_Group_rank "7.3.1" (1, 0) One, [Incidental], communicators::group_rank,
        (IN group: Group, OUT rank: Rank);
    MPI_Group_translate_ranks "7.3.1" (1, 0) One, [Incidental], communicators::group_translate_ranks,
        (IN group1: Group, IN n: Int, IN ranks1: Rank[], IN group2: Group,
         OUT ranks2: Rank[n]);
    MPI_Group_compare "7.3.1" (1, 0) One, [Incidental], communicators::group_compare,
        (IN group1: Group, IN group2: Group, OUT result: Comparison);
    MPI_Comm_group "7.3.2" (1, 0) One, [], communicators::comm_group,
        (IN comm: Comm, OUT group: Group);
    MPI_Group_union "7.3.2" (1, 0) One, [Incidental], communicators::group_union,
        (IN group1: Group, IN group2: Group, OUT newgroup: Group);
    MPI_Group_intersection "7.3.2" (1, 0) One, [Incidental], communicators::group_intersection,
        (IN group1: Group, IN group2: Group, OUT newgroup: Group);
    MPI_Group_difference "7.3.2" (1, 0) One, [Incidental], communicators::group_difference,
        (IN group1: Group, IN group2: Group, OUT newgroup: Group);
    MPI_Group_incl "7.3.2" (1, 0) One, [Incidental], communicators::group_incl,
        (IN group: Group, IN n: Int, IN ranks: Int[], OUT newgroup: Group);
    MPI_Group_excl "7.3.2" (1, 0) One, [Incidental], communicators::group_excl,
        (IN group: Group, IN n: Int, IN ranks: Int[], OUT newgroup: Group);
    MPI_Group_range_incl "7.3.2" (1, 0) One, [Incidental], communicators::group_range_incl,
        (IN group: Group, IN n: Int, IN ranges: Ranges[], OUT newgroup: Group);
    MPI_Group_range_excl "7.3.2" (1, 0) One, [Incidental], communicators::group_range_excl,
        (IN group: Group, IN n: Int, IN ranges: Ranges[], OUT newgroup: Group);
    MPI_Group_free "7.3.3" (1, 0) One, [Frees, Incidental], communicators::group_free,
        (INOUT group: Group);
    MPI_Comm_size "7.4.1" (1, 0) One, [Incidental], communicators::comm_size,
        (IN comm: Comm, OUT size: Int);
    MPI_Comm_rank "7.4.1" (1, 0) One, [Incidental], communicators::comm_rank,
        (IN comm: Comm, OUT rank: Int);
    MPI_Comm_compare "7.4.1" (1, 0) One, [], communicators::comm_compare,
        (IN comm1: Comm, IN comm2: Comm, OUT result: Comparison);
    MPI_Comm_dup "7.4.2" (1, 0) Immediate("7.4.2", Edition(3, 0)), [Duplicates], communicators::comm_dup,
        (IN comm: Comm, OUT newcomm: Comm);
    MPI_Comm_dup_with_info "7.4.2" (3, 0) Immediate("7.4.2", Edition(4, 0)), [Duplicates], communicators::comm_dup_with_info,
        (IN comm: Comm, IN info: Info, OUT newcomm: Comm);
    MPI_Comm_create "7.4.2" (1, 0) One, [], communicators::comm_create,
        (IN comm: Comm, IN group: Group, OUT newcomm: Comm);
    MPI_Comm_create_group "7.4.2" (3, 0) One, [], communicators::comm_create_group,
        (IN comm: Comm, IN group: Group, IN tag: Tag, OUT newcomm: Comm);
    MPI_Comm_split "7.4.2" (1, 0) One, [], communicators::comm_split,
        (IN comm: Comm, IN color: Index, IN key: Int, OUT newcomm: Comm);
    MPI_Comm_split_type "7.4.2" (3, 0) One, [], communicators::comm_split_type,
        (IN comm: Comm, IN split_type: SplitType, IN key: Int, IN info: Info, OUT newcomm: Comm);
    MPI_Comm_free "7.4.3" (1, 0) One, [Frees], communicators::comm_free,
        (INOUT comm: Comm);
    MPI_Comm_set_info "7.4.4" (3, 0) One, [], communicators::comm_set_info,
        (IN comm: Comm, IN info: Info);
    MPI_Comm_get_info "7.4.4" (3, 0) One, [Incidental], communicators::comm_get_info,
        (IN comm: Comm, OUT info_used: Info);
    MPI_Comm_test_inter "7.6.1" (1, 0) One, [], communicators::comm_test_inter,
        (IN comm: Comm, OUT flag: Flag);
    MPI_Comm_remote_size "7.6.1" (1, 0) One, [], communicators::comm_remote_size,
        (IN comm: Comm, OUT size: Int);
    MPI_Comm_remote_group "7.6.1" (1, 0) One, [], communicators::comm_remote_group,
        (IN comm: Comm, OUT group: Group);
    MPI_Intercomm_create "7.6.2" (1, 0) One, [ConnectsGroups], communicators::intercomm_create,
        (IN local_comm: Comm, IN local_leader: Int, IN peer_comm: Comm,
         IN remote_leader: Int, IN tag: Tag, OUT newintercomm: Comm);
    MPI_Intercomm_merge "7.6.2" (1, 0) One, [], communicators::intercomm_merge,
        (IN intercomm: Comm, IN high: Int, OUT newintracomm: Comm);
}
