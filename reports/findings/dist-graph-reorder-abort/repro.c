// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
//
// MPI_Dist_graph_create ends the job when it cannot reorder
// On openmpi-5.0.11: Rank 1 exited in MPI_Dist_graph_create.
//   call     MPI_Dist_graph_create at rank 1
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

/* Where the standard allows several outcomes, one of them has to hold. Each bit stands for a
 * way in which the whole program may run, and an outcome names the ways that lead to it. */
static unsigned long long possible = -1, matched, current;
static int wrong_before;
static char *complaint_text;
static size_t complaint_length;
static void either(unsigned long long ways)
{
    complaints = open_memstream(&complaint_text, &complaint_length);
    wrong_before = wrong, wrong = 0, matched = 0, current = ways;
}

#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)

static int rank_in(MPI_Comm comm)
{
    int result = -1;
    if (comm != MPI_COMM_NULL)
        CHECK(MPI_Comm_rank(comm, &result));
    return result;
}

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

static void or_else(unsigned long long ways)
{
    matched |= wrong ? 0 : current, wrong = 0, current = ways;
}

static void no_other(void)
{
    or_else(0);
    fclose(complaints);
    if (!matched)
        fprintf(stderr, "rank %d: none of the allowed outcomes came:\n%s", rank, complaint_text);
    free(complaint_text);
    complaints = NULL, wrong = wrong_before + !matched, possible &= matched ? matched : possible;
}

static void all_agree(void)
{
    MPI_Allreduce(MPI_IN_PLACE, &possible, 1, MPI_UNSIGNED_LONG_LONG, MPI_BAND, MPI_COMM_WORLD);
    if (!possible && wrong++ == 0 && rank == 0)
        fprintf(stderr, "each result is allowed alone; expected one execution to give them all\n");
    possible = -1;
}

static void scenario(void)
{
    int *send = filled(1 * sizeof(int));
    if (rank != 2)
        SET(send, 100 * rank + 1);
    int *recv = filled(1 * sizeof(int));
    MPI_Comm comm = MPI_COMM_NULL;
    MPI_Comm graph = MPI_COMM_NULL;

    CHECK(MPI_Comm_split(MPI_COMM_WORLD, rank == 2 ? MPI_UNDEFINED : 0, rank == 0 ? 1 : 0, &comm));
    if (rank != 2)
        CHECK(MPI_Dist_graph_create(comm, 1, (int[]){rank}, (int[]){1}, (int[]){1 - rank},
            unweighted, MPI_INFO_NULL, 1, &graph));
    if (rank != 2) {
        either(0x1);
        EXPECT_EQ(rank_in(graph), 1 - rank);
        EXPECT(local_group(graph), 1, 0, -1);
        or_else(0x2);
        EXPECT_EQ(rank_in(graph), rank);
        EXPECT(local_group(graph), 0, 1, -1);
        no_other();
    }

    if (rank != 2)
        CHECK(MPI_Neighbor_allgather(send, 1, MPI_INT, recv, 1, MPI_INT, graph));
    if (rank != 2)
        EXPECT(recv, 101 - 100 * rank);

    if (rank != 2) {
        if (graph != MPI_COMM_NULL)
            CHECK(MPI_Comm_free(&graph));
    }
    if (comm != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&comm));
    all_agree();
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
