// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IALLGATHERV_INTRA_ALGORITHM=tsp_brucks mpiexec -n 2 ./repro
//
// The nonblocking Bruck allgatherv crashes for a receive type with a nonzero lower bound
// On mpich-5.0.2: Rank 1 died of SIGSEGV in MPI_Wait.
//   call     MPI_Iallgatherv at rank 1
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

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

#define EXPECT_TRUE(condition) compare(__LINE__, #condition, -1, (condition) != 0, 1, 1)

static void scenario(void)
{
    int *x = filled(2 * sizeof(int));
    SET(x, 100 * rank, 100 * rank + 1);
    int *y = filled(33 * sizeof(int));
    SET_EACH(y, 33, -1);
    int *x2 = filled(2 * sizeof(int));
    SET(x2, 100 * rank + 1, 100 * rank + 2);
    int *y2 = filled(33 * sizeof(int));
    SET_EACH(y2, 33, -1);
    int *x3 = filled(2 * sizeof(int));
    SET(x3, 100 * rank + 2, 100 * rank + 3);
    int *y3 = filled(33 * sizeof(int));
    SET_EACH(y3, 33, -1);
    int *x4 = filled(2 * sizeof(int));
    SET(x4, 100 * rank + 3, 100 * rank + 4);
    int *y4 = filled(33 * sizeof(int));
    SET_EACH(y4, 33, -1);
    int *x5 = filled(2 * sizeof(int));
    SET(x5, 100 * rank + 4, 100 * rank + 5);
    int *y5 = filled(33 * sizeof(int));
    SET_EACH(y5, 33, -1);
    int *x6 = filled(2 * sizeof(int));
    SET(x6, 100 * rank + 5, 100 * rank + 6);
    int *y6 = filled(33 * sizeof(int));
    SET_EACH(y6, 33, -1);
    int *x7 = filled(2 * sizeof(int));
    SET(x7, 100 * rank + 6, 100 * rank + 7);
    int *y7 = filled(33 * sizeof(int));
    SET_EACH(y7, 33, -1);
    int *x8 = filled(2 * sizeof(int));
    SET(x8, 100 * rank + 7, 100 * rank + 8);
    int *y8 = filled(33 * sizeof(int));
    SET_EACH(y8, 33, -1);
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_Request req[8] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL,
        MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    MPI_Status status[8];
    memset(&status, 0xA5, sizeof status);

    CHECK(MPI_Type_create_indexed_block(1, 1, (int[]){30}, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    int recvcounts[] = {1, 2};
    int displs[] = {0, 1};
    CHECK(MPI_Iallgatherv(x, rank == 0 ? 1 : 2, MPI_INT, y, recvcounts, displs, t, MPI_COMM_WORLD,
        &req[0]));
    CHECK(MPI_Wait(&req[0], &status[0]));
    EXPECT_EACH(y, 30, -1);
    EXPECT(&y[30], 0, 100, 101);

    int recvcounts2[] = {1, 2};
    int displs2[] = {0, 1};
    CHECK(MPI_Iallgatherv(x2, rank == 0 ? 1 : 2, MPI_INT, y2, recvcounts2, displs2, t,
        MPI_COMM_WORLD, &req[1]));
    CHECK(MPI_Wait(&req[1], &status[1]));
    EXPECT_TRUE(req[1] == MPI_REQUEST_NULL);
    EXPECT_EACH(y2, 30, -1);
    EXPECT(&y2[30], 1, 101, 102);

    int recvcounts3[] = {1, 2};
    int displs3[] = {0, 1};
    CHECK(MPI_Iallgatherv(x3, rank == 0 ? 1 : 2, MPI_INT, y3, recvcounts3, displs3, t,
        MPI_COMM_WORLD, &req[2]));
    CHECK(MPI_Wait(&req[2], &status[2]));
    EXPECT_EACH(y3, 30, -1);
    EXPECT(&y3[30], 2, 102, 103);

    int recvcounts4[] = {1, 2};
    int displs4[] = {0, 1};
    CHECK(MPI_Iallgatherv(x4, rank == 0 ? 1 : 2, MPI_INT, y4, recvcounts4, displs4, t,
        MPI_COMM_WORLD, &req[3]));
    CHECK(MPI_Wait(&req[3], &status[3]));
    EXPECT_EACH(y4, 30, -1);
    EXPECT(&y4[30], 3, 103, 104);

    int recvcounts5[] = {1, 2};
    int displs5[] = {0, 1};
    CHECK(MPI_Iallgatherv(x5, rank == 0 ? 1 : 2, MPI_INT, y5, recvcounts5, displs5, t,
        MPI_COMM_WORLD, &req[4]));
    CHECK(MPI_Wait(&req[4], &status[4]));
    EXPECT_EACH(y5, 30, -1);
    EXPECT(&y5[30], 4, 104, 105);

    int recvcounts6[] = {1, 2};
    int displs6[] = {0, 1};
    CHECK(MPI_Iallgatherv(x6, rank == 0 ? 1 : 2, MPI_INT, y6, recvcounts6, displs6, t,
        MPI_COMM_WORLD, &req[5]));
    CHECK(MPI_Wait(&req[5], &status[5]));
    EXPECT_EACH(y6, 30, -1);
    EXPECT(&y6[30], 5, 105, 106);

    int recvcounts7[] = {1, 2};
    int displs7[] = {0, 1};
    CHECK(MPI_Iallgatherv(x7, rank == 0 ? 1 : 2, MPI_INT, y7, recvcounts7, displs7, t,
        MPI_COMM_WORLD, &req[6]));
    CHECK(MPI_Wait(&req[6], &status[6]));
    EXPECT_EACH(y7, 30, -1);
    EXPECT(&y7[30], 6, 106, 107);

    int recvcounts8[] = {1, 2};
    int displs8[] = {0, 1};
    CHECK(MPI_Iallgatherv(x8, rank == 0 ? 1 : 2, MPI_INT, y8, recvcounts8, displs8, t,
        MPI_COMM_WORLD, &req[7]));
    CHECK(MPI_Wait(&req[7], &status[7]));
    EXPECT_EACH(y8, 30, -1);
    EXPECT(&y8[30], 7, 107, 108);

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
