//! The rules of chapter 13, generalized requests and statuses.

crate::standard::parts::part! {
    $ external:
    GENERALIZED "generalized.complete" "13.2" (2, 0)
        "A generalized request is complete once MPI_Grequest_complete has been called for it, which happens once."
        without undefined;
    GENERALIZED_CALLBACKS "generalized.callbacks" "13.2" (2, 0)
        "The query function gives the status each time that it is asked for, the free function runs once when the request is both complete and done with, and MPI_Cancel runs the cancel function.";
    STATUS_SET "status.set" "13.3" (2, 0)
        "What is set in a status is what its queries give afterwards, and its other fields stay as they are.";
}
