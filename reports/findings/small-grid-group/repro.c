// mpicc repro.c -o repro && mpiexec -n 3 ./repro
//
// A grid smaller than its parent keeps the parent's group
// On mpich-5.0.2: An output argument is wrong.
//   call     MPI_Cart_create at rank 0
//   element  comm_cart
//   allowed  rank 0 of world ranks [0, 1]
//   actual   rank 0 of world ranks [0, 1, 2]
// MPI 5.0 §8.5.1, restated: A Cartesian communicator numbers its grid in row-major order, and may have no dimensions; then inquiries leave their arrays as they are.
// MPI 5.0 §8.5.1, restated: Ranks are kept unless reorder is set; then the library may give any process any node.
// MPI 5.0 §8.5.1, restated: A grid or graph has no more nodes than the group has processes; those left over get MPI_COMM_NULL.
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

#define EXPECT_TRUE(condition) compare(__LINE__, #condition, -1, (condition) != 0, 1, 1)

static void scenario(void)
{
    MPI_Comm line2 = MPI_COMM_NULL;
    MPI_Group group = MPI_GROUP_NULL;

    CHECK(MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &line2));
    if (rank == 0) {
        EXPECT_EQ(rank_in(line2), 0);
        EXPECT(local_group(line2), 0, 1, -1);
    }
    if (rank == 1) {
        EXPECT_EQ(rank_in(line2), 1);
        EXPECT(local_group(line2), 0, 1, -1);
    }
    if (rank == 2)
        EXPECT_TRUE(line2 == MPI_COMM_NULL);

    if (rank != 2)
        CHECK(MPI_Comm_group(line2, &group));
    int size = -1515870811;
    if (rank != 2)
        CHECK(MPI_Group_size(group, &size));

    if (rank != 2) {
        if (group != MPI_GROUP_EMPTY)
            CHECK(MPI_Group_free(&group));
    }
    if (line2 != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&line2));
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
