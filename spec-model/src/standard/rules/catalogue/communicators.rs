//! The rules of chapter 7, groups and communicators.

crate::standard::parts::part! {
    $ communicators:
    GROUP_QUERY "group.query" "7.3.1" (1, 0)
        "A group is an ordered set of processes; a process outside it has the rank MPI_UNDEFINED.";
    GROUP_CONSTRUCT "group.construct" "7.3.2" (1, 0)
        "Group constructors keep the order of their first group, or of the ranks given, which have to be distinct and valid."
        without undefined;
    COMM_QUERY "comm.query" "7.4.1" (1, 0)
        "Rank and size are those of the local group. Communicators with equal groups but different contexts are congruent.";
    COMM_DUP "comm.dup" "7.4.2" (1, 0)
        "A duplicate has the same groups and topology, and a context of its own.";
    COMM_IDUP "comm.idup-pending" "7.4.2" (3, 0)
        "The result of MPI_Comm_idup is not used before the operation completes."
        without undefined;
    COMM_CREATE "comm.create" "7.4.2" (1, 0)
        "The members of a subgroup, which all pass it in the same order, get a communicator over it; other callers get MPI_COMM_NULL."
        without undefined;
    COMM_SPLIT "comm.split" "7.4.2" (1, 0)
        "A split groups processes by color and ranks them by key, then by old rank. MPI_UNDEFINED, or a color that the remote group lacks, gives MPI_COMM_NULL.";
    COMM_SPLIT_TYPE "comm.split-type" "7.4.2" (3, 0)
        "A split by shared memory groups processes as the machine allows, and ranks them by key, then by old rank."
        without undefined;
    COMM_KIND "comm.kind" "7.6" (1, 0)
        "Some procedures take only an intra-communicator, and some only an inter-communicator."
        without undefined;
    COMM_INFO "comm.info" "7.4.4" (3, 0)
        "A library may ignore hints, and a new communicator inherits none. Only the assertions bear on what a program may do or get.";
    COMM_OVERTAKING "comm.overtaking" "7.4.4" (4, 0)
        "Under mpi_assert_allow_overtaking, messages and receives that fit each other may match in any order.";
    COMM_ASSERTION "comm.assertion" "7.4.4" (4, 0)
        "A program keeps the promises that it makes in a communicator's hints. A strict order of persistent collectives is promised by the whole group or by none of it."
        without "A program need not keep the promises in its hints.";
    INTERCOMM_CREATE "intercomm.create" "7.6.2" (1, 0)
        "Two disjoint groups, each agreed on its leader, become an inter-communicator when the leaders name each other and one tag."
        without undefined;
    INTERCOMM_MERGE "intercomm.merge" "7.6.2" (1, 0)
        "A merge puts the group that passed a false high first; if both pass the same, either may come first. A group agrees on its value."
        without undefined;
    ATTRIBUTE "attribute.value" "7.7.2" (1, 0)
        "An object has at most one value for a key, at the process that set it, from then until it is deleted.";
    ATTRIBUTE_KEY "attribute.key" "7.7.2" (1, 0)
        "A key has been created for the kind of object that it is used with. Once freed, it lasts only as long as an attribute has it."
        without undefined;
    ATTRIBUTE_COPY "attribute.copy" "7.7.2" (1, 0)
        "Duplicating an object runs the copy function of each attribute, which decides what the duplicate gets. No other constructor passes attributes on.";
    ATTRIBUTE_DELETE "attribute.delete" "7.7.2" (1, 0)
        "The delete function runs when an attribute is deleted or replaced, and when its object is freed.";
    ATTRIBUTE_CALLBACK "attribute.callback" "7.7.2" (1, 0)
        "A copy or delete function returns MPI_SUCCESS."
        without undefined;
    OBJECT_NAME "object.name" "7.8" (2, 0)
        "A communicator or datatype has the name that the process last gave it. Until then a predefined one has that of its constant, and any other, a duplicate too, has the empty name.";
}
