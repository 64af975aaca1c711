// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// A rank with no sources is refused a null receive buffer
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Neighbor_allgather at rank 0
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_BUFFER: Invalid buffer pointer, error stack: internal_Neighbor_allgather(122): MPI_Neighbor_allgather(sendbuf=0x593003706c0, sendcount=1, MPI_INT, recvbuf=(nil), recvcount=1, MPI_INT, comm=0x84000001) failed internal_Neighbor_allgather(95).: Null buffer pointer
// MPI 5.0 §8.6.1: A neighborhood allgather puts the data of the l-th source into block l.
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

enum { RANKS = 1 };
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

static void scenario(void)
{
    int *send = filled(1 * sizeof(int));
    SET(send, 1);
    int *recv = filled(1 * sizeof(int));
    MPI_Comm graph = MPI_COMM_NULL;

    CHECK(MPI_Graph_create(MPI_COMM_WORLD, 1, (int[]){0}, (int[]){0}, 0, &graph));
    CHECK(MPI_Neighbor_allgather(send, 1, MPI_INT, NULL, 1, MPI_INT, graph));

    if (graph != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&graph));
    (void)recv;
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
