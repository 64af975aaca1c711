// mpicc repro.c -o repro && mpiexec -n 2 ./repro
//
// A nonblocking broadcast of an empty type upsets the next one
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Ibcast at rank 1
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_OTHER: Other MPI error, error stack: internal_Wait(105)..............: MPI_Wait(request=0x7f010def0450, status=0x7f010def04a0) failed MPIR_Wait(745)..................:  MPIDU_Sched_progress_state(1152): Other MPI error
// MPI 5.0 §6.4, restated: A broadcast copies the root's buffer to every other process.
// MPI 5.0 §6.12, restated: Once complete, a nonblocking collective has had the effect of the blocking one. Its status has no source or tag.
// MPI 5.0 §2.4.1, restated: An operation cannot complete before the processes whose data it delivers have started theirs.
// MPI 5.0 §3.7.3, restated: Completing a request nulls it or, if it is persistent, makes it inactive. A null or inactive request completes at once with an empty status.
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

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

static void scenario(void)
{
    int *x = filled(1 * sizeof(int));
    SET(x, rank + 7);
    MPI_Datatype empty = MPI_DATATYPE_NULL;
    MPI_Request req[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    MPI_Status status[2];
    memset(&status, 0xA5, sizeof status);

    CHECK(MPI_Type_contiguous(0, MPI_INT, &empty));
    CHECK(MPI_Type_commit(&empty));
    CHECK(MPI_Ibcast(x, rank == 0 ? 1 : 0, rank == 0 ? empty : MPI_INT, 0, MPI_COMM_WORLD,
        &req[0]));
    CHECK(MPI_Wait(&req[0], &status[0]));
    CHECK(MPI_Ibcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD, &req[1]));
    CHECK(MPI_Wait(&req[1], &status[1]));
    if (rank == 1)
        EXPECT(x, 7);

    CHECK(MPI_Type_free(&empty));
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
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
