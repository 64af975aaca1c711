//! The rules of chapter 6, collectives.

crate::standard::parts::part! {
    $ collectives:
    COLLECTIVE_SIGNATURE "collective.signature" "6.1" (1, 0)
        "Sender and receiver in a collective give equal type signatures, pair by pair; their layouts may differ."
        without "A block arrives byte for byte, so long as both sides give the same number of bytes.";
    COLLECTIVE_INSIGNIFICANT "collective.insignificant" "6.1" (1, 0)
        "An argument that is not significant at a process is ignored there, and may be null.";
    COLLECTIVE_ALL_CALL "collective.all-call" "6.2.1" (1, 0)
        "Every process of the communicator takes part in each of its collective operations."
        without "A process may end without taking part, and the others may then wait for ever.";
    IN_PLACE "in-place.data" "6.2.1" (2, 0)
        "With MPI_IN_PLACE, a process's own data stands in its other buffer, and the count and datatype that go with the missing one are ignored.";
    IN_PLACE_WHERE "in-place.where" "6.2.1" (2, 0)
        "MPI_IN_PLACE is passed only where a procedure provides for it: at the root of a rooted call, and never on an inter-communicator or in a neighborhood collective."
        without undefined;
    IN_PLACE_ALL "in-place.all-or-none" "6.7" (2, 0)
        "Allgather, alltoall, allreduce and reduce-scatter with equal blocks are in place at every process or at none."
        without "Each process chooses for itself.";
    INTER_DATA "inter.data" "6.2.2" (2, 0)
        "On an inter-communicator, each group gets the data of the other.";
    INTER_ROOT "inter.root" "6.2.3" (2, 0)
        "On an inter-communicator the root passes MPI_ROOT, the rest of its group MPI_PROC_NULL, and the other group the root's rank."
        without undefined;
    BARRIER_SYNC "barrier.sync" "6.3" (1, 0)
        "A barrier completes only after every process of the group has started it."
        without "A barrier may return at any time.";
    BARRIER_INTER "barrier.inter" "6.3" (2, 0)
        "On an inter-communicator, a barrier has to wait for the remote group only.";
    COLLECTIVE_ROOT "collective.root" "6.4" (1, 0)
        "All processes name the same root."
        without undefined;
    BCAST "bcast.data" "6.4" (1, 0)
        "A broadcast copies the root's buffer to every other process.";
    GATHER "gather.data" "6.5" (1, 0)
        "A gather puts the data of rank j into block j at the root; displacements count extents.";
    SCATTER "scatter.data" "6.6" (1, 0)
        "A scatter gives block j of the root to rank j; displacements count extents.";
    SCATTER_READ_ONCE "scatter.read-once" "6.6" (1, 0)
        "A scatter should read no location of the root twice."
        without "Blocks may overlap.";
    ALLGATHER "allgather.data" "6.7" (1, 0)
        "An allgather puts the data of rank j into block j at every process.";
    ALLTOALL "alltoall.data" "6.8" (1, 0)
        "An alltoall puts block j of rank i into block i of rank j; displacements count extents, or bytes in the w form.";
    REDUCE "reduce.data" "6.9.1" (1, 0)
        "A reduce combines the buffers of all processes, element by element, into the root's.";
    REDUCE_SAME "reduce.same-arguments" "6.9.1" (1, 0)
        "All processes of a group pass the same count and datatype to a reduction. Between the groups of an inter-communicator, the type signatures are equal."
        without undefined;
    REDUCE_SAME_OP "reduce.same-op" "6.9.1" (1, 0)
        "A predefined operation is the same at all processes. User operations may differ, and then the result is not defined."
        without "With different operations the result is not defined.";
    REDUCE_ORDER "reduce.any-order" "6.9.1" (1, 0)
        "A library may bracket a reduction as it likes, and reorder a commutative one, so floating-point results can vary by rounding.";
    OP_DATATYPE "op.datatype" "6.9.2" (1, 0)
        "A predefined operation takes only the predefined datatypes listed for it, and never a character type."
        without "The operation applies to each basic element, and characters count as integers.";
    OP_VALUE "op.value" "6.9.2" (1, 0)
        "A predefined operation computes in its C type. Overflow and NaN have no defined result.";
    OP_LOGICAL "op.logical" "6.9.2" (1, 0)
        "Logical operations take any nonzero integer as true; which nonzero value they give for true is not said.";
    OP_LOCATION "op.location" "6.9.4" (1, 0)
        "MPI_MINLOC and MPI_MAXLOC give the extreme value with the lowest index that goes with it.";
    OP_VALUE_INDEX "op.value-index" "6.9.4" (4, 1)
        "MPI_Type_get_value_index gives the predefined pair of a value and an index type, or MPI_DATATYPE_NULL if the library has none.";
    OP_USER "op.user" "6.9.5" (1, 0)
        "A user operation applies to whole elements of any datatype, in rank order unless it was created as commutative.";
    CALLBACK_LOCAL "op.local" "6.9.5" (1, 0)
        "The function of a user's operation, like that of a conversion, calls no procedure that communicates."
        without undefined;
    OP_COMMUTE "op.commute" "6.9.5" (1, 0)
        "An operation that is created as commutative is so, and MPI_Op_commutative tells how it was created."
        without undefined;
    ALLREDUCE "allreduce.data" "6.9.6" (1, 0)
        "An allreduce gives the result of a reduce to every process.";
    ALLREDUCE_IDENTICAL "allreduce.identical" "6.9.6" (2, 1)
        "All processes of a group get identical results from an allreduce, whatever the rounding.";
    REDUCE_LOCAL "reduce-local.data" "6.9.7" (2, 2)
        "MPI_Reduce_local combines its first buffer, as the left operand, into its second.";
    REDUCE_SCATTER "reduce-scatter.data" "6.10" (1, 0)
        "A reduce-scatter reduces the whole vectors and gives block j of the result to rank j.";
    REDUCE_SCATTER_IN_PLACE "reduce-scatter.in-place" "6.10.2" (2, 0)
        "In place, a reduce-scatter takes the whole vector from the receive buffer and leaves its block at the start; nothing is said of the rest.";
    REDUCE_SCATTER_INTER "reduce-scatter.inter.counts" "6.10.2" (2, 0)
        "On an inter-communicator the counts of a reduce-scatter are one for each process of the local group, and the two groups' totals are equal."
        without undefined;
    SCAN "scan.data" "6.11.1" (1, 0)
        "A scan gives rank i the reduction over ranks 0 to i.";
    SCAN_INTRA "scan.intra-only" "6.11.1" (2, 0)
        "There are no scans on inter-communicators."
        without undefined;
    EXSCAN "exscan.data" "6.11.2" (2, 0)
        "An exclusive scan gives rank i the reduction over ranks 0 to i - 1.";
    EXSCAN_FIRST "exscan.rank-0" "6.11.2" (2, 0)
        "An exclusive scan leaves the receive buffer of rank 0 undefined, or unchanged if it is in place.";
    NONBLOCKING "nonblocking.data" "6.12" (3, 0)
        "Once complete, a nonblocking collective has had the effect of the blocking one. Its status has no source or tag.";
    COLLECTIVE_FORM "collective.same-form" "6.12" (3, 0)
        "Blocking, nonblocking, persistent and split collectives match only their own form."
        without "A blocking collective matches its nonblocking form.";
    PERSISTENT "persistent.data" "6.13" (4, 0)
        "Persistent collectives match in the order of initialization and start in any order; each start moves the data that is there at that time.";
    PERSISTENT_INIT "persistent.init-nonlocal" "6.13" (4, 0)
        "Initializing a persistent collective may wait for the whole group.";
    ARRAYS_IN_FLIGHT "request.arrays-in-flight" "6.13" (3, 0)
        "Arrays of counts and displacements stay unchanged until a nonblocking operation completes or a persistent request is freed."
        without "The call that is given such arrays takes a copy of them.";
    COLLECTIVE_ORDER "collective.order" "6.14" (1, 0)
        "All processes make the collective calls on a communicator in the same order."
        without undefined;
    DEADLOCK "portable.no-deadlock" "6.14" (1, 0)
        "A portable program finishes whether or not collectives and standard sends wait."
        without "A program may rely on calls not waiting. It is stuck only if it is so on every library.";
}
