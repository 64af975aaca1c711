//! The rules of chapter 2, terms and conventions.

crate::standard::parts::part! {
    $ terms:
    CALL_ARGUMENT "call.argument" "2.3" (1, 0)
        "Each significant argument lies in the range that its procedure gives: counts are not negative, ranks exist, arrays are long enough."
        without undefined;
    CALL_ALIAS "call.alias" "2.3" (1, 0)
        "Memory that a call writes is not also passed to it as another buffer or as an array."
        without "The call reads all of its input before it writes.";
    CALL_EDITION "call.edition" "2.3" (1, 0)
        "A procedure can be called only under an edition that defines it."
        without "The procedure means what it does in the edition that has it.";
    CALL_LARGE_COUNT "call.large-count" "2.5.8" (4, 0)
        "A procedure's large-count form does what the plain form does, with wider counts.";
    HANDLE_VALID "handle.valid" "2.5.1" (1, 0)
        "A significant handle is neither null nor freed, and a predefined object cannot be freed."
        without undefined;
    HANDLE_FREED_IN_USE "handle.freed-in-use" "2.5.1" (1, 0)
        "Freeing a handle nulls it, and pending operations that use the object complete as if nothing had happened.";
    SYNC_MAY "sync.may" "2.4.2" (1, 0)
        "A collective operation may hold a process until the whole group has started it, and need not.";
    SYNC_DATA_FLOW "sync.data-flow" "2.4.1" (1, 0)
        "An operation cannot complete before the processes whose data it delivers have started theirs.";
    SYNC_LOCAL "sync.local" "2.4.2" (1, 0)
        "A local call, such as one that starts a nonblocking or persistent operation, returns whatever the other processes call.";
    SYNC_PROGRESS "sync.progress" "2.9" (1, 0)
        "Once its partners have started it, an operation completes, as long as they are blocked in MPI or keep polling it.";
    SYNC_REMARK_18 "sync.remark-18" "A.2" (4, 0)
        "On an intra-communicator, allgather, alltoall, allreduce and reduce-scatter in all their variants synchronize, provided that every count and every datatype's size is positive."
        without "Only the flow of data orders these calls, and a result that is already decided may be returned early.";
}
