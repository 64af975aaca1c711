// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// MPI_Get_elements divides by zero for MPI_FLOAT_INT
// On mpich-5.0.2: Rank 0 died of SIGFPE in MPI_Get_elements.
//   call     MPI_Get_elements at rank 0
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
    unsigned char *send = filled(8);
    SET(AT(float, send, 0), 1);
    SET(AT(int, send, 4), 3);
    unsigned char *recv = filled(8);
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);

    CHECK(MPI_Sendrecv(send, 1, MPI_FLOAT_INT, 0, 10, recv, 1, MPI_FLOAT_INT, 0, 10, MPI_COMM_WORLD,
        &st));
    EXPECT(AT(float, recv, 0), 1);
    EXPECT(AT(int, recv, 4), 3);

    int count = -1515870811;
    CHECK(MPI_Get_count(&st, MPI_FLOAT_INT, &count));
    int count2 = -1515870811;
    CHECK(MPI_Get_elements(&st, MPI_FLOAT_INT, &count2));
    either(0x1);
    EXPECT_EQ(count2, 2);
    or_else(0x2);
    EXPECT_EQ(count2, 1);
    no_other();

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
    alarm(10);
    scenario();
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
