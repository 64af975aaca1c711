//! The procedures of chapter 8, topologies.

crate::standard::parts::part! {
    $ topologies:
    MPI_Cart_create "8.5.1" (1, 0) One, [Logical(&["periods", "reorder"])], topologies::cart_create,
        (IN comm_old: Comm, IN ndims: Int, IN dims: Int[], IN periods: Int[],
         IN reorder: Int, OUT comm_cart: Comm);
    MPI_Dims_create "8.5.2" (1, 0) One, [], topologies::dims_create,
        (IN nnodes: Int, IN ndims: Int, INOUT dims: Int[]);
    MPI_Graph_create "8.5.3" (1, 0) One, [Logical(&["reorder"])], topologies::graph_create,
        (IN comm_old: Comm, IN nnodes: Int, IN index: Int[], IN edges: Int[],
         IN reorder: Int, OUT comm_graph: Comm);
    MPI_Dist_graph_create_adjacent "8.5.4" (2, 2) One, [Logical(&["reorder"])], topologies::dist_graph_create_adjacent,
        (IN comm_old: Comm, IN indegree: Int, IN sources: Int[], IN sourceweights: Weight[],
         IN outdegree: Int, IN destinations: Int[], IN destweights: Weight[], IN info: Info,
         IN reorder: Int, OUT comm_dist_graph: Comm);
    MPI_Dist_graph_create "8.5.4" (2, 2) One, [ShowsNeighbors, Logical(&["reorder"])], topologies::dist_graph_create,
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
    MPI_Cart_sub "8.5.7" (1, 0) One, [Logical(&["remain_dims"])], topologies::cart_sub,
        (IN comm: Comm, IN remain_dims: Int[], OUT newcomm: Comm);
    MPI_Cart_map "8.5.8" (1, 0) One, [Logical(&["periods"])], topologies::cart_map,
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
}
