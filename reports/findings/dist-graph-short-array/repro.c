// mpicc repro.c -o repro && mpiexec -n 2 ./repro
//
// MPI_Dist_graph_neighbors refuses arrays shorter than the list
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Dist_graph_neighbors at rank 1
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_ARG: Invalid argument, error stack: internal_Dist_graph_neighbors(102): MPI_Dist_graph_neighbors(comm=0x84000003, maxindegree=1, sources=0x7f80b5ef0120, sourceweights=0x7f80b5ef0170, maxoutdegree=2, destinations=0x7f80b5ef01c0, destweights=0x7f80b5ef0210) failed internal_Dist_graph_neighbors(74).: Invalid argument for maxindegree: value is 1 but must be at least 2
// MPI 5.0 §8.5.4, restated: Both ends list each edge, with the same weight. The process with a given new rank has the lists, in order, that the holder of that old rank passed.
// MPI 5.0 §8.5.5, restated: MPI_Dist_graph_neighbors fills a short array with the start of the list.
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

/* Some compilers warn of the constant itself. */
static int *volatile unweighted;

/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)

#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))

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

#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

static void scenario(void)
{
    MPI_Comm graph = MPI_COMM_NULL;

    CHECK(MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 2, (int[]){1, 0}, unweighted, 2, (int[]){1,
        0}, unweighted, MPI_INFO_NULL, 0, &graph));
    int sources[9];
    SET_EACH(sources, 9, unset);
    int sourceweights[9];
    SET_EACH(sourceweights, 9, unset);
    int destinations[10];
    SET_EACH(destinations, 10, unset);
    int destweights[10];
    SET_EACH(destweights, 10, unset);
    CHECK(MPI_Dist_graph_neighbors(graph, 1, sources, sourceweights, 2, destinations, destweights));
    EXPECT_EQ(sources[0], 1);
    EXPECT(&sources[1], unset);
    EXPECT(&sourceweights[1], unset);
    EXPECT_EQ(destinations[0], 1);
    EXPECT_EQ(destinations[1], 0);
    EXPECT(&destinations[2], unset);
    EXPECT(&destweights[2], unset);

    if (graph != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&graph));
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
    unweighted = MPI_UNWEIGHTED;
    alarm(10);
    scenario();
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
