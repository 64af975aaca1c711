// mpicc repro.c -o repro && mpiexec -n 2 ./repro
//
// A nonblocking alltoallw in place truncates a block when the ranks' types differ
// On mpich 4.0.2: A valid call returned an error.
//   call     MPI_Ialltoallw at rank 0
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_TRUNCATE: Message truncated, error stack: internal_Wait(89)...............: MPI_Wait(request=0x7fcefb633e60, status=0x7fcefb6bc020) failed MPIR_Wait(902)..................:  MPIR_Wait_state(840)............:  MPID_Progress_wait(323).........:  MPIDI_progress_test(138)........:  MPIR_Progress_hook_exec_all(30).:  MPIDU_Sched_progress_state(1162):  MPIDU_Sched_continue(401).......:  MPIDU_Sched_start_entry(313)....:  MPIR_Localcopy(166).............:  do_localcopy(42)................: Message truncated; 16 bytes rece
// MPI 5.0 §6.8: An alltoall puts block j of rank i into block i of rank j; displacements count extents, or bytes in the w form.
// MPI 5.0 §6.2.1: With MPI_IN_PLACE, a process's own data stands in its other buffer, and the count and datatype that go with the missing one are ignored.
// MPI 5.0 §6.12: Once complete, a nonblocking collective has had the effect of the blocking one. Its status has no source or tag.
// MPI 5.0 §A.2: On an intra-communicator, allgather, alltoall, allreduce and reduce-scatter in all their variants synchronize, provided that every count and every datatype's size is positive.
// MPI 5.0 §3.7.3: Completing a request nulls it or, if it is persistent, makes it inactive. A null or inactive request completes at once with an empty status.
// The test is scenario(), near the end. Exits 0 if the library conforms, and 1 if not.
#include <mpi.h>

#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RANKS = 2 };
static int rank, wrong;
static volatile int line;

static void give_up(int signal_number)
{
    if (signal_number)
        fprintf(stderr, "rank %d %s in or after line %d; expected it to finish\n", rank,
                signal_number == SIGALRM ? "hangs" : "crashes", line);
    signal(SIGALRM, SIG_DFL);
    alarm(5);
    usleep(300000); /* a launcher may drop the output of a job that aborts */
    MPI_Abort(MPI_COMM_WORLD, 1);
}

#define CHECK(call) (line = __LINE__, succeed(call))
static void succeed(int code)
{
    char text[MPI_MAX_ERROR_STRING];
    int length;
    if (code == MPI_SUCCESS)
        return;
    MPI_Error_string(code, text, &length);
    fprintf(stderr, "rank %d, line %d: expected MPI_SUCCESS, got: %s\n", rank, line, text);
    give_up(0);
}

static FILE *complaints;
static void compare(int at, const char *what, long long i, long double got, long double low,
                    long double high)
{
    char index[40] = "", upper[60] = "";
    if ((got >= low && got <= high) || (isnan(got) && isnan(low)) || wrong++ >= 5)
        return;
    if (i >= 0)
        sprintf(index, "element %lld of ", i);
    if (high > low)
        sprintf(upper, " to %.20Lg", high);
    fprintf(complaints ? complaints : stderr, "rank %d, line %d: %s%s is %.20Lg, expected %.20Lg%s\n",
            rank, at, index, what, got, low, upper);
}

/* A buffer starts out as filler, with more of it on both sides. */
enum { FILLER = 0xA5, MARGIN = 256 };
static inline void *filled(size_t bytes)
{
    char *memory = malloc(bytes + 2 * MARGIN);
    return (char *)memset(memory, FILLER, bytes + 2 * MARGIN) + MARGIN;
}

/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

#define SET(x, ...) \
    FOR_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), (x)[i] = LIST(x, __VA_ARGS__)[i])

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

static void scenario(void)
{
    int *send = filled(1 * sizeof(int));
    int *recv = filled(4 * sizeof(int));
    SET(recv, 100 * rank + 1, 100 * rank + 2, 100 * rank + 3, 100 * rank + 4);
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_Datatype far = MPI_DATATYPE_NULL;
    MPI_Request req = MPI_REQUEST_NULL;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);

    CHECK(MPI_Type_contiguous(2, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){67108864}, t, &far));
    CHECK(MPI_Type_commit(&far));
    int sendcounts[] = {0, 0};
    int sdispls[] = {0, 0};
    MPI_Datatype sendtypes[] = {MPI_INT, MPI_INT};
    int recvcounts[] = {rank + 1, 2 - rank};
    int rdispls[RANKS][2] = {{-67108864, 8}, {0, -67108856}};
    MPI_Datatype recvtypes[RANKS][2] = {{far, MPI_INT}, {MPI_INT, far}};
    CHECK(MPI_Ialltoallw(MPI_IN_PLACE, sendcounts, sdispls, sendtypes, recv, recvcounts,
        rdispls[rank], recvtypes[rank], MPI_COMM_WORLD, &req));
    CHECK(MPI_Wait(&req, &status));
    if (rank == 0)
        EXPECT(recv, 1, 2, 101, 102);
    if (rank == 1)
        EXPECT(recv, 3, 4, 103, 104);

    CHECK(MPI_Type_free(&far));
    CHECK(MPI_Type_free(&t));
    (void)send;
}

int main(void)
{
    int size;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size != RANKS) {
        fprintf(stderr, "this needs %d ranks\n", RANKS);
        MPI_Abort(MPI_COMM_WORLD, 125);
    }
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    const int fatal[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    for (int i = 0; i < 5; i++)
        signal(fatal[i], give_up);
    alarm(10);
    scenario();
    MPI_Finalize();
    return wrong > 0;
}
