// mpicc repro.c -o repro && mpiexec -n 3 ./repro
//
// A long allgatherv fails when the ranks receive with different types
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Allgatherv at rank 2
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_TRUNCATE: Message truncated, error stack: internal_Allgatherv(184)......................: MPI_Allgatherv(sendbuf=0x7fdcb58ad120, sendcount=7168, MPI_INT, recvbuf=0x7fdcb58b4320, recvcounts=0x7fdcb58d3d20, displs=0x7fdcb58d3d70, dtype=USER<vector>, MPI_COMM_WORLD) failed MPID_Allgatherv(724)..........................:  MPIDI_Allgatherv_intra_composition_alpha(1510):  MPIDI_POSIX_mpi_allgatherv(431)...............:  MPIR_Allgatherv_impl(2693)....................:  MPIR_Allgatherv_allcomm_auto(2621)............:  MPIR
// MPI 5.0 §6.7, restated: An allgather puts the data of rank j into block j at every process.
// MPI 5.0 §5.1.2, restated: A constructor lays out copies of its old types, and a call touches exactly the bytes of the resulting type map.
// MPI 5.0 §A.2, restated: On an intra-communicator, allgather, alltoall, allreduce and reduce-scatter in all their variants synchronize, provided that every count and every datatype's size is positive.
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

enum { RANKS = 3 };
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

#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))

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

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

static void scenario(void)
{
    int *send = filled(7168 * sizeof(int));
    SET_EACH(send, 7168, 100 * rank + 1 + i);
    int *recv = filled(32256 * sizeof(int));
    MPI_Datatype t = MPI_DATATYPE_NULL;

    CHECK(MPI_Type_vector(2, 1, 2, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    int recvcounts[RANKS][3] = {{3584, 3584, 3584}, {7168, 7168, 7168}, {3584, 3584, 3584}};
    int displs[RANKS][3] = {{0, 3584, 7168}, {0, 7168, 14336}, {0, 3584, 7168}};
    CHECK(MPI_Allgatherv(send, 7168, MPI_INT, recv, recvcounts[rank], displs[rank],
        rank == 1 ? MPI_INT : t, MPI_COMM_WORLD));
    if (rank != 1) {
        EXPECT_EACH(recv, 10752, LIST(recv, 1, unset, 2)[i % 3] + ((int[]){2, 0,
            2})[i % 3] * (i / 3));
        EXPECT_EACH(&recv[10752], 10752, LIST(&recv[10752], 101, unset, 102)[i % 3] + ((int[]){2, 0,
            2})[i % 3] * (i / 3));
        EXPECT_EACH(&recv[21504], 10752, LIST(&recv[21504], 201, unset, 202)[i % 3] + ((int[]){2, 0,
            2})[i % 3] * (i / 3));
    }
    if (rank == 1) {
        EXPECT_EACH(recv, 7168, 1 + i);
        EXPECT_EACH(&recv[7168], 7168, 101 + i);
        EXPECT_EACH(&recv[14336], 7168, 201 + i);
        EXPECT_EACH(&recv[21504], 10752, unset);
    }

    CHECK(MPI_Type_free(&t));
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
