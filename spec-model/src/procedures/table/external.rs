//! The procedures of chapter 13, generalized requests and statuses.

crate::standard::parts::part! {
    $ external:
    MPI_Grequest_start "13.2" (2, 0) One, [Generalized], external::grequest_start,
        (IN query_fn: QueryFunction, IN free_fn: FreeFunction, IN cancel_fn: CancelFunction,
         IN extra_state: Pointer, OUT request: Request);
    MPI_Grequest_complete "13.2" (2, 0) One, [], external::grequest_complete,
        (IN request: Request);
    MPI_Status_set_elements "13.3" (2, 0) One, [Incidental], external::status_set_elements,
        (INOUT status: Status, IN datatype: Datatype, IN count: Count);
    MPI_Status_set_cancelled "13.3" (2, 0) One, [Incidental, Logical(&["flag"])], external::status_set_cancelled,
        (INOUT status: Status, IN flag: Int);
    MPI_Status_set_source "13.3" (4, 1) One, [Incidental], external::status_set_source,
        (INOUT status: Status, IN source: Peer);
    MPI_Status_set_tag "13.3" (4, 1) One, [Incidental], external::status_set_tag,
        (INOUT status: Status, IN tag: Tag);
    MPI_Status_set_error "13.3" (4, 1) One, [Incidental], external::status_set_error,
        (INOUT status: Status, IN err: ErrorCode);
    MPI_Status_set_elements_x "16.4" (3, 0) One, [Incidental], external::status_set_elements_x,
        (INOUT status: Status, IN datatype: Datatype, IN count: BigCount);
}
