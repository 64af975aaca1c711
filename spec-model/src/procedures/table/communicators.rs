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
    MPI_Comm_create_from_group "7.4.2" (4, 0) One, [UsesHandler], communicators::comm_create_from_group,
        (IN group: Group, IN stringtag: Text, IN info: Info, IN errhandler: Errhandler,
         OUT newcomm: Comm);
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
    MPI_Intercomm_create_from_groups "7.6.2" (4, 0) One, [ConnectsGroups, UsesHandler], communicators::intercomm_create_from_groups,
        (IN local_group: Group, IN local_leader: Int, IN remote_group: Group,
         IN remote_leader: Int, IN stringtag: Text, IN info: Info, IN errhandler: Errhandler,
         OUT newintercomm: Comm);
    MPI_Intercomm_merge "7.6.2" (1, 0) One, [Logical(&["high"])], communicators::intercomm_merge,
        (IN intercomm: Comm, IN high: Int, OUT newintracomm: Comm);
    MPI_Comm_create_keyval "7.7.2" (2, 0) One, [Incidental], caching::comm_create_keyval,
        (IN comm_copy_attr_fn: CommCopyFunction, IN comm_delete_attr_fn: CommDeleteFunction,
         OUT comm_keyval: Keyval, IN extra_state: Pointer);
    MPI_Comm_free_keyval "7.7.2" (2, 0) One, [Incidental], caching::comm_free_keyval,
        (INOUT comm_keyval: Keyval);
    MPI_Comm_set_attr "7.7.2" (2, 0) One, [Leaves(Lasting::Attribute)], caching::comm_set_attr,
        (IN comm: Comm, IN comm_keyval: Keyval, IN attribute_val: Pointer);
    MPI_Comm_get_attr "7.7.2" (2, 0) One, [ReadsLasting], caching::comm_get_attr,
        (IN comm: Comm, IN comm_keyval: Keyval, OUT attribute_val: Attribute, OUT flag: Flag);
    MPI_Comm_delete_attr "7.7.2" (2, 0) One, [Leaves(Lasting::NoAttribute)], caching::comm_delete_attr,
        (IN comm: Comm, IN comm_keyval: Keyval);
    MPI_Type_create_keyval "7.7.4" (2, 0) One, [Incidental], caching::type_create_keyval,
        (IN type_copy_attr_fn: TypeCopyFunction, IN type_delete_attr_fn: TypeDeleteFunction,
         OUT type_keyval: Keyval, IN extra_state: Pointer);
    MPI_Type_free_keyval "7.7.4" (2, 0) One, [Incidental], caching::type_free_keyval,
        (INOUT type_keyval: Keyval);
    MPI_Type_set_attr "7.7.4" (2, 0) One, [Leaves(Lasting::Attribute)], caching::type_set_attr,
        (IN datatype: Datatype, IN type_keyval: Keyval, IN attribute_val: Pointer);
    MPI_Type_get_attr "7.7.4" (2, 0) One, [ReadsLasting], caching::type_get_attr,
        (IN datatype: Datatype, IN type_keyval: Keyval, OUT attribute_val: Attribute,
         OUT flag: Flag);
    MPI_Type_delete_attr "7.7.4" (2, 0) One, [Leaves(Lasting::NoAttribute)], caching::type_delete_attr,
        (IN datatype: Datatype, IN type_keyval: Keyval);
    MPI_Comm_set_name "7.8" (2, 0) One, [Leaves(Lasting::Name)], caching::comm_set_name,
        (IN comm: Comm, IN comm_name: Text);
    MPI_Comm_get_name "7.8" (2, 0) One, [TakesNull, ReadsLasting], caching::comm_get_name,
        (IN comm: Comm, OUT comm_name: Text, OUT resultlen: Int);
    MPI_Type_set_name "7.8" (2, 0) One, [Leaves(Lasting::Name)], caching::type_set_name,
        (IN datatype: Datatype, IN type_name: Text);
    MPI_Type_get_name "7.8" (2, 0) One, [TakesNull, ReadsLasting], caching::type_get_name,
        (IN datatype: Datatype, OUT type_name: Text, OUT resultlen: Int);
    // Deprecated (16.1). Each stands under the section that says what it does.
    MPI_Keyval_create "7.7.2" (1, 0) One, [Incidental, OtherInFortran], caching::keyval_create,
        (IN copy_fn: CopyFunction, IN delete_fn: DeleteFunction, OUT keyval: Keyval,
         IN extra_state: Pointer);
    MPI_Keyval_free "7.7.2" (1, 0) One, [Incidental, OtherInFortran], caching::keyval_free,
        (INOUT keyval: Keyval);
    MPI_Attr_put "7.7.2" (1, 0) One, [Leaves(Lasting::Attribute), OtherInFortran], caching::attr_put,
        (IN comm: Comm, IN keyval: Keyval, IN attribute_val: Pointer);
    MPI_Attr_get "7.7.2" (1, 0) One, [OtherInFortran, ReadsLasting], caching::attr_get,
        (IN comm: Comm, IN keyval: Keyval, OUT attribute_val: Attribute, OUT flag: Flag);
    MPI_Attr_delete "7.7.2" (1, 0) One, [Leaves(Lasting::NoAttribute), OtherInFortran], caching::attr_delete,
        (IN comm: Comm, IN keyval: Keyval);
}
