//! The rules of proposals.

crate::standard::parts::part! {
    $ proposals:
    PROPOSED_NEIGHBOR_REDUCE "proposal.neighbor-reduce" "8.6" (3, 0)
        "Proposal: a neighborhood reduction combines each incoming block into the receive buffer, in the order of the sources; blocks may overlap each other.";
    PROPOSED_NEIGHBOR_TYPES "proposal.neighbor-reduce.datatypes" "8.6" (3, 0)
        "Proposal: the datatypes of a neighborhood reduction are made of one basic type, which the operation has to take."
        without undefined;
    PROPOSED_PARTITIONED "proposal.partitioned-collective" "4.2" (4, 0)
        "Proposal: in a partitioned collective, a partition arrives once all that contribute to it have marked that partition ready, whatever the others do.";
    PROPOSED_SYNC "proposal.always-synchronize" "A.2" (1, 0)
        "Proposal: allgather, alltoall, allreduce and reduce-scatter synchronize whatever their counts.";
    PROPOSED_SYNCHRONIZES "proposal.synchronizes" "2.4.2" (1, 0)
        "Proposal: the procedure that a change of wording names completes only after all its partners have started it.";
}
