//! The table of procedures.
//!
//! A row has the name, the section, the first edition, the [forms](super::forms::Forms) that derive
//! from it, its [facts](super::Fact), its meaning, and its parameters as the standard lists them.
//! A parameter has a [word](super::params::Word) for its type. `[]` makes it an array, and for an
//! output the parameter that gives its length stands inside.
//!
//! Three things are made of each row: its [`Procedure`](super::Procedure)s, the struct of typed
//! arguments in `machine::args`, and the call of its meaning in `execution::meanings`.

/// Hands all rows to another macro.
macro_rules! with_rows {
    ($then:ident) => {
        $then! {
            // Chapter 3: point-to-point
            MPI_Send "3.2.1" (1, 0) Immediate("3.7.2", Edition(1, 0)), [], p2p::send,
                (IN buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Int, IN tag: Int,
                 IN comm: Comm);
            MPI_Recv "3.2.4" (1, 0) Immediate("3.7.2", Edition(1, 0)), [], p2p::recv,
                (OUT buf: Buffer, IN count: Count, IN datatype: Datatype, IN source: Int,
                 IN tag: Int, IN comm: Comm, OUT status: Status);
            MPI_Get_count "3.2.5" (1, 0) One, [Incidental], p2p::get_count,
                (IN status: Status, IN datatype: Datatype, OUT count: Count);
            MPI_Sendrecv "3.2.7" (1, 0) Immediate("3.7.2", Edition(4, 0)), [], p2p::sendrecv,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype, IN dest: Int,
                 IN sendtag: Int, OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype,
                 IN source: Int, IN recvtag: Int, IN comm: Comm, OUT status: Status);
            MPI_Sendrecv_replace "3.2.7" (1, 0) Immediate("3.7.2", Edition(4, 0)), [], p2p::sendrecv_replace,
                (INOUT buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Int,
                 IN sendtag: Int, IN source: Int, IN recvtag: Int, IN comm: Comm,
                 OUT status: Status);
            MPI_Ssend "3.4" (1, 0) Immediate("3.7.2", Edition(1, 0)), [], p2p::ssend,
                (IN buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Int, IN tag: Int,
                 IN comm: Comm);
            MPI_Wait "3.7.3" (1, 0) One, [Completes(Until::All)], p2p::wait,
                (INOUT request: Request, OUT status: Status);
            MPI_Test "3.7.3" (1, 0) One, [Polls("flag"), Completes(Until::All)], p2p::test,
                (INOUT request: Request, OUT flag: Flag, OUT status: Status);
            MPI_Request_free "3.7.3" (1, 0) One, [Frees], p2p::request_free,
                (INOUT request: Request);
            MPI_Waitany "3.7.5" (1, 0) One, [Completes(Until::Any)], p2p::waitany,
                (IN count: Int, INOUT requests: Request[], OUT index: Index, OUT status: Status);
            MPI_Testany "3.7.5" (1, 0) One, [Polls("flag"), Completes(Until::Any)], p2p::testany,
                (IN count: Int, INOUT requests: Request[], OUT index: Index, OUT flag: Flag,
                 OUT status: Status);
            MPI_Waitall "3.7.5" (1, 0) One, [Completes(Until::All)], p2p::waitall,
                (IN count: Int, INOUT requests: Request[], OUT statuses: Status[count]);
            MPI_Testall "3.7.5" (1, 0) One, [Polls("flag"), Completes(Until::All)], p2p::testall,
                (IN count: Int, INOUT requests: Request[], OUT flag: Flag,
                 OUT statuses: Status[count]);
            MPI_Waitsome "3.7.5" (1, 0) One, [Completes(Until::Some)], p2p::waitsome,
                (IN count: Int, INOUT requests: Request[], OUT outcount: Index,
                 OUT indices: Int[count], OUT statuses: Status[count]);
            MPI_Testsome "3.7.5" (1, 0) One, [Polls("outcount"), Completes(Until::Some)], p2p::testsome,
                (IN count: Int, INOUT requests: Request[], OUT outcount: Index,
                 OUT indices: Int[count], OUT statuses: Status[count]);
            MPI_Start "3.9" (1, 0) One, [Starts], p2p::start,
                (INOUT request: Request);
            MPI_Startall "3.9" (1, 0) One, [Starts], p2p::startall,
                (IN count: Int, INOUT requests: Request[]);

            // Chapter 4: partitioned point-to-point
            MPI_Psend_init "4.2.1" (4, 0) One, [], partitioned::psend_init,
                (IN buf: Buffer, IN partitions: Int, IN count: BigCount, IN datatype: Datatype,
                 IN dest: Int, IN tag: Int, IN comm: Comm, IN info: Info, OUT request: Request);
            MPI_Precv_init "4.2.1" (4, 0) One, [], partitioned::precv_init,
                (OUT buf: Buffer, IN partitions: Int, IN count: BigCount, IN datatype: Datatype,
                 IN source: Int, IN tag: Int, IN comm: Comm, IN info: Info, OUT request: Request);
            MPI_Pready "4.2.1" (4, 0) One, [], partitioned::pready,
                (IN partition: Int, IN request: Request);
            MPI_Pready_range "4.2.1" (4, 0) One, [], partitioned::pready_range,
                (IN partition_low: Int, IN partition_high: Int, IN request: Request);
            MPI_Pready_list "4.2.1" (4, 0) One, [], partitioned::pready_list,
                (IN length: Int, IN partitions: Int[], IN request: Request);
            MPI_Parrived "4.2.2" (4, 0) One, [Polls("flag")], partitioned::parrived,
                (IN request: Request, IN partition: Int, OUT flag: Flag);

            // Chapter 5: datatypes
            MPI_Type_contiguous "5.1.2" (1, 0) One, [Incidental], datatypes::type_contiguous,
                (IN count: Count, IN oldtype: Datatype, OUT newtype: Datatype);
            MPI_Type_vector "5.1.2" (1, 0) One, [Incidental], datatypes::type_vector,
                (IN count: Count, IN blocklength: Count, IN stride: Count, IN oldtype: Datatype,
                 OUT newtype: Datatype);
            MPI_Type_create_hvector "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_hvector,
                (IN count: Count, IN blocklength: Count, IN stride: Bytes, IN oldtype: Datatype,
                 OUT newtype: Datatype);
            MPI_Type_indexed "5.1.2" (1, 0) One, [Incidental], datatypes::type_indexed,
                (IN count: Count, IN blocklengths: Count[], IN displacements: CountDispl[],
                 IN oldtype: Datatype, OUT newtype: Datatype);
            MPI_Type_create_hindexed "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_hindexed,
                (IN count: Count, IN blocklengths: Count[], IN displacements: Address[],
                 IN oldtype: Datatype, OUT newtype: Datatype);
            MPI_Type_create_indexed_block "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_indexed_block,
                (IN count: Count, IN blocklength: Count, IN displacements: CountDispl[],
                 IN oldtype: Datatype, OUT newtype: Datatype);
            MPI_Type_create_hindexed_block "5.1.2" (3, 0) One, [Incidental], datatypes::type_create_hindexed_block,
                (IN count: Count, IN blocklength: Count, IN displacements: Address[],
                 IN oldtype: Datatype, OUT newtype: Datatype);
            MPI_Type_create_struct "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_struct,
                (IN count: Count, IN blocklengths: Count[], IN displacements: Address[],
                 IN types: Datatype[], OUT newtype: Datatype);
            MPI_Type_create_subarray "5.1.3" (2, 0) One, [Incidental], datatypes::type_create_subarray,
                (IN ndims: Int, IN sizes: Count[], IN subsizes: Count[], IN starts: Count[],
                 IN order: Int, IN oldtype: Datatype, OUT newtype: Datatype);
            MPI_Type_create_darray "5.1.4" (2, 0) One, [Incidental], datatypes::type_create_darray,
                (IN size: Int, IN rank: Int, IN ndims: Int, IN gsizes: Count[], IN distribs: Int[],
                 IN dargs: Int[], IN psizes: Int[], IN order: Int, IN oldtype: Datatype,
                 OUT newtype: Datatype);
            MPI_Type_size "5.1.5" (1, 0) One, [Incidental], datatypes::type_size,
                (IN datatype: Datatype, OUT size: Count);
            MPI_Type_get_extent "5.1.7" (2, 0) One, [Incidental], datatypes::type_get_extent,
                (IN datatype: Datatype, OUT lb: Bytes, OUT extent: Bytes);
            MPI_Type_create_resized "5.1.7" (2, 0) One, [Incidental], datatypes::type_create_resized,
                (IN oldtype: Datatype, IN lb: Address, IN extent: Bytes, OUT newtype: Datatype);
            MPI_Type_get_true_extent "5.1.8" (2, 0) One, [Incidental], datatypes::type_get_true_extent,
                (IN datatype: Datatype, OUT true_lb: Bytes, OUT true_extent: Bytes);
            MPI_Type_commit "5.1.9" (1, 0) One, [Routine, Incidental], datatypes::type_commit,
                (INOUT datatype: Datatype);
            MPI_Type_free "5.1.9" (1, 0) One, [Frees, Incidental], datatypes::type_free,
                (INOUT datatype: Datatype);
            MPI_Type_dup "5.1.10" (2, 0) One, [Incidental], datatypes::type_dup,
                (IN oldtype: Datatype, OUT newtype: Datatype);
            MPI_Get_elements "5.1.11" (1, 0) One, [Incidental], p2p::get_elements,
                (IN status: Status, IN datatype: Datatype, OUT count: Count);

            // Chapter 6: collectives
            MPI_Barrier "6.3" (1, 0) Collective("6.12.1", "6.13.1"), [Routine, Follows(Barrier)], collectives::barrier,
                (IN comm: Comm);
            MPI_Bcast "6.4" (1, 0) Collective("6.12.2", "6.13.2"), [Follows(Bcast)], collectives::bcast,
                (INOUT buffer: Buffer, IN count: Count, IN datatype: Datatype, IN root: Int,
                 IN comm: Comm);
            MPI_Gather "6.5" (1, 0) Collective("6.12.3", "6.13.3"), [Follows(Gather)], collectives::gather,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN root: Int,
                 IN comm: Comm);
            MPI_Gatherv "6.5" (1, 0) Collective("6.12.3", "6.13.3"), [Follows(Gather)], collectives::gatherv,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcounts: Count[], IN displs: Displ[],
                 IN recvtype: Datatype, IN root: Int, IN comm: Comm);
            MPI_Scatter "6.6" (1, 0) Collective("6.12.4", "6.13.4"), [Follows(Scatter)], collectives::scatter,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN root: Int,
                 IN comm: Comm);
            MPI_Scatterv "6.6" (1, 0) Collective("6.12.4", "6.13.4"), [Follows(Scatter)], collectives::scatterv,
                (IN sendbuf: Buffer, IN sendcounts: Count[], IN displs: Displ[],
                 IN sendtype: Datatype, OUT recvbuf: Buffer, IN recvcount: Count,
                 IN recvtype: Datatype, IN root: Int, IN comm: Comm);
            MPI_Allgather "6.7" (1, 0) Collective("6.12.5", "6.13.5"), [Follows(Allgather)], collectives::allgather,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN comm: Comm);
            MPI_Allgatherv "6.7" (1, 0) Collective("6.12.5", "6.13.5"), [Follows(Allgather)], collectives::allgatherv,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcounts: Count[], IN displs: Displ[],
                 IN recvtype: Datatype, IN comm: Comm);
            MPI_Alltoall "6.8" (1, 0) Collective("6.12.6", "6.13.6"), [Follows(Alltoall)], collectives::alltoall,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN comm: Comm);
            MPI_Alltoallv "6.8" (1, 0) Collective("6.12.6", "6.13.6"), [Follows(Alltoall)], collectives::alltoallv,
                (IN sendbuf: Buffer, IN sendcounts: Count[], IN sdispls: Displ[],
                 IN sendtype: Datatype, OUT recvbuf: Buffer, IN recvcounts: Count[],
                 IN rdispls: Displ[], IN recvtype: Datatype, IN comm: Comm);
            MPI_Alltoallw "6.8" (2, 0) Collective("6.12.6", "6.13.6"), [Follows(Alltoall)], collectives::alltoallw,
                (IN sendbuf: Buffer, IN sendcounts: Count[], IN sdispls: Displ[],
                 IN sendtypes: Datatype[], OUT recvbuf: Buffer, IN recvcounts: Count[],
                 IN rdispls: Displ[], IN recvtypes: Datatype[], IN comm: Comm);
            MPI_Reduce "6.9.1" (1, 0) Collective("6.12.7", "6.13.7"), [Follows(Reduce)], collectives::reduce,
                (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN count: Count, IN datatype: Datatype,
                 IN op: Op, IN root: Int, IN comm: Comm);
            MPI_Type_get_value_index "6.9.4" (4, 1) One, [Borrows, Optional, Incidental], collectives::type_get_value_index,
                (IN value_type: Datatype, IN index_type: Datatype, OUT pair_type: Datatype);
            MPI_Op_create "6.9.5" (1, 0) One, [CreatesOperation, Incidental], collectives::op_create,
                (IN user_fn: UserFunction, IN commute: Int, OUT op: Op);
            MPI_Op_free "6.9.5" (1, 0) One, [Frees, Incidental], collectives::op_free,
                (INOUT op: Op);
            MPI_Allreduce "6.9.6" (1, 0) Collective("6.12.8", "6.13.8"), [Follows(Allreduce)], collectives::allreduce,
                (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN count: Count, IN datatype: Datatype,
                 IN op: Op, IN comm: Comm);
            MPI_Reduce_local "6.9.7" (2, 2) One, [], collectives::reduce_local,
                (IN inbuf: Buffer, INOUT inoutbuf: Buffer, IN count: Count, IN datatype: Datatype,
                 IN op: Op);
            MPI_Op_commutative "6.9.7" (2, 2) One, [Incidental], collectives::op_commutative,
                (IN op: Op, OUT commute: Flag);
            MPI_Reduce_scatter_block "6.10.1" (2, 2) Collective("6.12.9", "6.13.9"), [Follows(ReduceScatterBlock)], collectives::reduce_scatter_block,
                (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN recvcount: Count,
                 IN datatype: Datatype, IN op: Op, IN comm: Comm);
            MPI_Reduce_scatter "6.10.2" (1, 0) Collective("6.12.10", "6.13.10"), [Follows(ReduceScatter)], collectives::reduce_scatter,
                (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN recvcounts: Count[],
                 IN datatype: Datatype, IN op: Op, IN comm: Comm);
            MPI_Scan "6.11.1" (1, 0) Collective("6.12.11", "6.13.11"), [Follows(Scan)], collectives::scan,
                (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN count: Count, IN datatype: Datatype,
                 IN op: Op, IN comm: Comm);
            MPI_Exscan "6.11.2" (2, 0) Collective("6.12.12", "6.13.12"), [Follows(Exscan)], collectives::exscan,
                (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN count: Count, IN datatype: Datatype,
                 IN op: Op, IN comm: Comm);

            // Chapter 7: groups and communicators
            MPI_Group_size "7.3.1" (1, 0) One, [Incidental], communicators::group_size,
                (IN group: Group, OUT size: Int);
            MPI_Group_rank "7.3.1" (1, 0) One, [Incidental], communicators::group_rank,
                (IN group: Group, OUT rank: Rank);
            MPI_Group_translate_ranks "7.3.1" (1, 0) One, [Incidental], communicators::group_translate_ranks,
                (IN group1: Group, IN n: Int, IN ranks1: Int[], IN group2: Group,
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
                (IN comm: Comm, IN group: Group, IN tag: Int, OUT newcomm: Comm);
            MPI_Comm_split "7.4.2" (1, 0) One, [], communicators::comm_split,
                (IN comm: Comm, IN color: Int, IN key: Int, OUT newcomm: Comm);
            MPI_Comm_split_type "7.4.2" (3, 0) One, [], communicators::comm_split_type,
                (IN comm: Comm, IN split_type: Int, IN key: Int, IN info: Info, OUT newcomm: Comm);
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
                 IN remote_leader: Int, IN tag: Int, OUT newintercomm: Comm);
            MPI_Intercomm_merge "7.6.2" (1, 0) One, [], communicators::intercomm_merge,
                (IN intercomm: Comm, IN high: Int, OUT newintracomm: Comm);

            // Chapter 8: topologies
            MPI_Cart_create "8.5.1" (1, 0) One, [], topologies::cart_create,
                (IN comm_old: Comm, IN ndims: Int, IN dims: Int[], IN periods: Int[],
                 IN reorder: Int, OUT comm_cart: Comm);
            MPI_Dims_create "8.5.2" (1, 0) One, [], topologies::dims_create,
                (IN nnodes: Int, IN ndims: Int, INOUT dims: Int[]);
            MPI_Graph_create "8.5.3" (1, 0) One, [], topologies::graph_create,
                (IN comm_old: Comm, IN nnodes: Int, IN index: Int[], IN edges: Int[],
                 IN reorder: Int, OUT comm_graph: Comm);
            MPI_Dist_graph_create_adjacent "8.5.4" (2, 2) One, [], topologies::dist_graph_create_adjacent,
                (IN comm_old: Comm, IN indegree: Int, IN sources: Int[], IN sourceweights: Weight[],
                 IN outdegree: Int, IN destinations: Int[], IN destweights: Weight[], IN info: Info,
                 IN reorder: Int, OUT comm_dist_graph: Comm);
            MPI_Dist_graph_create "8.5.4" (2, 2) One, [ShowsNeighbors], topologies::dist_graph_create,
                (IN comm_old: Comm, IN n: Int, IN sources: Int[], IN degrees: Int[],
                 IN destinations: Int[], IN weights: Weight[], IN info: Info, IN reorder: Int,
                 OUT comm_dist_graph: Comm);
            MPI_Topo_test "8.5.5" (1, 0) One, [], topologies::topo_test,
                (IN comm: Comm, OUT status: Topology);
            MPI_Graphdims_get "8.5.5" (1, 0) One, [], topologies::graphdims_get,
                (IN comm: Comm, OUT nnodes: Int, OUT nedges: Int);
            MPI_Graph_get "8.5.5" (1, 0) One, [], topologies::graph_get,
                (IN comm: Comm, IN maxindex: Int, IN maxedges: Int, OUT index: Int[maxindex],
                 OUT edges: Rank[maxedges]);
            MPI_Cartdim_get "8.5.5" (1, 0) One, [], topologies::cartdim_get,
                (IN comm: Comm, OUT ndims: Int);
            MPI_Cart_get "8.5.5" (1, 0) One, [], topologies::cart_get,
                (IN comm: Comm, IN maxdims: Int, OUT dims: Int[maxdims], OUT periods: Flag[maxdims],
                 OUT coords: Int[maxdims]);
            MPI_Cart_rank "8.5.5" (1, 0) One, [Incidental], topologies::cart_rank,
                (IN comm: Comm, IN coords: Int[], OUT rank: Rank);
            MPI_Cart_coords "8.5.5" (1, 0) One, [], topologies::cart_coords,
                (IN comm: Comm, IN rank: Int, IN maxdims: Int, OUT coords: Int[maxdims]);
            MPI_Graph_neighbors_count "8.5.5" (1, 0) One, [], topologies::graph_neighbors_count,
                (IN comm: Comm, IN rank: Int, OUT nneighbors: Int);
            MPI_Graph_neighbors "8.5.5" (1, 0) One, [], topologies::graph_neighbors,
                (IN comm: Comm, IN rank: Int, IN maxneighbors: Int,
                 OUT neighbors: Rank[maxneighbors]);
            MPI_Dist_graph_neighbors_count "8.5.5" (2, 2) One, [], topologies::dist_graph_neighbors_count,
                (IN comm: Comm, OUT indegree: Int, OUT outdegree: Int, OUT weighted: Flag);
            MPI_Dist_graph_neighbors "8.5.5" (2, 2) One, [], topologies::dist_graph_neighbors,
                (IN comm: Comm, IN maxindegree: Int, OUT sources: Rank[maxindegree],
                 OUT sourceweights: Int[maxindegree], IN maxoutdegree: Int,
                 OUT destinations: Rank[maxoutdegree], OUT destweights: Int[maxoutdegree]);
            MPI_Cart_shift "8.5.6" (1, 0) One, [Incidental], topologies::cart_shift,
                (IN comm: Comm, IN direction: Int, IN disp: Int, OUT rank_source: Rank,
                 OUT rank_dest: Rank);
            MPI_Cart_sub "8.5.7" (1, 0) One, [], topologies::cart_sub,
                (IN comm: Comm, IN remain_dims: Int[], OUT newcomm: Comm);
            MPI_Cart_map "8.5.8" (1, 0) One, [], topologies::cart_map,
                (IN comm: Comm, IN ndims: Int, IN dims: Int[], IN periods: Int[],
                 OUT newrank: Rank);
            MPI_Graph_map "8.5.8" (1, 0) One, [], topologies::graph_map,
                (IN comm: Comm, IN nnodes: Int, IN index: Int[], IN edges: Int[],
                 OUT newrank: Rank);
            MPI_Neighbor_allgather "8.6.1" (3, 0) Collective("8.7.1", "8.8.1"), [Follows(Neighbor)], topologies::neighbor_allgather,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN comm: Comm);
            MPI_Neighbor_allgatherv "8.6.1" (3, 0) Collective("8.7.1", "8.8.1"), [Follows(Neighbor)], topologies::neighbor_allgatherv,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcounts: Count[], IN displs: Displ[],
                 IN recvtype: Datatype, IN comm: Comm);
            MPI_Neighbor_alltoall "8.6.2" (3, 0) Collective("8.7.2", "8.8.2"), [Follows(Neighbor)], topologies::neighbor_alltoall,
                (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
                 OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN comm: Comm);
            MPI_Neighbor_alltoallv "8.6.2" (3, 0) Collective("8.7.2", "8.8.2"), [Follows(Neighbor)], topologies::neighbor_alltoallv,
                (IN sendbuf: Buffer, IN sendcounts: Count[], IN sdispls: Displ[],
                 IN sendtype: Datatype, OUT recvbuf: Buffer, IN recvcounts: Count[],
                 IN rdispls: Displ[], IN recvtype: Datatype, IN comm: Comm);
            MPI_Neighbor_alltoallw "8.6.2" (3, 0) Collective("8.7.2", "8.8.2"), [Follows(Neighbor)], topologies::neighbor_alltoallw,
                (IN sendbuf: Buffer, IN sendcounts: Count[], IN sdispls: ByteDispl[],
                 IN sendtypes: Datatype[], OUT recvbuf: Buffer, IN recvcounts: Count[],
                 IN rdispls: ByteDispl[], IN recvtypes: Datatype[], IN comm: Comm);

            // Chapter 14: I/O
            MPI_File_open "14.2.1" (2, 0) One, [Routine, OpensFile], io::open,
                (IN comm: Comm, IN filename: Text, IN amode: Mode, IN info: Info, OUT fh: File);
            MPI_File_close "14.2.2" (2, 0) One, [Frees], io::close,
                (INOUT fh: File);
            MPI_File_delete "14.2.3" (2, 0) One, [], io::delete,
                (IN filename: Text, IN info: Info);
            MPI_File_set_size "14.2.4" (2, 0) One, [MayRace], io::set_size,
                (IN fh: File, IN size: Offset);
            MPI_File_preallocate "14.2.5" (2, 0) One, [MayRace], io::preallocate,
                (IN fh: File, IN size: Offset);
            MPI_File_get_size "14.2.6" (2, 0) One, [], io::get_size,
                (IN fh: File, OUT size: Offset);
            MPI_File_get_group "14.2.7" (2, 0) One, [Incidental], io::get_group,
                (IN fh: File, OUT group: Group);
            MPI_File_get_amode "14.2.7" (2, 0) One, [Incidental], io::get_amode,
                (IN fh: File, OUT amode: Mode);
            MPI_File_set_info "14.2.8" (2, 0) One, [], io::set_info,
                (IN fh: File, IN info: Info);
            MPI_File_get_info "14.2.8" (2, 0) One, [Incidental], io::get_info,
                (IN fh: File, OUT info_used: Info);
            MPI_File_set_view "14.3" (2, 0) One, [SetsView], io::set_view,
                (IN fh: File, IN disp: Offset, IN etype: Datatype, IN filetype: Datatype,
                 IN datarep: Datarep, IN info: Info);
            MPI_File_get_view "14.3" (2, 0) One, [Borrows, Incidental], io::get_view,
                (IN fh: File, OUT disp: Offset, OUT etype: Datatype, OUT filetype: Datatype,
                 OUT datarep: Datarep);
            MPI_File_read_at "14.4.2" (2, 0) Immediate("14.4.2", Edition(2, 0)), [independent(Read, Explicit)], io::read_at,
                (IN fh: File, IN offset: Offset, OUT buf: Buffer, IN count: Count,
                 IN datatype: Datatype, OUT status: Status);
            MPI_File_read_at_all "14.4.2" (2, 0) FileCollective, [collective(Read, Explicit)], io::read_at_all,
                (IN fh: File, IN offset: Offset, OUT buf: Buffer, IN count: Count,
                 IN datatype: Datatype, OUT status: Status);
            MPI_File_write_at "14.4.2" (2, 0) Immediate("14.4.2", Edition(2, 0)), [independent(Write, Explicit)], io::write_at,
                (IN fh: File, IN offset: Offset, IN buf: Buffer, IN count: Count,
                 IN datatype: Datatype, OUT status: Status);
            MPI_File_write_at_all "14.4.2" (2, 0) FileCollective, [collective(Write, Explicit)], io::write_at_all,
                (IN fh: File, IN offset: Offset, IN buf: Buffer, IN count: Count,
                 IN datatype: Datatype, OUT status: Status);
            MPI_File_read "14.4.3" (2, 0) Immediate("14.4.3", Edition(2, 0)), [independent(Read, Individual)], io::read,
                (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_read_all "14.4.3" (2, 0) FileCollective, [collective(Read, Individual)], io::read_all,
                (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_write "14.4.3" (2, 0) Immediate("14.4.3", Edition(2, 0)), [independent(Write, Individual)], io::write,
                (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_write_all "14.4.3" (2, 0) FileCollective, [collective(Write, Individual)], io::write_all,
                (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_seek "14.4.3" (2, 0) One, [], io::seek,
                (IN fh: File, IN offset: Offset, IN whence: Int);
            MPI_File_get_position "14.4.3" (2, 0) One, [Incidental], io::get_position,
                (IN fh: File, OUT offset: Offset);
            MPI_File_get_byte_offset "14.4.3" (2, 0) One, [Incidental], io::get_byte_offset,
                (IN fh: File, IN offset: Offset, OUT disp: Offset);
            MPI_File_read_shared "14.4.4.1" (2, 0) Immediate("14.4.4.1", Edition(2, 0)), [UsesSharedPointer, independent(Read, Shared)], io::read_shared,
                (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_write_shared "14.4.4.1" (2, 0) Immediate("14.4.4.1", Edition(2, 0)), [UsesSharedPointer, independent(Write, Shared)], io::write_shared,
                (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_read_ordered "14.4.4.2" (2, 0) Split, [UsesSharedPointer, collective(Read, Ordered)], io::read_ordered,
                (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_write_ordered "14.4.4.2" (2, 0) Split, [UsesSharedPointer, collective(Write, Ordered)], io::write_ordered,
                (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
                 OUT status: Status);
            MPI_File_seek_shared "14.4.4.3" (2, 0) One, [UsesSharedPointer], io::seek_shared,
                (IN fh: File, IN offset: Offset, IN whence: Int);
            MPI_File_get_position_shared "14.4.4.3" (2, 0) One, [UsesSharedPointer], io::get_position_shared,
                (IN fh: File, OUT offset: Offset);
            MPI_File_get_type_extent "14.5.1" (2, 0) One, [Incidental], io::get_type_extent,
                (IN fh: File, IN datatype: Datatype, OUT extent: Bytes);
            MPI_Register_datarep "14.5.3" (2, 0) One, [RegistersRepresentation], io::register_datarep,
                (IN datarep: Datarep, IN read_conversion_fn: ConversionFunction,
                 IN write_conversion_fn: ConversionFunction, IN dtype_file_extent_fn: ExtentFunction,
                 IN extra_state: State);
            MPI_File_set_atomicity "14.6.1" (2, 0) One, [MayRace], io::set_atomicity,
                (IN fh: File, IN flag: Int);
            MPI_File_get_atomicity "14.6.1" (2, 0) One, [Incidental], io::get_atomicity,
                (IN fh: File, OUT flag: Flag);
            MPI_File_sync "14.6.1" (2, 0) One, [], io::sync,
                (IN fh: File);

            // Proposals, each under the section that it would extend
            MPIX_Neighbor_reduce "8.6" (3, 0) One, [Proposal], proposals::neighbor_reduce,
                (IN sendbuf: Buffer, INOUT recvbuf: Buffer, IN count: Count, IN datatype: Datatype,
                 IN op: Op, IN comm: Comm);
            MPIX_Neighbor_reducev "8.6" (3, 0) One, [Proposal], proposals::neighbor_reducev,
                (IN sendbuf: Buffer, IN sendcounts: Count[], IN sdispls: Displ[],
                 IN sendtype: Datatype, INOUT recvbuf: Buffer, IN recvcounts: Count[],
                 IN rdispls: Displ[], IN recvtype: Datatype, IN op: Op, IN comm: Comm);
            MPIX_Neighbor_reducew "8.6" (3, 0) One, [Proposal], proposals::neighbor_reducew,
                (IN sendbuf: Buffer, IN sendcounts: Count[], IN sdispls: ByteDispl[],
                 IN sendtypes: Datatype[], INOUT recvbuf: Buffer, IN recvcounts: Count[],
                 IN rdispls: ByteDispl[], IN recvtypes: Datatype[], IN op: Op, IN comm: Comm);
            MPIX_Pbcast_init "4.2" (4, 0) One, [Proposal], proposals::pbcast_init,
                (INOUT buffer: Buffer, IN partitions: Int, IN count: BigCount,
                 IN datatype: Datatype, IN root: Int, IN comm: Comm, IN info: Info,
                 OUT request: Request);
            MPIX_Pallreduce_init "4.2" (4, 0) One, [Proposal], proposals::pallreduce_init,
                (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN partitions: Int, IN count: BigCount,
                 IN datatype: Datatype, IN op: Op, IN comm: Comm, IN info: Info,
                 OUT request: Request);
        }
    };
}

pub(crate) use with_rows;
