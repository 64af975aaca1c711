//! The rules of chapters 3 and 4, point-to-point communication.

crate::standard::parts::part! {
    $ p2p:
    // Chapter 3: point-to-point
    P2P_DATA "p2p.data" "3.2.4" (1, 0)
        "A receive gets the data of the send that it matches, and its status names that send's source and tag.";
    P2P_TRUNCATE "p2p.truncate" "3.2.4" (1, 0)
        "A message is no longer than the buffer that receives it."
        without undefined;
    P2P_WILDCARD "p2p.wildcard" "3.2.4" (1, 0)
        "A receive from any source may match any sender's first message that fits its tag.";
    STATUS_COUNT "status.count" "3.2.5" (1, 0)
        "MPI_Get_count gives the number of whole datatypes transferred, or MPI_UNDEFINED if part of one is left over.";
    STATUS_FIELDS "status.fields" "3.2.5" (4, 1)
        "MPI_Status_get_source, MPI_Status_get_tag and MPI_Status_get_error give the fields of a status as they stand.";
    P2P_REPLACE "p2p.replace" "3.2.7" (1, 0)
        "MPI_Sendrecv_replace sends what its buffer held, and leaves the message that it receives there.";
    P2P_SIGNATURE "p2p.signature" "3.3.1" (1, 0)
        "The type signature of a message is a prefix of that of its receive; MPI_PACKED matches anything."
        without "A receive takes the bytes of a message as they are.";
    TYPE_VARIABLE "type.variable" "3.3.1" (1, 0)
        "A basic datatype other than MPI_BYTE and MPI_PACKED describes memory of its own C type."
        without "Memory is plain bytes.";
    P2P_STANDARD "p2p.standard-mode" "3.4" (1, 0)
        "A standard send may wait for its receive to start, and need not.";
    P2P_SYNCHRONOUS "p2p.synchronous-mode" "3.4" (1, 0)
        "A synchronous send completes only after its receive has started.";
    P2P_BUFFERED "p2p.buffered-mode" "3.4" (1, 0)
        "A buffered send completes whatever its receiver does.";
    P2P_READY "p2p.ready-mode" "3.4" (1, 0)
        "A ready send starts only after its receive has, on every library. It is then like a standard send."
        without "A ready send is a standard send.";
    P2P_ORDER "p2p.order" "3.5" (1, 0)
        "Messages from one sender do not overtake each other, and of two receives that fit a message the earlier gets it, unless a hint waives that.";
    BUFFERED_ATTACH "buffered.attach" "3.6" (1, 0)
        "A process or a communicator has at most one buffer, and only an attached one is flushed or detached. Detaching gives back its address and size, with any contents."
        without undefined;
    BUFFERED_IN_USE "buffered.in-use" "3.6" (1, 0)
        "The memory of a buffer belongs to the library until it is detached, and is part of no other buffer."
        without undefined;
    BUFFERED_FLUSH "buffered.flush" "3.6" (1, 0)
        "Flushing or detaching a buffer waits until its messages have left it, which may take until their receives start.";
    BUFFERED_ROOM "buffered.room" "3.6.1" (1, 0)
        "A buffered send needs its packed size and MPI_BSEND_OVERHEAD in one piece of a circular buffer, beside the messages that may not have been received yet."
        without "An attached buffer has room for every message.";
    BUFFER_IN_FLIGHT "request.buffer-in-flight" "3.7.2" (1, 0)
        "Until an operation completes, what it reads is not changed and what it writes is not touched."
        without "An operation reads its buffer when it starts, and writes it when it completes.";
    REQUEST_COMPLETE "request.complete" "3.7.3" (1, 0)
        "Completing a request nulls it or, if it is persistent, makes it inactive. A null or inactive request completes at once with an empty status.";
    REQUEST_FREE_ACTIVE "request.free-active" "3.7.3" (1, 0)
        "Of active requests, only those of plain point-to-point operations can be freed."
        without undefined;
    REQUEST_ANY "request.any" "3.7.5" (1, 0)
        "The any and some forms complete whichever of their requests the library picks among those that can complete.";
    REQUEST_GET_STATUS "request.get-status" "3.7.6" (2, 0)
        "MPI_Request_get_status and its like tell what a test would, and leave the requests active.";
    PROBE "probe.message" "3.8.1" (1, 0)
        "A probe gives the status of the message that a receive in its place would get, and leaves the message there.";
    PROBE_MATCHING "probe.matching" "3.8.2" (3, 0)
        "A matching probe takes its message out of matching. From MPI_PROC_NULL it gives MPI_MESSAGE_NO_PROC.";
    PROBE_RECEIVE "probe.matched-receive" "3.8.3" (3, 0)
        "A matched receive gets the message of its handle, and nulls the handle.";
    CANCEL "cancel.either" "3.8.4" (1, 0)
        "An operation that is marked for cancellation either takes place or has no effect at all, and its status says which. Waiting for it is local.";
    CANCEL_WHAT "cancel.what" "3.8.4" (1, 0)
        "Only an active request is cancelled, and never that of a collective, partitioned or send-receive operation."
        without undefined;
    P2P_PERSISTENT "p2p.persistent" "3.9" (1, 0)
        "Each start of a persistent send or receive is like the nonblocking call with its arguments, on what the buffer holds then.";
    REQUEST_START_ORDER "request.start-order" "3.9" (1, 0)
        "MPI_Startall starts its requests in any order.";
    REQUEST_START "request.start" "3.9" (1, 0)
        "Only an inactive persistent request can be started."
        without undefined;
    P2P_NULL "p2p.null-process" "3.10" (1, 0)
        "Communication with MPI_PROC_NULL completes at once and moves nothing.";

    // Chapter 4: partitioned communication
    PARTITIONED_DATA "partitioned.data" "4.2.1" (4, 0)
        "Partitioned requests match in the order of their initialization, and each start moves the whole buffer, however the two sides divide it.";
    PARTITIONED_SIZE "partitioned.size" "4.2.1" (4, 0)
        "The two buffers of a partitioned operation hold the same data types in the same number."
        without undefined;
    PARTITIONED_READY "partitioned.ready" "4.2.1" (4, 0)
        "Each partition of a started send is marked ready once, and may be changed until then."
        without undefined;
    PARTITIONED_ARRIVED "partitioned.arrived" "4.2.2" (4, 0)
        "A partition that has arrived can be read. It cannot arrive before its data is ready, and has to once all partitions are."
        without undefined;
    PARTITIONED_ADDRESSES "partitioned.no-addresses" "4.2.3" (4, 0)
        "A partitioned buffer is not described by absolute addresses, so it is never MPI_BOTTOM."
        without "Partitions may lie at absolute addresses.";
}
