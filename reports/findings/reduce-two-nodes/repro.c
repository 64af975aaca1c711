// mpicc repro.c -o repro && MPIR_CVAR_ODD_EVEN_CLIQUES=1 mpiexec -n 3 ./repro
//
// A reduce across two nodes loses a share when the ranks are not in node order
// On mpich-4.1.2: A buffer holds a value that the standard does not allow.
//   call     MPI_Reduce at rank 1
//   element  y[0]
//   allowed  6
//   actual   4
// MPI 5.0 §6.9.1: A reduce combines the buffers of all processes, element by element, into the root's.
// MPI 5.0 §6.9.2: A predefined operation computes in its C type. Overflow and NaN have no defined result.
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

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

static void scenario(void)
{
    int *x = filled(1000 * sizeof(int));
    SET_EACH(x, 1000, rank + 1);
    int *y = filled(1000 * sizeof(int));
    SET_EACH(y, 1000, 0);
    int *y2 = filled(1000 * sizeof(int));
    SET_EACH(y2, 1000, 0);
    int *y3 = filled(1000 * sizeof(int));
    SET_EACH(y3, 1000, 0);
    MPI_Comm comm = MPI_COMM_NULL;

    CHECK(MPI_Comm_split(MPI_COMM_WORLD, 0, rank == 1 ? 0 : 1, &comm));
    CHECK(MPI_Reduce(x, y, 1000, MPI_INT, MPI_SUM, 0, comm));
    if (rank == 1)
        EXPECT_EACH(y, 1000, 6);

    CHECK(MPI_Reduce(x, y2, 1000, MPI_INT, MPI_SUM, 1, comm));
    if (rank == 0)
        EXPECT_EACH(y2, 1000, 6);

    CHECK(MPI_Reduce(x, y3, 1000, MPI_INT, MPI_SUM, 2, comm));
    if (rank == 2)
        EXPECT_EACH(y3, 1000, 6);

    if (comm != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&comm));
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
