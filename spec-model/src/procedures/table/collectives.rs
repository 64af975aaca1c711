//! The procedures of chapter 6, collectives.

crate::standard::parts::part! {
    $ collectives:
    MPI_Barrier "6.3" (1, 0) Collective("6.12.1", "6.13.1"), [Routine, Follows(Barrier)], collectives::barrier,
        (IN comm: Comm);
    MPI_Bcast "6.4" (1, 0) Collective("6.12.2", "6.13.2"), [Follows(Bcast)], collectives::bcast,
        (INOUT buffer: Buffer, IN count: Count, IN datatype: Datatype, IN root: Root,
         IN comm: Comm);
    MPI_Gather "6.5" (1, 0) Collective("6.12.3", "6.13.3"), [Follows(Gather)], collectives::gather,
        (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
         OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN root: Root,
         IN comm: Comm);
    MPI_Gatherv "6.5" (1, 0) Collective("6.12.3", "6.13.3"), [Follows(Gather)], collectives::gatherv,
        (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
         OUT recvbuf: Buffer, IN recvcounts: Count[], IN displs: Displ[],
         IN recvtype: Datatype, IN root: Root, IN comm: Comm);
    MPI_Scatter "6.6" (1, 0) Collective("6.12.4", "6.13.4"), [Follows(Scatter)], collectives::scatter,
        (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype,
         OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype, IN root: Root,
         IN comm: Comm);
    MPI_Scatterv "6.6" (1, 0) Collective("6.12.4", "6.13.4"), [Follows(Scatter)], collectives::scatterv,
        (IN sendbuf: Buffer, IN sendcounts: Count[], IN displs: Displ[],
         IN sendtype: Datatype, OUT recvbuf: Buffer, IN recvcount: Count,
         IN recvtype: Datatype, IN root: Root, IN comm: Comm);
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
         IN op: Op, IN root: Root, IN comm: Comm);
    MPI_Type_get_value_index "6.9.4" (4, 1) One, [Borrows, Optional, Incidental], collectives::type_get_value_index,
        (IN value_type: Datatype, IN index_type: Datatype, OUT pair_type: Datatype);
    MPI_Op_create "6.9.5" (1, 0) One, [CreatesOperation, Incidental, Logical(&["commute"])], collectives::op_create,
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
}
