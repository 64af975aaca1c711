//! The procedures that are proposed.

crate::standard::parts::part! {
    $ proposals:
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
         IN datatype: Datatype, IN root: Root, IN comm: Comm, IN info: Info,
         OUT request: Request);
    MPIX_Pallreduce_init "4.2" (4, 0) One, [Proposal], proposals::pallreduce_init,
        (IN sendbuf: Buffer, OUT recvbuf: Buffer, IN partitions: Int, IN count: BigCount,
         IN datatype: Datatype, IN op: Op, IN comm: Comm, IN info: Info,
         OUT request: Request);
}
