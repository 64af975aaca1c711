// mpicc repro.c -o repro && mpiexec -n 4 ./repro
//
// An inter-communicator made by a split that drops both leaders cannot be merged
// On mpich-4.1.2: The program stood still for 3.0 s in MPI_Intercomm_merge (rank 1 at line 8, rank 3 at line 8).
//   call     MPI_Intercomm_merge at rank 1
// MPI 5.0 §2.9: Once its partners have started it, an operation completes, as long as they are blocked in MPI or keep polling it.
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

enum { RANKS = 4 };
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

/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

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
#define remote_group(comm) group_of(comm, MPI_Comm_remote_group)

static int rank_in(MPI_Comm comm)
{
    int result = -1;
    if (comm != MPI_COMM_NULL)
        CHECK(MPI_Comm_rank(comm, &result));
    return result;
}

static void scenario(void)
{
    MPI_Comm half = MPI_COMM_NULL;
    MPI_Comm inter = MPI_COMM_NULL;
    MPI_Comm part = MPI_COMM_NULL;
    MPI_Comm merged = MPI_COMM_NULL;

    CHECK(MPI_Comm_split(MPI_COMM_WORLD, rank <= 1 ? 0 : 1, rank, &half));
    CHECK(MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, rank <= 1 ? 2 : 0, 7, &inter));
    CHECK(MPI_Comm_split(inter, rank == 0 || rank == 2 ? MPI_UNDEFINED : 0, 0, &part));
    if (rank == 1 || rank == 3)
        CHECK(MPI_Intercomm_merge(part, rank == 1 ? 0 : 1, &merged));
    if (rank == 1) {
        EXPECT_EQ(rank_in(merged), 0);
        EXPECT(local_group(merged), 1, 3, -1);
    }
    if (rank == 3) {
        EXPECT_EQ(rank_in(merged), 1);
        EXPECT(local_group(merged), 1, 3, -1);
    }

    int size = -1515870811;
    if (rank == 1 || rank == 3)
        CHECK(MPI_Comm_size(merged, &size));

    if (rank == 1 || rank == 3) {
        if (merged != MPI_COMM_NULL)
            CHECK(MPI_Comm_free(&merged));
    }
    if (part != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&part));
    if (inter != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&inter));
    if (half != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&half));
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
    alarm(5);
    scenario();
    MPI_Finalize();
    return wrong > 0;
}
