//! The procedures of chapters 3 and 4, point-to-point communication.

crate::standard::parts::part! {
    $ p2p:
    // Chapter 3: point-to-point
    MPI_Send "3.2.1" (1, 0) PointToPoint, [], p2p::send,
        (IN buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Peer, IN tag: Tag,
         IN comm: Comm);
    MPI_Recv "3.2.4" (1, 0) PointToPoint, [], p2p::recv,
        (OUT buf: Buffer, IN count: Count, IN datatype: Datatype, IN source: Peer,
         IN tag: Tag, IN comm: Comm, OUT status: Status);
    MPI_Get_count "3.2.5" (1, 0) One, [Incidental], p2p::get_count,
        (IN status: Status, IN datatype: Datatype, OUT count: Count);
    MPI_Status_get_source "3.2.5" (4, 1) One, [Incidental], p2p::status_get_source,
        (IN status: Status, OUT source: Peer);
    MPI_Status_get_tag "3.2.5" (4, 1) One, [Incidental], p2p::status_get_tag,
        (IN status: Status, OUT tag: Tag);
    MPI_Status_get_error "3.2.5" (4, 1) One, [Incidental], p2p::status_get_error,
        (IN status: Status, OUT err: ErrorCode);
    MPI_Sendrecv "3.2.7" (1, 0) Immediate("3.7.2", Edition(4, 0)), [], p2p::sendrecv,
        (IN sendbuf: Buffer, IN sendcount: Count, IN sendtype: Datatype, IN dest: Peer,
         IN sendtag: Tag, OUT recvbuf: Buffer, IN recvcount: Count, IN recvtype: Datatype,
         IN source: Peer, IN recvtag: Tag, IN comm: Comm, OUT status: Status);
    MPI_Sendrecv_replace "3.2.7" (1, 0) Immediate("3.7.2", Edition(4, 0)), [], p2p::sendrecv_replace,
        (INOUT buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Peer,
         IN sendtag: Tag, IN source: Peer, IN recvtag: Tag, IN comm: Comm,
         OUT status: Status);
    MPI_Bsend "3.4" (1, 0) PointToPoint, [], p2p::bsend,
        (IN buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Peer, IN tag: Tag,
         IN comm: Comm);
    MPI_Ssend "3.4" (1, 0) PointToPoint, [], p2p::ssend,
        (IN buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Peer, IN tag: Tag,
         IN comm: Comm);
    MPI_Rsend "3.4" (1, 0) PointToPoint, [], p2p::rsend,
        (IN buf: Buffer, IN count: Count, IN datatype: Datatype, IN dest: Peer, IN tag: Tag,
         IN comm: Comm);
    MPI_Comm_attach_buffer "3.6" (4, 1) One, [Leaves(Lasting::Buffer)], p2p::comm_attach_buffer,
        (IN comm: Comm, IN buffer: Attached, IN size: Count);
    MPI_Buffer_attach "3.6" (1, 0) One, [Leaves(Lasting::Buffer), ProcessWide], p2p::buffer_attach,
        (IN buffer: Attached, IN size: Count);
    MPI_Comm_detach_buffer "3.6" (4, 1) One, [Leaves(Lasting::NoBuffer)], p2p::comm_detach_buffer,
        (IN comm: Comm, OUT buffer_addr: Attached, OUT size: Count);
    MPI_Buffer_detach "3.6" (1, 0) One, [Leaves(Lasting::NoBuffer), ProcessWide], p2p::buffer_detach,
        (OUT buffer_addr: Attached, OUT size: Count);
    MPI_Comm_flush_buffer "3.6" (4, 1) Immediate("3.6", Edition(4, 1)), [], p2p::comm_flush_buffer,
        (IN comm: Comm);
    MPI_Buffer_flush "3.6" (4, 1) Immediate("3.6", Edition(4, 1)), [ProcessWide], p2p::buffer_flush,
        ();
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
    MPI_Request_get_status "3.7.6" (2, 0) One, [Polls("flag"), Completes(Until::All), KeepsRequests], p2p::request_get_status,
        (IN request: Request, OUT flag: Flag, OUT status: Status);
    MPI_Request_get_status_any "3.7.6" (4, 1) One, [Polls("flag"), Completes(Until::Any), KeepsRequests], p2p::request_get_status_any,
        (IN count: Int, IN requests: Request[], OUT index: Index, OUT flag: Flag,
         OUT status: Status);
    MPI_Request_get_status_all "3.7.6" (4, 1) One, [Polls("flag"), Completes(Until::All), KeepsRequests], p2p::request_get_status_all,
        (IN count: Int, IN requests: Request[], OUT flag: Flag, OUT statuses: Status[count]);
    MPI_Request_get_status_some "3.7.6" (4, 1) One, [Polls("outcount"), Completes(Until::Some), KeepsRequests], p2p::request_get_status_some,
        (IN count: Int, IN requests: Request[], OUT outcount: Index, OUT indices: Int[count],
         OUT statuses: Status[count]);
    MPI_Iprobe "3.8.1" (1, 0) One, [Polls("flag")], p2p::iprobe,
        (IN source: Peer, IN tag: Tag, IN comm: Comm, OUT flag: Flag, OUT status: Status);
    MPI_Probe "3.8.1" (1, 0) One, [], p2p::probe,
        (IN source: Peer, IN tag: Tag, IN comm: Comm, OUT status: Status);
    MPI_Improbe "3.8.2" (3, 0) One, [Polls("flag")], p2p::improbe,
        (IN source: Peer, IN tag: Tag, IN comm: Comm, OUT flag: Flag, OUT message: Message,
         OUT status: Status);
    MPI_Mprobe "3.8.2" (3, 0) One, [], p2p::mprobe,
        (IN source: Peer, IN tag: Tag, IN comm: Comm, OUT message: Message, OUT status: Status);
    MPI_Mrecv "3.8.3" (3, 0) Immediate("3.8.3", Edition(3, 0)), [], p2p::mrecv,
        (OUT buf: Buffer, IN count: Count, IN datatype: Datatype, INOUT message: Message,
         OUT status: Status);
    MPI_Cancel "3.8.4" (1, 0) One, [], p2p::cancel,
        (INOUT request: Request);
    MPI_Test_cancelled "3.8.4" (1, 0) One, [Incidental], p2p::test_cancelled,
        (IN status: Status, OUT flag: Flag);
    MPI_Start "3.9" (1, 0) One, [Starts], p2p::start,
        (INOUT request: Request);
    MPI_Startall "3.9" (1, 0) One, [Starts], p2p::startall,
        (IN count: Int, INOUT requests: Request[]);

    // Chapter 4: partitioned point-to-point
    MPI_Psend_init "4.2.1" (4, 0) One, [], partitioned::psend_init,
        (IN buf: Buffer, IN partitions: Int, IN count: BigCount, IN datatype: Datatype,
         IN dest: Peer, IN tag: Tag, IN comm: Comm, IN info: Info, OUT request: Request);
    MPI_Precv_init "4.2.1" (4, 0) One, [], partitioned::precv_init,
        (OUT buf: Buffer, IN partitions: Int, IN count: BigCount, IN datatype: Datatype,
         IN source: Peer, IN tag: Tag, IN comm: Comm, IN info: Info, OUT request: Request);
    MPI_Pready "4.2.1" (4, 0) One, [], partitioned::pready,
        (IN partition: Int, IN request: Request);
    MPI_Pready_range "4.2.1" (4, 0) One, [], partitioned::pready_range,
        (IN partition_low: Int, IN partition_high: Int, IN request: Request);
    MPI_Pready_list "4.2.1" (4, 0) One, [], partitioned::pready_list,
        (IN length: Int, IN partitions: Int[], IN request: Request);
    MPI_Parrived "4.2.2" (4, 0) One, [Polls("flag")], partitioned::parrived,
        (IN request: Request, IN partition: Int, OUT flag: Flag);
}
