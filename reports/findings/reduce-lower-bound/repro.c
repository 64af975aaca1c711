// mpicc repro.c -o repro && mpiexec -n 2 ./repro
//
// Repeated reductions on a type with a nonzero lower bound corrupt the heap
// On mpich-5.0.2: Rank 0 died of SIGABRT in MPI_Reduce.
//   call     MPI_Reduce at rank 0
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

#define AT(type, base, bytes) ((type *)((char *)(base) + (bytes)))

static void add_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    (void)type;
    for (MPI_Aint i = 0; i < *len; i++) {
        uint32_t *a = AT(uint32_t, in, i * 4 + 12), *b = AT(uint32_t, inout, i * 4 + 12);
        for (long long k = 0; k < 1; k++)
            b[k] += a[k];
    }
}

static void scenario(void)
{
    int *x = filled(7 * sizeof(int));
    SET(x, rank, rank + 1, rank + 2, rank + 3, rank + 4, rank + 5, rank + 6);
    int *y = filled(7 * sizeof(int));
    SET(y, -1, -1, -1, -1, -1, -1, -1);
    int *x2 = filled(3003 * sizeof(int));
    SET_EACH(x2, 3003, rank + 1 + i);
    int *y2 = filled(3003 * sizeof(int));
    SET_EACH(y2, 3003, -1);
    int *x3 = filled(7 * sizeof(int));
    SET(x3, rank + 2, rank + 3, rank + 4, rank + 5, rank + 6, rank + 7, rank + 8);
    int *y3 = filled(7 * sizeof(int));
    SET(y3, -1, -1, -1, -1, -1, -1, -1);
    int *x4 = filled(3003 * sizeof(int));
    SET_EACH(x4, 3003, rank + 3 + i);
    int *y4 = filled(3003 * sizeof(int));
    SET_EACH(y4, 3003, -1);
    int *x5 = filled(7 * sizeof(int));
    SET(x5, rank + 4, rank + 5, rank + 6, rank + 7, rank + 8, rank + 9, rank + 10);
    int *y5 = filled(7 * sizeof(int));
    SET(y5, -1, -1, -1, -1, -1, -1, -1);
    int *x6 = filled(3003 * sizeof(int));
    SET_EACH(x6, 3003, rank + 5 + i);
    int *y6 = filled(3003 * sizeof(int));
    SET_EACH(y6, 3003, -1);
    int *x7 = filled(7 * sizeof(int));
    SET(x7, rank + 6, rank + 7, rank + 8, rank + 9, rank + 10, rank + 11, rank + 12);
    int *y7 = filled(7 * sizeof(int));
    SET(y7, -1, -1, -1, -1, -1, -1, -1);
    int *x8 = filled(3003 * sizeof(int));
    SET_EACH(x8, 3003, rank + 7 + i);
    int *y8 = filled(3003 * sizeof(int));
    SET_EACH(y8, 3003, -1);
    MPI_Op op = MPI_OP_NULL;
    MPI_Datatype t = MPI_DATATYPE_NULL;

    CHECK(MPI_Op_create(add_fn, 1, &op));
    CHECK(MPI_Type_create_indexed_block(1, 1, (int[]){3}, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_Reduce(x, y, 4, t, op, 0, MPI_COMM_WORLD));
    if (rank == 0)
        EXPECT(y, -1, -1, -1, 7, 9, 11, 13);

    CHECK(MPI_Reduce(x2, y2, 3000, t, op, 0, MPI_COMM_WORLD));
    if (rank == 0) {
        EXPECT(y2, -1, -1, -1);
        EXPECT_EACH(&y2[3], 3000, 9 + 2 * i);
    }

    CHECK(MPI_Reduce(x3, y3, 4, t, op, 1, MPI_COMM_WORLD));
    if (rank == 1)
        EXPECT(y3, -1, -1, -1, 11, 13, 15, 17);

    CHECK(MPI_Reduce(x4, y4, 3000, t, op, 1, MPI_COMM_WORLD));
    if (rank == 1) {
        EXPECT(y4, -1, -1, -1);
        EXPECT_EACH(&y4[3], 3000, 13 + 2 * i);
    }

    CHECK(MPI_Reduce(x5, y5, 4, t, op, 0, MPI_COMM_WORLD));
    if (rank == 0)
        EXPECT(y5, -1, -1, -1, 15, 17, 19, 21);

    CHECK(MPI_Reduce(x6, y6, 3000, t, op, 0, MPI_COMM_WORLD));
    if (rank == 0) {
        EXPECT(y6, -1, -1, -1);
        EXPECT_EACH(&y6[3], 3000, 17 + 2 * i);
    }

    CHECK(MPI_Reduce(x7, y7, 4, t, op, 1, MPI_COMM_WORLD));
    if (rank == 1)
        EXPECT(y7, -1, -1, -1, 19, 21, 23, 25);

    CHECK(MPI_Reduce(x8, y8, 3000, t, op, 1, MPI_COMM_WORLD));
    if (rank == 1) {
        EXPECT(y8, -1, -1, -1);
        EXPECT_EACH(&y8[3], 3000, 21 + 2 * i);
    }

    CHECK(MPI_Type_free(&t));
    CHECK(MPI_Op_free(&op));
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
