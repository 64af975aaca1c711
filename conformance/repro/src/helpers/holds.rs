//! Helpers that hold one rank back, to see who waits for it.

use crate::syntax::Helper;

static TOKENS: Helper = Helper {
    set_up: Some("MPI_Comm_dup(MPI_COMM_WORLD, &tokens)"),
    clean_up: Some("MPI_Comm_free(&tokens)"),
    ..Helper::new(
        "tokens",
        &[],
        r"
/* One rank is held back, polling MPI. The others tell it when they have returned from a call
 * that must wait for it, or from one that must not. */
enum { MUST_WAIT, MUST_NOT_WAIT };
static MPI_Comm tokens;
static int tokens_taken;
",
    )
};

pub(crate) static TELL: Helper = Helper::new(
    "tell",
    &[&TOKENS],
    r"
static inline void tell(int held, int kind)
{
    MPI_Request request;
    MPI_Isend(NULL, 0, MPI_BYTE, held, kind, tokens, &request);
    MPI_Request_free(&request);
}
",
);

pub(crate) static HOLD: Helper = Helper::new(
    "hold",
    &[&TOKENS],
    r#"
static void hold(int must_not_wait)
{
    MPI_Status status;
    int arrived;
    for (double start = MPI_Wtime(); MPI_Wtime() - start < (must_not_wait ? 5 : 0.5); usleep(100)) {
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, tokens, &arrived, &status);
        if (!arrived)
            continue;
        MPI_Recv(NULL, 0, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, tokens, &status);
        tokens_taken++;
        if (status.MPI_TAG == MUST_NOT_WAIT)
            must_not_wait--;
        else if (wrong++ < 5)
            fprintf(stderr, "rank %d returned while rank %d was held; expected it to wait\n",
                    status.MPI_SOURCE, rank);
    }
    if (must_not_wait && wrong++ < 5)
        fprintf(stderr, "%d ranks waited while rank %d was held; expected them to return\n",
                must_not_wait, rank);
}
"#,
);

pub(crate) static DRAIN: Helper = Helper::new(
    "drain",
    &[&TOKENS],
    r"
static void drain(int count)
{
    for (; tokens_taken < count; tokens_taken++)
        MPI_Recv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, tokens, MPI_STATUS_IGNORE);
    tokens_taken = 0;
}
",
);
