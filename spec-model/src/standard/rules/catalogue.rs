//! The rules, in the order of the standard's chapters: id, section, first edition, the rule, and
//! after `without` what follows if it is dropped.

use super::Rule;
use crate::standard::edition::Edition;

macro_rules! rules {
    (@dropped) => { None };
    (@dropped $text:literal) => { Some($text) };
    ($($name:ident $id:literal $section:literal ($major:literal, $minor:literal) $text:literal $(without $dropped:literal)?;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name),* }
        $(pub const $name: &Rule = &Rule {
            index: Index::$name as u16,
            id: $id,
            section: $section,
            since: Edition($major, $minor),
            text: $text,
            if_dropped: rules!(@dropped $($dropped)?),
        };)*
        pub(super) const ALL: &[&Rule] = &[$($name),*];
    };
}

rules! {
    // Chapter 2: terms and conventions
    CALL_ARGUMENT "call.argument" "2.3" (1, 0)
        "Each significant argument lies in the range that its procedure gives: counts are not negative, ranks exist, arrays are long enough.";
    CALL_ALIAS "call.alias" "2.3" (1, 0)
        "Memory that a call writes is not also passed to it as another buffer or as an array."
        without "The call reads all of its input before it writes.";
    CALL_EDITION "call.edition" "2.3" (1, 0)
        "A procedure can be called only under an edition that defines it.";
    CALL_LARGE_COUNT "call.large-count" "2.5.8" (4, 0)
        "A procedure's large-count form does what the plain form does, with wider counts.";
    HANDLE_VALID "handle.valid" "2.5.1" (1, 0)
        "A significant handle is neither null nor freed, and a predefined object cannot be freed.";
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

    // Chapter 3: point-to-point
    P2P_DATA "p2p.data" "3.2.4" (1, 0)
        "A receive gets the data of the send that it matches, and its status names that send's source and tag.";
    P2P_TRUNCATE "p2p.truncate" "3.2.4" (1, 0)
        "A message is no longer than the buffer that receives it.";
    P2P_WILDCARD "p2p.wildcard" "3.2.4" (1, 0)
        "A receive from any source may match any sender's first message that fits its tag.";
    STATUS_COUNT "status.count" "3.2.5" (1, 0)
        "MPI_Get_count gives the number of whole datatypes transferred, or MPI_UNDEFINED if part of one is left over.";
    P2P_REPLACE "p2p.replace" "3.2.7" (1, 0)
        "MPI_Sendrecv_replace sends what its buffer held, and leaves the message that it receives there.";
    P2P_SIGNATURE "p2p.signature" "3.3.1" (1, 0)
        "The type signature of a message is a prefix of that of its receive; MPI_PACKED matches anything.";
    TYPE_VARIABLE "type.variable" "3.3.1" (1, 0)
        "A basic datatype other than MPI_BYTE and MPI_PACKED describes memory of its own C type."
        without "Memory is plain bytes.";
    P2P_STANDARD "p2p.standard-mode" "3.4" (1, 0)
        "A standard send may wait for its receive to start, and need not.";
    P2P_SYNCHRONOUS "p2p.synchronous-mode" "3.4" (1, 0)
        "A synchronous send completes only after its receive has started.";
    P2P_ORDER "p2p.order" "3.5" (1, 0)
        "Messages from one sender do not overtake each other, and of two receives that fit a message the earlier gets it, unless a hint waives that.";
    BUFFER_IN_FLIGHT "request.buffer-in-flight" "3.7.2" (1, 0)
        "Until an operation completes, what it reads is not changed and what it writes is not touched.";
    REQUEST_COMPLETE "request.complete" "3.7.3" (1, 0)
        "Completing a request nulls it or, if it is persistent, makes it inactive. A null or inactive request completes at once with an empty status.";
    REQUEST_FREE_ACTIVE "request.free-active" "3.7.3" (1, 0)
        "Of active requests, only those of plain point-to-point operations can be freed.";
    REQUEST_ANY "request.any" "3.7.5" (1, 0)
        "The any and some forms complete whichever of their requests the library picks among those that can complete.";
    REQUEST_START "request.start" "3.9" (1, 0)
        "Only an inactive persistent request can be started.";
    P2P_NULL "p2p.null-process" "3.10" (1, 0)
        "Communication with MPI_PROC_NULL completes at once and moves nothing.";

    // Chapter 4: partitioned communication
    PARTITIONED_DATA "partitioned.data" "4.2.1" (4, 0)
        "Partitioned requests match in the order of their initialization, and each start moves the whole buffer, however the two sides divide it.";
    PARTITIONED_SIZE "partitioned.size" "4.2.1" (4, 0)
        "The two buffers of a partitioned operation hold the same data types in the same number.";
    PARTITIONED_READY "partitioned.ready" "4.2.1" (4, 0)
        "Each partition of a started send is marked ready once, and may be changed until then.";
    PARTITIONED_ARRIVED "partitioned.arrived" "4.2.2" (4, 0)
        "A partition that has arrived can be read. It cannot arrive before its data is ready, and has to once all partitions are.";
    PARTITIONED_ADDRESSES "partitioned.no-addresses" "4.2.3" (4, 0)
        "A partitioned buffer is not described by absolute addresses, so it is never MPI_BOTTOM.";

    // Chapter 5: datatypes
    TYPE_MAP "datatype.map" "5.1.2" (1, 0)
        "A constructor lays out copies of its old types, and a call touches exactly the bytes of the resulting type map.";
    TYPE_SUBARRAY "datatype.subarray" "5.1.3" (2, 0)
        "A subarray is a nonempty box inside its array, and has the extent of the whole array.";
    TYPE_DARRAY "datatype.darray" "5.1.4" (2, 0)
        "A distributed array deals blocks round a row-major process grid of the given size; a block distribution has to cover its dimension.";
    TYPE_SIZE "datatype.size" "5.1.5" (1, 0)
        "The size of a datatype is the sum of the sizes of its entries.";
    TYPE_EXTENT "datatype.extent" "5.1.6" (1, 0)
        "Bound markers, if there are any, give a datatype's bounds. Otherwise its entries do, and the extent is rounded up to their strictest alignment.";
    TYPE_TRUE_EXTENT "datatype.true-extent" "5.1.8" (2, 0)
        "The true extent spans a datatype's entries, without markers or rounding.";
    TYPE_COMMITTED "datatype.committed" "5.1.9" (1, 0)
        "A datatype is committed before it describes a buffer or a view."
        without "Every datatype counts as committed.";
    WRITE_ONCE "buffer.write-once" "5.1.11" (1, 0)
        "The datatypes, counts and displacements of a call name no location twice for writing."
        without "A location that is written twice gets an unspecified value.";
    UNTOUCHED "buffer.untouched" "5.1.11" (1, 0)
        "A call changes no memory outside the entries that it receives: not holes, not send buffers, not argument arrays.";
    STATUS_ELEMENTS "status.elements" "5.1.11" (1, 0)
        "MPI_Get_elements gives the number of basic elements transferred.";
    BUFFER_BOUNDS "buffer.bounds" "5.1.12" (1, 0)
        "Every entry of a buffer lies inside the variable that its address points to.";
    BUFFER_BOTTOM "buffer.bottom" "5.1.12" (1, 0)
        "With MPI_BOTTOM as the buffer, displacements are addresses.";
    BUFFER_VARIABLES "buffer.several-variables" "5.1.12" (1, 0)
        "A buffer that spans several variables is one copy of a datatype at MPI_BOTTOM."
        without "Any count goes with absolute addresses.";

    // Chapter 6: collectives
    COLLECTIVE_SIGNATURE "collective.signature" "6.1" (1, 0)
        "Sender and receiver in a collective give equal type signatures, pair by pair; their layouts may differ.";
    COLLECTIVE_INSIGNIFICANT "collective.insignificant" "6.1" (1, 0)
        "An argument that is not significant at a process is ignored there, and may be null.";
    COLLECTIVE_ALL_CALL "collective.all-call" "6.2.1" (1, 0)
        "Every process of the communicator takes part in each of its collective operations.";
    IN_PLACE "in-place.data" "6.2.1" (2, 0)
        "With MPI_IN_PLACE, a process's own data stands in its other buffer, and the count and datatype that go with the missing one are ignored.";
    IN_PLACE_WHERE "in-place.where" "6.2.1" (2, 0)
        "MPI_IN_PLACE is passed only where a procedure provides for it: at the root of a rooted call, and never on an inter-communicator or in a neighborhood collective.";
    IN_PLACE_ALL "in-place.all-or-none" "6.7" (2, 0)
        "Allgather, alltoall, allreduce and reduce-scatter with equal blocks are in place at every process or at none."
        without "Each process chooses for itself.";
    INTER_DATA "inter.data" "6.2.2" (2, 0)
        "On an inter-communicator, each group gets the data of the other.";
    INTER_ROOT "inter.root" "6.2.3" (2, 0)
        "On an inter-communicator the root passes MPI_ROOT, the rest of its group MPI_PROC_NULL, and the other group the root's rank.";
    BARRIER_SYNC "barrier.sync" "6.3" (1, 0)
        "A barrier completes only after every process of the group has started it."
        without "A barrier may return at any time.";
    BARRIER_INTER "barrier.inter" "6.3" (2, 0)
        "On an inter-communicator, a barrier has to wait for the remote group only.";
    COLLECTIVE_ROOT "collective.root" "6.4" (1, 0)
        "All processes name the same root.";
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
        "All processes of a group pass the same count and datatype to a reduction. Between the groups of an inter-communicator, the type signatures are equal.";
    REDUCE_SAME_OP "reduce.same-op" "6.9.1" (1, 0)
        "A predefined operation is the same at all processes. User operations may differ, and then the result is not defined.";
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
    OP_COMMUTE "op.commute" "6.9.5" (1, 0)
        "An operation that is created as commutative is so, and MPI_Op_commutative tells how it was created.";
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
        "On an inter-communicator the counts of a reduce-scatter are one for each process of the local group, and the two groups' totals are equal.";
    SCAN "scan.data" "6.11.1" (1, 0)
        "A scan gives rank i the reduction over ranks 0 to i.";
    SCAN_INTRA "scan.intra-only" "6.11.1" (2, 0)
        "There are no scans on inter-communicators.";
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
        "Arrays of counts and displacements stay unchanged until a nonblocking operation completes or a persistent request is freed.";
    COLLECTIVE_ORDER "collective.order" "6.14" (1, 0)
        "All processes make the collective calls on a communicator in the same order.";
    DEADLOCK "portable.no-deadlock" "6.14" (1, 0)
        "A portable program finishes whether or not collectives and standard sends wait.";

    // Chapter 7: groups and communicators
    GROUP_QUERY "group.query" "7.3.1" (1, 0)
        "A group is an ordered set of processes; a process outside it has the rank MPI_UNDEFINED.";
    GROUP_CONSTRUCT "group.construct" "7.3.2" (1, 0)
        "Group constructors keep the order of their first group, or of the ranks given, which have to be distinct and valid.";
    COMM_QUERY "comm.query" "7.4.1" (1, 0)
        "Rank and size are those of the local group. Communicators with equal groups but different contexts are congruent.";
    COMM_DUP "comm.dup" "7.4.2" (1, 0)
        "A duplicate has the same groups and topology, and a context of its own.";
    COMM_IDUP "comm.idup-pending" "7.4.2" (3, 0)
        "The result of MPI_Comm_idup is not used before the operation completes.";
    COMM_CREATE "comm.create" "7.4.2" (1, 0)
        "The members of a subgroup, which all pass it in the same order, get a communicator over it; other callers get MPI_COMM_NULL.";
    COMM_SPLIT "comm.split" "7.4.2" (1, 0)
        "A split groups processes by color and ranks them by key, then by old rank. MPI_UNDEFINED, or a color that the remote group lacks, gives MPI_COMM_NULL.";
    COMM_SPLIT_TYPE "comm.split-type" "7.4.2" (3, 0)
        "A split by shared memory groups processes as the machine allows, and ranks them by key, then by old rank.";
    COMM_KIND "comm.kind" "7.6" (1, 0)
        "Some procedures take only an intra-communicator, and some only an inter-communicator.";
    COMM_INFO "comm.info" "7.4.4" (3, 0)
        "A library may ignore hints, and a new communicator inherits none. Only the assertions bear on what a program may do or get.";
    COMM_OVERTAKING "comm.overtaking" "7.4.4" (4, 0)
        "Under mpi_assert_allow_overtaking, messages and receives that fit each other may match in any order.";
    COMM_ASSERTION "comm.assertion" "7.4.4" (4, 0)
        "A program keeps the promises that it makes in a communicator's hints. A strict order of persistent collectives is promised by the whole group or by none of it.";
    INTERCOMM_CREATE "intercomm.create" "7.6.2" (1, 0)
        "Two disjoint groups, each agreed on its leader, become an inter-communicator when the leaders name each other and one tag.";
    INTERCOMM_MERGE "intercomm.merge" "7.6.2" (1, 0)
        "A merge puts the group that passed a false high first; if both pass the same, either may come first. A group agrees on its value.";

    // Chapter 8: topologies
    TOPOLOGY_SAME "topology.same-arguments" "8.4" (1, 0)
        "All processes pass the same grid or graph to a Cartesian or graph constructor, the same reorder to any, and the same hints to a distributed one.";
    TOPOLOGY_FITS "topology.fits" "8.5.1" (1, 0)
        "A grid or graph has no more nodes than the group has processes; those left over get MPI_COMM_NULL.";
    TOPOLOGY_REORDER "topology.reorder" "8.5.1" (1, 0)
        "Ranks are kept unless reorder is set; then the library may give any process any node.";
    CART "cart.grid" "8.5.1" (1, 0)
        "A Cartesian communicator numbers its grid in row-major order, and may have no dimensions; then inquiries leave their arrays as they are.";
    DIMS_CREATE "dims.balanced" "8.5.2" (1, 0)
        "MPI_Dims_create keeps the positive entries and fills the others with factors as close to each other as possible, largest first.";
    DIMS_DIVISIBLE "dims.divisible" "8.5.2" (1, 0)
        "The entries given to MPI_Dims_create are not negative, and leave a way to reach the number of nodes.";
    GRAPH "graph.edges" "8.5.3" (1, 0)
        "A graph keeps its edges as given, in order, self loops and repeats included.";
    GRAPH_RANKS "graph.ranks" "8.5.4" (1, 0)
        "The ends of an edge are ranks of the old group.";
    DIST_GRAPH_ADJACENT "dist-graph.adjacent" "8.5.4" (2, 2)
        "Both ends list each edge, with the same weight. The process with a given new rank has the lists, in order, that the holder of that old rank passed.";
    DIST_GRAPH "dist-graph.edges" "8.5.4" (2, 2)
        "MPI_Dist_graph_create gathers the edges that anyone gave, and lists a node's neighbors in any order that stays the same.";
    DIST_GRAPH_WEIGHTS "dist-graph.weights" "8.5.4" (2, 2)
        "Weights are not negative, and MPI_UNWEIGHTED is passed by all processes or by none.";
    TOPOLOGY_KIND "topology.kind" "8.5.5" (1, 0)
        "MPI_Topo_test tells a communicator's kind of topology, and an inquiry takes only the kind that it is for.";
    DIST_GRAPH_SHORT "dist-graph.short-array" "8.5.5" (2, 2)
        "MPI_Dist_graph_neighbors fills a short array with the start of the list.";
    TOPOLOGY_SHORT "topology.short-array" "8.5.5" (1, 0)
        "Other inquiries get arrays that are long enough; with a short one the outcome is unspecified, and may be an abort.";
    CART_RANK "cart.rank" "8.5.5" (1, 0)
        "MPI_Cart_rank wraps coordinates on periodic dimensions; on the others they have to be in range.";
    CART_SHIFT "cart.shift" "8.5.6" (1, 0)
        "A shift takes an existing dimension and a nonzero step of any length, and gives MPI_PROC_NULL past a nonperiodic border.";
    CART_SUB "cart.sub" "8.5.7" (1, 0)
        "MPI_Cart_sub gives each process the subgrid through it, with the sizes and periods of the kept dimensions.";
    TOPOLOGY_MAP "topology.map" "8.5.8" (1, 0)
        "The map procedures give each node to one process, and MPI_UNDEFINED to the processes left over. MPI_Cart_map may instead give every process its own rank.";
    NEIGHBOR_NULL "neighbor.null" "8.6" (3, 0)
        "A missing neighbor keeps its place among the blocks, but its block is neither sent nor written.";
    NEIGHBOR_SYMMETRIC "neighbor.symmetric" "8.6" (3, 0)
        "A neighborhood collective on an MPI_Graph_create topology needs as many edges from i to j as from j to i.";
    NEIGHBOR_ALLGATHER "neighbor-allgather.data" "8.6.1" (3, 0)
        "A neighborhood allgather puts the data of the l-th source into block l.";
    NEIGHBOR_SIGNATURE "neighbor.one-signature" "8.6.1" (3, 0)
        "In the plain neighborhood allgather and alltoall, what any process sends has the signature that any other receives, neighbors or not."
        without "Only neighbors have to agree.";
    NEIGHBOR_ALLTOALL "neighbor-alltoall.data" "8.6.2" (3, 0)
        "A neighborhood alltoall sends block k to the k-th destination and fills block l from the l-th source.";
    NEIGHBOR_CART "neighbor.cart-blocks" "8.6.2" (3, 0)
        "On a grid, blocks go by dimension, negative side first, and what is sent to one side arrives from the other, even if both neighbors are one process.";
    NEIGHBOR_MULTIPLE "neighbor.multiple-edges" "8.6.2" (3, 0)
        "Several edges between two processes match in the order in which each lists them.";

    // Chapter 11: finalizing
    FINALIZE_PENDING "finalize.pending" "11.2.2" (1, 0)
        "Before a program ends, every request is completed or freed and every message received.";

    // Chapter 14: I/O
    FILE_OPEN "file.open" "14.2.1" (2, 0)
        "Opening a file gives each process a byte view, nonatomic mode and pointers at 0. The group and the mode can be queried.";
    FILE_SAME "file.same-arguments" "14.2.1" (2, 0)
        "All processes pass the same name and mode to open, and the same size, flag or position to the calls that set one.";
    FILE_AMODE "file.amode" "14.2.1" (2, 0)
        "A mode has exactly one of RDONLY, RDWR and WRONLY, RDONLY without CREATE or EXCL, and RDWR without SEQUENTIAL. A library that notices another raises MPI_ERR_AMODE.";
    FILE_CREATE "file.create" "14.2.1" (2, 0)
        "Without CREATE, opening a missing file fails; with CREATE and EXCL, opening an existing one does. CREATE does not truncate.";
    FILE_ACCESS_MODE "file.access-mode" "14.2.1" (2, 0)
        "Writing through a read-only handle fails, and so does reading through a write-only one.";
    FILE_APPEND "file.append" "14.2.1" (2, 0)
        "MPI_MODE_APPEND puts both pointers at the end of the file when it is opened, and does nothing else.";
    FILE_UNIQUE "file.unique-open" "14.2.1" (2, 0)
        "A file opened with MPI_MODE_UNIQUE_OPEN is open nowhere else meanwhile.";
    FILE_CLOSE "file.close" "14.2.2" (2, 0)
        "Closing syncs the file, and deletes it if it was opened with MPI_MODE_DELETE_ON_CLOSE.";
    FILE_PENDING "file.pending" "14.2.2" (2, 0)
        "A process completes its nonblocking and split accesses on a handle before it closes, syncs, resizes or sets a view.";
    FILE_DELETE "file.delete" "14.2.3" (2, 0)
        "Deleting removes a file, and fails with MPI_ERR_NO_SUCH_FILE if there is none.";
    FILE_NAME_RACE "file.name-race" "14.2.3" (2, 0)
        "A portable program orders the creation and deletion of a file with its other opens, and deletes no open file.";
    FILE_RESIZE "file.resize" "14.2.4" (2, 0)
        "MPI_File_set_size truncates or extends and MPI_File_preallocate only extends. New bytes are undefined, and no pointer moves.";
    FILE_INFO "file.info" "14.2.8" (2, 0)
        "A library may ignore file hints, and they change no data.";
    FILE_SAME_HINTS "file.same-hints" "14.2.8" (2, 0)
        "A reserved hint that is marked SAME, such as cb_nodes or striping_unit, has one value at all processes of the call or is given by none."
        without "Each process passes what it likes.";
    VIEW "view.tiling" "14.3" (2, 0)
        "A view tiles its filetype from a byte displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.";
    VIEW_FILETYPE "view.filetype" "14.3" (2, 0)
        "A filetype is made of whole etypes, at displacements that are not negative and do not decrease, with holes of whole etype extents. Those of an etype increase, and neither holds an address.";
    VIEW_OVERLAP "view.overlap" "14.3" (2, 0)
        "A view may show a byte twice only in a file opened read-only.";
    VIEW_SAME "view.same-extent" "14.3" (2, 0)
        "All processes set the same representation and etype extent; displacement and filetype may differ.";
    VIEW_CURRENT "view.displacement-current" "14.3" (2, 0)
        "The displacement is MPI_DISPLACEMENT_CURRENT in sequential mode, and only there.";
    FILE_READ "file.read" "14.4.1.4" (2, 0)
        "A read fills its buffer from the view, starting at its offset.";
    FILE_WRITE "file.write" "14.4.1.4" (2, 0)
        "A write puts its buffer into the view, starting at its offset, and leaves the holes alone.";
    FILE_SHORT_READ "file.short-read" "14.4.1.4" (2, 0)
        "A read that meets the end of the file completes, and its status counts what was there.";
    FILE_ETYPE "file.etype" "14.4.1.4" (2, 0)
        "The signature of an access's datatype is that of a whole number of etypes, unless the etype is MPI_BYTE."
        without "Any datatype goes with any etype, byte for byte.";
    FILE_BUFFER_IN_FLIGHT "file.buffer-in-flight" "14.4.1.2" (2, 0)
        "The buffer of a nonblocking or split access is not used until the access completes.";
    FILE_EXPLICIT "pointer.explicit-offset" "14.4.1.1" (2, 0)
        "An explicit offset neither uses nor moves a file pointer.";
    POINTER_INDIVIDUAL "pointer.individual" "14.4.3" (2, 0)
        "The individual pointer moves past an access when the access starts, and has no effect on the shared one.";
    POINTER_SEEK "pointer.seek" "14.4.3" (2, 0)
        "A seek counts etypes from the start, the pointer or the end of the file, and does not go before the start. The end is the first etype that starts after the last byte.";
    POINTER_SHARED "pointer.shared" "14.4.4" (2, 0)
        "Each open has one shared pointer. Its uses happen one after another, in any order that the program does not fix, and leave the individual pointers alone.";
    POINTER_SAME_VIEW "pointer.shared-same-view" "14.4.4" (2, 0)
        "The shared pointer is used only while all processes have the same view."
        without "Each process applies the shared offset to its own view.";
    POINTER_ORDERED "pointer.ordered" "14.4.4.2" (2, 0)
        "An ordered access goes through the ranks in turn, with any counts, and leaves the shared pointer after all that was requested.";
    FILE_SPLIT "file.split" "14.4.5" (2, 0)
        "A begin is followed by its own end, with the same buffer and no other collective call on the handle between them. Either call may wait for the group.";
    DATAREP "datarep.supported" "14.5" (2, 0)
        "A view's representation is native, internal, external32 or a registered one. Internal reads back what it wrote, in a format of its own.";
    DATAREP_SCALING "datarep.scaling" "14.5.1" (2, 0)
        "In a file, datatypes take the sizes of the representation: displacements in extents scale with them, and those in bytes do not.";
    DATAREP_EXTERNAL32 "datarep.external32" "14.5.2" (2, 0)
        "External32 is big-endian and unpadded, with fixed sizes: 4 bytes for long, 2 for wchar_t and 16 for long double.";
    DATAREP_REGISTER "datarep.register" "14.5.3" (2, 0)
        "A process can register a representation under a new name; a name in use gives MPI_ERR_DUP_DATAREP.";
    DATAREP_CONVERSION "datarep.conversion" "14.5.3.2" (2, 0)
        "Conversion goes through the basic elements of the memory datatype, tiled over the buffer.";
    CONSISTENT_HANDLE "consistency.one-handle" "14.6.1" (2, 0)
        "Accesses through one handle are sequentially consistent unless they conflict while both are in progress.";
    CONSISTENT_DISJOINT "consistency.no-conflict" "14.6.1" (2, 0)
        "Accesses through the handles of one open are sequentially consistent, with no sync, if they do not conflict.";
    CONSISTENT_ATOMIC "consistency.atomic" "14.6.1" (2, 0)
        "In atomic mode, the accesses through the handles of one open happen whole, in some serial order.";
    CONSISTENT_SYNC "consistency.sync" "14.6.1" (2, 0)
        "Otherwise conflicting accesses need a sync after the one, a sync before the other, and something that orders the two syncs. Open and close count as syncs; a sync need not wait for anyone.";
    CONSISTENT_OPENS "consistency.separate-opens" "14.6.1" (2, 0)
        "Across separate opens, a sync-to-sync sequence that writes is concurrent with no other sequence, whichever bytes they touch.";
    CONSISTENT_RACE "consistency.race" "14.6.1" (2, 0)
        "Where consistency is not assured the program is not erroneous, but all data of the file is implementation dependent.";
    FILE_SEQUENTIAL "file.sequential" "14.6.2" (2, 0)
        "In sequential mode there are only shared-pointer reads and writes, through views without holes."
        without "A sequential file is accessed like any other.";
    FILE_COLLECTIVE "file.collective" "14.6.4" (2, 0)
        "The processes of a collective access may pass different counts, datatypes, offsets and views, a count of zero included.";
    FILE_TYPE_MATCH "file.type-match" "14.6.6" (2, 0)
        "Data is read with the types and the representation that wrote it, or as bytes.";
    FILE_SIZE "file.size" "14.6.10" (2, 0)
        "A file reaches to its last byte written or its last size set. For consistency, changing the size is a write and asking for it reads the whole file.";

    // Proposals
    PROPOSED_NEIGHBOR_REDUCE "proposal.neighbor-reduce" "8.6" (3, 0)
        "Proposal: a neighborhood reduction combines each incoming block into the receive buffer, in the order of the sources; blocks may overlap each other.";
    PROPOSED_NEIGHBOR_TYPES "proposal.neighbor-reduce.datatypes" "8.6" (3, 0)
        "Proposal: the datatypes of a neighborhood reduction are made of one basic type, which the operation has to take.";
    PROPOSED_PARTITIONED "proposal.partitioned-collective" "4.2" (4, 0)
        "Proposal: in a partitioned collective, a partition arrives once all that contribute to it have marked that partition ready, whatever the others do.";
    PROPOSED_SYNC "proposal.always-synchronize" "A.2" (1, 0)
        "Proposal: allgather, alltoall, allreduce and reduce-scatter synchronize whatever their counts.";
}
