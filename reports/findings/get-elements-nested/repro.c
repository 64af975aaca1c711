// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// MPI_Get_elements gives MPI_UNDEFINED for a derived type made of structures
// On mpich-5.0.2: An output argument is wrong.
//   call     MPI_Get_elements at rank 0
//   element  count
//   allowed  6
//   actual   MPI_UNDEFINED
// MPI 5.0 §5.1.11, restated: MPI_Get_elements gives the number of basic elements transferred.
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

#define AT(type, base, bytes) ((type *)((char *)(base) + (bytes)))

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

#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)

static void scenario(void)
{
    unsigned char *send = filled(42);
    SET(AT(int8_t, send, 0), 1);
    SET(AT(int64_t, send, 8), 12884901888);
    SET(AT(int16_t, send, 16), 257);
    SET(AT(int8_t, send, 24), 2);
    SET(AT(int64_t, send, 32), 12884901889);
    SET(AT(int16_t, send, 40), 257);
    unsigned char *recv = filled(90);
    MPI_Datatype element = MPI_DATATYPE_NULL;
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);

    CHECK(MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){0, 8, 16},
        (MPI_Datatype[]){MPI_INT8_T, MPI_INT64_T, MPI_INT16_T}, &element));
    CHECK(MPI_Type_commit(&element));
    CHECK(MPI_Type_create_darray(2, 1, 1, (int[]){5}, (int[]){MPI_DISTRIBUTE_CYCLIC},
        (int[]){MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2}, MPI_ORDER_C, element, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_Sendrecv(send, 2, element, 0, 10, recv, 1, t, 0, 10, MPI_COMM_WORLD, &st));
    EXPECT(AT(int8_t, recv, 0), unset);
    EXPECT(&recv[1], unset, unset, unset, unset, unset, unset, unset);
    EXPECT(AT(int64_t, recv, 8), unset);
    EXPECT(AT(int16_t, recv, 16), unset);
    EXPECT(&recv[18], unset, unset, unset, unset, unset, unset);
    EXPECT(AT(int8_t, recv, 24), 1);
    EXPECT(&recv[25], unset, unset, unset, unset, unset, unset, unset);
    EXPECT(AT(int64_t, recv, 32), 12884901888);
    EXPECT(AT(int16_t, recv, 40), 257);
    EXPECT(&recv[42], unset, unset, unset, unset, unset, unset);
    EXPECT(AT(int8_t, recv, 48), unset);
    EXPECT(&recv[49], unset, unset, unset, unset, unset, unset, unset);
    EXPECT(AT(int64_t, recv, 56), unset);
    EXPECT(AT(int16_t, recv, 64), unset);
    EXPECT(&recv[66], unset, unset, unset, unset, unset, unset);
    EXPECT(AT(int8_t, recv, 72), 2);
    EXPECT(&recv[73], unset, unset, unset, unset, unset, unset, unset);
    EXPECT(AT(int64_t, recv, 80), 12884901889);
    EXPECT(AT(int16_t, recv, 88), 257);

    int count = -1515870811;
    CHECK(MPI_Get_count(&st, t, &count));
    int count2 = -1515870811;
    CHECK(MPI_Get_elements(&st, t, &count2));
    EXPECT_EQ(count2, 6);

    CHECK(MPI_Type_free(&t));
    CHECK(MPI_Type_free(&element));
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
