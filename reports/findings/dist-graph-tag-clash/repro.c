// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
//
// MPI_Dist_graph_create hangs after a certain number of nonblocking collectives
// On openmpi-5.0.0: The program stood still for 3.0 s in MPI_Dist_graph_create (rank 0 at line 10, rank 1 at line 10, rank 2 at line 10).
//   call     MPI_Dist_graph_create at rank 0
// MPI 5.0 §2.9, restated: Once its partners have started it, an operation completes, as long as they are blocked in MPI or keep polling it.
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

static int rank_in(MPI_Comm comm)
{
    int result = -1;
    if (comm != MPI_COMM_NULL)
        CHECK(MPI_Comm_rank(comm, &result));
    return result;
}

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

/* A group's members as ranks of MPI_COMM_WORLD, then -1. */
static int *members(MPI_Group group)
{
    static int list[RANKS + 1];
    MPI_Group world;
    int size;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_size(group, &size);
    memset(list, -1, sizeof list);
    for (int i = 0; i < size && i <= RANKS; i++)
        MPI_Group_translate_ranks(group, 1, &i, world, &list[i]);
    MPI_Group_free(&world);
    return list;
}

static int *group_of(MPI_Comm comm, int (*ask)(MPI_Comm, MPI_Group *))
{
    MPI_Group group;
    if (comm == MPI_COMM_NULL)
        return members(MPI_GROUP_EMPTY);
    CHECK(ask(comm, &group));
    int *list = members(group);
    MPI_Group_free(&group);
    return list;
}

#define local_group(comm) group_of(comm, MPI_Comm_group)

static void scenario(void)
{
    MPI_Comm comm[2] = {MPI_COMM_NULL, MPI_COMM_NULL};
    MPI_Request req[40] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL};
    MPI_Status status[40];
    memset(&status, 0xA5, sizeof status);
    MPI_Comm graph[2] = {MPI_COMM_NULL, MPI_COMM_NULL};

    CHECK(MPI_Comm_dup(MPI_COMM_WORLD, &comm[0]));
    CHECK(MPI_Ibarrier(comm[0], &req[0]));
    CHECK(MPI_Wait(&req[0], &status[0]));
    CHECK(MPI_Ibarrier(comm[0], &req[1]));
    CHECK(MPI_Wait(&req[1], &status[1]));
    CHECK(MPI_Ibarrier(comm[0], &req[2]));
    CHECK(MPI_Wait(&req[2], &status[2]));
    CHECK(MPI_Ibarrier(comm[0], &req[3]));
    CHECK(MPI_Wait(&req[3], &status[3]));
    CHECK(MPI_Ibarrier(comm[0], &req[4]));
    CHECK(MPI_Wait(&req[4], &status[4]));
    CHECK(MPI_Ibarrier(comm[0], &req[5]));
    CHECK(MPI_Wait(&req[5], &status[5]));
    CHECK(MPI_Ibarrier(comm[0], &req[6]));
    CHECK(MPI_Wait(&req[6], &status[6]));
    CHECK(MPI_Ibarrier(comm[0], &req[7]));
    CHECK(MPI_Wait(&req[7], &status[7]));
    CHECK(MPI_Ibarrier(comm[0], &req[8]));
    CHECK(MPI_Wait(&req[8], &status[8]));
    CHECK(MPI_Ibarrier(comm[0], &req[9]));
    CHECK(MPI_Wait(&req[9], &status[9]));
    CHECK(MPI_Ibarrier(comm[0], &req[10]));
    CHECK(MPI_Wait(&req[10], &status[10]));
    CHECK(MPI_Ibarrier(comm[0], &req[11]));
    CHECK(MPI_Wait(&req[11], &status[11]));
    CHECK(MPI_Ibarrier(comm[0], &req[12]));
    CHECK(MPI_Wait(&req[12], &status[12]));
    CHECK(MPI_Ibarrier(comm[0], &req[13]));
    CHECK(MPI_Wait(&req[13], &status[13]));
    CHECK(MPI_Ibarrier(comm[0], &req[14]));
    CHECK(MPI_Wait(&req[14], &status[14]));
    CHECK(MPI_Ibarrier(comm[0], &req[15]));
    CHECK(MPI_Wait(&req[15], &status[15]));
    CHECK(MPI_Ibarrier(comm[0], &req[16]));
    CHECK(MPI_Wait(&req[16], &status[16]));
    CHECK(MPI_Dist_graph_create(comm[0], rank == 2 ? 1 : 0, (int[]){0}, (int[]){1}, (int[]){0},
        unweighted, MPI_INFO_NULL, 0, &graph[0]));
    EXPECT_EQ(rank_in(graph[0]), rank);
    EXPECT(local_group(graph[0]), 0, 1, 2, -1);

    CHECK(MPI_Comm_dup(MPI_COMM_WORLD, &comm[1]));
    CHECK(MPI_Ibarrier(comm[1], &req[17]));
    CHECK(MPI_Wait(&req[17], &status[17]));
    CHECK(MPI_Ibarrier(comm[1], &req[18]));
    CHECK(MPI_Wait(&req[18], &status[18]));
    CHECK(MPI_Ibarrier(comm[1], &req[19]));
    CHECK(MPI_Wait(&req[19], &status[19]));
    CHECK(MPI_Ibarrier(comm[1], &req[20]));
    CHECK(MPI_Wait(&req[20], &status[20]));
    CHECK(MPI_Ibarrier(comm[1], &req[21]));
    CHECK(MPI_Wait(&req[21], &status[21]));
    CHECK(MPI_Ibarrier(comm[1], &req[22]));
    CHECK(MPI_Wait(&req[22], &status[22]));
    CHECK(MPI_Ibarrier(comm[1], &req[23]));
    CHECK(MPI_Wait(&req[23], &status[23]));
    CHECK(MPI_Ibarrier(comm[1], &req[24]));
    CHECK(MPI_Wait(&req[24], &status[24]));
    CHECK(MPI_Ibarrier(comm[1], &req[25]));
    CHECK(MPI_Wait(&req[25], &status[25]));
    CHECK(MPI_Ibarrier(comm[1], &req[26]));
    CHECK(MPI_Wait(&req[26], &status[26]));
    CHECK(MPI_Ibarrier(comm[1], &req[27]));
    CHECK(MPI_Wait(&req[27], &status[27]));
    CHECK(MPI_Ibarrier(comm[1], &req[28]));
    CHECK(MPI_Wait(&req[28], &status[28]));
    CHECK(MPI_Ibarrier(comm[1], &req[29]));
    CHECK(MPI_Wait(&req[29], &status[29]));
    CHECK(MPI_Ibarrier(comm[1], &req[30]));
    CHECK(MPI_Wait(&req[30], &status[30]));
    CHECK(MPI_Ibarrier(comm[1], &req[31]));
    CHECK(MPI_Wait(&req[31], &status[31]));
    CHECK(MPI_Ibarrier(comm[1], &req[32]));
    CHECK(MPI_Wait(&req[32], &status[32]));
    CHECK(MPI_Ibarrier(comm[1], &req[33]));
    CHECK(MPI_Wait(&req[33], &status[33]));
    CHECK(MPI_Ibarrier(comm[1], &req[34]));
    CHECK(MPI_Wait(&req[34], &status[34]));
    CHECK(MPI_Ibarrier(comm[1], &req[35]));
    CHECK(MPI_Wait(&req[35], &status[35]));
    CHECK(MPI_Ibarrier(comm[1], &req[36]));
    CHECK(MPI_Wait(&req[36], &status[36]));
    CHECK(MPI_Ibarrier(comm[1], &req[37]));
    CHECK(MPI_Wait(&req[37], &status[37]));
    CHECK(MPI_Ibarrier(comm[1], &req[38]));
    CHECK(MPI_Wait(&req[38], &status[38]));
    CHECK(MPI_Ibarrier(comm[1], &req[39]));
    CHECK(MPI_Wait(&req[39], &status[39]));
    CHECK(MPI_Dist_graph_create(comm[1], rank == 2 ? 1 : 0, (int[]){0}, (int[]){1}, (int[]){0},
        unweighted, MPI_INFO_NULL, 0, &graph[1]));

    if (graph[1] != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&graph[1]));
    if (comm[1] != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&comm[1]));
    if (graph[0] != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&graph[0]));
    if (comm[0] != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&comm[0]));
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
    alarm(5);
    scenario();
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
