//! The table of procedures: name, section, first edition, derived forms, facts, meaning, parameters.
//!
//! A parameter is `name:type`. `>` marks an output and `<>` one that is both; `[]` marks an
//! array, with the parameter that gives the length of an output inside. `count` is an `int` and
//! `bytes` an `MPI_Aint`; a row with either has a large-count form, in which they are `MPI_Count`
//! and `displ` is `MPI_Aint`.

use super::Forms::*;
use super::Row;
use super::facts::{Fact::*, Pattern::*, Positioning::*, Way::*, collective, independent};
use crate::communicators::{self, groups};
use crate::edition::Edition;
use crate::{collectives, datatypes, io, p2p, partitioned, proposals, requests, topologies};

macro_rules! rows {
    ($($name:ident $section:literal ($major:literal, $minor:literal) $forms:expr, $facts:expr, $meaning:path, $params:literal;)*) => {
        &[$(Row {
            name: stringify!($name),
            section: $section,
            since: Edition($major, $minor),
            forms: $forms,
            facts: &$facts,
            meaning: $meaning,
            params: $params,
        }),*]
    };
}

pub(super) const ROWS: &[Row] = rows! {
    // Chapter 3: point-to-point
    MPI_Send "3.2.1" (1, 0) Immediate("3.7.2", Edition(1, 0)), [], p2p::send, "buf:buf count:count datatype:type dest:int tag:int comm:comm";
    MPI_Recv "3.2.4" (1, 0) Immediate("3.7.2", Edition(1, 0)), [], p2p::recv, "buf:>buf count:count datatype:type source:int tag:int comm:comm status:>status";
    MPI_Get_count "3.2.5" (1, 0) One, [Incidental], requests::get_count, "status:status datatype:type count:>count";
    MPI_Sendrecv "3.2.7" (1, 0) Immediate("3.7.2", Edition(4, 0)), [], p2p::sendrecv, "sendbuf:buf sendcount:count sendtype:type dest:int sendtag:int recvbuf:>buf recvcount:count recvtype:type source:int recvtag:int comm:comm status:>status";
    MPI_Ssend "3.4" (1, 0) Immediate("3.7.2", Edition(1, 0)), [], p2p::send, "buf:buf count:count datatype:type dest:int tag:int comm:comm";
    MPI_Wait "3.7.3" (1, 0) One, [], requests::wait_all, "request:<>request status:>status";
    MPI_Test "3.7.3" (1, 0) One, [Polls("flag")], requests::wait_all, "request:<>request flag:>flag status:>status";
    MPI_Request_free "3.7.3" (1, 0) One, [Frees], requests::free, "request:<>request";
    MPI_Waitany "3.7.5" (1, 0) One, [], requests::wait_any, "count:int requests:<>request[] index:>index status:>status";
    MPI_Testany "3.7.5" (1, 0) One, [Polls("flag")], requests::wait_any, "count:int requests:<>request[] index:>index flag:>flag status:>status";
    MPI_Waitall "3.7.5" (1, 0) One, [], requests::wait_all, "count:int requests:<>request[] statuses:>status[count]";
    MPI_Testall "3.7.5" (1, 0) One, [Polls("flag")], requests::wait_all, "count:int requests:<>request[] flag:>flag statuses:>status[count]";
    MPI_Waitsome "3.7.5" (1, 0) One, [], requests::wait_any, "count:int requests:<>request[] outcount:>index indices:>int[count] statuses:>status[count]";
    MPI_Testsome "3.7.5" (1, 0) One, [Polls("outcount")], requests::wait_any, "count:int requests:<>request[] outcount:>index indices:>int[count] statuses:>status[count]";
    MPI_Start "3.9" (1, 0) One, [Starts], requests::start, "request:<>request";
    MPI_Startall "3.9" (1, 0) One, [Starts], requests::start, "count:int requests:<>request[]";

    // Chapter 4: partitioned point-to-point
    MPI_Psend_init "4.2.1" (4, 0) One, [], partitioned::send_init, "buf:buf partitions:int count:bigcount datatype:type dest:int tag:int comm:comm info:info request:>request";
    MPI_Precv_init "4.2.1" (4, 0) One, [], partitioned::recv_init, "buf:>buf partitions:int count:bigcount datatype:type source:int tag:int comm:comm info:info request:>request";
    MPI_Pready "4.2.1" (4, 0) One, [], partitioned::ready, "partition:int request:request";
    MPI_Pready_range "4.2.1" (4, 0) One, [], partitioned::ready_range, "partition_low:int partition_high:int request:request";
    MPI_Pready_list "4.2.1" (4, 0) One, [], partitioned::ready_list, "length:int partitions:int[] request:request";
    MPI_Parrived "4.2.2" (4, 0) One, [Polls("flag")], partitioned::arrived, "request:request partition:int flag:>flag";

    // Chapter 5: datatypes
    MPI_Type_contiguous "5.1.2" (1, 0) One, [Incidental], datatypes::contiguous, "count:count oldtype:type newtype:>type";
    MPI_Type_vector "5.1.2" (1, 0) One, [Incidental], datatypes::vector, "count:count blocklength:count stride:count oldtype:type newtype:>type";
    MPI_Type_create_hvector "5.1.2" (2, 0) One, [Incidental], datatypes::vector, "count:count blocklength:count stride:bytes oldtype:type newtype:>type";
    MPI_Type_indexed "5.1.2" (1, 0) One, [Incidental], datatypes::blocks, "count:count blocklengths:count[] displacements:count[] oldtype:type newtype:>type";
    MPI_Type_create_hindexed "5.1.2" (2, 0) One, [Incidental], datatypes::blocks, "count:count blocklengths:count[] displacements:bytes[] oldtype:type newtype:>type";
    MPI_Type_create_indexed_block "5.1.2" (2, 0) One, [Incidental], datatypes::blocks, "count:count blocklength:count displacements:count[] oldtype:type newtype:>type";
    MPI_Type_create_hindexed_block "5.1.2" (3, 0) One, [Incidental], datatypes::blocks, "count:count blocklength:count displacements:bytes[] oldtype:type newtype:>type";
    MPI_Type_create_struct "5.1.2" (2, 0) One, [Incidental], datatypes::blocks, "count:count blocklengths:count[] displacements:bytes[] types:type[] newtype:>type";
    MPI_Type_create_subarray "5.1.3" (2, 0) One, [Incidental], datatypes::subarray, "ndims:int sizes:count[] subsizes:count[] starts:count[] order:int oldtype:type newtype:>type";
    MPI_Type_create_darray "5.1.4" (2, 0) One, [Incidental], datatypes::darray, "size:int rank:int ndims:int gsizes:count[] distribs:int[] dargs:int[] psizes:int[] order:int oldtype:type newtype:>type";
    MPI_Type_size "5.1.5" (1, 0) One, [Incidental], datatypes::size, "datatype:type size:>count";
    MPI_Type_get_extent "5.1.7" (2, 0) One, [Incidental], datatypes::extent, "datatype:type lb:>bytes extent:>bytes";
    MPI_Type_create_resized "5.1.7" (2, 0) One, [Incidental], datatypes::resized, "oldtype:type lb:bytes extent:bytes newtype:>type";
    MPI_Type_get_true_extent "5.1.8" (2, 0) One, [Incidental], datatypes::true_extent, "datatype:type true_lb:>bytes true_extent:>bytes";
    MPI_Type_commit "5.1.9" (1, 0) One, [Routine, Incidental], datatypes::commit, "datatype:<>type";
    MPI_Type_free "5.1.9" (1, 0) One, [Frees, Incidental], datatypes::free, "datatype:<>type";
    MPI_Type_dup "5.1.10" (2, 0) One, [Incidental], datatypes::dup, "oldtype:type newtype:>type";
    MPI_Get_elements "5.1.11" (1, 0) One, [Incidental], requests::get_elements, "status:status datatype:type count:>count";

    // Chapter 6: collectives
    MPI_Barrier "6.3" (1, 0) Collective("6.12.1", "6.13.1"), [Routine, Follows(Barrier)], collectives::barrier, "comm:comm";
    MPI_Bcast "6.4" (1, 0) Collective("6.12.2", "6.13.2"), [Follows(Bcast)], collectives::bcast, "buffer:<>buf count:count datatype:type root:int comm:comm";
    MPI_Gather "6.5" (1, 0) Collective("6.12.3", "6.13.3"), [Follows(Gather)], collectives::gather, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcount:count recvtype:type root:int comm:comm";
    MPI_Gatherv "6.5" (1, 0) Collective("6.12.3", "6.13.3"), [Follows(Gather)], collectives::gather, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcounts:count[] displs:displ[] recvtype:type root:int comm:comm";
    MPI_Scatter "6.6" (1, 0) Collective("6.12.4", "6.13.4"), [Follows(Scatter)], collectives::scatter, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcount:count recvtype:type root:int comm:comm";
    MPI_Scatterv "6.6" (1, 0) Collective("6.12.4", "6.13.4"), [Follows(Scatter)], collectives::scatter, "sendbuf:buf sendcounts:count[] displs:displ[] sendtype:type recvbuf:>buf recvcount:count recvtype:type root:int comm:comm";
    MPI_Allgather "6.7" (1, 0) Collective("6.12.5", "6.13.5"), [Follows(Allgather)], collectives::allgather, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcount:count recvtype:type comm:comm";
    MPI_Allgatherv "6.7" (1, 0) Collective("6.12.5", "6.13.5"), [Follows(Allgather)], collectives::allgather, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcounts:count[] displs:displ[] recvtype:type comm:comm";
    MPI_Alltoall "6.8" (1, 0) Collective("6.12.6", "6.13.6"), [Follows(Alltoall)], collectives::alltoall, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcount:count recvtype:type comm:comm";
    MPI_Alltoallv "6.8" (1, 0) Collective("6.12.6", "6.13.6"), [Follows(Alltoall)], collectives::alltoall, "sendbuf:buf sendcounts:count[] sdispls:displ[] sendtype:type recvbuf:>buf recvcounts:count[] rdispls:displ[] recvtype:type comm:comm";
    MPI_Alltoallw "6.8" (2, 0) Collective("6.12.6", "6.13.6"), [Follows(Alltoall)], collectives::alltoall, "sendbuf:buf sendcounts:count[] sdispls:displ[] sendtypes:type[] recvbuf:>buf recvcounts:count[] rdispls:displ[] recvtypes:type[] comm:comm";
    MPI_Reduce "6.9.1" (1, 0) Collective("6.12.7", "6.13.7"), [Follows(Reduce)], collectives::reduce, "sendbuf:buf recvbuf:>buf count:count datatype:type op:op root:int comm:comm";
    MPI_Type_get_value_index "6.9.4" (4, 1) One, [Borrows, Optional, Incidental], collectives::value_index, "value_type:type index_type:type pair_type:>type";
    MPI_Op_create "6.9.5" (1, 0) One, [CreatesOperation, Incidental], collectives::op_create, "user_fn:userfn commute:int op:>op";
    MPI_Op_free "6.9.5" (1, 0) One, [Frees, Incidental], collectives::op_free, "op:<>op";
    MPI_Allreduce "6.9.6" (1, 0) Collective("6.12.8", "6.13.8"), [Follows(Allreduce)], collectives::allreduce, "sendbuf:buf recvbuf:>buf count:count datatype:type op:op comm:comm";
    MPI_Reduce_local "6.9.7" (2, 2) One, [], collectives::reduce_local, "inbuf:buf inoutbuf:<>buf count:count datatype:type op:op";
    MPI_Op_commutative "6.9.7" (2, 2) One, [Incidental], collectives::op_commutative, "op:op commute:>flag";
    MPI_Reduce_scatter_block "6.10.1" (2, 2) Collective("6.12.9", "6.13.9"), [Follows(ReduceScatterBlock)], collectives::reduce_scatter, "sendbuf:buf recvbuf:>buf recvcount:count datatype:type op:op comm:comm";
    MPI_Reduce_scatter "6.10.2" (1, 0) Collective("6.12.10", "6.13.10"), [Follows(ReduceScatter)], collectives::reduce_scatter, "sendbuf:buf recvbuf:>buf recvcounts:count[] datatype:type op:op comm:comm";
    MPI_Scan "6.11.1" (1, 0) Collective("6.12.11", "6.13.11"), [Follows(Scan)], collectives::scan, "sendbuf:buf recvbuf:>buf count:count datatype:type op:op comm:comm";
    MPI_Exscan "6.11.2" (2, 0) Collective("6.12.12", "6.13.12"), [Follows(Exscan)], collectives::exscan, "sendbuf:buf recvbuf:>buf count:count datatype:type op:op comm:comm";

    // Chapter 7: groups and communicators
    MPI_Group_size "7.3.1" (1, 0) One, [Incidental], groups::size, "group:group size:>int";
    MPI_Group_rank "7.3.1" (1, 0) One, [Incidental], groups::rank, "group:group rank:>rank";
    MPI_Group_translate_ranks "7.3.1" (1, 0) One, [Incidental], groups::translate, "group1:group n:int ranks1:int[] group2:group ranks2:>rank[n]";
    MPI_Group_compare "7.3.1" (1, 0) One, [Incidental], groups::compare, "group1:group group2:group result:>comparison";
    MPI_Comm_group "7.3.2" (1, 0) One, [], groups::of_comm, "comm:comm group:>group";
    MPI_Group_union "7.3.2" (1, 0) One, [Incidental], groups::union, "group1:group group2:group newgroup:>group";
    MPI_Group_intersection "7.3.2" (1, 0) One, [Incidental], groups::intersection, "group1:group group2:group newgroup:>group";
    MPI_Group_difference "7.3.2" (1, 0) One, [Incidental], groups::difference, "group1:group group2:group newgroup:>group";
    MPI_Group_incl "7.3.2" (1, 0) One, [Incidental], groups::include, "group:group n:int ranks:int[] newgroup:>group";
    MPI_Group_excl "7.3.2" (1, 0) One, [Incidental], groups::exclude, "group:group n:int ranks:int[] newgroup:>group";
    MPI_Group_range_incl "7.3.2" (1, 0) One, [Incidental], groups::include, "group:group n:int ranges:ranges[] newgroup:>group";
    MPI_Group_range_excl "7.3.2" (1, 0) One, [Incidental], groups::exclude, "group:group n:int ranges:ranges[] newgroup:>group";
    MPI_Group_free "7.3.3" (1, 0) One, [Frees, Incidental], groups::free, "group:<>group";
    MPI_Comm_size "7.4.1" (1, 0) One, [Incidental], communicators::size, "comm:comm size:>int";
    MPI_Comm_rank "7.4.1" (1, 0) One, [Incidental], communicators::rank, "comm:comm rank:>int";
    MPI_Comm_compare "7.4.1" (1, 0) One, [], communicators::compare, "comm1:comm comm2:comm result:>comparison";
    MPI_Comm_dup "7.4.2" (1, 0) Immediate("7.4.2", Edition(3, 0)), [Duplicates], communicators::dup, "comm:comm newcomm:>comm";
    MPI_Comm_dup_with_info "7.4.2" (3, 0) Immediate("7.4.2", Edition(4, 0)), [Duplicates], communicators::dup, "comm:comm info:info newcomm:>comm";
    MPI_Comm_create "7.4.2" (1, 0) One, [], communicators::create, "comm:comm group:group newcomm:>comm";
    MPI_Comm_create_group "7.4.2" (3, 0) One, [], communicators::create_group, "comm:comm group:group tag:int newcomm:>comm";
    MPI_Comm_split "7.4.2" (1, 0) One, [], communicators::split, "comm:comm color:int key:int newcomm:>comm";
    MPI_Comm_split_type "7.4.2" (3, 0) One, [], communicators::split_type, "comm:comm split_type:int key:int info:info newcomm:>comm";
    MPI_Comm_free "7.4.3" (1, 0) One, [Frees], communicators::free, "comm:<>comm";
    MPI_Comm_set_info "7.4.4" (3, 0) One, [], communicators::set_info, "comm:comm info:info";
    MPI_Comm_get_info "7.4.4" (3, 0) One, [Incidental], communicators::get_info, "comm:comm info_used:>info";
    MPI_Comm_test_inter "7.6.1" (1, 0) One, [], communicators::test_inter, "comm:comm flag:>flag";
    MPI_Comm_remote_size "7.6.1" (1, 0) One, [], communicators::remote_size, "comm:comm size:>int";
    MPI_Comm_remote_group "7.6.1" (1, 0) One, [], groups::of_remote, "comm:comm group:>group";
    MPI_Intercomm_create "7.6.2" (1, 0) One, [ConnectsGroups], communicators::intercomm_create, "local_comm:comm local_leader:int peer_comm:comm remote_leader:int tag:int newintercomm:>comm";
    MPI_Intercomm_merge "7.6.2" (1, 0) One, [], communicators::intercomm_merge, "intercomm:comm high:int newintracomm:>comm";

    // Chapter 8: topologies
    MPI_Cart_create "8.5.1" (1, 0) One, [], topologies::cart_create, "comm_old:comm ndims:int dims:int[] periods:int[] reorder:int comm_cart:>comm";
    MPI_Dims_create "8.5.2" (1, 0) One, [], topologies::dims_create, "nnodes:int ndims:int dims:<>int[]";
    MPI_Graph_create "8.5.3" (1, 0) One, [], topologies::graph_create, "comm_old:comm nnodes:int index:int[] edges:int[] reorder:int comm_graph:>comm";
    MPI_Dist_graph_create_adjacent "8.5.4" (2, 2) One, [], topologies::dist_graph_create_adjacent, "comm_old:comm indegree:int sources:int[] sourceweights:int[] outdegree:int destinations:int[] destweights:int[] info:info reorder:int comm_dist_graph:>comm";
    MPI_Dist_graph_create "8.5.4" (2, 2) One, [ShowsNeighbors], topologies::dist_graph_create, "comm_old:comm n:int sources:int[] degrees:int[] destinations:int[] weights:int[] info:info reorder:int comm_dist_graph:>comm";
    MPI_Topo_test "8.5.5" (1, 0) One, [], topologies::topo_test, "comm:comm status:>topology";
    MPI_Graphdims_get "8.5.5" (1, 0) One, [], topologies::graphdims_get, "comm:comm nnodes:>int nedges:>int";
    MPI_Graph_get "8.5.5" (1, 0) One, [], topologies::graph_get, "comm:comm maxindex:int maxedges:int index:>int[maxindex] edges:>rank[maxedges]";
    MPI_Cartdim_get "8.5.5" (1, 0) One, [], topologies::cartdim_get, "comm:comm ndims:>int";
    MPI_Cart_get "8.5.5" (1, 0) One, [], topologies::cart_get, "comm:comm maxdims:int dims:>int[maxdims] periods:>flag[maxdims] coords:>int[maxdims]";
    MPI_Cart_rank "8.5.5" (1, 0) One, [Incidental], topologies::cart_rank, "comm:comm coords:int[] rank:>rank";
    MPI_Cart_coords "8.5.5" (1, 0) One, [], topologies::cart_coords, "comm:comm rank:int maxdims:int coords:>int[maxdims]";
    MPI_Graph_neighbors_count "8.5.5" (1, 0) One, [], topologies::graph_neighbors_count, "comm:comm rank:int nneighbors:>int";
    MPI_Graph_neighbors "8.5.5" (1, 0) One, [], topologies::graph_neighbors, "comm:comm rank:int maxneighbors:int neighbors:>rank[maxneighbors]";
    MPI_Dist_graph_neighbors_count "8.5.5" (2, 2) One, [], topologies::dist_graph_neighbors_count, "comm:comm indegree:>int outdegree:>int weighted:>flag";
    MPI_Dist_graph_neighbors "8.5.5" (2, 2) One, [], topologies::dist_graph_neighbors, "comm:comm maxindegree:int sources:>rank[maxindegree] sourceweights:>int[maxindegree] maxoutdegree:int destinations:>rank[maxoutdegree] destweights:>int[maxoutdegree]";
    MPI_Cart_shift "8.5.6" (1, 0) One, [Incidental], topologies::cart_shift, "comm:comm direction:int disp:int rank_source:>rank rank_dest:>rank";
    MPI_Cart_sub "8.5.7" (1, 0) One, [], topologies::cart_sub, "comm:comm remain_dims:int[] newcomm:>comm";
    MPI_Cart_map "8.5.8" (1, 0) One, [], topologies::cart_map, "comm:comm ndims:int dims:int[] periods:int[] newrank:>rank";
    MPI_Graph_map "8.5.8" (1, 0) One, [], topologies::graph_map, "comm:comm nnodes:int index:int[] edges:int[] newrank:>rank";
    MPI_Neighbor_allgather "8.6.1" (3, 0) Collective("8.7.1", "8.8.1"), [Follows(Neighbor)], topologies::neighbor_allgather, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcount:count recvtype:type comm:comm";
    MPI_Neighbor_allgatherv "8.6.1" (3, 0) Collective("8.7.1", "8.8.1"), [Follows(Neighbor)], topologies::neighbor_allgather, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcounts:count[] displs:displ[] recvtype:type comm:comm";
    MPI_Neighbor_alltoall "8.6.2" (3, 0) Collective("8.7.2", "8.8.2"), [Follows(Neighbor)], topologies::neighbor_alltoall, "sendbuf:buf sendcount:count sendtype:type recvbuf:>buf recvcount:count recvtype:type comm:comm";
    MPI_Neighbor_alltoallv "8.6.2" (3, 0) Collective("8.7.2", "8.8.2"), [Follows(Neighbor)], topologies::neighbor_alltoall, "sendbuf:buf sendcounts:count[] sdispls:displ[] sendtype:type recvbuf:>buf recvcounts:count[] rdispls:displ[] recvtype:type comm:comm";
    MPI_Neighbor_alltoallw "8.6.2" (3, 0) Collective("8.7.2", "8.8.2"), [Follows(Neighbor)], topologies::neighbor_alltoall, "sendbuf:buf sendcounts:count[] sdispls:aint[] sendtypes:type[] recvbuf:>buf recvcounts:count[] rdispls:aint[] recvtypes:type[] comm:comm";

    // Chapter 14: I/O
    MPI_File_open "14.2.1" (2, 0) One, [Routine, OpensFile], io::open, "comm:comm filename:text amode:mode info:info fh:>file";
    MPI_File_close "14.2.2" (2, 0) One, [Frees], io::close, "fh:<>file";
    MPI_File_delete "14.2.3" (2, 0) One, [], io::delete, "filename:text info:info";
    MPI_File_set_size "14.2.4" (2, 0) One, [MayRace], io::resize, "fh:file size:offset";
    MPI_File_preallocate "14.2.5" (2, 0) One, [MayRace], io::resize, "fh:file size:offset";
    MPI_File_get_size "14.2.6" (2, 0) One, [], io::get_size, "fh:file size:>offset";
    MPI_File_get_group "14.2.7" (2, 0) One, [Incidental], io::get_group, "fh:file group:>group";
    MPI_File_get_amode "14.2.7" (2, 0) One, [Incidental], io::get_amode, "fh:file amode:>mode";
    MPI_File_set_info "14.2.8" (2, 0) One, [], io::set_info, "fh:file info:info";
    MPI_File_get_info "14.2.8" (2, 0) One, [Incidental], io::get_info, "fh:file info_used:>info";
    MPI_File_set_view "14.3" (2, 0) One, [SetsView], io::set_view, "fh:file disp:offset etype:type filetype:type datarep:text info:info";
    MPI_File_get_view "14.3" (2, 0) One, [Borrows, Incidental], io::get_view, "fh:file disp:>offset etype:>type filetype:>type datarep:>text";
    MPI_File_read_at "14.4.2" (2, 0) Immediate("14.4.2", Edition(2, 0)), [independent(Read, Explicit)], io::access, "fh:file offset:offset buf:>buf count:count datatype:type status:>status";
    MPI_File_read_at_all "14.4.2" (2, 0) FileCollective, [collective(Read, Explicit)], io::access, "fh:file offset:offset buf:>buf count:count datatype:type status:>status";
    MPI_File_write_at "14.4.2" (2, 0) Immediate("14.4.2", Edition(2, 0)), [independent(Write, Explicit)], io::access, "fh:file offset:offset buf:buf count:count datatype:type status:>status";
    MPI_File_write_at_all "14.4.2" (2, 0) FileCollective, [collective(Write, Explicit)], io::access, "fh:file offset:offset buf:buf count:count datatype:type status:>status";
    MPI_File_read "14.4.3" (2, 0) Immediate("14.4.3", Edition(2, 0)), [independent(Read, Individual)], io::access, "fh:file buf:>buf count:count datatype:type status:>status";
    MPI_File_read_all "14.4.3" (2, 0) FileCollective, [collective(Read, Individual)], io::access, "fh:file buf:>buf count:count datatype:type status:>status";
    MPI_File_write "14.4.3" (2, 0) Immediate("14.4.3", Edition(2, 0)), [independent(Write, Individual)], io::access, "fh:file buf:buf count:count datatype:type status:>status";
    MPI_File_write_all "14.4.3" (2, 0) FileCollective, [collective(Write, Individual)], io::access, "fh:file buf:buf count:count datatype:type status:>status";
    MPI_File_seek "14.4.3" (2, 0) One, [], io::seek, "fh:file offset:offset whence:int";
    MPI_File_get_position "14.4.3" (2, 0) One, [Incidental], io::get_position, "fh:file offset:>offset";
    MPI_File_get_byte_offset "14.4.3" (2, 0) One, [Incidental], io::get_byte_offset, "fh:file offset:offset disp:>offset";
    MPI_File_read_shared "14.4.4.1" (2, 0) Immediate("14.4.4.1", Edition(2, 0)), [UsesSharedPointer, independent(Read, Shared)], io::access, "fh:file buf:>buf count:count datatype:type status:>status";
    MPI_File_write_shared "14.4.4.1" (2, 0) Immediate("14.4.4.1", Edition(2, 0)), [UsesSharedPointer, independent(Write, Shared)], io::access, "fh:file buf:buf count:count datatype:type status:>status";
    MPI_File_read_ordered "14.4.4.2" (2, 0) Split, [UsesSharedPointer, collective(Read, Ordered)], io::access, "fh:file buf:>buf count:count datatype:type status:>status";
    MPI_File_write_ordered "14.4.4.2" (2, 0) Split, [UsesSharedPointer, collective(Write, Ordered)], io::access, "fh:file buf:buf count:count datatype:type status:>status";
    MPI_File_seek_shared "14.4.4.3" (2, 0) One, [UsesSharedPointer], io::seek_shared, "fh:file offset:offset whence:int";
    MPI_File_get_position_shared "14.4.4.3" (2, 0) One, [UsesSharedPointer], io::get_position_shared, "fh:file offset:>offset";
    MPI_File_get_type_extent "14.5.1" (2, 0) One, [Incidental], io::get_type_extent, "fh:file datatype:type extent:>bytes";
    MPI_Register_datarep "14.5.3" (2, 0) One, [RegistersRepresentation], io::register_datarep, "datarep:text read_conversion_fn:convertfn write_conversion_fn:convertfn dtype_file_extent_fn:extentfn extra_state:state";
    MPI_File_set_atomicity "14.6.1" (2, 0) One, [MayRace], io::set_atomicity, "fh:file flag:int";
    MPI_File_get_atomicity "14.6.1" (2, 0) One, [Incidental], io::get_atomicity, "fh:file flag:>flag";
    MPI_File_sync "14.6.1" (2, 0) One, [], io::sync, "fh:file";

    // Proposals, each under the section that it would extend
    MPIX_Neighbor_reduce "8.6" (3, 0) One, [], proposals::neighbor_reduce::reduce, "sendbuf:buf recvbuf:<>buf count:count datatype:type op:op comm:comm";
    MPIX_Neighbor_reducev "8.6" (3, 0) One, [], proposals::neighbor_reduce::reduce_blocks, "sendbuf:buf sendcounts:count[] sdispls:displ[] sendtype:type recvbuf:<>buf recvcounts:count[] rdispls:displ[] recvtype:type op:op comm:comm";
    MPIX_Neighbor_reducew "8.6" (3, 0) One, [], proposals::neighbor_reduce::reduce_blocks, "sendbuf:buf sendcounts:count[] sdispls:aint[] sendtypes:type[] recvbuf:<>buf recvcounts:count[] rdispls:aint[] recvtypes:type[] op:op comm:comm";
    MPIX_Pbcast_init "4.2" (4, 0) One, [], proposals::partitioned_collectives::bcast_init, "buffer:<>buf partitions:int count:bigcount datatype:type root:int comm:comm info:info request:>request";
    MPIX_Pallreduce_init "4.2" (4, 0) One, [], proposals::partitioned_collectives::allreduce_init, "sendbuf:buf recvbuf:>buf partitions:int count:bigcount datatype:type op:op comm:comm info:info request:>request";
};
