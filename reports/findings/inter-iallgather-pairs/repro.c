// mpicc repro.c -o repro && mpiexec -n 2 ./repro
//
// A long nonblocking inter-communicator allgather leaves out the last pair
// On mpich-5.0.2: A buffer holds a value that the standard does not allow.
//   call     MPI_Iallgather at rank 1
//   element  recv[1361][0]
//   allowed  1362.0
//   actual   the filler (never written)
// MPI 5.0 §6.7: An allgather puts the data of rank j into block j at every process.
// MPI 5.0 §6.2.2: On an inter-communicator, each group gets the data of the other.
// MPI 5.0 §6.12: Once complete, a nonblocking collective has had the effect of the blocking one. Its status has no source or tag.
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

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

#define SET(x, ...) \
    FOR_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), (x)[i] = LIST(x, __VA_ARGS__)[i])

#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

static void scenario(void)
{
    unsigned char *send = filled(21792);
    if (rank == 0) {
        SET(send, 0, 0, 0, 0, 0, 0, 240, 63, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0,
            0, 0, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 8, 64, 5, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 16, 64, 6, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 0, 20);
        SET_EACH(&send[71], 63, LIST(&send[71], 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 24)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            4})[i % 16] * (i / 16));
        SET(&send[134], 34);
        SET_EACH(&send[135], 49, LIST(&send[135], 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 36)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            2})[i % 16] * (i / 16));
        SET(&send[184], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 42);
        SET_EACH(&send[199], 63, LIST(&send[199], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 44)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            2})[i % 16] * (i / 16));
        SET(&send[262], 49, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 50, 64,
            6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 51);
        SET_EACH(&send[295], 113, LIST(&send[295], 64, 0, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 52)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            1})[i % 16] * (i / 16));
        SET(&send[408], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 59);
        SET_EACH(&send[423], 94, LIST(&send[423], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 60)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            1})[i % 16] * (i / 16));
        SET_EACH(&send[517], 115, LIST(&send[517], 128, 64, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 0, 65, 64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0,
            0)[i % 32] + ((int[]){0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0})[i % 32] * (i / 32));
        SET(&send[632], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0);
        SET_EACH(&send[645], 99, LIST(&send[645], 128, 68, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 0, 69, 64, 2, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0,
            0)[i % 32] + ((int[]){0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0})[i % 32] * (i / 32));
        SET(&send[744], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 72, 64, 1, 0, 0,
            0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 72, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 0, 73, 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 128, 73, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 74, 64,
            5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 74, 64, 6, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 0, 75, 64, 0, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0);
        SET_EACH(&send[869], 99, LIST(&send[869], 128, 75, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 0, 76, 64, 2, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0,
            0)[i % 32] + ((int[]){0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0})[i % 32] * (i / 32));
        SET(&send[968], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0, 79, 64, 1, 0, 0,
            0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 79);
        SET_EACH(&send[999], 78, LIST(&send[999], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 80)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[1077], 0);
        SET_EACH(&send[1078], 63, LIST(&send[1078], 81, 64, 0, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[1141], 0);
        SET_EACH(&send[1142], 50, LIST(&send[1142], 82, 64, 4, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[1192], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[1206], 63, LIST(&send[1206], 83, 64, 1, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[1269], 0, 84, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64, 84,
            64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 84, 64, 0, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 84);
        SET_EACH(&send[1319], 78, LIST(&send[1319], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 85)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[1397], 0, 86, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64, 86,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 86, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 86);
        SET_EACH(&send[1447], 78, LIST(&send[1447], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 87)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[1525], 0);
        SET_EACH(&send[1526], 63, LIST(&send[1526], 88, 64, 0, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[1589], 0);
        SET_EACH(&send[1590], 50, LIST(&send[1590], 89, 64, 4, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[1640], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[1654], 63, LIST(&send[1654], 90, 64, 1, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[1717], 0, 91, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64, 91,
            64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 91, 64, 0, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 91);
        SET_EACH(&send[1767], 78, LIST(&send[1767], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 92)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[1845], 0, 93, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64, 93,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 93, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 93);
        SET_EACH(&send[1895], 78, LIST(&send[1895], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 94)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[1973], 0);
        SET_EACH(&send[1974], 63, LIST(&send[1974], 95, 64, 0, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[2037], 0);
        SET_EACH(&send[2038], 50, LIST(&send[2038], 96, 64, 4, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            32})[i % 16] * (i / 16));
        SET(&send[2088], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[2102], 63, LIST(&send[2102], 96, 64, 1, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            32})[i % 16] * (i / 16));
        SET(&send[2165], 0, 97, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 97,
            64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[2198], 95, LIST(&send[2198], 97, 64, 0, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            32})[i % 16] * (i / 16));
        SET(&send[2293], 0, 98, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[2310], 111, LIST(&send[2310], 98, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[2421], 0);
        SET_EACH(&send[2422], 114, LIST(&send[2422], 99, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[2536], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[2550], 98, LIST(&send[2550], 100, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[2648], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 100);
        SET_EACH(&send[2663], 97, LIST(&send[2663], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 101)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[2760], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 101, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 101);
        SET_EACH(&send[2791], 81, LIST(&send[2791], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 102)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[2872], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160, 102, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 102, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 224, 102);
        SET_EACH(&send[2919], 65, LIST(&send[2919], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 103)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[2984], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[2998], 63, LIST(&send[2998], 103, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[3061], 0, 104, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32,
            104, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[3094], 95, LIST(&send[3094], 104, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[3189], 0, 105, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[3206], 111, LIST(&send[3206], 105, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[3317], 0);
        SET_EACH(&send[3318], 114, LIST(&send[3318], 106, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[3432], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[3446], 98, LIST(&send[3446], 107, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[3544], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 107);
        SET_EACH(&send[3559], 97, LIST(&send[3559], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 108)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[3656], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 108, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 108);
        SET_EACH(&send[3687], 81, LIST(&send[3687], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 109)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[3768], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160, 109, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 109, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 224, 109);
        SET_EACH(&send[3815], 65, LIST(&send[3815], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 110)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[3880], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[3894], 63, LIST(&send[3894], 110, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[3957], 0, 111, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32,
            111, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[3990], 95, LIST(&send[3990], 111, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[4085], 0, 112, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16);
        SET_EACH(&send[4102], 114, LIST(&send[4102], 112, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4216], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[4230], 98, LIST(&send[4230], 112, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4328], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[4342], 98, LIST(&send[4342], 113, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4440], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[4454], 98, LIST(&send[4454], 113, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4552], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 113, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 113);
        SET_EACH(&send[4583], 81, LIST(&send[4583], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 114)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[4664], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 80);
        SET_EACH(&send[4678], 98, LIST(&send[4678], 114, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4776], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192);
        SET_EACH(&send[4790], 63, LIST(&send[4790], 114, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4853], 0, 115, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16,
            115, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[4886], 114, LIST(&send[4886], 115, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5000], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[5014], 95, LIST(&send[5014], 115, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5109], 0);
        SET_EACH(&send[5110], 114, LIST(&send[5110], 116, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5224], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[5238], 98, LIST(&send[5238], 116, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 144)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5336], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 116);
        SET_EACH(&send[5351], 97, LIST(&send[5351], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 117)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[5448], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[5462], 98, LIST(&send[5462], 117, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5560], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208, 117, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 117, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 240, 117);
        SET_EACH(&send[5607], 65, LIST(&send[5607], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 118)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[5672], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[5686], 98, LIST(&send[5686], 118, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 80)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5784], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[5798], 79, LIST(&send[5798], 118, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 192)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5877], 0, 119, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16);
        SET_EACH(&send[5894], 114, LIST(&send[5894], 119, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6008], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[6022], 98, LIST(&send[6022], 119, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6120], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[6134], 98, LIST(&send[6134], 120, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6232], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[6246], 98, LIST(&send[6246], 120, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6344], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 120, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 120);
        SET_EACH(&send[6375], 81, LIST(&send[6375], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 121)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[6456], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 80);
        SET_EACH(&send[6470], 98, LIST(&send[6470], 121, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6568], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192);
        SET_EACH(&send[6582], 63, LIST(&send[6582], 121, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6645], 0, 122, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16,
            122, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[6678], 114, LIST(&send[6678], 122, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6792], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[6806], 95, LIST(&send[6806], 122, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6901], 0);
        SET_EACH(&send[6902], 114, LIST(&send[6902], 123, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[7016], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[7030], 98, LIST(&send[7030], 123, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 144)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[7128], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 123);
        SET_EACH(&send[7143], 97, LIST(&send[7143], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 124)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[7240], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[7254], 98, LIST(&send[7254], 124, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[7352], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208, 124, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 124, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 240, 124);
        SET_EACH(&send[7399], 65, LIST(&send[7399], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 125)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[7464], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[7478], 98, LIST(&send[7478], 125, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 80)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[7576], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[7590], 79, LIST(&send[7590], 125, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 192)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[7669], 0, 126, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16);
        SET_EACH(&send[7686], 114, LIST(&send[7686], 126, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[7800], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[7814], 98, LIST(&send[7814], 126, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[7912], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[7926], 98, LIST(&send[7926], 127, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[8024], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[8038], 98, LIST(&send[8038], 127, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[8136], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 127, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 127);
        SET_EACH(&send[8167], 81, LIST(&send[8167], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8,
            0})[i % 16] * (i / 16));
        SET(&send[8248], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 40);
        SET_EACH(&send[8262], 98, LIST(&send[8262], 128, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8360], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[8374], 98, LIST(&send[8374], 128, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8472], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 152);
        SET_EACH(&send[8486], 98, LIST(&send[8486], 128, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8584], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208);
        SET_EACH(&send[8598], 95, LIST(&send[8598], 128, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8693], 0);
        SET_EACH(&send[8694], 114, LIST(&send[8694], 129, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8808], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[8822], 98, LIST(&send[8822], 129, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 72)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8920], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 120);
        SET_EACH(&send[8934], 98, LIST(&send[8934], 129, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9032], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[9046], 98, LIST(&send[9046], 129, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 184)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9144], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 232, 129, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 129, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 248, 129);
        SET_EACH(&send[9191], 65, LIST(&send[9191], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 130)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8,
            0})[i % 16] * (i / 16));
        SET(&send[9256], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[9270], 98, LIST(&send[9270], 130, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 40)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9368], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 88);
        SET_EACH(&send[9382], 98, LIST(&send[9382], 130, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9480], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[9494], 98, LIST(&send[9494], 130, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 152)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9592], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 200);
        SET_EACH(&send[9606], 98, LIST(&send[9606], 130, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9704], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[9718], 98, LIST(&send[9718], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9816], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56);
        SET_EACH(&send[9830], 98, LIST(&send[9830], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9928], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[9942], 98, LIST(&send[9942], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 120)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10040], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 168);
        SET_EACH(&send[10054], 98, LIST(&send[10054], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10152], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224);
        SET_EACH(&send[10166], 63, LIST(&send[10166], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 232)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10229], 0, 132, 64);
        SET_EACH(&send[10232], 509, LIST(&send[10232], 5, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 8, 132, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 132,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 132, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 132, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 132, 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 132, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 132,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[10741], 0);
        SET_EACH(&send[10742], 82, LIST(&send[10742], 133, 64, 2, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10824], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 48);
        SET_EACH(&send[10838], 98, LIST(&send[10838], 133, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 56)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10936], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 104);
        SET_EACH(&send[10950], 98, LIST(&send[10950], 133, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11048], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[11062], 98, LIST(&send[11062], 133, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 168)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11160], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 216);
        SET_EACH(&send[11174], 79, LIST(&send[11174], 133, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 224)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11253], 0, 134, 64);
        SET_EACH(&send[11256], 509, LIST(&send[11256], 6, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 8, 134, 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 134,
            64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 134, 64, 2, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 134, 64, 3, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 134, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 134, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 134,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[11765], 0);
        SET_EACH(&send[11766], 66, LIST(&send[11766], 135, 64, 3, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11832], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 40);
        SET_EACH(&send[11846], 98, LIST(&send[11846], 135, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11944], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[11958], 98, LIST(&send[11958], 135, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12056], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 152);
        SET_EACH(&send[12070], 98, LIST(&send[12070], 135, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12168], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208);
        SET_EACH(&send[12182], 95, LIST(&send[12182], 135, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12277], 0);
        SET_EACH(&send[12278], 114, LIST(&send[12278], 136, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12392], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[12406], 98, LIST(&send[12406], 136, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 72)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12504], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 120);
        SET_EACH(&send[12518], 98, LIST(&send[12518], 136, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12616], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[12630], 98, LIST(&send[12630], 136, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 184)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12728], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 232, 136, 64, 1,
            0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 136, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 248, 136);
        SET_EACH(&send[12775], 65, LIST(&send[12775], 64, 3, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 0, 137)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8,
            0})[i % 16] * (i / 16));
        SET(&send[12840], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[12854], 98, LIST(&send[12854], 137, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 40)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12952], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 88);
        SET_EACH(&send[12966], 98, LIST(&send[12966], 137, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13064], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[13078], 98, LIST(&send[13078], 137, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 152)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13176], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 200);
        SET_EACH(&send[13190], 98, LIST(&send[13190], 137, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13288], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[13302], 98, LIST(&send[13302], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13400], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56);
        SET_EACH(&send[13414], 98, LIST(&send[13414], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13512], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[13526], 98, LIST(&send[13526], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 120)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13624], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 168);
        SET_EACH(&send[13638], 98, LIST(&send[13638], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13736], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224);
        SET_EACH(&send[13750], 63, LIST(&send[13750], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 232)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13813], 0, 139, 64);
        SET_EACH(&send[13816], 509, LIST(&send[13816], 5, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 8, 139, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 139,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 139, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 139, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 139, 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 139, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 139,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[14325], 0);
        SET_EACH(&send[14326], 82, LIST(&send[14326], 140, 64, 2, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14408], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 48);
        SET_EACH(&send[14422], 98, LIST(&send[14422], 140, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 56)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14520], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 104);
        SET_EACH(&send[14534], 98, LIST(&send[14534], 140, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14632], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[14646], 98, LIST(&send[14646], 140, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 168)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14744], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 216);
        SET_EACH(&send[14758], 79, LIST(&send[14758], 140, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 224)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14837], 0, 141, 64);
        SET_EACH(&send[14840], 509, LIST(&send[14840], 6, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 8, 141, 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 141,
            64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 141, 64, 2, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 141, 64, 3, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 141, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 141, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 141,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[15349], 0);
        SET_EACH(&send[15350], 66, LIST(&send[15350], 142, 64, 3, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[15416], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 40);
        SET_EACH(&send[15430], 98, LIST(&send[15430], 142, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[15528], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[15542], 98, LIST(&send[15542], 142, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[15640], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 152);
        SET_EACH(&send[15654], 98, LIST(&send[15654], 142, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[15752], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208);
        SET_EACH(&send[15766], 95, LIST(&send[15766], 142, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[15861], 0);
        SET_EACH(&send[15862], 114, LIST(&send[15862], 143, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[15976], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[15990], 98, LIST(&send[15990], 143, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 72)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[16088], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 120);
        SET_EACH(&send[16102], 98, LIST(&send[16102], 143, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[16200], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[16214], 98, LIST(&send[16214], 143, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 184)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[16312], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 232, 143, 64, 1,
            0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 143, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 248, 143);
        SET_EACH(&send[16359], 65, LIST(&send[16359], 64, 3, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 0, 144)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4,
            0})[i % 16] * (i / 16));
        SET(&send[16424], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16);
        SET_EACH(&send[16438], 98, LIST(&send[16438], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 20)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16536], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 44);
        SET_EACH(&send[16550], 98, LIST(&send[16550], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16648], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 72);
        SET_EACH(&send[16662], 98, LIST(&send[16662], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 76)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16760], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 100);
        SET_EACH(&send[16774], 98, LIST(&send[16774], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16872], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[16886], 98, LIST(&send[16886], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 132)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16984], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 156);
        SET_EACH(&send[16998], 98, LIST(&send[16998], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17096], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 184);
        SET_EACH(&send[17110], 98, LIST(&send[17110], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 188)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17208], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 212);
        SET_EACH(&send[17222], 98, LIST(&send[17222], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17320], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240);
        SET_EACH(&send[17334], 63, LIST(&send[17334], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 244)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17397], 0, 145, 64);
        SET_EACH(&send[17400], 1021, LIST(&send[17400], 5, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 4, 145, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 8, 145,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 12, 145, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 145, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 20, 145, 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 24, 145, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 28, 145,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 28, 0, 0})[i % 112] * (i / 112));
        SET(&send[18421], 0, 146, 64);
        SET_EACH(&send[18424], 1021, LIST(&send[18424], 6, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 4, 146, 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 8, 146,
            64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 12, 146, 64, 2, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 146, 64, 3, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 20, 146, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 24, 146, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 28, 146,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 28, 0, 0})[i % 112] * (i / 112));
        SET(&send[19445], 0);
        SET_EACH(&send[19446], 114, LIST(&send[19446], 147, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 4)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19560], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[19574], 98, LIST(&send[19574], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 36)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19672], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 60);
        SET_EACH(&send[19686], 98, LIST(&send[19686], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19784], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 88);
        SET_EACH(&send[19798], 98, LIST(&send[19798], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 92)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19896], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 116);
        SET_EACH(&send[19910], 98, LIST(&send[19910], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 120)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20008], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[20022], 98, LIST(&send[20022], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 148)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20120], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 172);
        SET_EACH(&send[20134], 98, LIST(&send[20134], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20232], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 200);
        SET_EACH(&send[20246], 98, LIST(&send[20246], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 204)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20344], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 228);
        SET_EACH(&send[20358], 98, LIST(&send[20358], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 232)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20456], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[20470], 98, LIST(&send[20470], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 4)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20568], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 28);
        SET_EACH(&send[20582], 98, LIST(&send[20582], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20680], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56);
        SET_EACH(&send[20694], 98, LIST(&send[20694], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 60)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20792], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 84);
        SET_EACH(&send[20806], 98, LIST(&send[20806], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 88)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[20904], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[20918], 98, LIST(&send[20918], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 116)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[21016], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 140);
        SET_EACH(&send[21030], 98, LIST(&send[21030], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 144)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[21128], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 168);
        SET_EACH(&send[21142], 98, LIST(&send[21142], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 172)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[21240], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 196);
        SET_EACH(&send[21254], 98, LIST(&send[21254], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 200)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[21352], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224);
        SET_EACH(&send[21366], 98, LIST(&send[21366], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 228)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[21464], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 252, 148);
        SET_EACH(&send[21479], 97, LIST(&send[21479], 64, 1, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 0, 149)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4,
            0})[i % 16] * (i / 16));
        SET(&send[21576], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24);
        SET_EACH(&send[21590], 98, LIST(&send[21590], 149, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 28)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[21688], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 52);
        SET_EACH(&send[21702], 90, LIST(&send[21702], 149, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 56)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
    }
    if (rank == 1) {
        SET(send, 0, 0, 0, 0, 0, 64, 89, 64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0,
            128, 89, 64, 2, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 89);
        SET_EACH(&send[39], 65, LIST(&send[39], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 90)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[104], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[118], 63, LIST(&send[118], 91, 64, 1, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            64})[i % 16] * (i / 16));
        SET(&send[181], 0, 92, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64, 92,
            64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 92, 64, 0, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 92);
        SET_EACH(&send[231], 78, LIST(&send[231], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 93)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[309], 0, 94, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64, 94,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128, 94, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 94);
        SET_EACH(&send[359], 78, LIST(&send[359], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 95)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64,
            0})[i % 16] * (i / 16));
        SET(&send[437], 0);
        SET_EACH(&send[438], 114, LIST(&send[438], 96, 64, 0, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            32})[i % 16] * (i / 16));
        SET(&send[552], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[566], 98, LIST(&send[566], 97, 64, 1, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            32})[i % 16] * (i / 16));
        SET(&send[664], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 97);
        SET_EACH(&send[679], 97, LIST(&send[679], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 98)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[776], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 98, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 98);
        SET_EACH(&send[807], 81, LIST(&send[807], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 99)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[888], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160, 99, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 99, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 224, 99);
        SET_EACH(&send[935], 65, LIST(&send[935], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 0, 100)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[1000], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[1014], 63, LIST(&send[1014], 100, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[1077], 0, 101, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32,
            101, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[1110], 95, LIST(&send[1110], 101, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[1205], 0, 102, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[1222], 111, LIST(&send[1222], 102, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[1333], 0);
        SET_EACH(&send[1334], 114, LIST(&send[1334], 103, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[1448], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[1462], 98, LIST(&send[1462], 104, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[1560], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 104);
        SET_EACH(&send[1575], 97, LIST(&send[1575], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 105)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[1672], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 105, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 105);
        SET_EACH(&send[1703], 81, LIST(&send[1703], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 106)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[1784], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160, 106, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192, 106, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 224, 106);
        SET_EACH(&send[1831], 65, LIST(&send[1831], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 107)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32,
            0})[i % 16] * (i / 16));
        SET(&send[1896], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[1910], 63, LIST(&send[1910], 107, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[1973], 0, 108, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32,
            108, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[2006], 95, LIST(&send[2006], 108, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[2101], 0, 109, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[2118], 111, LIST(&send[2118], 109, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[2229], 0);
        SET_EACH(&send[2230], 114, LIST(&send[2230], 110, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[2344], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[2358], 98, LIST(&send[2358], 111, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 32})[i % 16] * (i / 16));
        SET(&send[2456], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 111);
        SET_EACH(&send[2471], 97, LIST(&send[2471], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[2568], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96, 112);
        SET_EACH(&send[2583], 97, LIST(&send[2583], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 112, 112)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[2680], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208, 112, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 112, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 240, 112);
        SET_EACH(&send[2727], 65, LIST(&send[2727], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 113)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[2792], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[2806], 98, LIST(&send[2806], 113, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 80)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[2904], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[2918], 79, LIST(&send[2918], 113, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 192)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[2997], 0, 114, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16);
        SET_EACH(&send[3014], 114, LIST(&send[3014], 114, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[3128], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[3142], 98, LIST(&send[3142], 114, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[3240], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[3254], 98, LIST(&send[3254], 115, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[3352], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[3366], 98, LIST(&send[3366], 115, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[3464], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 115, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 115);
        SET_EACH(&send[3495], 81, LIST(&send[3495], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 116)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[3576], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 80);
        SET_EACH(&send[3590], 98, LIST(&send[3590], 116, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[3688], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192);
        SET_EACH(&send[3702], 63, LIST(&send[3702], 116, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[3765], 0, 117, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16,
            117, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[3798], 114, LIST(&send[3798], 117, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[3912], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[3926], 95, LIST(&send[3926], 117, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4021], 0);
        SET_EACH(&send[4022], 114, LIST(&send[4022], 118, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4136], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[4150], 98, LIST(&send[4150], 118, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 144)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4248], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 118);
        SET_EACH(&send[4263], 97, LIST(&send[4263], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 119)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[4360], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[4374], 98, LIST(&send[4374], 119, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4472], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208, 119, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 119, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 240, 119);
        SET_EACH(&send[4519], 65, LIST(&send[4519], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 120)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[4584], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[4598], 98, LIST(&send[4598], 120, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 80)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4696], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[4710], 79, LIST(&send[4710], 120, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 192)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4789], 0, 121, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16);
        SET_EACH(&send[4806], 114, LIST(&send[4806], 121, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[4920], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[4934], 98, LIST(&send[4934], 121, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5032], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[5046], 98, LIST(&send[5046], 122, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5144], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[5158], 98, LIST(&send[5158], 122, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5256], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 122, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 122);
        SET_EACH(&send[5287], 81, LIST(&send[5287], 64, 2, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 123)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[5368], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 80);
        SET_EACH(&send[5382], 98, LIST(&send[5382], 123, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5480], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192);
        SET_EACH(&send[5494], 63, LIST(&send[5494], 123, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5557], 0, 124, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16,
            124, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[5590], 114, LIST(&send[5590], 124, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5704], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[5718], 95, LIST(&send[5718], 124, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5813], 0);
        SET_EACH(&send[5814], 114, LIST(&send[5814], 125, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 16)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[5928], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[5942], 98, LIST(&send[5942], 125, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 144)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6040], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 125);
        SET_EACH(&send[6055], 97, LIST(&send[6055], 64, 1, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 126)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[6152], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[6166], 98, LIST(&send[6166], 126, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6264], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208, 126, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224, 126, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 240, 126);
        SET_EACH(&send[6311], 65, LIST(&send[6311], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 127)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16,
            0})[i % 16] * (i / 16));
        SET(&send[6376], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[6390], 98, LIST(&send[6390], 127, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 80)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6488], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[6502], 79, LIST(&send[6502], 127, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 192)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 16})[i % 16] * (i / 16));
        SET(&send[6581], 0, 128, 64);
        SET_EACH(&send[6584], 509, LIST(&send[6584], 6, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 8, 128, 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 128,
            64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 128, 64, 2, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 128, 64, 3, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 128, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 128, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 128,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[7093], 0);
        SET_EACH(&send[7094], 66, LIST(&send[7094], 129, 64, 3, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7160], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 40);
        SET_EACH(&send[7174], 98, LIST(&send[7174], 129, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7272], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[7286], 98, LIST(&send[7286], 129, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7384], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 152);
        SET_EACH(&send[7398], 98, LIST(&send[7398], 129, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7496], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208);
        SET_EACH(&send[7510], 95, LIST(&send[7510], 129, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7605], 0);
        SET_EACH(&send[7606], 114, LIST(&send[7606], 130, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7720], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[7734], 98, LIST(&send[7734], 130, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 72)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7832], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 120);
        SET_EACH(&send[7846], 98, LIST(&send[7846], 130, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[7944], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[7958], 98, LIST(&send[7958], 130, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 184)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8056], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 232, 130, 64, 1, 0,
            0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 130, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 248, 130);
        SET_EACH(&send[8103], 65, LIST(&send[8103], 64, 3, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 0, 131)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8,
            0})[i % 16] * (i / 16));
        SET(&send[8168], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[8182], 98, LIST(&send[8182], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 40)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8280], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 88);
        SET_EACH(&send[8294], 98, LIST(&send[8294], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8392], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[8406], 98, LIST(&send[8406], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 152)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8504], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 200);
        SET_EACH(&send[8518], 98, LIST(&send[8518], 131, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8616], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[8630], 98, LIST(&send[8630], 132, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8728], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56);
        SET_EACH(&send[8742], 98, LIST(&send[8742], 132, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8840], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[8854], 98, LIST(&send[8854], 132, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 120)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[8952], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 168);
        SET_EACH(&send[8966], 98, LIST(&send[8966], 132, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9064], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224);
        SET_EACH(&send[9078], 63, LIST(&send[9078], 132, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 232)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9141], 0, 133, 64);
        SET_EACH(&send[9144], 509, LIST(&send[9144], 5, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 8, 133, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 133,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 133, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 133, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 133, 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 133, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 133,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[9653], 0);
        SET_EACH(&send[9654], 82, LIST(&send[9654], 134, 64, 2, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9736], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 48);
        SET_EACH(&send[9750], 98, LIST(&send[9750], 134, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 56)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9848], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 104);
        SET_EACH(&send[9862], 98, LIST(&send[9862], 134, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[9960], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[9974], 98, LIST(&send[9974], 134, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 168)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10072], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 216);
        SET_EACH(&send[10086], 79, LIST(&send[10086], 134, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 224)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10165], 0, 135, 64);
        SET_EACH(&send[10168], 509, LIST(&send[10168], 6, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 8, 135, 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 135,
            64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 135, 64, 2, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 135, 64, 3, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 135, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 135, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 135,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[10677], 0);
        SET_EACH(&send[10678], 66, LIST(&send[10678], 136, 64, 3, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10744], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 40);
        SET_EACH(&send[10758], 98, LIST(&send[10758], 136, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10856], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[10870], 98, LIST(&send[10870], 136, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[10968], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 152);
        SET_EACH(&send[10982], 98, LIST(&send[10982], 136, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11080], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208);
        SET_EACH(&send[11094], 95, LIST(&send[11094], 136, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11189], 0);
        SET_EACH(&send[11190], 114, LIST(&send[11190], 137, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11304], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 64);
        SET_EACH(&send[11318], 98, LIST(&send[11318], 137, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 72)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11416], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 120);
        SET_EACH(&send[11430], 98, LIST(&send[11430], 137, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 128)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11528], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 176);
        SET_EACH(&send[11542], 98, LIST(&send[11542], 137, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 184)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11640], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 232, 137, 64, 1,
            0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240, 137, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 248, 137);
        SET_EACH(&send[11687], 65, LIST(&send[11687], 64, 3, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 0, 138)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8,
            0})[i % 16] * (i / 16));
        SET(&send[11752], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[11766], 98, LIST(&send[11766], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 40)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11864], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 88);
        SET_EACH(&send[11878], 98, LIST(&send[11878], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 96)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[11976], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[11990], 98, LIST(&send[11990], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 152)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12088], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 200);
        SET_EACH(&send[12102], 98, LIST(&send[12102], 138, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 208)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12200], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[12214], 98, LIST(&send[12214], 139, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12312], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56);
        SET_EACH(&send[12326], 98, LIST(&send[12326], 139, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12424], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[12438], 98, LIST(&send[12438], 139, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 120)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12536], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 168);
        SET_EACH(&send[12550], 98, LIST(&send[12550], 139, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12648], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224);
        SET_EACH(&send[12662], 63, LIST(&send[12662], 139, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 232)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[12725], 0, 140, 64);
        SET_EACH(&send[12728], 509, LIST(&send[12728], 5, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 8, 140, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 140,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 140, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 140, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 140, 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 140, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 140,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[13237], 0);
        SET_EACH(&send[13238], 82, LIST(&send[13238], 141, 64, 2, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13320], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 48);
        SET_EACH(&send[13334], 98, LIST(&send[13334], 141, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 56)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13432], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 104);
        SET_EACH(&send[13446], 98, LIST(&send[13446], 141, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13544], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[13558], 98, LIST(&send[13558], 141, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 168)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13656], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 216);
        SET_EACH(&send[13670], 79, LIST(&send[13670], 141, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 224)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[13749], 0, 142, 64);
        SET_EACH(&send[13752], 509, LIST(&send[13752], 6, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 8, 142, 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 142,
            64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24, 142, 64, 2, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 32, 142, 64, 3, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 40, 142, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 48, 142, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56, 142,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 56, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 56, 0, 0})[i % 112] * (i / 112));
        SET(&send[14261], 0);
        SET_EACH(&send[14262], 66, LIST(&send[14262], 143, 64, 3, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 8)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14328], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 40);
        SET_EACH(&send[14342], 98, LIST(&send[14342], 143, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14440], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 96);
        SET_EACH(&send[14454], 98, LIST(&send[14454], 143, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14552], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 152);
        SET_EACH(&send[14566], 98, LIST(&send[14566], 143, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14664], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 208);
        SET_EACH(&send[14678], 95, LIST(&send[14678], 143, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 8})[i % 16] * (i / 16));
        SET(&send[14773], 0);
        SET_EACH(&send[14774], 114, LIST(&send[14774], 144, 64, 0, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 4)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[14888], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 32);
        SET_EACH(&send[14902], 98, LIST(&send[14902], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 36)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15000], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 60);
        SET_EACH(&send[15014], 98, LIST(&send[15014], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 64)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15112], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 88);
        SET_EACH(&send[15126], 98, LIST(&send[15126], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 92)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15224], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 116);
        SET_EACH(&send[15238], 98, LIST(&send[15238], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 120)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15336], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 144);
        SET_EACH(&send[15350], 98, LIST(&send[15350], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 148)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15448], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 172);
        SET_EACH(&send[15462], 98, LIST(&send[15462], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 176)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15560], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 200);
        SET_EACH(&send[15574], 98, LIST(&send[15574], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 204)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15672], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 228);
        SET_EACH(&send[15686], 98, LIST(&send[15686], 144, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 232)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15784], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 0);
        SET_EACH(&send[15798], 98, LIST(&send[15798], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 4)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[15896], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 28);
        SET_EACH(&send[15910], 98, LIST(&send[15910], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 32)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16008], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 56);
        SET_EACH(&send[16022], 98, LIST(&send[16022], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 60)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16120], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 84);
        SET_EACH(&send[16134], 98, LIST(&send[16134], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 88)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16232], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 112);
        SET_EACH(&send[16246], 98, LIST(&send[16246], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 116)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16344], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 140);
        SET_EACH(&send[16358], 98, LIST(&send[16358], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 144)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16456], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 168);
        SET_EACH(&send[16470], 98, LIST(&send[16470], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 172)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16568], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 196);
        SET_EACH(&send[16582], 98, LIST(&send[16582], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 200)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16680], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 224);
        SET_EACH(&send[16694], 98, LIST(&send[16694], 145, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 228)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[16792], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 252, 145);
        SET_EACH(&send[16807], 97, LIST(&send[16807], 64, 1, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 0, 146)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4,
            0})[i % 16] * (i / 16));
        SET(&send[16904], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 24);
        SET_EACH(&send[16918], 98, LIST(&send[16918], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 28)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17016], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 52);
        SET_EACH(&send[17030], 98, LIST(&send[17030], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 56)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17128], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 80);
        SET_EACH(&send[17142], 98, LIST(&send[17142], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 84)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17240], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 108);
        SET_EACH(&send[17254], 98, LIST(&send[17254], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 112)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17352], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 136);
        SET_EACH(&send[17366], 98, LIST(&send[17366], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 140)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17464], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 164);
        SET_EACH(&send[17478], 98, LIST(&send[17478], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 168)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17576], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 192);
        SET_EACH(&send[17590], 98, LIST(&send[17590], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 196)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17688], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 220);
        SET_EACH(&send[17702], 98, LIST(&send[17702], 146, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 224)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[17800], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 248, 146, 64, 1,
            0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 252, 146);
        SET_EACH(&send[17831], 81, LIST(&send[17831], 64, 2, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 0, 147)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4,
            0})[i % 16] * (i / 16));
        SET(&send[17912], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 20);
        SET_EACH(&send[17926], 98, LIST(&send[17926], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 24)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18024], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 48);
        SET_EACH(&send[18038], 98, LIST(&send[18038], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 52)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18136], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 76);
        SET_EACH(&send[18150], 98, LIST(&send[18150], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 80)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18248], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 104);
        SET_EACH(&send[18262], 98, LIST(&send[18262], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 108)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18360], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 132);
        SET_EACH(&send[18374], 98, LIST(&send[18374], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 136)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18472], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 160);
        SET_EACH(&send[18486], 98, LIST(&send[18486], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 164)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18584], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 188);
        SET_EACH(&send[18598], 98, LIST(&send[18598], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 192)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18696], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 216);
        SET_EACH(&send[18710], 98, LIST(&send[18710], 147, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 220)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[18808], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 244, 147, 64, 1,
            0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 248, 147, 64, 2, 0, 0, 0, unset,
            unset, unset, unset, 0, 0, 0, 0, 0, 252, 147);
        SET_EACH(&send[18855], 65, LIST(&send[18855], 64, 3, 0, 0, 0, unset, unset, unset, unset,
            0, 0, 0, 0, 0, 0, 148)[i % 16] + ((int[]){0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4,
            0})[i % 16] * (i / 16));
        SET(&send[18920], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 16);
        SET_EACH(&send[18934], 98, LIST(&send[18934], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 20)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19032], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 44);
        SET_EACH(&send[19046], 98, LIST(&send[19046], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 48)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19144], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 72);
        SET_EACH(&send[19158], 98, LIST(&send[19158], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 76)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19256], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 100);
        SET_EACH(&send[19270], 98, LIST(&send[19270], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 104)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19368], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 128);
        SET_EACH(&send[19382], 98, LIST(&send[19382], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 132)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19480], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 156);
        SET_EACH(&send[19494], 98, LIST(&send[19494], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 160)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19592], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 184);
        SET_EACH(&send[19606], 98, LIST(&send[19606], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 188)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19704], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 212);
        SET_EACH(&send[19718], 98, LIST(&send[19718], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 216)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19816], 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 240);
        SET_EACH(&send[19830], 63, LIST(&send[19830], 148, 64, 1, 0, 0, 0, unset, unset, unset,
            unset, 0, 0, 0, 0, 0, 244)[i % 16] + ((int[]){0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 4})[i % 16] * (i / 16));
        SET(&send[19893], 0, 149, 64);
        SET_EACH(&send[19896], 1021, LIST(&send[19896], 5, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 4, 149, 64, 6, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 8, 149,
            64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 12, 149, 64, 1, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 149, 64, 2, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 20, 149, 64, 3, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 24, 149, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 28, 149,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 28, 0, 0})[i % 112] * (i / 112));
        SET(&send[20917], 0, 150, 64);
        SET_EACH(&send[20920], 872, LIST(&send[20920], 6, 0, 0, 0, unset, unset, unset, unset, 0,
            0, 0, 0, 0, 4, 150, 64, 0, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 8, 150,
            64, 1, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 12, 150, 64, 2, 0, 0, 0,
            unset, unset, unset, unset, 0, 0, 0, 0, 0, 16, 150, 64, 3, 0, 0, 0, unset, unset,
            unset, unset, 0, 0, 0, 0, 0, 20, 150, 64, 4, 0, 0, 0, unset, unset, unset, unset, 0, 0,
            0, 0, 0, 24, 150, 64, 5, 0, 0, 0, unset, unset, unset, unset, 0, 0, 0, 0, 0, 28, 150,
            64)[i % 112] + ((int[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0,
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            0, 0, 0, 0, 28, 0, 0})[i % 112] * (i / 112));
    }
    unsigned char *recv = filled(21792);
    MPI_Comm comm = MPI_COMM_NULL;
    MPI_Comm inter = MPI_COMM_NULL;
    MPI_Request req = MPI_REQUEST_NULL;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);

    CHECK(MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : 1, 0, &comm));
    CHECK(MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, rank == 0 ? 1 : 0, 7, &inter));
    CHECK(MPI_Iallgather(send, 1362, MPI_DOUBLE_INT, recv, 1362, MPI_DOUBLE_INT, inter, &req));
    CHECK(MPI_Wait(&req, &status));
    if (rank == 0) {
        EXPECT(recv, 0, 0, 0, 0, 0, 64, 89, 64, 1, 0, 0, 0);
        EXPECT(&recv[16], 0, 0, 0, 0, 0, 128, 89, 64, 2, 0, 0, 0);
        EXPECT(&recv[32], 0, 0, 0, 0, 0, 192, 89, 64, 3, 0, 0, 0);
        EXPECT(&recv[48], 0, 0, 0, 0, 0, 0, 90, 64, 4, 0, 0, 0);
        EXPECT(&recv[64], 0, 0, 0, 0, 0, 64, 90, 64, 5, 0, 0, 0);
        EXPECT(&recv[80], 0, 0, 0, 0, 0, 128, 90, 64, 6, 0, 0, 0);
        EXPECT(&recv[96], 0, 0, 0, 0, 0, 192, 90, 64, 0, 0, 0, 0);
        EXPECT(&recv[112], 0, 0, 0, 0, 0, 0, 91, 64, 1, 0, 0, 0);
        EXPECT(&recv[128], 0, 0, 0, 0, 0, 64, 91, 64, 2, 0, 0, 0);
        EXPECT(&recv[144], 0, 0, 0, 0, 0, 128, 91, 64, 3, 0, 0, 0);
        EXPECT(&recv[160], 0, 0, 0, 0, 0, 192, 91, 64, 4, 0, 0, 0);
        EXPECT(&recv[176], 0, 0, 0, 0, 0, 0, 92, 64, 5, 0, 0, 0);
        EXPECT(&recv[192], 0, 0, 0, 0, 0, 64, 92, 64, 6, 0, 0, 0);
        EXPECT(&recv[208], 0, 0, 0, 0, 0, 128, 92, 64, 0, 0, 0, 0);
        EXPECT(&recv[224], 0, 0, 0, 0, 0, 192, 92, 64, 1, 0, 0, 0);
        EXPECT(&recv[240], 0, 0, 0, 0, 0, 0, 93, 64, 2, 0, 0, 0);
        EXPECT(&recv[256], 0, 0, 0, 0, 0, 64, 93, 64, 3, 0, 0, 0);
        EXPECT(&recv[272], 0, 0, 0, 0, 0, 128, 93, 64, 4, 0, 0, 0);
        EXPECT(&recv[288], 0, 0, 0, 0, 0, 192, 93, 64, 5, 0, 0, 0);
        EXPECT(&recv[304], 0, 0, 0, 0, 0, 0, 94, 64, 6, 0, 0, 0);
        EXPECT(&recv[320], 0, 0, 0, 0, 0, 64, 94, 64, 0, 0, 0, 0);
        EXPECT(&recv[336], 0, 0, 0, 0, 0, 128, 94, 64, 1, 0, 0, 0);
        EXPECT(&recv[352], 0, 0, 0, 0, 0, 192, 94, 64, 2, 0, 0, 0);
        EXPECT(&recv[368], 0, 0, 0, 0, 0, 0, 95, 64, 3, 0, 0, 0);
        EXPECT(&recv[384], 0, 0, 0, 0, 0, 64, 95, 64, 4, 0, 0, 0);
        EXPECT(&recv[400], 0, 0, 0, 0, 0, 128, 95, 64, 5, 0, 0, 0);
        EXPECT(&recv[416], 0, 0, 0, 0, 0, 192, 95, 64, 6, 0, 0, 0);
        EXPECT(&recv[432], 0, 0, 0, 0, 0, 0, 96, 64, 0, 0, 0, 0);
        EXPECT(&recv[448], 0, 0, 0, 0, 0, 32, 96, 64, 1, 0, 0, 0);
        EXPECT(&recv[464], 0, 0, 0, 0, 0, 64, 96, 64, 2, 0, 0, 0);
        EXPECT(&recv[480], 0, 0, 0, 0, 0, 96, 96, 64, 3, 0, 0, 0);
        EXPECT(&recv[496], 0, 0, 0, 0, 0, 128, 96, 64, 4, 0, 0, 0);
        EXPECT(&recv[512], 0, 0, 0, 0, 0, 160, 96, 64, 5, 0, 0, 0);
        EXPECT(&recv[528], 0, 0, 0, 0, 0, 192, 96, 64, 6, 0, 0, 0);
        EXPECT(&recv[544], 0, 0, 0, 0, 0, 224, 96, 64, 0, 0, 0, 0);
        EXPECT(&recv[560], 0, 0, 0, 0, 0, 0, 97, 64, 1, 0, 0, 0);
        EXPECT(&recv[576], 0, 0, 0, 0, 0, 32, 97, 64, 2, 0, 0, 0);
        EXPECT(&recv[592], 0, 0, 0, 0, 0, 64, 97, 64, 3, 0, 0, 0);
        EXPECT(&recv[608], 0, 0, 0, 0, 0, 96, 97, 64, 4, 0, 0, 0);
        EXPECT(&recv[624], 0, 0, 0, 0, 0, 128, 97, 64, 5, 0, 0, 0);
        EXPECT(&recv[640], 0, 0, 0, 0, 0, 160, 97, 64, 6, 0, 0, 0);
        EXPECT(&recv[656], 0, 0, 0, 0, 0, 192, 97, 64, 0, 0, 0, 0);
        EXPECT(&recv[672], 0, 0, 0, 0, 0, 224, 97, 64, 1, 0, 0, 0);
        EXPECT(&recv[688], 0, 0, 0, 0, 0, 0, 98, 64, 2, 0, 0, 0);
        EXPECT(&recv[704], 0, 0, 0, 0, 0, 32, 98, 64, 3, 0, 0, 0);
        EXPECT(&recv[720], 0, 0, 0, 0, 0, 64, 98, 64, 4, 0, 0, 0);
        EXPECT(&recv[736], 0, 0, 0, 0, 0, 96, 98, 64, 5, 0, 0, 0);
        EXPECT(&recv[752], 0, 0, 0, 0, 0, 128, 98, 64, 6, 0, 0, 0);
        EXPECT(&recv[768], 0, 0, 0, 0, 0, 160, 98, 64, 0, 0, 0, 0);
        EXPECT(&recv[784], 0, 0, 0, 0, 0, 192, 98, 64, 1, 0, 0, 0);
        EXPECT(&recv[800], 0, 0, 0, 0, 0, 224, 98, 64, 2, 0, 0, 0);
        EXPECT(&recv[816], 0, 0, 0, 0, 0, 0, 99, 64, 3, 0, 0, 0);
        EXPECT(&recv[832], 0, 0, 0, 0, 0, 32, 99, 64, 4, 0, 0, 0);
        EXPECT(&recv[848], 0, 0, 0, 0, 0, 64, 99, 64, 5, 0, 0, 0);
        EXPECT(&recv[864], 0, 0, 0, 0, 0, 96, 99, 64, 6, 0, 0, 0);
        EXPECT(&recv[880], 0, 0, 0, 0, 0, 128, 99, 64, 0, 0, 0, 0);
        EXPECT(&recv[896], 0, 0, 0, 0, 0, 160, 99, 64, 1, 0, 0, 0);
        EXPECT(&recv[912], 0, 0, 0, 0, 0, 192, 99, 64, 2, 0, 0, 0);
        EXPECT(&recv[928], 0, 0, 0, 0, 0, 224, 99, 64, 3, 0, 0, 0);
        EXPECT(&recv[944], 0, 0, 0, 0, 0, 0, 100, 64, 4, 0, 0, 0);
        EXPECT(&recv[960], 0, 0, 0, 0, 0, 32, 100, 64, 5, 0, 0, 0);
        EXPECT(&recv[976], 0, 0, 0, 0, 0, 64, 100, 64, 6, 0, 0, 0);
        EXPECT(&recv[992], 0, 0, 0, 0, 0, 96, 100, 64, 0, 0, 0, 0);
        EXPECT(&recv[1008], 0, 0, 0, 0, 0, 128, 100, 64, 1, 0, 0, 0);
        EXPECT(&recv[1024], 0, 0, 0, 0, 0, 160, 100, 64, 2, 0, 0, 0);
        EXPECT(&recv[1040], 0, 0, 0, 0, 0, 192, 100, 64, 3, 0, 0, 0);
        EXPECT(&recv[1056], 0, 0, 0, 0, 0, 224, 100, 64, 4, 0, 0, 0);
        EXPECT(&recv[1072], 0, 0, 0, 0, 0, 0, 101, 64, 5, 0, 0, 0);
        EXPECT(&recv[1088], 0, 0, 0, 0, 0, 32, 101, 64, 6, 0, 0, 0);
        EXPECT(&recv[1104], 0, 0, 0, 0, 0, 64, 101, 64, 0, 0, 0, 0);
        EXPECT(&recv[1120], 0, 0, 0, 0, 0, 96, 101, 64, 1, 0, 0, 0);
        EXPECT(&recv[1136], 0, 0, 0, 0, 0, 128, 101, 64, 2, 0, 0, 0);
        EXPECT(&recv[1152], 0, 0, 0, 0, 0, 160, 101, 64, 3, 0, 0, 0);
        EXPECT(&recv[1168], 0, 0, 0, 0, 0, 192, 101, 64, 4, 0, 0, 0);
        EXPECT(&recv[1184], 0, 0, 0, 0, 0, 224, 101, 64, 5, 0, 0, 0);
        EXPECT(&recv[1200], 0, 0, 0, 0, 0, 0, 102, 64, 6, 0, 0, 0);
        EXPECT(&recv[1216], 0, 0, 0, 0, 0, 32, 102, 64, 0, 0, 0, 0);
        EXPECT(&recv[1232], 0, 0, 0, 0, 0, 64, 102, 64, 1, 0, 0, 0);
        EXPECT(&recv[1248], 0, 0, 0, 0, 0, 96, 102, 64, 2, 0, 0, 0);
        EXPECT(&recv[1264], 0, 0, 0, 0, 0, 128, 102, 64, 3, 0, 0, 0);
        EXPECT(&recv[1280], 0, 0, 0, 0, 0, 160, 102, 64, 4, 0, 0, 0);
        EXPECT(&recv[1296], 0, 0, 0, 0, 0, 192, 102, 64, 5, 0, 0, 0);
        EXPECT(&recv[1312], 0, 0, 0, 0, 0, 224, 102, 64, 6, 0, 0, 0);
        EXPECT(&recv[1328], 0, 0, 0, 0, 0, 0, 103, 64, 0, 0, 0, 0);
        EXPECT(&recv[1344], 0, 0, 0, 0, 0, 32, 103, 64, 1, 0, 0, 0);
        EXPECT(&recv[1360], 0, 0, 0, 0, 0, 64, 103, 64, 2, 0, 0, 0);
        EXPECT(&recv[1376], 0, 0, 0, 0, 0, 96, 103, 64, 3, 0, 0, 0);
        EXPECT(&recv[1392], 0, 0, 0, 0, 0, 128, 103, 64, 4, 0, 0, 0);
        EXPECT(&recv[1408], 0, 0, 0, 0, 0, 160, 103, 64, 5, 0, 0, 0);
        EXPECT(&recv[1424], 0, 0, 0, 0, 0, 192, 103, 64, 6, 0, 0, 0);
        EXPECT(&recv[1440], 0, 0, 0, 0, 0, 224, 103, 64, 0, 0, 0, 0);
        EXPECT(&recv[1456], 0, 0, 0, 0, 0, 0, 104, 64, 1, 0, 0, 0);
        EXPECT(&recv[1472], 0, 0, 0, 0, 0, 32, 104, 64, 2, 0, 0, 0);
        EXPECT(&recv[1488], 0, 0, 0, 0, 0, 64, 104, 64, 3, 0, 0, 0);
        EXPECT(&recv[1504], 0, 0, 0, 0, 0, 96, 104, 64, 4, 0, 0, 0);
        EXPECT(&recv[1520], 0, 0, 0, 0, 0, 128, 104, 64, 5, 0, 0, 0);
        EXPECT(&recv[1536], 0, 0, 0, 0, 0, 160, 104, 64, 6, 0, 0, 0);
        EXPECT(&recv[1552], 0, 0, 0, 0, 0, 192, 104, 64, 0, 0, 0, 0);
        EXPECT(&recv[1568], 0, 0, 0, 0, 0, 224, 104, 64, 1, 0, 0, 0);
        EXPECT(&recv[1584], 0, 0, 0, 0, 0, 0, 105, 64, 2, 0, 0, 0);
        EXPECT(&recv[1600], 0, 0, 0, 0, 0, 32, 105, 64, 3, 0, 0, 0);
        EXPECT(&recv[1616], 0, 0, 0, 0, 0, 64, 105, 64, 4, 0, 0, 0);
        EXPECT(&recv[1632], 0, 0, 0, 0, 0, 96, 105, 64, 5, 0, 0, 0);
        EXPECT(&recv[1648], 0, 0, 0, 0, 0, 128, 105, 64, 6, 0, 0, 0);
        EXPECT(&recv[1664], 0, 0, 0, 0, 0, 160, 105, 64, 0, 0, 0, 0);
        EXPECT(&recv[1680], 0, 0, 0, 0, 0, 192, 105, 64, 1, 0, 0, 0);
        EXPECT(&recv[1696], 0, 0, 0, 0, 0, 224, 105, 64, 2, 0, 0, 0);
        EXPECT(&recv[1712], 0, 0, 0, 0, 0, 0, 106, 64, 3, 0, 0, 0);
        EXPECT(&recv[1728], 0, 0, 0, 0, 0, 32, 106, 64, 4, 0, 0, 0);
        EXPECT(&recv[1744], 0, 0, 0, 0, 0, 64, 106, 64, 5, 0, 0, 0);
        EXPECT(&recv[1760], 0, 0, 0, 0, 0, 96, 106, 64, 6, 0, 0, 0);
        EXPECT(&recv[1776], 0, 0, 0, 0, 0, 128, 106, 64, 0, 0, 0, 0);
        EXPECT(&recv[1792], 0, 0, 0, 0, 0, 160, 106, 64, 1, 0, 0, 0);
        EXPECT(&recv[1808], 0, 0, 0, 0, 0, 192, 106, 64, 2, 0, 0, 0);
        EXPECT(&recv[1824], 0, 0, 0, 0, 0, 224, 106, 64, 3, 0, 0, 0);
        EXPECT(&recv[1840], 0, 0, 0, 0, 0, 0, 107, 64, 4, 0, 0, 0);
        EXPECT(&recv[1856], 0, 0, 0, 0, 0, 32, 107, 64, 5, 0, 0, 0);
        EXPECT(&recv[1872], 0, 0, 0, 0, 0, 64, 107, 64, 6, 0, 0, 0);
        EXPECT(&recv[1888], 0, 0, 0, 0, 0, 96, 107, 64, 0, 0, 0, 0);
        EXPECT(&recv[1904], 0, 0, 0, 0, 0, 128, 107, 64, 1, 0, 0, 0);
        EXPECT(&recv[1920], 0, 0, 0, 0, 0, 160, 107, 64, 2, 0, 0, 0);
        EXPECT(&recv[1936], 0, 0, 0, 0, 0, 192, 107, 64, 3, 0, 0, 0);
        EXPECT(&recv[1952], 0, 0, 0, 0, 0, 224, 107, 64, 4, 0, 0, 0);
        EXPECT(&recv[1968], 0, 0, 0, 0, 0, 0, 108, 64, 5, 0, 0, 0);
        EXPECT(&recv[1984], 0, 0, 0, 0, 0, 32, 108, 64, 6, 0, 0, 0);
        EXPECT(&recv[2000], 0, 0, 0, 0, 0, 64, 108, 64, 0, 0, 0, 0);
        EXPECT(&recv[2016], 0, 0, 0, 0, 0, 96, 108, 64, 1, 0, 0, 0);
        EXPECT(&recv[2032], 0, 0, 0, 0, 0, 128, 108, 64, 2, 0, 0, 0);
        EXPECT(&recv[2048], 0, 0, 0, 0, 0, 160, 108, 64, 3, 0, 0, 0);
        EXPECT(&recv[2064], 0, 0, 0, 0, 0, 192, 108, 64, 4, 0, 0, 0);
        EXPECT(&recv[2080], 0, 0, 0, 0, 0, 224, 108, 64, 5, 0, 0, 0);
        EXPECT(&recv[2096], 0, 0, 0, 0, 0, 0, 109, 64, 6, 0, 0, 0);
        EXPECT(&recv[2112], 0, 0, 0, 0, 0, 32, 109, 64, 0, 0, 0, 0);
        EXPECT(&recv[2128], 0, 0, 0, 0, 0, 64, 109, 64, 1, 0, 0, 0);
        EXPECT(&recv[2144], 0, 0, 0, 0, 0, 96, 109, 64, 2, 0, 0, 0);
        EXPECT(&recv[2160], 0, 0, 0, 0, 0, 128, 109, 64, 3, 0, 0, 0);
        EXPECT(&recv[2176], 0, 0, 0, 0, 0, 160, 109, 64, 4, 0, 0, 0);
        EXPECT(&recv[2192], 0, 0, 0, 0, 0, 192, 109, 64, 5, 0, 0, 0);
        EXPECT(&recv[2208], 0, 0, 0, 0, 0, 224, 109, 64, 6, 0, 0, 0);
        EXPECT(&recv[2224], 0, 0, 0, 0, 0, 0, 110, 64, 0, 0, 0, 0);
        EXPECT(&recv[2240], 0, 0, 0, 0, 0, 32, 110, 64, 1, 0, 0, 0);
        EXPECT(&recv[2256], 0, 0, 0, 0, 0, 64, 110, 64, 2, 0, 0, 0);
        EXPECT(&recv[2272], 0, 0, 0, 0, 0, 96, 110, 64, 3, 0, 0, 0);
        EXPECT(&recv[2288], 0, 0, 0, 0, 0, 128, 110, 64, 4, 0, 0, 0);
        EXPECT(&recv[2304], 0, 0, 0, 0, 0, 160, 110, 64, 5, 0, 0, 0);
        EXPECT(&recv[2320], 0, 0, 0, 0, 0, 192, 110, 64, 6, 0, 0, 0);
        EXPECT(&recv[2336], 0, 0, 0, 0, 0, 224, 110, 64, 0, 0, 0, 0);
        EXPECT(&recv[2352], 0, 0, 0, 0, 0, 0, 111, 64, 1, 0, 0, 0);
        EXPECT(&recv[2368], 0, 0, 0, 0, 0, 32, 111, 64, 2, 0, 0, 0);
        EXPECT(&recv[2384], 0, 0, 0, 0, 0, 64, 111, 64, 3, 0, 0, 0);
        EXPECT(&recv[2400], 0, 0, 0, 0, 0, 96, 111, 64, 4, 0, 0, 0);
        EXPECT(&recv[2416], 0, 0, 0, 0, 0, 128, 111, 64, 5, 0, 0, 0);
        EXPECT(&recv[2432], 0, 0, 0, 0, 0, 160, 111, 64, 6, 0, 0, 0);
        EXPECT(&recv[2448], 0, 0, 0, 0, 0, 192, 111, 64, 0, 0, 0, 0);
        EXPECT(&recv[2464], 0, 0, 0, 0, 0, 224, 111, 64, 1, 0, 0, 0);
        EXPECT(&recv[2480], 0, 0, 0, 0, 0, 0, 112, 64, 2, 0, 0, 0);
        EXPECT(&recv[2496], 0, 0, 0, 0, 0, 16, 112, 64, 3, 0, 0, 0);
        EXPECT(&recv[2512], 0, 0, 0, 0, 0, 32, 112, 64, 4, 0, 0, 0);
        EXPECT(&recv[2528], 0, 0, 0, 0, 0, 48, 112, 64, 5, 0, 0, 0);
        EXPECT(&recv[2544], 0, 0, 0, 0, 0, 64, 112, 64, 6, 0, 0, 0);
        EXPECT(&recv[2560], 0, 0, 0, 0, 0, 80, 112, 64, 0, 0, 0, 0);
        EXPECT(&recv[2576], 0, 0, 0, 0, 0, 96, 112, 64, 1, 0, 0, 0);
        EXPECT(&recv[2592], 0, 0, 0, 0, 0, 112, 112, 64, 2, 0, 0, 0);
        EXPECT(&recv[2608], 0, 0, 0, 0, 0, 128, 112, 64, 3, 0, 0, 0);
        EXPECT(&recv[2624], 0, 0, 0, 0, 0, 144, 112, 64, 4, 0, 0, 0);
        EXPECT(&recv[2640], 0, 0, 0, 0, 0, 160, 112, 64, 5, 0, 0, 0);
        EXPECT(&recv[2656], 0, 0, 0, 0, 0, 176, 112, 64, 6, 0, 0, 0);
        EXPECT(&recv[2672], 0, 0, 0, 0, 0, 192, 112, 64, 0, 0, 0, 0);
        EXPECT(&recv[2688], 0, 0, 0, 0, 0, 208, 112, 64, 1, 0, 0, 0);
        EXPECT(&recv[2704], 0, 0, 0, 0, 0, 224, 112, 64, 2, 0, 0, 0);
        EXPECT(&recv[2720], 0, 0, 0, 0, 0, 240, 112, 64, 3, 0, 0, 0);
        EXPECT(&recv[2736], 0, 0, 0, 0, 0, 0, 113, 64, 4, 0, 0, 0);
        EXPECT(&recv[2752], 0, 0, 0, 0, 0, 16, 113, 64, 5, 0, 0, 0);
        EXPECT(&recv[2768], 0, 0, 0, 0, 0, 32, 113, 64, 6, 0, 0, 0);
        EXPECT(&recv[2784], 0, 0, 0, 0, 0, 48, 113, 64, 0, 0, 0, 0);
        EXPECT(&recv[2800], 0, 0, 0, 0, 0, 64, 113, 64, 1, 0, 0, 0);
        EXPECT(&recv[2816], 0, 0, 0, 0, 0, 80, 113, 64, 2, 0, 0, 0);
        EXPECT(&recv[2832], 0, 0, 0, 0, 0, 96, 113, 64, 3, 0, 0, 0);
        EXPECT(&recv[2848], 0, 0, 0, 0, 0, 112, 113, 64, 4, 0, 0, 0);
        EXPECT(&recv[2864], 0, 0, 0, 0, 0, 128, 113, 64, 5, 0, 0, 0);
        EXPECT(&recv[2880], 0, 0, 0, 0, 0, 144, 113, 64, 6, 0, 0, 0);
        EXPECT(&recv[2896], 0, 0, 0, 0, 0, 160, 113, 64, 0, 0, 0, 0);
        EXPECT(&recv[2912], 0, 0, 0, 0, 0, 176, 113, 64, 1, 0, 0, 0);
        EXPECT(&recv[2928], 0, 0, 0, 0, 0, 192, 113, 64, 2, 0, 0, 0);
        EXPECT(&recv[2944], 0, 0, 0, 0, 0, 208, 113, 64, 3, 0, 0, 0);
        EXPECT(&recv[2960], 0, 0, 0, 0, 0, 224, 113, 64, 4, 0, 0, 0);
        EXPECT(&recv[2976], 0, 0, 0, 0, 0, 240, 113, 64, 5, 0, 0, 0);
        EXPECT(&recv[2992], 0, 0, 0, 0, 0, 0, 114, 64, 6, 0, 0, 0);
        EXPECT(&recv[3008], 0, 0, 0, 0, 0, 16, 114, 64, 0, 0, 0, 0);
        EXPECT(&recv[3024], 0, 0, 0, 0, 0, 32, 114, 64, 1, 0, 0, 0);
        EXPECT(&recv[3040], 0, 0, 0, 0, 0, 48, 114, 64, 2, 0, 0, 0);
        EXPECT(&recv[3056], 0, 0, 0, 0, 0, 64, 114, 64, 3, 0, 0, 0);
        EXPECT(&recv[3072], 0, 0, 0, 0, 0, 80, 114, 64, 4, 0, 0, 0);
        EXPECT(&recv[3088], 0, 0, 0, 0, 0, 96, 114, 64, 5, 0, 0, 0);
        EXPECT(&recv[3104], 0, 0, 0, 0, 0, 112, 114, 64, 6, 0, 0, 0);
        EXPECT(&recv[3120], 0, 0, 0, 0, 0, 128, 114, 64, 0, 0, 0, 0);
        EXPECT(&recv[3136], 0, 0, 0, 0, 0, 144, 114, 64, 1, 0, 0, 0);
        EXPECT(&recv[3152], 0, 0, 0, 0, 0, 160, 114, 64, 2, 0, 0, 0);
        EXPECT(&recv[3168], 0, 0, 0, 0, 0, 176, 114, 64, 3, 0, 0, 0);
        EXPECT(&recv[3184], 0, 0, 0, 0, 0, 192, 114, 64, 4, 0, 0, 0);
        EXPECT(&recv[3200], 0, 0, 0, 0, 0, 208, 114, 64, 5, 0, 0, 0);
        EXPECT(&recv[3216], 0, 0, 0, 0, 0, 224, 114, 64, 6, 0, 0, 0);
        EXPECT(&recv[3232], 0, 0, 0, 0, 0, 240, 114, 64, 0, 0, 0, 0);
        EXPECT(&recv[3248], 0, 0, 0, 0, 0, 0, 115, 64, 1, 0, 0, 0);
        EXPECT(&recv[3264], 0, 0, 0, 0, 0, 16, 115, 64, 2, 0, 0, 0);
        EXPECT(&recv[3280], 0, 0, 0, 0, 0, 32, 115, 64, 3, 0, 0, 0);
        EXPECT(&recv[3296], 0, 0, 0, 0, 0, 48, 115, 64, 4, 0, 0, 0);
        EXPECT(&recv[3312], 0, 0, 0, 0, 0, 64, 115, 64, 5, 0, 0, 0);
        EXPECT(&recv[3328], 0, 0, 0, 0, 0, 80, 115, 64, 6, 0, 0, 0);
        EXPECT(&recv[3344], 0, 0, 0, 0, 0, 96, 115, 64, 0, 0, 0, 0);
        EXPECT(&recv[3360], 0, 0, 0, 0, 0, 112, 115, 64, 1, 0, 0, 0);
        EXPECT(&recv[3376], 0, 0, 0, 0, 0, 128, 115, 64, 2, 0, 0, 0);
        EXPECT(&recv[3392], 0, 0, 0, 0, 0, 144, 115, 64, 3, 0, 0, 0);
        EXPECT(&recv[3408], 0, 0, 0, 0, 0, 160, 115, 64, 4, 0, 0, 0);
        EXPECT(&recv[3424], 0, 0, 0, 0, 0, 176, 115, 64, 5, 0, 0, 0);
        EXPECT(&recv[3440], 0, 0, 0, 0, 0, 192, 115, 64, 6, 0, 0, 0);
        EXPECT(&recv[3456], 0, 0, 0, 0, 0, 208, 115, 64, 0, 0, 0, 0);
        EXPECT(&recv[3472], 0, 0, 0, 0, 0, 224, 115, 64, 1, 0, 0, 0);
        EXPECT(&recv[3488], 0, 0, 0, 0, 0, 240, 115, 64, 2, 0, 0, 0);
        EXPECT(&recv[3504], 0, 0, 0, 0, 0, 0, 116, 64, 3, 0, 0, 0);
        EXPECT(&recv[3520], 0, 0, 0, 0, 0, 16, 116, 64, 4, 0, 0, 0);
        EXPECT(&recv[3536], 0, 0, 0, 0, 0, 32, 116, 64, 5, 0, 0, 0);
        EXPECT(&recv[3552], 0, 0, 0, 0, 0, 48, 116, 64, 6, 0, 0, 0);
        EXPECT(&recv[3568], 0, 0, 0, 0, 0, 64, 116, 64, 0, 0, 0, 0);
        EXPECT(&recv[3584], 0, 0, 0, 0, 0, 80, 116, 64, 1, 0, 0, 0);
        EXPECT(&recv[3600], 0, 0, 0, 0, 0, 96, 116, 64, 2, 0, 0, 0);
        EXPECT(&recv[3616], 0, 0, 0, 0, 0, 112, 116, 64, 3, 0, 0, 0);
        EXPECT(&recv[3632], 0, 0, 0, 0, 0, 128, 116, 64, 4, 0, 0, 0);
        EXPECT(&recv[3648], 0, 0, 0, 0, 0, 144, 116, 64, 5, 0, 0, 0);
        EXPECT(&recv[3664], 0, 0, 0, 0, 0, 160, 116, 64, 6, 0, 0, 0);
        EXPECT(&recv[3680], 0, 0, 0, 0, 0, 176, 116, 64, 0, 0, 0, 0);
        EXPECT(&recv[3696], 0, 0, 0, 0, 0, 192, 116, 64, 1, 0, 0, 0);
        EXPECT(&recv[3712], 0, 0, 0, 0, 0, 208, 116, 64, 2, 0, 0, 0);
        EXPECT(&recv[3728], 0, 0, 0, 0, 0, 224, 116, 64, 3, 0, 0, 0);
        EXPECT(&recv[3744], 0, 0, 0, 0, 0, 240, 116, 64, 4, 0, 0, 0);
        EXPECT(&recv[3760], 0, 0, 0, 0, 0, 0, 117, 64, 5, 0, 0, 0);
        EXPECT(&recv[3776], 0, 0, 0, 0, 0, 16, 117, 64, 6, 0, 0, 0);
        EXPECT(&recv[3792], 0, 0, 0, 0, 0, 32, 117, 64, 0, 0, 0, 0);
        EXPECT(&recv[3808], 0, 0, 0, 0, 0, 48, 117, 64, 1, 0, 0, 0);
        EXPECT(&recv[3824], 0, 0, 0, 0, 0, 64, 117, 64, 2, 0, 0, 0);
        EXPECT(&recv[3840], 0, 0, 0, 0, 0, 80, 117, 64, 3, 0, 0, 0);
        EXPECT(&recv[3856], 0, 0, 0, 0, 0, 96, 117, 64, 4, 0, 0, 0);
        EXPECT(&recv[3872], 0, 0, 0, 0, 0, 112, 117, 64, 5, 0, 0, 0);
        EXPECT(&recv[3888], 0, 0, 0, 0, 0, 128, 117, 64, 6, 0, 0, 0);
        EXPECT(&recv[3904], 0, 0, 0, 0, 0, 144, 117, 64, 0, 0, 0, 0);
        EXPECT(&recv[3920], 0, 0, 0, 0, 0, 160, 117, 64, 1, 0, 0, 0);
        EXPECT(&recv[3936], 0, 0, 0, 0, 0, 176, 117, 64, 2, 0, 0, 0);
        EXPECT(&recv[3952], 0, 0, 0, 0, 0, 192, 117, 64, 3, 0, 0, 0);
        EXPECT(&recv[3968], 0, 0, 0, 0, 0, 208, 117, 64, 4, 0, 0, 0);
        EXPECT(&recv[3984], 0, 0, 0, 0, 0, 224, 117, 64, 5, 0, 0, 0);
        EXPECT(&recv[4000], 0, 0, 0, 0, 0, 240, 117, 64, 6, 0, 0, 0);
        EXPECT(&recv[4016], 0, 0, 0, 0, 0, 0, 118, 64, 0, 0, 0, 0);
        EXPECT(&recv[4032], 0, 0, 0, 0, 0, 16, 118, 64, 1, 0, 0, 0);
        EXPECT(&recv[4048], 0, 0, 0, 0, 0, 32, 118, 64, 2, 0, 0, 0);
        EXPECT(&recv[4064], 0, 0, 0, 0, 0, 48, 118, 64, 3, 0, 0, 0);
        EXPECT(&recv[4080], 0, 0, 0, 0, 0, 64, 118, 64, 4, 0, 0, 0);
        EXPECT(&recv[4096], 0, 0, 0, 0, 0, 80, 118, 64, 5, 0, 0, 0);
        EXPECT(&recv[4112], 0, 0, 0, 0, 0, 96, 118, 64, 6, 0, 0, 0);
        EXPECT(&recv[4128], 0, 0, 0, 0, 0, 112, 118, 64, 0, 0, 0, 0);
        EXPECT(&recv[4144], 0, 0, 0, 0, 0, 128, 118, 64, 1, 0, 0, 0);
        EXPECT(&recv[4160], 0, 0, 0, 0, 0, 144, 118, 64, 2, 0, 0, 0);
        EXPECT(&recv[4176], 0, 0, 0, 0, 0, 160, 118, 64, 3, 0, 0, 0);
        EXPECT(&recv[4192], 0, 0, 0, 0, 0, 176, 118, 64, 4, 0, 0, 0);
        EXPECT(&recv[4208], 0, 0, 0, 0, 0, 192, 118, 64, 5, 0, 0, 0);
        EXPECT(&recv[4224], 0, 0, 0, 0, 0, 208, 118, 64, 6, 0, 0, 0);
        EXPECT(&recv[4240], 0, 0, 0, 0, 0, 224, 118, 64, 0, 0, 0, 0);
        EXPECT(&recv[4256], 0, 0, 0, 0, 0, 240, 118, 64, 1, 0, 0, 0);
        EXPECT(&recv[4272], 0, 0, 0, 0, 0, 0, 119, 64, 2, 0, 0, 0);
        EXPECT(&recv[4288], 0, 0, 0, 0, 0, 16, 119, 64, 3, 0, 0, 0);
        EXPECT(&recv[4304], 0, 0, 0, 0, 0, 32, 119, 64, 4, 0, 0, 0);
        EXPECT(&recv[4320], 0, 0, 0, 0, 0, 48, 119, 64, 5, 0, 0, 0);
        EXPECT(&recv[4336], 0, 0, 0, 0, 0, 64, 119, 64, 6, 0, 0, 0);
        EXPECT(&recv[4352], 0, 0, 0, 0, 0, 80, 119, 64, 0, 0, 0, 0);
        EXPECT(&recv[4368], 0, 0, 0, 0, 0, 96, 119, 64, 1, 0, 0, 0);
        EXPECT(&recv[4384], 0, 0, 0, 0, 0, 112, 119, 64, 2, 0, 0, 0);
        EXPECT(&recv[4400], 0, 0, 0, 0, 0, 128, 119, 64, 3, 0, 0, 0);
        EXPECT(&recv[4416], 0, 0, 0, 0, 0, 144, 119, 64, 4, 0, 0, 0);
        EXPECT(&recv[4432], 0, 0, 0, 0, 0, 160, 119, 64, 5, 0, 0, 0);
        EXPECT(&recv[4448], 0, 0, 0, 0, 0, 176, 119, 64, 6, 0, 0, 0);
        EXPECT(&recv[4464], 0, 0, 0, 0, 0, 192, 119, 64, 0, 0, 0, 0);
        EXPECT(&recv[4480], 0, 0, 0, 0, 0, 208, 119, 64, 1, 0, 0, 0);
        EXPECT(&recv[4496], 0, 0, 0, 0, 0, 224, 119, 64, 2, 0, 0, 0);
        EXPECT(&recv[4512], 0, 0, 0, 0, 0, 240, 119, 64, 3, 0, 0, 0);
        EXPECT(&recv[4528], 0, 0, 0, 0, 0, 0, 120, 64, 4, 0, 0, 0);
        EXPECT(&recv[4544], 0, 0, 0, 0, 0, 16, 120, 64, 5, 0, 0, 0);
        EXPECT(&recv[4560], 0, 0, 0, 0, 0, 32, 120, 64, 6, 0, 0, 0);
        EXPECT(&recv[4576], 0, 0, 0, 0, 0, 48, 120, 64, 0, 0, 0, 0);
        EXPECT(&recv[4592], 0, 0, 0, 0, 0, 64, 120, 64, 1, 0, 0, 0);
        EXPECT(&recv[4608], 0, 0, 0, 0, 0, 80, 120, 64, 2, 0, 0, 0);
        EXPECT(&recv[4624], 0, 0, 0, 0, 0, 96, 120, 64, 3, 0, 0, 0);
        EXPECT(&recv[4640], 0, 0, 0, 0, 0, 112, 120, 64, 4, 0, 0, 0);
        EXPECT(&recv[4656], 0, 0, 0, 0, 0, 128, 120, 64, 5, 0, 0, 0);
        EXPECT(&recv[4672], 0, 0, 0, 0, 0, 144, 120, 64, 6, 0, 0, 0);
        EXPECT(&recv[4688], 0, 0, 0, 0, 0, 160, 120, 64, 0, 0, 0, 0);
        EXPECT(&recv[4704], 0, 0, 0, 0, 0, 176, 120, 64, 1, 0, 0, 0);
        EXPECT(&recv[4720], 0, 0, 0, 0, 0, 192, 120, 64, 2, 0, 0, 0);
        EXPECT(&recv[4736], 0, 0, 0, 0, 0, 208, 120, 64, 3, 0, 0, 0);
        EXPECT(&recv[4752], 0, 0, 0, 0, 0, 224, 120, 64, 4, 0, 0, 0);
        EXPECT(&recv[4768], 0, 0, 0, 0, 0, 240, 120, 64, 5, 0, 0, 0);
        EXPECT(&recv[4784], 0, 0, 0, 0, 0, 0, 121, 64, 6, 0, 0, 0);
        EXPECT(&recv[4800], 0, 0, 0, 0, 0, 16, 121, 64, 0, 0, 0, 0);
        EXPECT(&recv[4816], 0, 0, 0, 0, 0, 32, 121, 64, 1, 0, 0, 0);
        EXPECT(&recv[4832], 0, 0, 0, 0, 0, 48, 121, 64, 2, 0, 0, 0);
        EXPECT(&recv[4848], 0, 0, 0, 0, 0, 64, 121, 64, 3, 0, 0, 0);
        EXPECT(&recv[4864], 0, 0, 0, 0, 0, 80, 121, 64, 4, 0, 0, 0);
        EXPECT(&recv[4880], 0, 0, 0, 0, 0, 96, 121, 64, 5, 0, 0, 0);
        EXPECT(&recv[4896], 0, 0, 0, 0, 0, 112, 121, 64, 6, 0, 0, 0);
        EXPECT(&recv[4912], 0, 0, 0, 0, 0, 128, 121, 64, 0, 0, 0, 0);
        EXPECT(&recv[4928], 0, 0, 0, 0, 0, 144, 121, 64, 1, 0, 0, 0);
        EXPECT(&recv[4944], 0, 0, 0, 0, 0, 160, 121, 64, 2, 0, 0, 0);
        EXPECT(&recv[4960], 0, 0, 0, 0, 0, 176, 121, 64, 3, 0, 0, 0);
        EXPECT(&recv[4976], 0, 0, 0, 0, 0, 192, 121, 64, 4, 0, 0, 0);
        EXPECT(&recv[4992], 0, 0, 0, 0, 0, 208, 121, 64, 5, 0, 0, 0);
        EXPECT(&recv[5008], 0, 0, 0, 0, 0, 224, 121, 64, 6, 0, 0, 0);
        EXPECT(&recv[5024], 0, 0, 0, 0, 0, 240, 121, 64, 0, 0, 0, 0);
        EXPECT(&recv[5040], 0, 0, 0, 0, 0, 0, 122, 64, 1, 0, 0, 0);
        EXPECT(&recv[5056], 0, 0, 0, 0, 0, 16, 122, 64, 2, 0, 0, 0);
        EXPECT(&recv[5072], 0, 0, 0, 0, 0, 32, 122, 64, 3, 0, 0, 0);
        EXPECT(&recv[5088], 0, 0, 0, 0, 0, 48, 122, 64, 4, 0, 0, 0);
        EXPECT(&recv[5104], 0, 0, 0, 0, 0, 64, 122, 64, 5, 0, 0, 0);
        EXPECT(&recv[5120], 0, 0, 0, 0, 0, 80, 122, 64, 6, 0, 0, 0);
        EXPECT(&recv[5136], 0, 0, 0, 0, 0, 96, 122, 64, 0, 0, 0, 0);
        EXPECT(&recv[5152], 0, 0, 0, 0, 0, 112, 122, 64, 1, 0, 0, 0);
        EXPECT(&recv[5168], 0, 0, 0, 0, 0, 128, 122, 64, 2, 0, 0, 0);
        EXPECT(&recv[5184], 0, 0, 0, 0, 0, 144, 122, 64, 3, 0, 0, 0);
        EXPECT(&recv[5200], 0, 0, 0, 0, 0, 160, 122, 64, 4, 0, 0, 0);
        EXPECT(&recv[5216], 0, 0, 0, 0, 0, 176, 122, 64, 5, 0, 0, 0);
        EXPECT(&recv[5232], 0, 0, 0, 0, 0, 192, 122, 64, 6, 0, 0, 0);
        EXPECT(&recv[5248], 0, 0, 0, 0, 0, 208, 122, 64, 0, 0, 0, 0);
        EXPECT(&recv[5264], 0, 0, 0, 0, 0, 224, 122, 64, 1, 0, 0, 0);
        EXPECT(&recv[5280], 0, 0, 0, 0, 0, 240, 122, 64, 2, 0, 0, 0);
        EXPECT(&recv[5296], 0, 0, 0, 0, 0, 0, 123, 64, 3, 0, 0, 0);
        EXPECT(&recv[5312], 0, 0, 0, 0, 0, 16, 123, 64, 4, 0, 0, 0);
        EXPECT(&recv[5328], 0, 0, 0, 0, 0, 32, 123, 64, 5, 0, 0, 0);
        EXPECT(&recv[5344], 0, 0, 0, 0, 0, 48, 123, 64, 6, 0, 0, 0);
        EXPECT(&recv[5360], 0, 0, 0, 0, 0, 64, 123, 64, 0, 0, 0, 0);
        EXPECT(&recv[5376], 0, 0, 0, 0, 0, 80, 123, 64, 1, 0, 0, 0);
        EXPECT(&recv[5392], 0, 0, 0, 0, 0, 96, 123, 64, 2, 0, 0, 0);
        EXPECT(&recv[5408], 0, 0, 0, 0, 0, 112, 123, 64, 3, 0, 0, 0);
        EXPECT(&recv[5424], 0, 0, 0, 0, 0, 128, 123, 64, 4, 0, 0, 0);
        EXPECT(&recv[5440], 0, 0, 0, 0, 0, 144, 123, 64, 5, 0, 0, 0);
        EXPECT(&recv[5456], 0, 0, 0, 0, 0, 160, 123, 64, 6, 0, 0, 0);
        EXPECT(&recv[5472], 0, 0, 0, 0, 0, 176, 123, 64, 0, 0, 0, 0);
        EXPECT(&recv[5488], 0, 0, 0, 0, 0, 192, 123, 64, 1, 0, 0, 0);
        EXPECT(&recv[5504], 0, 0, 0, 0, 0, 208, 123, 64, 2, 0, 0, 0);
        EXPECT(&recv[5520], 0, 0, 0, 0, 0, 224, 123, 64, 3, 0, 0, 0);
        EXPECT(&recv[5536], 0, 0, 0, 0, 0, 240, 123, 64, 4, 0, 0, 0);
        EXPECT(&recv[5552], 0, 0, 0, 0, 0, 0, 124, 64, 5, 0, 0, 0);
        EXPECT(&recv[5568], 0, 0, 0, 0, 0, 16, 124, 64, 6, 0, 0, 0);
        EXPECT(&recv[5584], 0, 0, 0, 0, 0, 32, 124, 64, 0, 0, 0, 0);
        EXPECT(&recv[5600], 0, 0, 0, 0, 0, 48, 124, 64, 1, 0, 0, 0);
        EXPECT(&recv[5616], 0, 0, 0, 0, 0, 64, 124, 64, 2, 0, 0, 0);
        EXPECT(&recv[5632], 0, 0, 0, 0, 0, 80, 124, 64, 3, 0, 0, 0);
        EXPECT(&recv[5648], 0, 0, 0, 0, 0, 96, 124, 64, 4, 0, 0, 0);
        EXPECT(&recv[5664], 0, 0, 0, 0, 0, 112, 124, 64, 5, 0, 0, 0);
        EXPECT(&recv[5680], 0, 0, 0, 0, 0, 128, 124, 64, 6, 0, 0, 0);
        EXPECT(&recv[5696], 0, 0, 0, 0, 0, 144, 124, 64, 0, 0, 0, 0);
        EXPECT(&recv[5712], 0, 0, 0, 0, 0, 160, 124, 64, 1, 0, 0, 0);
        EXPECT(&recv[5728], 0, 0, 0, 0, 0, 176, 124, 64, 2, 0, 0, 0);
        EXPECT(&recv[5744], 0, 0, 0, 0, 0, 192, 124, 64, 3, 0, 0, 0);
        EXPECT(&recv[5760], 0, 0, 0, 0, 0, 208, 124, 64, 4, 0, 0, 0);
        EXPECT(&recv[5776], 0, 0, 0, 0, 0, 224, 124, 64, 5, 0, 0, 0);
        EXPECT(&recv[5792], 0, 0, 0, 0, 0, 240, 124, 64, 6, 0, 0, 0);
        EXPECT(&recv[5808], 0, 0, 0, 0, 0, 0, 125, 64, 0, 0, 0, 0);
        EXPECT(&recv[5824], 0, 0, 0, 0, 0, 16, 125, 64, 1, 0, 0, 0);
        EXPECT(&recv[5840], 0, 0, 0, 0, 0, 32, 125, 64, 2, 0, 0, 0);
        EXPECT(&recv[5856], 0, 0, 0, 0, 0, 48, 125, 64, 3, 0, 0, 0);
        EXPECT(&recv[5872], 0, 0, 0, 0, 0, 64, 125, 64, 4, 0, 0, 0);
        EXPECT(&recv[5888], 0, 0, 0, 0, 0, 80, 125, 64, 5, 0, 0, 0);
        EXPECT(&recv[5904], 0, 0, 0, 0, 0, 96, 125, 64, 6, 0, 0, 0);
        EXPECT(&recv[5920], 0, 0, 0, 0, 0, 112, 125, 64, 0, 0, 0, 0);
        EXPECT(&recv[5936], 0, 0, 0, 0, 0, 128, 125, 64, 1, 0, 0, 0);
        EXPECT(&recv[5952], 0, 0, 0, 0, 0, 144, 125, 64, 2, 0, 0, 0);
        EXPECT(&recv[5968], 0, 0, 0, 0, 0, 160, 125, 64, 3, 0, 0, 0);
        EXPECT(&recv[5984], 0, 0, 0, 0, 0, 176, 125, 64, 4, 0, 0, 0);
        EXPECT(&recv[6000], 0, 0, 0, 0, 0, 192, 125, 64, 5, 0, 0, 0);
        EXPECT(&recv[6016], 0, 0, 0, 0, 0, 208, 125, 64, 6, 0, 0, 0);
        EXPECT(&recv[6032], 0, 0, 0, 0, 0, 224, 125, 64, 0, 0, 0, 0);
        EXPECT(&recv[6048], 0, 0, 0, 0, 0, 240, 125, 64, 1, 0, 0, 0);
        EXPECT(&recv[6064], 0, 0, 0, 0, 0, 0, 126, 64, 2, 0, 0, 0);
        EXPECT(&recv[6080], 0, 0, 0, 0, 0, 16, 126, 64, 3, 0, 0, 0);
        EXPECT(&recv[6096], 0, 0, 0, 0, 0, 32, 126, 64, 4, 0, 0, 0);
        EXPECT(&recv[6112], 0, 0, 0, 0, 0, 48, 126, 64, 5, 0, 0, 0);
        EXPECT(&recv[6128], 0, 0, 0, 0, 0, 64, 126, 64, 6, 0, 0, 0);
        EXPECT(&recv[6144], 0, 0, 0, 0, 0, 80, 126, 64, 0, 0, 0, 0);
        EXPECT(&recv[6160], 0, 0, 0, 0, 0, 96, 126, 64, 1, 0, 0, 0);
        EXPECT(&recv[6176], 0, 0, 0, 0, 0, 112, 126, 64, 2, 0, 0, 0);
        EXPECT(&recv[6192], 0, 0, 0, 0, 0, 128, 126, 64, 3, 0, 0, 0);
        EXPECT(&recv[6208], 0, 0, 0, 0, 0, 144, 126, 64, 4, 0, 0, 0);
        EXPECT(&recv[6224], 0, 0, 0, 0, 0, 160, 126, 64, 5, 0, 0, 0);
        EXPECT(&recv[6240], 0, 0, 0, 0, 0, 176, 126, 64, 6, 0, 0, 0);
        EXPECT(&recv[6256], 0, 0, 0, 0, 0, 192, 126, 64, 0, 0, 0, 0);
        EXPECT(&recv[6272], 0, 0, 0, 0, 0, 208, 126, 64, 1, 0, 0, 0);
        EXPECT(&recv[6288], 0, 0, 0, 0, 0, 224, 126, 64, 2, 0, 0, 0);
        EXPECT(&recv[6304], 0, 0, 0, 0, 0, 240, 126, 64, 3, 0, 0, 0);
        EXPECT(&recv[6320], 0, 0, 0, 0, 0, 0, 127, 64, 4, 0, 0, 0);
        EXPECT(&recv[6336], 0, 0, 0, 0, 0, 16, 127, 64, 5, 0, 0, 0);
        EXPECT(&recv[6352], 0, 0, 0, 0, 0, 32, 127, 64, 6, 0, 0, 0);
        EXPECT(&recv[6368], 0, 0, 0, 0, 0, 48, 127, 64, 0, 0, 0, 0);
        EXPECT(&recv[6384], 0, 0, 0, 0, 0, 64, 127, 64, 1, 0, 0, 0);
        EXPECT(&recv[6400], 0, 0, 0, 0, 0, 80, 127, 64, 2, 0, 0, 0);
        EXPECT(&recv[6416], 0, 0, 0, 0, 0, 96, 127, 64, 3, 0, 0, 0);
        EXPECT(&recv[6432], 0, 0, 0, 0, 0, 112, 127, 64, 4, 0, 0, 0);
        EXPECT(&recv[6448], 0, 0, 0, 0, 0, 128, 127, 64, 5, 0, 0, 0);
        EXPECT(&recv[6464], 0, 0, 0, 0, 0, 144, 127, 64, 6, 0, 0, 0);
        EXPECT(&recv[6480], 0, 0, 0, 0, 0, 160, 127, 64, 0, 0, 0, 0);
        EXPECT(&recv[6496], 0, 0, 0, 0, 0, 176, 127, 64, 1, 0, 0, 0);
        EXPECT(&recv[6512], 0, 0, 0, 0, 0, 192, 127, 64, 2, 0, 0, 0);
        EXPECT(&recv[6528], 0, 0, 0, 0, 0, 208, 127, 64, 3, 0, 0, 0);
        EXPECT(&recv[6544], 0, 0, 0, 0, 0, 224, 127, 64, 4, 0, 0, 0);
        EXPECT(&recv[6560], 0, 0, 0, 0, 0, 240, 127, 64, 5, 0, 0, 0);
        EXPECT(&recv[6576], 0, 0, 0, 0, 0, 0, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[6592], 0, 0, 0, 0, 0, 8, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[6608], 0, 0, 0, 0, 0, 16, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[6624], 0, 0, 0, 0, 0, 24, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[6640], 0, 0, 0, 0, 0, 32, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[6656], 0, 0, 0, 0, 0, 40, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[6672], 0, 0, 0, 0, 0, 48, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[6688], 0, 0, 0, 0, 0, 56, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[6704], 0, 0, 0, 0, 0, 64, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[6720], 0, 0, 0, 0, 0, 72, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[6736], 0, 0, 0, 0, 0, 80, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[6752], 0, 0, 0, 0, 0, 88, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[6768], 0, 0, 0, 0, 0, 96, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[6784], 0, 0, 0, 0, 0, 104, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[6800], 0, 0, 0, 0, 0, 112, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[6816], 0, 0, 0, 0, 0, 120, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[6832], 0, 0, 0, 0, 0, 128, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[6848], 0, 0, 0, 0, 0, 136, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[6864], 0, 0, 0, 0, 0, 144, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[6880], 0, 0, 0, 0, 0, 152, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[6896], 0, 0, 0, 0, 0, 160, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[6912], 0, 0, 0, 0, 0, 168, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[6928], 0, 0, 0, 0, 0, 176, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[6944], 0, 0, 0, 0, 0, 184, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[6960], 0, 0, 0, 0, 0, 192, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[6976], 0, 0, 0, 0, 0, 200, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[6992], 0, 0, 0, 0, 0, 208, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[7008], 0, 0, 0, 0, 0, 216, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[7024], 0, 0, 0, 0, 0, 224, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[7040], 0, 0, 0, 0, 0, 232, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[7056], 0, 0, 0, 0, 0, 240, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[7072], 0, 0, 0, 0, 0, 248, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[7088], 0, 0, 0, 0, 0, 0, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[7104], 0, 0, 0, 0, 0, 8, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[7120], 0, 0, 0, 0, 0, 16, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[7136], 0, 0, 0, 0, 0, 24, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[7152], 0, 0, 0, 0, 0, 32, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[7168], 0, 0, 0, 0, 0, 40, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[7184], 0, 0, 0, 0, 0, 48, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[7200], 0, 0, 0, 0, 0, 56, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[7216], 0, 0, 0, 0, 0, 64, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[7232], 0, 0, 0, 0, 0, 72, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[7248], 0, 0, 0, 0, 0, 80, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[7264], 0, 0, 0, 0, 0, 88, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[7280], 0, 0, 0, 0, 0, 96, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[7296], 0, 0, 0, 0, 0, 104, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[7312], 0, 0, 0, 0, 0, 112, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[7328], 0, 0, 0, 0, 0, 120, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[7344], 0, 0, 0, 0, 0, 128, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[7360], 0, 0, 0, 0, 0, 136, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[7376], 0, 0, 0, 0, 0, 144, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[7392], 0, 0, 0, 0, 0, 152, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[7408], 0, 0, 0, 0, 0, 160, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[7424], 0, 0, 0, 0, 0, 168, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[7440], 0, 0, 0, 0, 0, 176, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[7456], 0, 0, 0, 0, 0, 184, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[7472], 0, 0, 0, 0, 0, 192, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[7488], 0, 0, 0, 0, 0, 200, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[7504], 0, 0, 0, 0, 0, 208, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[7520], 0, 0, 0, 0, 0, 216, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[7536], 0, 0, 0, 0, 0, 224, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[7552], 0, 0, 0, 0, 0, 232, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[7568], 0, 0, 0, 0, 0, 240, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[7584], 0, 0, 0, 0, 0, 248, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[7600], 0, 0, 0, 0, 0, 0, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[7616], 0, 0, 0, 0, 0, 8, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[7632], 0, 0, 0, 0, 0, 16, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[7648], 0, 0, 0, 0, 0, 24, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[7664], 0, 0, 0, 0, 0, 32, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[7680], 0, 0, 0, 0, 0, 40, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[7696], 0, 0, 0, 0, 0, 48, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[7712], 0, 0, 0, 0, 0, 56, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[7728], 0, 0, 0, 0, 0, 64, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[7744], 0, 0, 0, 0, 0, 72, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[7760], 0, 0, 0, 0, 0, 80, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[7776], 0, 0, 0, 0, 0, 88, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[7792], 0, 0, 0, 0, 0, 96, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[7808], 0, 0, 0, 0, 0, 104, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[7824], 0, 0, 0, 0, 0, 112, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[7840], 0, 0, 0, 0, 0, 120, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[7856], 0, 0, 0, 0, 0, 128, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[7872], 0, 0, 0, 0, 0, 136, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[7888], 0, 0, 0, 0, 0, 144, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[7904], 0, 0, 0, 0, 0, 152, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[7920], 0, 0, 0, 0, 0, 160, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[7936], 0, 0, 0, 0, 0, 168, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[7952], 0, 0, 0, 0, 0, 176, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[7968], 0, 0, 0, 0, 0, 184, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[7984], 0, 0, 0, 0, 0, 192, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[8000], 0, 0, 0, 0, 0, 200, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[8016], 0, 0, 0, 0, 0, 208, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[8032], 0, 0, 0, 0, 0, 216, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[8048], 0, 0, 0, 0, 0, 224, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[8064], 0, 0, 0, 0, 0, 232, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[8080], 0, 0, 0, 0, 0, 240, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[8096], 0, 0, 0, 0, 0, 248, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[8112], 0, 0, 0, 0, 0, 0, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[8128], 0, 0, 0, 0, 0, 8, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[8144], 0, 0, 0, 0, 0, 16, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[8160], 0, 0, 0, 0, 0, 24, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[8176], 0, 0, 0, 0, 0, 32, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[8192], 0, 0, 0, 0, 0, 40, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[8208], 0, 0, 0, 0, 0, 48, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[8224], 0, 0, 0, 0, 0, 56, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[8240], 0, 0, 0, 0, 0, 64, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[8256], 0, 0, 0, 0, 0, 72, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[8272], 0, 0, 0, 0, 0, 80, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[8288], 0, 0, 0, 0, 0, 88, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[8304], 0, 0, 0, 0, 0, 96, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[8320], 0, 0, 0, 0, 0, 104, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[8336], 0, 0, 0, 0, 0, 112, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[8352], 0, 0, 0, 0, 0, 120, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[8368], 0, 0, 0, 0, 0, 128, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[8384], 0, 0, 0, 0, 0, 136, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[8400], 0, 0, 0, 0, 0, 144, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[8416], 0, 0, 0, 0, 0, 152, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[8432], 0, 0, 0, 0, 0, 160, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[8448], 0, 0, 0, 0, 0, 168, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[8464], 0, 0, 0, 0, 0, 176, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[8480], 0, 0, 0, 0, 0, 184, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[8496], 0, 0, 0, 0, 0, 192, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[8512], 0, 0, 0, 0, 0, 200, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[8528], 0, 0, 0, 0, 0, 208, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[8544], 0, 0, 0, 0, 0, 216, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[8560], 0, 0, 0, 0, 0, 224, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[8576], 0, 0, 0, 0, 0, 232, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[8592], 0, 0, 0, 0, 0, 240, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[8608], 0, 0, 0, 0, 0, 248, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[8624], 0, 0, 0, 0, 0, 0, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[8640], 0, 0, 0, 0, 0, 8, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[8656], 0, 0, 0, 0, 0, 16, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[8672], 0, 0, 0, 0, 0, 24, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[8688], 0, 0, 0, 0, 0, 32, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[8704], 0, 0, 0, 0, 0, 40, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[8720], 0, 0, 0, 0, 0, 48, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[8736], 0, 0, 0, 0, 0, 56, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[8752], 0, 0, 0, 0, 0, 64, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[8768], 0, 0, 0, 0, 0, 72, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[8784], 0, 0, 0, 0, 0, 80, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[8800], 0, 0, 0, 0, 0, 88, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[8816], 0, 0, 0, 0, 0, 96, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[8832], 0, 0, 0, 0, 0, 104, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[8848], 0, 0, 0, 0, 0, 112, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[8864], 0, 0, 0, 0, 0, 120, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[8880], 0, 0, 0, 0, 0, 128, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[8896], 0, 0, 0, 0, 0, 136, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[8912], 0, 0, 0, 0, 0, 144, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[8928], 0, 0, 0, 0, 0, 152, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[8944], 0, 0, 0, 0, 0, 160, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[8960], 0, 0, 0, 0, 0, 168, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[8976], 0, 0, 0, 0, 0, 176, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[8992], 0, 0, 0, 0, 0, 184, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[9008], 0, 0, 0, 0, 0, 192, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[9024], 0, 0, 0, 0, 0, 200, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[9040], 0, 0, 0, 0, 0, 208, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[9056], 0, 0, 0, 0, 0, 216, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[9072], 0, 0, 0, 0, 0, 224, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[9088], 0, 0, 0, 0, 0, 232, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[9104], 0, 0, 0, 0, 0, 240, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[9120], 0, 0, 0, 0, 0, 248, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[9136], 0, 0, 0, 0, 0, 0, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[9152], 0, 0, 0, 0, 0, 8, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[9168], 0, 0, 0, 0, 0, 16, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[9184], 0, 0, 0, 0, 0, 24, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[9200], 0, 0, 0, 0, 0, 32, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[9216], 0, 0, 0, 0, 0, 40, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[9232], 0, 0, 0, 0, 0, 48, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[9248], 0, 0, 0, 0, 0, 56, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[9264], 0, 0, 0, 0, 0, 64, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[9280], 0, 0, 0, 0, 0, 72, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[9296], 0, 0, 0, 0, 0, 80, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[9312], 0, 0, 0, 0, 0, 88, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[9328], 0, 0, 0, 0, 0, 96, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[9344], 0, 0, 0, 0, 0, 104, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[9360], 0, 0, 0, 0, 0, 112, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[9376], 0, 0, 0, 0, 0, 120, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[9392], 0, 0, 0, 0, 0, 128, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[9408], 0, 0, 0, 0, 0, 136, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[9424], 0, 0, 0, 0, 0, 144, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[9440], 0, 0, 0, 0, 0, 152, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[9456], 0, 0, 0, 0, 0, 160, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[9472], 0, 0, 0, 0, 0, 168, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[9488], 0, 0, 0, 0, 0, 176, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[9504], 0, 0, 0, 0, 0, 184, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[9520], 0, 0, 0, 0, 0, 192, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[9536], 0, 0, 0, 0, 0, 200, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[9552], 0, 0, 0, 0, 0, 208, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[9568], 0, 0, 0, 0, 0, 216, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[9584], 0, 0, 0, 0, 0, 224, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[9600], 0, 0, 0, 0, 0, 232, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[9616], 0, 0, 0, 0, 0, 240, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[9632], 0, 0, 0, 0, 0, 248, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[9648], 0, 0, 0, 0, 0, 0, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[9664], 0, 0, 0, 0, 0, 8, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[9680], 0, 0, 0, 0, 0, 16, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[9696], 0, 0, 0, 0, 0, 24, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[9712], 0, 0, 0, 0, 0, 32, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[9728], 0, 0, 0, 0, 0, 40, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[9744], 0, 0, 0, 0, 0, 48, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[9760], 0, 0, 0, 0, 0, 56, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[9776], 0, 0, 0, 0, 0, 64, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[9792], 0, 0, 0, 0, 0, 72, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[9808], 0, 0, 0, 0, 0, 80, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[9824], 0, 0, 0, 0, 0, 88, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[9840], 0, 0, 0, 0, 0, 96, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[9856], 0, 0, 0, 0, 0, 104, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[9872], 0, 0, 0, 0, 0, 112, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[9888], 0, 0, 0, 0, 0, 120, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[9904], 0, 0, 0, 0, 0, 128, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[9920], 0, 0, 0, 0, 0, 136, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[9936], 0, 0, 0, 0, 0, 144, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[9952], 0, 0, 0, 0, 0, 152, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[9968], 0, 0, 0, 0, 0, 160, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[9984], 0, 0, 0, 0, 0, 168, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[10000], 0, 0, 0, 0, 0, 176, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[10016], 0, 0, 0, 0, 0, 184, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[10032], 0, 0, 0, 0, 0, 192, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[10048], 0, 0, 0, 0, 0, 200, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[10064], 0, 0, 0, 0, 0, 208, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[10080], 0, 0, 0, 0, 0, 216, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[10096], 0, 0, 0, 0, 0, 224, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[10112], 0, 0, 0, 0, 0, 232, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[10128], 0, 0, 0, 0, 0, 240, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[10144], 0, 0, 0, 0, 0, 248, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[10160], 0, 0, 0, 0, 0, 0, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[10176], 0, 0, 0, 0, 0, 8, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[10192], 0, 0, 0, 0, 0, 16, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[10208], 0, 0, 0, 0, 0, 24, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[10224], 0, 0, 0, 0, 0, 32, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[10240], 0, 0, 0, 0, 0, 40, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[10256], 0, 0, 0, 0, 0, 48, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[10272], 0, 0, 0, 0, 0, 56, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[10288], 0, 0, 0, 0, 0, 64, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[10304], 0, 0, 0, 0, 0, 72, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[10320], 0, 0, 0, 0, 0, 80, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[10336], 0, 0, 0, 0, 0, 88, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[10352], 0, 0, 0, 0, 0, 96, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[10368], 0, 0, 0, 0, 0, 104, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[10384], 0, 0, 0, 0, 0, 112, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[10400], 0, 0, 0, 0, 0, 120, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[10416], 0, 0, 0, 0, 0, 128, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[10432], 0, 0, 0, 0, 0, 136, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[10448], 0, 0, 0, 0, 0, 144, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[10464], 0, 0, 0, 0, 0, 152, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[10480], 0, 0, 0, 0, 0, 160, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[10496], 0, 0, 0, 0, 0, 168, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[10512], 0, 0, 0, 0, 0, 176, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[10528], 0, 0, 0, 0, 0, 184, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[10544], 0, 0, 0, 0, 0, 192, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[10560], 0, 0, 0, 0, 0, 200, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[10576], 0, 0, 0, 0, 0, 208, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[10592], 0, 0, 0, 0, 0, 216, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[10608], 0, 0, 0, 0, 0, 224, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[10624], 0, 0, 0, 0, 0, 232, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[10640], 0, 0, 0, 0, 0, 240, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[10656], 0, 0, 0, 0, 0, 248, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[10672], 0, 0, 0, 0, 0, 0, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[10688], 0, 0, 0, 0, 0, 8, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[10704], 0, 0, 0, 0, 0, 16, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[10720], 0, 0, 0, 0, 0, 24, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[10736], 0, 0, 0, 0, 0, 32, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[10752], 0, 0, 0, 0, 0, 40, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[10768], 0, 0, 0, 0, 0, 48, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[10784], 0, 0, 0, 0, 0, 56, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[10800], 0, 0, 0, 0, 0, 64, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[10816], 0, 0, 0, 0, 0, 72, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[10832], 0, 0, 0, 0, 0, 80, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[10848], 0, 0, 0, 0, 0, 88, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[10864], 0, 0, 0, 0, 0, 96, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[10880], 0, 0, 0, 0, 0, 104, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[10896], 0, 0, 0, 0, 0, 112, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[10912], 0, 0, 0, 0, 0, 120, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[10928], 0, 0, 0, 0, 0, 128, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[10944], 0, 0, 0, 0, 0, 136, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[10960], 0, 0, 0, 0, 0, 144, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[10976], 0, 0, 0, 0, 0, 152, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[10992], 0, 0, 0, 0, 0, 160, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[11008], 0, 0, 0, 0, 0, 168, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[11024], 0, 0, 0, 0, 0, 176, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[11040], 0, 0, 0, 0, 0, 184, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[11056], 0, 0, 0, 0, 0, 192, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[11072], 0, 0, 0, 0, 0, 200, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[11088], 0, 0, 0, 0, 0, 208, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[11104], 0, 0, 0, 0, 0, 216, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[11120], 0, 0, 0, 0, 0, 224, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[11136], 0, 0, 0, 0, 0, 232, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[11152], 0, 0, 0, 0, 0, 240, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[11168], 0, 0, 0, 0, 0, 248, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[11184], 0, 0, 0, 0, 0, 0, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[11200], 0, 0, 0, 0, 0, 8, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[11216], 0, 0, 0, 0, 0, 16, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[11232], 0, 0, 0, 0, 0, 24, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[11248], 0, 0, 0, 0, 0, 32, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[11264], 0, 0, 0, 0, 0, 40, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[11280], 0, 0, 0, 0, 0, 48, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[11296], 0, 0, 0, 0, 0, 56, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[11312], 0, 0, 0, 0, 0, 64, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[11328], 0, 0, 0, 0, 0, 72, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[11344], 0, 0, 0, 0, 0, 80, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[11360], 0, 0, 0, 0, 0, 88, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[11376], 0, 0, 0, 0, 0, 96, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[11392], 0, 0, 0, 0, 0, 104, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[11408], 0, 0, 0, 0, 0, 112, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[11424], 0, 0, 0, 0, 0, 120, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[11440], 0, 0, 0, 0, 0, 128, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[11456], 0, 0, 0, 0, 0, 136, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[11472], 0, 0, 0, 0, 0, 144, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[11488], 0, 0, 0, 0, 0, 152, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[11504], 0, 0, 0, 0, 0, 160, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[11520], 0, 0, 0, 0, 0, 168, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[11536], 0, 0, 0, 0, 0, 176, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[11552], 0, 0, 0, 0, 0, 184, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[11568], 0, 0, 0, 0, 0, 192, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[11584], 0, 0, 0, 0, 0, 200, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[11600], 0, 0, 0, 0, 0, 208, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[11616], 0, 0, 0, 0, 0, 216, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[11632], 0, 0, 0, 0, 0, 224, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[11648], 0, 0, 0, 0, 0, 232, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[11664], 0, 0, 0, 0, 0, 240, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[11680], 0, 0, 0, 0, 0, 248, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[11696], 0, 0, 0, 0, 0, 0, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[11712], 0, 0, 0, 0, 0, 8, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[11728], 0, 0, 0, 0, 0, 16, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[11744], 0, 0, 0, 0, 0, 24, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[11760], 0, 0, 0, 0, 0, 32, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[11776], 0, 0, 0, 0, 0, 40, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[11792], 0, 0, 0, 0, 0, 48, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[11808], 0, 0, 0, 0, 0, 56, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[11824], 0, 0, 0, 0, 0, 64, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[11840], 0, 0, 0, 0, 0, 72, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[11856], 0, 0, 0, 0, 0, 80, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[11872], 0, 0, 0, 0, 0, 88, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[11888], 0, 0, 0, 0, 0, 96, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[11904], 0, 0, 0, 0, 0, 104, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[11920], 0, 0, 0, 0, 0, 112, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[11936], 0, 0, 0, 0, 0, 120, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[11952], 0, 0, 0, 0, 0, 128, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[11968], 0, 0, 0, 0, 0, 136, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[11984], 0, 0, 0, 0, 0, 144, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[12000], 0, 0, 0, 0, 0, 152, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[12016], 0, 0, 0, 0, 0, 160, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[12032], 0, 0, 0, 0, 0, 168, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[12048], 0, 0, 0, 0, 0, 176, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[12064], 0, 0, 0, 0, 0, 184, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[12080], 0, 0, 0, 0, 0, 192, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[12096], 0, 0, 0, 0, 0, 200, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[12112], 0, 0, 0, 0, 0, 208, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[12128], 0, 0, 0, 0, 0, 216, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[12144], 0, 0, 0, 0, 0, 224, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[12160], 0, 0, 0, 0, 0, 232, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[12176], 0, 0, 0, 0, 0, 240, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[12192], 0, 0, 0, 0, 0, 248, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[12208], 0, 0, 0, 0, 0, 0, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[12224], 0, 0, 0, 0, 0, 8, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[12240], 0, 0, 0, 0, 0, 16, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[12256], 0, 0, 0, 0, 0, 24, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[12272], 0, 0, 0, 0, 0, 32, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[12288], 0, 0, 0, 0, 0, 40, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[12304], 0, 0, 0, 0, 0, 48, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[12320], 0, 0, 0, 0, 0, 56, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[12336], 0, 0, 0, 0, 0, 64, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[12352], 0, 0, 0, 0, 0, 72, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[12368], 0, 0, 0, 0, 0, 80, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[12384], 0, 0, 0, 0, 0, 88, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[12400], 0, 0, 0, 0, 0, 96, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[12416], 0, 0, 0, 0, 0, 104, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[12432], 0, 0, 0, 0, 0, 112, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[12448], 0, 0, 0, 0, 0, 120, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[12464], 0, 0, 0, 0, 0, 128, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[12480], 0, 0, 0, 0, 0, 136, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[12496], 0, 0, 0, 0, 0, 144, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[12512], 0, 0, 0, 0, 0, 152, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[12528], 0, 0, 0, 0, 0, 160, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[12544], 0, 0, 0, 0, 0, 168, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[12560], 0, 0, 0, 0, 0, 176, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[12576], 0, 0, 0, 0, 0, 184, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[12592], 0, 0, 0, 0, 0, 192, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[12608], 0, 0, 0, 0, 0, 200, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[12624], 0, 0, 0, 0, 0, 208, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[12640], 0, 0, 0, 0, 0, 216, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[12656], 0, 0, 0, 0, 0, 224, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[12672], 0, 0, 0, 0, 0, 232, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[12688], 0, 0, 0, 0, 0, 240, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[12704], 0, 0, 0, 0, 0, 248, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[12720], 0, 0, 0, 0, 0, 0, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[12736], 0, 0, 0, 0, 0, 8, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[12752], 0, 0, 0, 0, 0, 16, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[12768], 0, 0, 0, 0, 0, 24, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[12784], 0, 0, 0, 0, 0, 32, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[12800], 0, 0, 0, 0, 0, 40, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[12816], 0, 0, 0, 0, 0, 48, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[12832], 0, 0, 0, 0, 0, 56, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[12848], 0, 0, 0, 0, 0, 64, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[12864], 0, 0, 0, 0, 0, 72, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[12880], 0, 0, 0, 0, 0, 80, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[12896], 0, 0, 0, 0, 0, 88, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[12912], 0, 0, 0, 0, 0, 96, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[12928], 0, 0, 0, 0, 0, 104, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[12944], 0, 0, 0, 0, 0, 112, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[12960], 0, 0, 0, 0, 0, 120, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[12976], 0, 0, 0, 0, 0, 128, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[12992], 0, 0, 0, 0, 0, 136, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[13008], 0, 0, 0, 0, 0, 144, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[13024], 0, 0, 0, 0, 0, 152, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[13040], 0, 0, 0, 0, 0, 160, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[13056], 0, 0, 0, 0, 0, 168, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[13072], 0, 0, 0, 0, 0, 176, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[13088], 0, 0, 0, 0, 0, 184, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[13104], 0, 0, 0, 0, 0, 192, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[13120], 0, 0, 0, 0, 0, 200, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[13136], 0, 0, 0, 0, 0, 208, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[13152], 0, 0, 0, 0, 0, 216, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[13168], 0, 0, 0, 0, 0, 224, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[13184], 0, 0, 0, 0, 0, 232, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[13200], 0, 0, 0, 0, 0, 240, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[13216], 0, 0, 0, 0, 0, 248, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[13232], 0, 0, 0, 0, 0, 0, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[13248], 0, 0, 0, 0, 0, 8, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[13264], 0, 0, 0, 0, 0, 16, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[13280], 0, 0, 0, 0, 0, 24, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[13296], 0, 0, 0, 0, 0, 32, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[13312], 0, 0, 0, 0, 0, 40, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[13328], 0, 0, 0, 0, 0, 48, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[13344], 0, 0, 0, 0, 0, 56, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[13360], 0, 0, 0, 0, 0, 64, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[13376], 0, 0, 0, 0, 0, 72, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[13392], 0, 0, 0, 0, 0, 80, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[13408], 0, 0, 0, 0, 0, 88, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[13424], 0, 0, 0, 0, 0, 96, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[13440], 0, 0, 0, 0, 0, 104, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[13456], 0, 0, 0, 0, 0, 112, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[13472], 0, 0, 0, 0, 0, 120, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[13488], 0, 0, 0, 0, 0, 128, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[13504], 0, 0, 0, 0, 0, 136, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[13520], 0, 0, 0, 0, 0, 144, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[13536], 0, 0, 0, 0, 0, 152, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[13552], 0, 0, 0, 0, 0, 160, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[13568], 0, 0, 0, 0, 0, 168, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[13584], 0, 0, 0, 0, 0, 176, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[13600], 0, 0, 0, 0, 0, 184, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[13616], 0, 0, 0, 0, 0, 192, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[13632], 0, 0, 0, 0, 0, 200, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[13648], 0, 0, 0, 0, 0, 208, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[13664], 0, 0, 0, 0, 0, 216, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[13680], 0, 0, 0, 0, 0, 224, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[13696], 0, 0, 0, 0, 0, 232, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[13712], 0, 0, 0, 0, 0, 240, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[13728], 0, 0, 0, 0, 0, 248, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[13744], 0, 0, 0, 0, 0, 0, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[13760], 0, 0, 0, 0, 0, 8, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[13776], 0, 0, 0, 0, 0, 16, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[13792], 0, 0, 0, 0, 0, 24, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[13808], 0, 0, 0, 0, 0, 32, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[13824], 0, 0, 0, 0, 0, 40, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[13840], 0, 0, 0, 0, 0, 48, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[13856], 0, 0, 0, 0, 0, 56, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[13872], 0, 0, 0, 0, 0, 64, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[13888], 0, 0, 0, 0, 0, 72, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[13904], 0, 0, 0, 0, 0, 80, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[13920], 0, 0, 0, 0, 0, 88, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[13936], 0, 0, 0, 0, 0, 96, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[13952], 0, 0, 0, 0, 0, 104, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[13968], 0, 0, 0, 0, 0, 112, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[13984], 0, 0, 0, 0, 0, 120, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[14000], 0, 0, 0, 0, 0, 128, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[14016], 0, 0, 0, 0, 0, 136, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[14032], 0, 0, 0, 0, 0, 144, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[14048], 0, 0, 0, 0, 0, 152, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[14064], 0, 0, 0, 0, 0, 160, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[14080], 0, 0, 0, 0, 0, 168, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[14096], 0, 0, 0, 0, 0, 176, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[14112], 0, 0, 0, 0, 0, 184, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[14128], 0, 0, 0, 0, 0, 192, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[14144], 0, 0, 0, 0, 0, 200, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[14160], 0, 0, 0, 0, 0, 208, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[14176], 0, 0, 0, 0, 0, 216, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[14192], 0, 0, 0, 0, 0, 224, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[14208], 0, 0, 0, 0, 0, 232, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[14224], 0, 0, 0, 0, 0, 240, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[14240], 0, 0, 0, 0, 0, 248, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[14256], 0, 0, 0, 0, 0, 0, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[14272], 0, 0, 0, 0, 0, 8, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[14288], 0, 0, 0, 0, 0, 16, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[14304], 0, 0, 0, 0, 0, 24, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[14320], 0, 0, 0, 0, 0, 32, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[14336], 0, 0, 0, 0, 0, 40, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[14352], 0, 0, 0, 0, 0, 48, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[14368], 0, 0, 0, 0, 0, 56, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[14384], 0, 0, 0, 0, 0, 64, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[14400], 0, 0, 0, 0, 0, 72, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[14416], 0, 0, 0, 0, 0, 80, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[14432], 0, 0, 0, 0, 0, 88, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[14448], 0, 0, 0, 0, 0, 96, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[14464], 0, 0, 0, 0, 0, 104, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[14480], 0, 0, 0, 0, 0, 112, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[14496], 0, 0, 0, 0, 0, 120, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[14512], 0, 0, 0, 0, 0, 128, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[14528], 0, 0, 0, 0, 0, 136, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[14544], 0, 0, 0, 0, 0, 144, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[14560], 0, 0, 0, 0, 0, 152, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[14576], 0, 0, 0, 0, 0, 160, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[14592], 0, 0, 0, 0, 0, 168, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[14608], 0, 0, 0, 0, 0, 176, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[14624], 0, 0, 0, 0, 0, 184, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[14640], 0, 0, 0, 0, 0, 192, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[14656], 0, 0, 0, 0, 0, 200, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[14672], 0, 0, 0, 0, 0, 208, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[14688], 0, 0, 0, 0, 0, 216, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[14704], 0, 0, 0, 0, 0, 224, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[14720], 0, 0, 0, 0, 0, 232, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[14736], 0, 0, 0, 0, 0, 240, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[14752], 0, 0, 0, 0, 0, 248, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[14768], 0, 0, 0, 0, 0, 0, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[14784], 0, 0, 0, 0, 0, 4, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[14800], 0, 0, 0, 0, 0, 8, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[14816], 0, 0, 0, 0, 0, 12, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[14832], 0, 0, 0, 0, 0, 16, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[14848], 0, 0, 0, 0, 0, 20, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[14864], 0, 0, 0, 0, 0, 24, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[14880], 0, 0, 0, 0, 0, 28, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[14896], 0, 0, 0, 0, 0, 32, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[14912], 0, 0, 0, 0, 0, 36, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[14928], 0, 0, 0, 0, 0, 40, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[14944], 0, 0, 0, 0, 0, 44, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[14960], 0, 0, 0, 0, 0, 48, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[14976], 0, 0, 0, 0, 0, 52, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[14992], 0, 0, 0, 0, 0, 56, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15008], 0, 0, 0, 0, 0, 60, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[15024], 0, 0, 0, 0, 0, 64, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[15040], 0, 0, 0, 0, 0, 68, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[15056], 0, 0, 0, 0, 0, 72, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[15072], 0, 0, 0, 0, 0, 76, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[15088], 0, 0, 0, 0, 0, 80, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[15104], 0, 0, 0, 0, 0, 84, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15120], 0, 0, 0, 0, 0, 88, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[15136], 0, 0, 0, 0, 0, 92, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[15152], 0, 0, 0, 0, 0, 96, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[15168], 0, 0, 0, 0, 0, 100, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[15184], 0, 0, 0, 0, 0, 104, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[15200], 0, 0, 0, 0, 0, 108, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[15216], 0, 0, 0, 0, 0, 112, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15232], 0, 0, 0, 0, 0, 116, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[15248], 0, 0, 0, 0, 0, 120, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[15264], 0, 0, 0, 0, 0, 124, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[15280], 0, 0, 0, 0, 0, 128, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[15296], 0, 0, 0, 0, 0, 132, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[15312], 0, 0, 0, 0, 0, 136, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[15328], 0, 0, 0, 0, 0, 140, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15344], 0, 0, 0, 0, 0, 144, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[15360], 0, 0, 0, 0, 0, 148, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[15376], 0, 0, 0, 0, 0, 152, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[15392], 0, 0, 0, 0, 0, 156, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[15408], 0, 0, 0, 0, 0, 160, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[15424], 0, 0, 0, 0, 0, 164, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[15440], 0, 0, 0, 0, 0, 168, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15456], 0, 0, 0, 0, 0, 172, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[15472], 0, 0, 0, 0, 0, 176, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[15488], 0, 0, 0, 0, 0, 180, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[15504], 0, 0, 0, 0, 0, 184, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[15520], 0, 0, 0, 0, 0, 188, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[15536], 0, 0, 0, 0, 0, 192, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[15552], 0, 0, 0, 0, 0, 196, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15568], 0, 0, 0, 0, 0, 200, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[15584], 0, 0, 0, 0, 0, 204, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[15600], 0, 0, 0, 0, 0, 208, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[15616], 0, 0, 0, 0, 0, 212, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[15632], 0, 0, 0, 0, 0, 216, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[15648], 0, 0, 0, 0, 0, 220, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[15664], 0, 0, 0, 0, 0, 224, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15680], 0, 0, 0, 0, 0, 228, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[15696], 0, 0, 0, 0, 0, 232, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[15712], 0, 0, 0, 0, 0, 236, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[15728], 0, 0, 0, 0, 0, 240, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[15744], 0, 0, 0, 0, 0, 244, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[15760], 0, 0, 0, 0, 0, 248, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[15776], 0, 0, 0, 0, 0, 252, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[15792], 0, 0, 0, 0, 0, 0, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[15808], 0, 0, 0, 0, 0, 4, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[15824], 0, 0, 0, 0, 0, 8, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[15840], 0, 0, 0, 0, 0, 12, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[15856], 0, 0, 0, 0, 0, 16, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[15872], 0, 0, 0, 0, 0, 20, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[15888], 0, 0, 0, 0, 0, 24, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[15904], 0, 0, 0, 0, 0, 28, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[15920], 0, 0, 0, 0, 0, 32, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[15936], 0, 0, 0, 0, 0, 36, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[15952], 0, 0, 0, 0, 0, 40, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[15968], 0, 0, 0, 0, 0, 44, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[15984], 0, 0, 0, 0, 0, 48, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16000], 0, 0, 0, 0, 0, 52, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16016], 0, 0, 0, 0, 0, 56, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16032], 0, 0, 0, 0, 0, 60, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[16048], 0, 0, 0, 0, 0, 64, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[16064], 0, 0, 0, 0, 0, 68, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[16080], 0, 0, 0, 0, 0, 72, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[16096], 0, 0, 0, 0, 0, 76, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16112], 0, 0, 0, 0, 0, 80, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16128], 0, 0, 0, 0, 0, 84, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16144], 0, 0, 0, 0, 0, 88, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[16160], 0, 0, 0, 0, 0, 92, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[16176], 0, 0, 0, 0, 0, 96, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[16192], 0, 0, 0, 0, 0, 100, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[16208], 0, 0, 0, 0, 0, 104, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16224], 0, 0, 0, 0, 0, 108, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16240], 0, 0, 0, 0, 0, 112, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16256], 0, 0, 0, 0, 0, 116, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[16272], 0, 0, 0, 0, 0, 120, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[16288], 0, 0, 0, 0, 0, 124, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[16304], 0, 0, 0, 0, 0, 128, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[16320], 0, 0, 0, 0, 0, 132, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16336], 0, 0, 0, 0, 0, 136, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16352], 0, 0, 0, 0, 0, 140, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16368], 0, 0, 0, 0, 0, 144, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[16384], 0, 0, 0, 0, 0, 148, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[16400], 0, 0, 0, 0, 0, 152, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[16416], 0, 0, 0, 0, 0, 156, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[16432], 0, 0, 0, 0, 0, 160, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16448], 0, 0, 0, 0, 0, 164, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16464], 0, 0, 0, 0, 0, 168, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16480], 0, 0, 0, 0, 0, 172, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[16496], 0, 0, 0, 0, 0, 176, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[16512], 0, 0, 0, 0, 0, 180, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[16528], 0, 0, 0, 0, 0, 184, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[16544], 0, 0, 0, 0, 0, 188, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16560], 0, 0, 0, 0, 0, 192, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16576], 0, 0, 0, 0, 0, 196, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16592], 0, 0, 0, 0, 0, 200, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[16608], 0, 0, 0, 0, 0, 204, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[16624], 0, 0, 0, 0, 0, 208, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[16640], 0, 0, 0, 0, 0, 212, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[16656], 0, 0, 0, 0, 0, 216, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16672], 0, 0, 0, 0, 0, 220, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16688], 0, 0, 0, 0, 0, 224, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16704], 0, 0, 0, 0, 0, 228, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[16720], 0, 0, 0, 0, 0, 232, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[16736], 0, 0, 0, 0, 0, 236, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[16752], 0, 0, 0, 0, 0, 240, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[16768], 0, 0, 0, 0, 0, 244, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[16784], 0, 0, 0, 0, 0, 248, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[16800], 0, 0, 0, 0, 0, 252, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[16816], 0, 0, 0, 0, 0, 0, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[16832], 0, 0, 0, 0, 0, 4, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[16848], 0, 0, 0, 0, 0, 8, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[16864], 0, 0, 0, 0, 0, 12, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[16880], 0, 0, 0, 0, 0, 16, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[16896], 0, 0, 0, 0, 0, 20, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[16912], 0, 0, 0, 0, 0, 24, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[16928], 0, 0, 0, 0, 0, 28, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[16944], 0, 0, 0, 0, 0, 32, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[16960], 0, 0, 0, 0, 0, 36, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[16976], 0, 0, 0, 0, 0, 40, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[16992], 0, 0, 0, 0, 0, 44, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17008], 0, 0, 0, 0, 0, 48, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17024], 0, 0, 0, 0, 0, 52, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17040], 0, 0, 0, 0, 0, 56, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17056], 0, 0, 0, 0, 0, 60, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[17072], 0, 0, 0, 0, 0, 64, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[17088], 0, 0, 0, 0, 0, 68, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[17104], 0, 0, 0, 0, 0, 72, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17120], 0, 0, 0, 0, 0, 76, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17136], 0, 0, 0, 0, 0, 80, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17152], 0, 0, 0, 0, 0, 84, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17168], 0, 0, 0, 0, 0, 88, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[17184], 0, 0, 0, 0, 0, 92, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[17200], 0, 0, 0, 0, 0, 96, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[17216], 0, 0, 0, 0, 0, 100, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17232], 0, 0, 0, 0, 0, 104, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17248], 0, 0, 0, 0, 0, 108, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17264], 0, 0, 0, 0, 0, 112, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17280], 0, 0, 0, 0, 0, 116, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[17296], 0, 0, 0, 0, 0, 120, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[17312], 0, 0, 0, 0, 0, 124, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[17328], 0, 0, 0, 0, 0, 128, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17344], 0, 0, 0, 0, 0, 132, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17360], 0, 0, 0, 0, 0, 136, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17376], 0, 0, 0, 0, 0, 140, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17392], 0, 0, 0, 0, 0, 144, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[17408], 0, 0, 0, 0, 0, 148, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[17424], 0, 0, 0, 0, 0, 152, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[17440], 0, 0, 0, 0, 0, 156, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17456], 0, 0, 0, 0, 0, 160, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17472], 0, 0, 0, 0, 0, 164, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17488], 0, 0, 0, 0, 0, 168, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17504], 0, 0, 0, 0, 0, 172, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[17520], 0, 0, 0, 0, 0, 176, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[17536], 0, 0, 0, 0, 0, 180, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[17552], 0, 0, 0, 0, 0, 184, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17568], 0, 0, 0, 0, 0, 188, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17584], 0, 0, 0, 0, 0, 192, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17600], 0, 0, 0, 0, 0, 196, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17616], 0, 0, 0, 0, 0, 200, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[17632], 0, 0, 0, 0, 0, 204, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[17648], 0, 0, 0, 0, 0, 208, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[17664], 0, 0, 0, 0, 0, 212, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17680], 0, 0, 0, 0, 0, 216, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17696], 0, 0, 0, 0, 0, 220, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17712], 0, 0, 0, 0, 0, 224, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17728], 0, 0, 0, 0, 0, 228, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[17744], 0, 0, 0, 0, 0, 232, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[17760], 0, 0, 0, 0, 0, 236, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[17776], 0, 0, 0, 0, 0, 240, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[17792], 0, 0, 0, 0, 0, 244, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[17808], 0, 0, 0, 0, 0, 248, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[17824], 0, 0, 0, 0, 0, 252, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[17840], 0, 0, 0, 0, 0, 0, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[17856], 0, 0, 0, 0, 0, 4, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[17872], 0, 0, 0, 0, 0, 8, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[17888], 0, 0, 0, 0, 0, 12, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[17904], 0, 0, 0, 0, 0, 16, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[17920], 0, 0, 0, 0, 0, 20, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[17936], 0, 0, 0, 0, 0, 24, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[17952], 0, 0, 0, 0, 0, 28, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[17968], 0, 0, 0, 0, 0, 32, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[17984], 0, 0, 0, 0, 0, 36, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18000], 0, 0, 0, 0, 0, 40, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18016], 0, 0, 0, 0, 0, 44, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18032], 0, 0, 0, 0, 0, 48, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18048], 0, 0, 0, 0, 0, 52, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18064], 0, 0, 0, 0, 0, 56, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18080], 0, 0, 0, 0, 0, 60, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[18096], 0, 0, 0, 0, 0, 64, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18112], 0, 0, 0, 0, 0, 68, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18128], 0, 0, 0, 0, 0, 72, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18144], 0, 0, 0, 0, 0, 76, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18160], 0, 0, 0, 0, 0, 80, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18176], 0, 0, 0, 0, 0, 84, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18192], 0, 0, 0, 0, 0, 88, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[18208], 0, 0, 0, 0, 0, 92, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18224], 0, 0, 0, 0, 0, 96, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18240], 0, 0, 0, 0, 0, 100, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18256], 0, 0, 0, 0, 0, 104, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18272], 0, 0, 0, 0, 0, 108, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18288], 0, 0, 0, 0, 0, 112, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18304], 0, 0, 0, 0, 0, 116, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[18320], 0, 0, 0, 0, 0, 120, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18336], 0, 0, 0, 0, 0, 124, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18352], 0, 0, 0, 0, 0, 128, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18368], 0, 0, 0, 0, 0, 132, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18384], 0, 0, 0, 0, 0, 136, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18400], 0, 0, 0, 0, 0, 140, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18416], 0, 0, 0, 0, 0, 144, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[18432], 0, 0, 0, 0, 0, 148, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18448], 0, 0, 0, 0, 0, 152, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18464], 0, 0, 0, 0, 0, 156, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18480], 0, 0, 0, 0, 0, 160, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18496], 0, 0, 0, 0, 0, 164, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18512], 0, 0, 0, 0, 0, 168, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18528], 0, 0, 0, 0, 0, 172, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[18544], 0, 0, 0, 0, 0, 176, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18560], 0, 0, 0, 0, 0, 180, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18576], 0, 0, 0, 0, 0, 184, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18592], 0, 0, 0, 0, 0, 188, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18608], 0, 0, 0, 0, 0, 192, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18624], 0, 0, 0, 0, 0, 196, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18640], 0, 0, 0, 0, 0, 200, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[18656], 0, 0, 0, 0, 0, 204, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18672], 0, 0, 0, 0, 0, 208, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18688], 0, 0, 0, 0, 0, 212, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18704], 0, 0, 0, 0, 0, 216, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18720], 0, 0, 0, 0, 0, 220, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18736], 0, 0, 0, 0, 0, 224, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18752], 0, 0, 0, 0, 0, 228, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[18768], 0, 0, 0, 0, 0, 232, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[18784], 0, 0, 0, 0, 0, 236, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[18800], 0, 0, 0, 0, 0, 240, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[18816], 0, 0, 0, 0, 0, 244, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[18832], 0, 0, 0, 0, 0, 248, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[18848], 0, 0, 0, 0, 0, 252, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[18864], 0, 0, 0, 0, 0, 0, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[18880], 0, 0, 0, 0, 0, 4, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[18896], 0, 0, 0, 0, 0, 8, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[18912], 0, 0, 0, 0, 0, 12, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[18928], 0, 0, 0, 0, 0, 16, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[18944], 0, 0, 0, 0, 0, 20, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[18960], 0, 0, 0, 0, 0, 24, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[18976], 0, 0, 0, 0, 0, 28, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[18992], 0, 0, 0, 0, 0, 32, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19008], 0, 0, 0, 0, 0, 36, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19024], 0, 0, 0, 0, 0, 40, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19040], 0, 0, 0, 0, 0, 44, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19056], 0, 0, 0, 0, 0, 48, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19072], 0, 0, 0, 0, 0, 52, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19088], 0, 0, 0, 0, 0, 56, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19104], 0, 0, 0, 0, 0, 60, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19120], 0, 0, 0, 0, 0, 64, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19136], 0, 0, 0, 0, 0, 68, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19152], 0, 0, 0, 0, 0, 72, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19168], 0, 0, 0, 0, 0, 76, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19184], 0, 0, 0, 0, 0, 80, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19200], 0, 0, 0, 0, 0, 84, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19216], 0, 0, 0, 0, 0, 88, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19232], 0, 0, 0, 0, 0, 92, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19248], 0, 0, 0, 0, 0, 96, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19264], 0, 0, 0, 0, 0, 100, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19280], 0, 0, 0, 0, 0, 104, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19296], 0, 0, 0, 0, 0, 108, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19312], 0, 0, 0, 0, 0, 112, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19328], 0, 0, 0, 0, 0, 116, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19344], 0, 0, 0, 0, 0, 120, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19360], 0, 0, 0, 0, 0, 124, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19376], 0, 0, 0, 0, 0, 128, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19392], 0, 0, 0, 0, 0, 132, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19408], 0, 0, 0, 0, 0, 136, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19424], 0, 0, 0, 0, 0, 140, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19440], 0, 0, 0, 0, 0, 144, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19456], 0, 0, 0, 0, 0, 148, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19472], 0, 0, 0, 0, 0, 152, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19488], 0, 0, 0, 0, 0, 156, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19504], 0, 0, 0, 0, 0, 160, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19520], 0, 0, 0, 0, 0, 164, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19536], 0, 0, 0, 0, 0, 168, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19552], 0, 0, 0, 0, 0, 172, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19568], 0, 0, 0, 0, 0, 176, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19584], 0, 0, 0, 0, 0, 180, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19600], 0, 0, 0, 0, 0, 184, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19616], 0, 0, 0, 0, 0, 188, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19632], 0, 0, 0, 0, 0, 192, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19648], 0, 0, 0, 0, 0, 196, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19664], 0, 0, 0, 0, 0, 200, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19680], 0, 0, 0, 0, 0, 204, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19696], 0, 0, 0, 0, 0, 208, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19712], 0, 0, 0, 0, 0, 212, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19728], 0, 0, 0, 0, 0, 216, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19744], 0, 0, 0, 0, 0, 220, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19760], 0, 0, 0, 0, 0, 224, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19776], 0, 0, 0, 0, 0, 228, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[19792], 0, 0, 0, 0, 0, 232, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[19808], 0, 0, 0, 0, 0, 236, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[19824], 0, 0, 0, 0, 0, 240, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[19840], 0, 0, 0, 0, 0, 244, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[19856], 0, 0, 0, 0, 0, 248, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[19872], 0, 0, 0, 0, 0, 252, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[19888], 0, 0, 0, 0, 0, 0, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[19904], 0, 0, 0, 0, 0, 4, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[19920], 0, 0, 0, 0, 0, 8, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[19936], 0, 0, 0, 0, 0, 12, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[19952], 0, 0, 0, 0, 0, 16, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[19968], 0, 0, 0, 0, 0, 20, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[19984], 0, 0, 0, 0, 0, 24, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20000], 0, 0, 0, 0, 0, 28, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20016], 0, 0, 0, 0, 0, 32, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20032], 0, 0, 0, 0, 0, 36, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20048], 0, 0, 0, 0, 0, 40, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20064], 0, 0, 0, 0, 0, 44, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20080], 0, 0, 0, 0, 0, 48, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20096], 0, 0, 0, 0, 0, 52, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20112], 0, 0, 0, 0, 0, 56, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20128], 0, 0, 0, 0, 0, 60, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20144], 0, 0, 0, 0, 0, 64, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20160], 0, 0, 0, 0, 0, 68, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20176], 0, 0, 0, 0, 0, 72, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20192], 0, 0, 0, 0, 0, 76, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20208], 0, 0, 0, 0, 0, 80, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20224], 0, 0, 0, 0, 0, 84, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20240], 0, 0, 0, 0, 0, 88, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20256], 0, 0, 0, 0, 0, 92, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20272], 0, 0, 0, 0, 0, 96, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20288], 0, 0, 0, 0, 0, 100, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20304], 0, 0, 0, 0, 0, 104, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20320], 0, 0, 0, 0, 0, 108, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20336], 0, 0, 0, 0, 0, 112, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20352], 0, 0, 0, 0, 0, 116, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20368], 0, 0, 0, 0, 0, 120, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20384], 0, 0, 0, 0, 0, 124, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20400], 0, 0, 0, 0, 0, 128, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20416], 0, 0, 0, 0, 0, 132, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20432], 0, 0, 0, 0, 0, 136, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20448], 0, 0, 0, 0, 0, 140, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20464], 0, 0, 0, 0, 0, 144, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20480], 0, 0, 0, 0, 0, 148, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20496], 0, 0, 0, 0, 0, 152, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20512], 0, 0, 0, 0, 0, 156, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20528], 0, 0, 0, 0, 0, 160, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20544], 0, 0, 0, 0, 0, 164, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20560], 0, 0, 0, 0, 0, 168, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20576], 0, 0, 0, 0, 0, 172, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20592], 0, 0, 0, 0, 0, 176, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20608], 0, 0, 0, 0, 0, 180, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20624], 0, 0, 0, 0, 0, 184, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20640], 0, 0, 0, 0, 0, 188, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20656], 0, 0, 0, 0, 0, 192, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20672], 0, 0, 0, 0, 0, 196, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20688], 0, 0, 0, 0, 0, 200, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20704], 0, 0, 0, 0, 0, 204, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20720], 0, 0, 0, 0, 0, 208, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20736], 0, 0, 0, 0, 0, 212, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20752], 0, 0, 0, 0, 0, 216, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20768], 0, 0, 0, 0, 0, 220, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20784], 0, 0, 0, 0, 0, 224, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20800], 0, 0, 0, 0, 0, 228, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[20816], 0, 0, 0, 0, 0, 232, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[20832], 0, 0, 0, 0, 0, 236, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[20848], 0, 0, 0, 0, 0, 240, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[20864], 0, 0, 0, 0, 0, 244, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[20880], 0, 0, 0, 0, 0, 248, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[20896], 0, 0, 0, 0, 0, 252, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[20912], 0, 0, 0, 0, 0, 0, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[20928], 0, 0, 0, 0, 0, 4, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[20944], 0, 0, 0, 0, 0, 8, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[20960], 0, 0, 0, 0, 0, 12, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[20976], 0, 0, 0, 0, 0, 16, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[20992], 0, 0, 0, 0, 0, 20, 150, 64, 4, 0, 0, 0);
        EXPECT(&recv[21008], 0, 0, 0, 0, 0, 24, 150, 64, 5, 0, 0, 0);
        EXPECT(&recv[21024], 0, 0, 0, 0, 0, 28, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[21040], 0, 0, 0, 0, 0, 32, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[21056], 0, 0, 0, 0, 0, 36, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[21072], 0, 0, 0, 0, 0, 40, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[21088], 0, 0, 0, 0, 0, 44, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[21104], 0, 0, 0, 0, 0, 48, 150, 64, 4, 0, 0, 0);
        EXPECT(&recv[21120], 0, 0, 0, 0, 0, 52, 150, 64, 5, 0, 0, 0);
        EXPECT(&recv[21136], 0, 0, 0, 0, 0, 56, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[21152], 0, 0, 0, 0, 0, 60, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[21168], 0, 0, 0, 0, 0, 64, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[21184], 0, 0, 0, 0, 0, 68, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[21200], 0, 0, 0, 0, 0, 72, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[21216], 0, 0, 0, 0, 0, 76, 150, 64, 4, 0, 0, 0);
        EXPECT(&recv[21232], 0, 0, 0, 0, 0, 80, 150, 64, 5, 0, 0, 0);
        EXPECT(&recv[21248], 0, 0, 0, 0, 0, 84, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[21264], 0, 0, 0, 0, 0, 88, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[21280], 0, 0, 0, 0, 0, 92, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[21296], 0, 0, 0, 0, 0, 96, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[21312], 0, 0, 0, 0, 0, 100, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[21328], 0, 0, 0, 0, 0, 104, 150, 64, 4, 0, 0, 0);
        EXPECT(&recv[21344], 0, 0, 0, 0, 0, 108, 150, 64, 5, 0, 0, 0);
        EXPECT(&recv[21360], 0, 0, 0, 0, 0, 112, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[21376], 0, 0, 0, 0, 0, 116, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[21392], 0, 0, 0, 0, 0, 120, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[21408], 0, 0, 0, 0, 0, 124, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[21424], 0, 0, 0, 0, 0, 128, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[21440], 0, 0, 0, 0, 0, 132, 150, 64, 4, 0, 0, 0);
        EXPECT(&recv[21456], 0, 0, 0, 0, 0, 136, 150, 64, 5, 0, 0, 0);
        EXPECT(&recv[21472], 0, 0, 0, 0, 0, 140, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[21488], 0, 0, 0, 0, 0, 144, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[21504], 0, 0, 0, 0, 0, 148, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[21520], 0, 0, 0, 0, 0, 152, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[21536], 0, 0, 0, 0, 0, 156, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[21552], 0, 0, 0, 0, 0, 160, 150, 64, 4, 0, 0, 0);
        EXPECT(&recv[21568], 0, 0, 0, 0, 0, 164, 150, 64, 5, 0, 0, 0);
        EXPECT(&recv[21584], 0, 0, 0, 0, 0, 168, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[21600], 0, 0, 0, 0, 0, 172, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[21616], 0, 0, 0, 0, 0, 176, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[21632], 0, 0, 0, 0, 0, 180, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[21648], 0, 0, 0, 0, 0, 184, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[21664], 0, 0, 0, 0, 0, 188, 150, 64, 4, 0, 0, 0);
        EXPECT(&recv[21680], 0, 0, 0, 0, 0, 192, 150, 64, 5, 0, 0, 0);
        EXPECT(&recv[21696], 0, 0, 0, 0, 0, 196, 150, 64, 6, 0, 0, 0);
        EXPECT(&recv[21712], 0, 0, 0, 0, 0, 200, 150, 64, 0, 0, 0, 0);
        EXPECT(&recv[21728], 0, 0, 0, 0, 0, 204, 150, 64, 1, 0, 0, 0);
        EXPECT(&recv[21744], 0, 0, 0, 0, 0, 208, 150, 64, 2, 0, 0, 0);
        EXPECT(&recv[21760], 0, 0, 0, 0, 0, 212, 150, 64, 3, 0, 0, 0);
        EXPECT(&recv[21776], 0, 0, 0, 0, 0, 216, 150, 64, 4, 0, 0, 0);
    }
    if (rank == 1) {
        EXPECT(recv, 0, 0, 0, 0, 0, 0, 240, 63, 3, 0, 0, 0);
        EXPECT(&recv[16], 0, 0, 0, 0, 0, 0, 0, 64, 4, 0, 0, 0);
        EXPECT(&recv[32], 0, 0, 0, 0, 0, 0, 8, 64, 5, 0, 0, 0);
        EXPECT(&recv[48], 0, 0, 0, 0, 0, 0, 16, 64, 6, 0, 0, 0);
        EXPECT(&recv[64], 0, 0, 0, 0, 0, 0, 20, 64, 0, 0, 0, 0);
        EXPECT(&recv[80], 0, 0, 0, 0, 0, 0, 24, 64, 1, 0, 0, 0);
        EXPECT(&recv[96], 0, 0, 0, 0, 0, 0, 28, 64, 2, 0, 0, 0);
        EXPECT(&recv[112], 0, 0, 0, 0, 0, 0, 32, 64, 3, 0, 0, 0);
        EXPECT(&recv[128], 0, 0, 0, 0, 0, 0, 34, 64, 4, 0, 0, 0);
        EXPECT(&recv[144], 0, 0, 0, 0, 0, 0, 36, 64, 5, 0, 0, 0);
        EXPECT(&recv[160], 0, 0, 0, 0, 0, 0, 38, 64, 6, 0, 0, 0);
        EXPECT(&recv[176], 0, 0, 0, 0, 0, 0, 40, 64, 0, 0, 0, 0);
        EXPECT(&recv[192], 0, 0, 0, 0, 0, 0, 42, 64, 1, 0, 0, 0);
        EXPECT(&recv[208], 0, 0, 0, 0, 0, 0, 44, 64, 2, 0, 0, 0);
        EXPECT(&recv[224], 0, 0, 0, 0, 0, 0, 46, 64, 3, 0, 0, 0);
        EXPECT(&recv[240], 0, 0, 0, 0, 0, 0, 48, 64, 4, 0, 0, 0);
        EXPECT(&recv[256], 0, 0, 0, 0, 0, 0, 49, 64, 5, 0, 0, 0);
        EXPECT(&recv[272], 0, 0, 0, 0, 0, 0, 50, 64, 6, 0, 0, 0);
        EXPECT(&recv[288], 0, 0, 0, 0, 0, 0, 51, 64, 0, 0, 0, 0);
        EXPECT(&recv[304], 0, 0, 0, 0, 0, 0, 52, 64, 1, 0, 0, 0);
        EXPECT(&recv[320], 0, 0, 0, 0, 0, 0, 53, 64, 2, 0, 0, 0);
        EXPECT(&recv[336], 0, 0, 0, 0, 0, 0, 54, 64, 3, 0, 0, 0);
        EXPECT(&recv[352], 0, 0, 0, 0, 0, 0, 55, 64, 4, 0, 0, 0);
        EXPECT(&recv[368], 0, 0, 0, 0, 0, 0, 56, 64, 5, 0, 0, 0);
        EXPECT(&recv[384], 0, 0, 0, 0, 0, 0, 57, 64, 6, 0, 0, 0);
        EXPECT(&recv[400], 0, 0, 0, 0, 0, 0, 58, 64, 0, 0, 0, 0);
        EXPECT(&recv[416], 0, 0, 0, 0, 0, 0, 59, 64, 1, 0, 0, 0);
        EXPECT(&recv[432], 0, 0, 0, 0, 0, 0, 60, 64, 2, 0, 0, 0);
        EXPECT(&recv[448], 0, 0, 0, 0, 0, 0, 61, 64, 3, 0, 0, 0);
        EXPECT(&recv[464], 0, 0, 0, 0, 0, 0, 62, 64, 4, 0, 0, 0);
        EXPECT(&recv[480], 0, 0, 0, 0, 0, 0, 63, 64, 5, 0, 0, 0);
        EXPECT(&recv[496], 0, 0, 0, 0, 0, 0, 64, 64, 6, 0, 0, 0);
        EXPECT(&recv[512], 0, 0, 0, 0, 0, 128, 64, 64, 0, 0, 0, 0);
        EXPECT(&recv[528], 0, 0, 0, 0, 0, 0, 65, 64, 1, 0, 0, 0);
        EXPECT(&recv[544], 0, 0, 0, 0, 0, 128, 65, 64, 2, 0, 0, 0);
        EXPECT(&recv[560], 0, 0, 0, 0, 0, 0, 66, 64, 3, 0, 0, 0);
        EXPECT(&recv[576], 0, 0, 0, 0, 0, 128, 66, 64, 4, 0, 0, 0);
        EXPECT(&recv[592], 0, 0, 0, 0, 0, 0, 67, 64, 5, 0, 0, 0);
        EXPECT(&recv[608], 0, 0, 0, 0, 0, 128, 67, 64, 6, 0, 0, 0);
        EXPECT(&recv[624], 0, 0, 0, 0, 0, 0, 68, 64, 0, 0, 0, 0);
        EXPECT(&recv[640], 0, 0, 0, 0, 0, 128, 68, 64, 1, 0, 0, 0);
        EXPECT(&recv[656], 0, 0, 0, 0, 0, 0, 69, 64, 2, 0, 0, 0);
        EXPECT(&recv[672], 0, 0, 0, 0, 0, 128, 69, 64, 3, 0, 0, 0);
        EXPECT(&recv[688], 0, 0, 0, 0, 0, 0, 70, 64, 4, 0, 0, 0);
        EXPECT(&recv[704], 0, 0, 0, 0, 0, 128, 70, 64, 5, 0, 0, 0);
        EXPECT(&recv[720], 0, 0, 0, 0, 0, 0, 71, 64, 6, 0, 0, 0);
        EXPECT(&recv[736], 0, 0, 0, 0, 0, 128, 71, 64, 0, 0, 0, 0);
        EXPECT(&recv[752], 0, 0, 0, 0, 0, 0, 72, 64, 1, 0, 0, 0);
        EXPECT(&recv[768], 0, 0, 0, 0, 0, 128, 72, 64, 2, 0, 0, 0);
        EXPECT(&recv[784], 0, 0, 0, 0, 0, 0, 73, 64, 3, 0, 0, 0);
        EXPECT(&recv[800], 0, 0, 0, 0, 0, 128, 73, 64, 4, 0, 0, 0);
        EXPECT(&recv[816], 0, 0, 0, 0, 0, 0, 74, 64, 5, 0, 0, 0);
        EXPECT(&recv[832], 0, 0, 0, 0, 0, 128, 74, 64, 6, 0, 0, 0);
        EXPECT(&recv[848], 0, 0, 0, 0, 0, 0, 75, 64, 0, 0, 0, 0);
        EXPECT(&recv[864], 0, 0, 0, 0, 0, 128, 75, 64, 1, 0, 0, 0);
        EXPECT(&recv[880], 0, 0, 0, 0, 0, 0, 76, 64, 2, 0, 0, 0);
        EXPECT(&recv[896], 0, 0, 0, 0, 0, 128, 76, 64, 3, 0, 0, 0);
        EXPECT(&recv[912], 0, 0, 0, 0, 0, 0, 77, 64, 4, 0, 0, 0);
        EXPECT(&recv[928], 0, 0, 0, 0, 0, 128, 77, 64, 5, 0, 0, 0);
        EXPECT(&recv[944], 0, 0, 0, 0, 0, 0, 78, 64, 6, 0, 0, 0);
        EXPECT(&recv[960], 0, 0, 0, 0, 0, 128, 78, 64, 0, 0, 0, 0);
        EXPECT(&recv[976], 0, 0, 0, 0, 0, 0, 79, 64, 1, 0, 0, 0);
        EXPECT(&recv[992], 0, 0, 0, 0, 0, 128, 79, 64, 2, 0, 0, 0);
        EXPECT(&recv[1008], 0, 0, 0, 0, 0, 0, 80, 64, 3, 0, 0, 0);
        EXPECT(&recv[1024], 0, 0, 0, 0, 0, 64, 80, 64, 4, 0, 0, 0);
        EXPECT(&recv[1040], 0, 0, 0, 0, 0, 128, 80, 64, 5, 0, 0, 0);
        EXPECT(&recv[1056], 0, 0, 0, 0, 0, 192, 80, 64, 6, 0, 0, 0);
        EXPECT(&recv[1072], 0, 0, 0, 0, 0, 0, 81, 64, 0, 0, 0, 0);
        EXPECT(&recv[1088], 0, 0, 0, 0, 0, 64, 81, 64, 1, 0, 0, 0);
        EXPECT(&recv[1104], 0, 0, 0, 0, 0, 128, 81, 64, 2, 0, 0, 0);
        EXPECT(&recv[1120], 0, 0, 0, 0, 0, 192, 81, 64, 3, 0, 0, 0);
        EXPECT(&recv[1136], 0, 0, 0, 0, 0, 0, 82, 64, 4, 0, 0, 0);
        EXPECT(&recv[1152], 0, 0, 0, 0, 0, 64, 82, 64, 5, 0, 0, 0);
        EXPECT(&recv[1168], 0, 0, 0, 0, 0, 128, 82, 64, 6, 0, 0, 0);
        EXPECT(&recv[1184], 0, 0, 0, 0, 0, 192, 82, 64, 0, 0, 0, 0);
        EXPECT(&recv[1200], 0, 0, 0, 0, 0, 0, 83, 64, 1, 0, 0, 0);
        EXPECT(&recv[1216], 0, 0, 0, 0, 0, 64, 83, 64, 2, 0, 0, 0);
        EXPECT(&recv[1232], 0, 0, 0, 0, 0, 128, 83, 64, 3, 0, 0, 0);
        EXPECT(&recv[1248], 0, 0, 0, 0, 0, 192, 83, 64, 4, 0, 0, 0);
        EXPECT(&recv[1264], 0, 0, 0, 0, 0, 0, 84, 64, 5, 0, 0, 0);
        EXPECT(&recv[1280], 0, 0, 0, 0, 0, 64, 84, 64, 6, 0, 0, 0);
        EXPECT(&recv[1296], 0, 0, 0, 0, 0, 128, 84, 64, 0, 0, 0, 0);
        EXPECT(&recv[1312], 0, 0, 0, 0, 0, 192, 84, 64, 1, 0, 0, 0);
        EXPECT(&recv[1328], 0, 0, 0, 0, 0, 0, 85, 64, 2, 0, 0, 0);
        EXPECT(&recv[1344], 0, 0, 0, 0, 0, 64, 85, 64, 3, 0, 0, 0);
        EXPECT(&recv[1360], 0, 0, 0, 0, 0, 128, 85, 64, 4, 0, 0, 0);
        EXPECT(&recv[1376], 0, 0, 0, 0, 0, 192, 85, 64, 5, 0, 0, 0);
        EXPECT(&recv[1392], 0, 0, 0, 0, 0, 0, 86, 64, 6, 0, 0, 0);
        EXPECT(&recv[1408], 0, 0, 0, 0, 0, 64, 86, 64, 0, 0, 0, 0);
        EXPECT(&recv[1424], 0, 0, 0, 0, 0, 128, 86, 64, 1, 0, 0, 0);
        EXPECT(&recv[1440], 0, 0, 0, 0, 0, 192, 86, 64, 2, 0, 0, 0);
        EXPECT(&recv[1456], 0, 0, 0, 0, 0, 0, 87, 64, 3, 0, 0, 0);
        EXPECT(&recv[1472], 0, 0, 0, 0, 0, 64, 87, 64, 4, 0, 0, 0);
        EXPECT(&recv[1488], 0, 0, 0, 0, 0, 128, 87, 64, 5, 0, 0, 0);
        EXPECT(&recv[1504], 0, 0, 0, 0, 0, 192, 87, 64, 6, 0, 0, 0);
        EXPECT(&recv[1520], 0, 0, 0, 0, 0, 0, 88, 64, 0, 0, 0, 0);
        EXPECT(&recv[1536], 0, 0, 0, 0, 0, 64, 88, 64, 1, 0, 0, 0);
        EXPECT(&recv[1552], 0, 0, 0, 0, 0, 128, 88, 64, 2, 0, 0, 0);
        EXPECT(&recv[1568], 0, 0, 0, 0, 0, 192, 88, 64, 3, 0, 0, 0);
        EXPECT(&recv[1584], 0, 0, 0, 0, 0, 0, 89, 64, 4, 0, 0, 0);
        EXPECT(&recv[1600], 0, 0, 0, 0, 0, 64, 89, 64, 5, 0, 0, 0);
        EXPECT(&recv[1616], 0, 0, 0, 0, 0, 128, 89, 64, 6, 0, 0, 0);
        EXPECT(&recv[1632], 0, 0, 0, 0, 0, 192, 89, 64, 0, 0, 0, 0);
        EXPECT(&recv[1648], 0, 0, 0, 0, 0, 0, 90, 64, 1, 0, 0, 0);
        EXPECT(&recv[1664], 0, 0, 0, 0, 0, 64, 90, 64, 2, 0, 0, 0);
        EXPECT(&recv[1680], 0, 0, 0, 0, 0, 128, 90, 64, 3, 0, 0, 0);
        EXPECT(&recv[1696], 0, 0, 0, 0, 0, 192, 90, 64, 4, 0, 0, 0);
        EXPECT(&recv[1712], 0, 0, 0, 0, 0, 0, 91, 64, 5, 0, 0, 0);
        EXPECT(&recv[1728], 0, 0, 0, 0, 0, 64, 91, 64, 6, 0, 0, 0);
        EXPECT(&recv[1744], 0, 0, 0, 0, 0, 128, 91, 64, 0, 0, 0, 0);
        EXPECT(&recv[1760], 0, 0, 0, 0, 0, 192, 91, 64, 1, 0, 0, 0);
        EXPECT(&recv[1776], 0, 0, 0, 0, 0, 0, 92, 64, 2, 0, 0, 0);
        EXPECT(&recv[1792], 0, 0, 0, 0, 0, 64, 92, 64, 3, 0, 0, 0);
        EXPECT(&recv[1808], 0, 0, 0, 0, 0, 128, 92, 64, 4, 0, 0, 0);
        EXPECT(&recv[1824], 0, 0, 0, 0, 0, 192, 92, 64, 5, 0, 0, 0);
        EXPECT(&recv[1840], 0, 0, 0, 0, 0, 0, 93, 64, 6, 0, 0, 0);
        EXPECT(&recv[1856], 0, 0, 0, 0, 0, 64, 93, 64, 0, 0, 0, 0);
        EXPECT(&recv[1872], 0, 0, 0, 0, 0, 128, 93, 64, 1, 0, 0, 0);
        EXPECT(&recv[1888], 0, 0, 0, 0, 0, 192, 93, 64, 2, 0, 0, 0);
        EXPECT(&recv[1904], 0, 0, 0, 0, 0, 0, 94, 64, 3, 0, 0, 0);
        EXPECT(&recv[1920], 0, 0, 0, 0, 0, 64, 94, 64, 4, 0, 0, 0);
        EXPECT(&recv[1936], 0, 0, 0, 0, 0, 128, 94, 64, 5, 0, 0, 0);
        EXPECT(&recv[1952], 0, 0, 0, 0, 0, 192, 94, 64, 6, 0, 0, 0);
        EXPECT(&recv[1968], 0, 0, 0, 0, 0, 0, 95, 64, 0, 0, 0, 0);
        EXPECT(&recv[1984], 0, 0, 0, 0, 0, 64, 95, 64, 1, 0, 0, 0);
        EXPECT(&recv[2000], 0, 0, 0, 0, 0, 128, 95, 64, 2, 0, 0, 0);
        EXPECT(&recv[2016], 0, 0, 0, 0, 0, 192, 95, 64, 3, 0, 0, 0);
        EXPECT(&recv[2032], 0, 0, 0, 0, 0, 0, 96, 64, 4, 0, 0, 0);
        EXPECT(&recv[2048], 0, 0, 0, 0, 0, 32, 96, 64, 5, 0, 0, 0);
        EXPECT(&recv[2064], 0, 0, 0, 0, 0, 64, 96, 64, 6, 0, 0, 0);
        EXPECT(&recv[2080], 0, 0, 0, 0, 0, 96, 96, 64, 0, 0, 0, 0);
        EXPECT(&recv[2096], 0, 0, 0, 0, 0, 128, 96, 64, 1, 0, 0, 0);
        EXPECT(&recv[2112], 0, 0, 0, 0, 0, 160, 96, 64, 2, 0, 0, 0);
        EXPECT(&recv[2128], 0, 0, 0, 0, 0, 192, 96, 64, 3, 0, 0, 0);
        EXPECT(&recv[2144], 0, 0, 0, 0, 0, 224, 96, 64, 4, 0, 0, 0);
        EXPECT(&recv[2160], 0, 0, 0, 0, 0, 0, 97, 64, 5, 0, 0, 0);
        EXPECT(&recv[2176], 0, 0, 0, 0, 0, 32, 97, 64, 6, 0, 0, 0);
        EXPECT(&recv[2192], 0, 0, 0, 0, 0, 64, 97, 64, 0, 0, 0, 0);
        EXPECT(&recv[2208], 0, 0, 0, 0, 0, 96, 97, 64, 1, 0, 0, 0);
        EXPECT(&recv[2224], 0, 0, 0, 0, 0, 128, 97, 64, 2, 0, 0, 0);
        EXPECT(&recv[2240], 0, 0, 0, 0, 0, 160, 97, 64, 3, 0, 0, 0);
        EXPECT(&recv[2256], 0, 0, 0, 0, 0, 192, 97, 64, 4, 0, 0, 0);
        EXPECT(&recv[2272], 0, 0, 0, 0, 0, 224, 97, 64, 5, 0, 0, 0);
        EXPECT(&recv[2288], 0, 0, 0, 0, 0, 0, 98, 64, 6, 0, 0, 0);
        EXPECT(&recv[2304], 0, 0, 0, 0, 0, 32, 98, 64, 0, 0, 0, 0);
        EXPECT(&recv[2320], 0, 0, 0, 0, 0, 64, 98, 64, 1, 0, 0, 0);
        EXPECT(&recv[2336], 0, 0, 0, 0, 0, 96, 98, 64, 2, 0, 0, 0);
        EXPECT(&recv[2352], 0, 0, 0, 0, 0, 128, 98, 64, 3, 0, 0, 0);
        EXPECT(&recv[2368], 0, 0, 0, 0, 0, 160, 98, 64, 4, 0, 0, 0);
        EXPECT(&recv[2384], 0, 0, 0, 0, 0, 192, 98, 64, 5, 0, 0, 0);
        EXPECT(&recv[2400], 0, 0, 0, 0, 0, 224, 98, 64, 6, 0, 0, 0);
        EXPECT(&recv[2416], 0, 0, 0, 0, 0, 0, 99, 64, 0, 0, 0, 0);
        EXPECT(&recv[2432], 0, 0, 0, 0, 0, 32, 99, 64, 1, 0, 0, 0);
        EXPECT(&recv[2448], 0, 0, 0, 0, 0, 64, 99, 64, 2, 0, 0, 0);
        EXPECT(&recv[2464], 0, 0, 0, 0, 0, 96, 99, 64, 3, 0, 0, 0);
        EXPECT(&recv[2480], 0, 0, 0, 0, 0, 128, 99, 64, 4, 0, 0, 0);
        EXPECT(&recv[2496], 0, 0, 0, 0, 0, 160, 99, 64, 5, 0, 0, 0);
        EXPECT(&recv[2512], 0, 0, 0, 0, 0, 192, 99, 64, 6, 0, 0, 0);
        EXPECT(&recv[2528], 0, 0, 0, 0, 0, 224, 99, 64, 0, 0, 0, 0);
        EXPECT(&recv[2544], 0, 0, 0, 0, 0, 0, 100, 64, 1, 0, 0, 0);
        EXPECT(&recv[2560], 0, 0, 0, 0, 0, 32, 100, 64, 2, 0, 0, 0);
        EXPECT(&recv[2576], 0, 0, 0, 0, 0, 64, 100, 64, 3, 0, 0, 0);
        EXPECT(&recv[2592], 0, 0, 0, 0, 0, 96, 100, 64, 4, 0, 0, 0);
        EXPECT(&recv[2608], 0, 0, 0, 0, 0, 128, 100, 64, 5, 0, 0, 0);
        EXPECT(&recv[2624], 0, 0, 0, 0, 0, 160, 100, 64, 6, 0, 0, 0);
        EXPECT(&recv[2640], 0, 0, 0, 0, 0, 192, 100, 64, 0, 0, 0, 0);
        EXPECT(&recv[2656], 0, 0, 0, 0, 0, 224, 100, 64, 1, 0, 0, 0);
        EXPECT(&recv[2672], 0, 0, 0, 0, 0, 0, 101, 64, 2, 0, 0, 0);
        EXPECT(&recv[2688], 0, 0, 0, 0, 0, 32, 101, 64, 3, 0, 0, 0);
        EXPECT(&recv[2704], 0, 0, 0, 0, 0, 64, 101, 64, 4, 0, 0, 0);
        EXPECT(&recv[2720], 0, 0, 0, 0, 0, 96, 101, 64, 5, 0, 0, 0);
        EXPECT(&recv[2736], 0, 0, 0, 0, 0, 128, 101, 64, 6, 0, 0, 0);
        EXPECT(&recv[2752], 0, 0, 0, 0, 0, 160, 101, 64, 0, 0, 0, 0);
        EXPECT(&recv[2768], 0, 0, 0, 0, 0, 192, 101, 64, 1, 0, 0, 0);
        EXPECT(&recv[2784], 0, 0, 0, 0, 0, 224, 101, 64, 2, 0, 0, 0);
        EXPECT(&recv[2800], 0, 0, 0, 0, 0, 0, 102, 64, 3, 0, 0, 0);
        EXPECT(&recv[2816], 0, 0, 0, 0, 0, 32, 102, 64, 4, 0, 0, 0);
        EXPECT(&recv[2832], 0, 0, 0, 0, 0, 64, 102, 64, 5, 0, 0, 0);
        EXPECT(&recv[2848], 0, 0, 0, 0, 0, 96, 102, 64, 6, 0, 0, 0);
        EXPECT(&recv[2864], 0, 0, 0, 0, 0, 128, 102, 64, 0, 0, 0, 0);
        EXPECT(&recv[2880], 0, 0, 0, 0, 0, 160, 102, 64, 1, 0, 0, 0);
        EXPECT(&recv[2896], 0, 0, 0, 0, 0, 192, 102, 64, 2, 0, 0, 0);
        EXPECT(&recv[2912], 0, 0, 0, 0, 0, 224, 102, 64, 3, 0, 0, 0);
        EXPECT(&recv[2928], 0, 0, 0, 0, 0, 0, 103, 64, 4, 0, 0, 0);
        EXPECT(&recv[2944], 0, 0, 0, 0, 0, 32, 103, 64, 5, 0, 0, 0);
        EXPECT(&recv[2960], 0, 0, 0, 0, 0, 64, 103, 64, 6, 0, 0, 0);
        EXPECT(&recv[2976], 0, 0, 0, 0, 0, 96, 103, 64, 0, 0, 0, 0);
        EXPECT(&recv[2992], 0, 0, 0, 0, 0, 128, 103, 64, 1, 0, 0, 0);
        EXPECT(&recv[3008], 0, 0, 0, 0, 0, 160, 103, 64, 2, 0, 0, 0);
        EXPECT(&recv[3024], 0, 0, 0, 0, 0, 192, 103, 64, 3, 0, 0, 0);
        EXPECT(&recv[3040], 0, 0, 0, 0, 0, 224, 103, 64, 4, 0, 0, 0);
        EXPECT(&recv[3056], 0, 0, 0, 0, 0, 0, 104, 64, 5, 0, 0, 0);
        EXPECT(&recv[3072], 0, 0, 0, 0, 0, 32, 104, 64, 6, 0, 0, 0);
        EXPECT(&recv[3088], 0, 0, 0, 0, 0, 64, 104, 64, 0, 0, 0, 0);
        EXPECT(&recv[3104], 0, 0, 0, 0, 0, 96, 104, 64, 1, 0, 0, 0);
        EXPECT(&recv[3120], 0, 0, 0, 0, 0, 128, 104, 64, 2, 0, 0, 0);
        EXPECT(&recv[3136], 0, 0, 0, 0, 0, 160, 104, 64, 3, 0, 0, 0);
        EXPECT(&recv[3152], 0, 0, 0, 0, 0, 192, 104, 64, 4, 0, 0, 0);
        EXPECT(&recv[3168], 0, 0, 0, 0, 0, 224, 104, 64, 5, 0, 0, 0);
        EXPECT(&recv[3184], 0, 0, 0, 0, 0, 0, 105, 64, 6, 0, 0, 0);
        EXPECT(&recv[3200], 0, 0, 0, 0, 0, 32, 105, 64, 0, 0, 0, 0);
        EXPECT(&recv[3216], 0, 0, 0, 0, 0, 64, 105, 64, 1, 0, 0, 0);
        EXPECT(&recv[3232], 0, 0, 0, 0, 0, 96, 105, 64, 2, 0, 0, 0);
        EXPECT(&recv[3248], 0, 0, 0, 0, 0, 128, 105, 64, 3, 0, 0, 0);
        EXPECT(&recv[3264], 0, 0, 0, 0, 0, 160, 105, 64, 4, 0, 0, 0);
        EXPECT(&recv[3280], 0, 0, 0, 0, 0, 192, 105, 64, 5, 0, 0, 0);
        EXPECT(&recv[3296], 0, 0, 0, 0, 0, 224, 105, 64, 6, 0, 0, 0);
        EXPECT(&recv[3312], 0, 0, 0, 0, 0, 0, 106, 64, 0, 0, 0, 0);
        EXPECT(&recv[3328], 0, 0, 0, 0, 0, 32, 106, 64, 1, 0, 0, 0);
        EXPECT(&recv[3344], 0, 0, 0, 0, 0, 64, 106, 64, 2, 0, 0, 0);
        EXPECT(&recv[3360], 0, 0, 0, 0, 0, 96, 106, 64, 3, 0, 0, 0);
        EXPECT(&recv[3376], 0, 0, 0, 0, 0, 128, 106, 64, 4, 0, 0, 0);
        EXPECT(&recv[3392], 0, 0, 0, 0, 0, 160, 106, 64, 5, 0, 0, 0);
        EXPECT(&recv[3408], 0, 0, 0, 0, 0, 192, 106, 64, 6, 0, 0, 0);
        EXPECT(&recv[3424], 0, 0, 0, 0, 0, 224, 106, 64, 0, 0, 0, 0);
        EXPECT(&recv[3440], 0, 0, 0, 0, 0, 0, 107, 64, 1, 0, 0, 0);
        EXPECT(&recv[3456], 0, 0, 0, 0, 0, 32, 107, 64, 2, 0, 0, 0);
        EXPECT(&recv[3472], 0, 0, 0, 0, 0, 64, 107, 64, 3, 0, 0, 0);
        EXPECT(&recv[3488], 0, 0, 0, 0, 0, 96, 107, 64, 4, 0, 0, 0);
        EXPECT(&recv[3504], 0, 0, 0, 0, 0, 128, 107, 64, 5, 0, 0, 0);
        EXPECT(&recv[3520], 0, 0, 0, 0, 0, 160, 107, 64, 6, 0, 0, 0);
        EXPECT(&recv[3536], 0, 0, 0, 0, 0, 192, 107, 64, 0, 0, 0, 0);
        EXPECT(&recv[3552], 0, 0, 0, 0, 0, 224, 107, 64, 1, 0, 0, 0);
        EXPECT(&recv[3568], 0, 0, 0, 0, 0, 0, 108, 64, 2, 0, 0, 0);
        EXPECT(&recv[3584], 0, 0, 0, 0, 0, 32, 108, 64, 3, 0, 0, 0);
        EXPECT(&recv[3600], 0, 0, 0, 0, 0, 64, 108, 64, 4, 0, 0, 0);
        EXPECT(&recv[3616], 0, 0, 0, 0, 0, 96, 108, 64, 5, 0, 0, 0);
        EXPECT(&recv[3632], 0, 0, 0, 0, 0, 128, 108, 64, 6, 0, 0, 0);
        EXPECT(&recv[3648], 0, 0, 0, 0, 0, 160, 108, 64, 0, 0, 0, 0);
        EXPECT(&recv[3664], 0, 0, 0, 0, 0, 192, 108, 64, 1, 0, 0, 0);
        EXPECT(&recv[3680], 0, 0, 0, 0, 0, 224, 108, 64, 2, 0, 0, 0);
        EXPECT(&recv[3696], 0, 0, 0, 0, 0, 0, 109, 64, 3, 0, 0, 0);
        EXPECT(&recv[3712], 0, 0, 0, 0, 0, 32, 109, 64, 4, 0, 0, 0);
        EXPECT(&recv[3728], 0, 0, 0, 0, 0, 64, 109, 64, 5, 0, 0, 0);
        EXPECT(&recv[3744], 0, 0, 0, 0, 0, 96, 109, 64, 6, 0, 0, 0);
        EXPECT(&recv[3760], 0, 0, 0, 0, 0, 128, 109, 64, 0, 0, 0, 0);
        EXPECT(&recv[3776], 0, 0, 0, 0, 0, 160, 109, 64, 1, 0, 0, 0);
        EXPECT(&recv[3792], 0, 0, 0, 0, 0, 192, 109, 64, 2, 0, 0, 0);
        EXPECT(&recv[3808], 0, 0, 0, 0, 0, 224, 109, 64, 3, 0, 0, 0);
        EXPECT(&recv[3824], 0, 0, 0, 0, 0, 0, 110, 64, 4, 0, 0, 0);
        EXPECT(&recv[3840], 0, 0, 0, 0, 0, 32, 110, 64, 5, 0, 0, 0);
        EXPECT(&recv[3856], 0, 0, 0, 0, 0, 64, 110, 64, 6, 0, 0, 0);
        EXPECT(&recv[3872], 0, 0, 0, 0, 0, 96, 110, 64, 0, 0, 0, 0);
        EXPECT(&recv[3888], 0, 0, 0, 0, 0, 128, 110, 64, 1, 0, 0, 0);
        EXPECT(&recv[3904], 0, 0, 0, 0, 0, 160, 110, 64, 2, 0, 0, 0);
        EXPECT(&recv[3920], 0, 0, 0, 0, 0, 192, 110, 64, 3, 0, 0, 0);
        EXPECT(&recv[3936], 0, 0, 0, 0, 0, 224, 110, 64, 4, 0, 0, 0);
        EXPECT(&recv[3952], 0, 0, 0, 0, 0, 0, 111, 64, 5, 0, 0, 0);
        EXPECT(&recv[3968], 0, 0, 0, 0, 0, 32, 111, 64, 6, 0, 0, 0);
        EXPECT(&recv[3984], 0, 0, 0, 0, 0, 64, 111, 64, 0, 0, 0, 0);
        EXPECT(&recv[4000], 0, 0, 0, 0, 0, 96, 111, 64, 1, 0, 0, 0);
        EXPECT(&recv[4016], 0, 0, 0, 0, 0, 128, 111, 64, 2, 0, 0, 0);
        EXPECT(&recv[4032], 0, 0, 0, 0, 0, 160, 111, 64, 3, 0, 0, 0);
        EXPECT(&recv[4048], 0, 0, 0, 0, 0, 192, 111, 64, 4, 0, 0, 0);
        EXPECT(&recv[4064], 0, 0, 0, 0, 0, 224, 111, 64, 5, 0, 0, 0);
        EXPECT(&recv[4080], 0, 0, 0, 0, 0, 0, 112, 64, 6, 0, 0, 0);
        EXPECT(&recv[4096], 0, 0, 0, 0, 0, 16, 112, 64, 0, 0, 0, 0);
        EXPECT(&recv[4112], 0, 0, 0, 0, 0, 32, 112, 64, 1, 0, 0, 0);
        EXPECT(&recv[4128], 0, 0, 0, 0, 0, 48, 112, 64, 2, 0, 0, 0);
        EXPECT(&recv[4144], 0, 0, 0, 0, 0, 64, 112, 64, 3, 0, 0, 0);
        EXPECT(&recv[4160], 0, 0, 0, 0, 0, 80, 112, 64, 4, 0, 0, 0);
        EXPECT(&recv[4176], 0, 0, 0, 0, 0, 96, 112, 64, 5, 0, 0, 0);
        EXPECT(&recv[4192], 0, 0, 0, 0, 0, 112, 112, 64, 6, 0, 0, 0);
        EXPECT(&recv[4208], 0, 0, 0, 0, 0, 128, 112, 64, 0, 0, 0, 0);
        EXPECT(&recv[4224], 0, 0, 0, 0, 0, 144, 112, 64, 1, 0, 0, 0);
        EXPECT(&recv[4240], 0, 0, 0, 0, 0, 160, 112, 64, 2, 0, 0, 0);
        EXPECT(&recv[4256], 0, 0, 0, 0, 0, 176, 112, 64, 3, 0, 0, 0);
        EXPECT(&recv[4272], 0, 0, 0, 0, 0, 192, 112, 64, 4, 0, 0, 0);
        EXPECT(&recv[4288], 0, 0, 0, 0, 0, 208, 112, 64, 5, 0, 0, 0);
        EXPECT(&recv[4304], 0, 0, 0, 0, 0, 224, 112, 64, 6, 0, 0, 0);
        EXPECT(&recv[4320], 0, 0, 0, 0, 0, 240, 112, 64, 0, 0, 0, 0);
        EXPECT(&recv[4336], 0, 0, 0, 0, 0, 0, 113, 64, 1, 0, 0, 0);
        EXPECT(&recv[4352], 0, 0, 0, 0, 0, 16, 113, 64, 2, 0, 0, 0);
        EXPECT(&recv[4368], 0, 0, 0, 0, 0, 32, 113, 64, 3, 0, 0, 0);
        EXPECT(&recv[4384], 0, 0, 0, 0, 0, 48, 113, 64, 4, 0, 0, 0);
        EXPECT(&recv[4400], 0, 0, 0, 0, 0, 64, 113, 64, 5, 0, 0, 0);
        EXPECT(&recv[4416], 0, 0, 0, 0, 0, 80, 113, 64, 6, 0, 0, 0);
        EXPECT(&recv[4432], 0, 0, 0, 0, 0, 96, 113, 64, 0, 0, 0, 0);
        EXPECT(&recv[4448], 0, 0, 0, 0, 0, 112, 113, 64, 1, 0, 0, 0);
        EXPECT(&recv[4464], 0, 0, 0, 0, 0, 128, 113, 64, 2, 0, 0, 0);
        EXPECT(&recv[4480], 0, 0, 0, 0, 0, 144, 113, 64, 3, 0, 0, 0);
        EXPECT(&recv[4496], 0, 0, 0, 0, 0, 160, 113, 64, 4, 0, 0, 0);
        EXPECT(&recv[4512], 0, 0, 0, 0, 0, 176, 113, 64, 5, 0, 0, 0);
        EXPECT(&recv[4528], 0, 0, 0, 0, 0, 192, 113, 64, 6, 0, 0, 0);
        EXPECT(&recv[4544], 0, 0, 0, 0, 0, 208, 113, 64, 0, 0, 0, 0);
        EXPECT(&recv[4560], 0, 0, 0, 0, 0, 224, 113, 64, 1, 0, 0, 0);
        EXPECT(&recv[4576], 0, 0, 0, 0, 0, 240, 113, 64, 2, 0, 0, 0);
        EXPECT(&recv[4592], 0, 0, 0, 0, 0, 0, 114, 64, 3, 0, 0, 0);
        EXPECT(&recv[4608], 0, 0, 0, 0, 0, 16, 114, 64, 4, 0, 0, 0);
        EXPECT(&recv[4624], 0, 0, 0, 0, 0, 32, 114, 64, 5, 0, 0, 0);
        EXPECT(&recv[4640], 0, 0, 0, 0, 0, 48, 114, 64, 6, 0, 0, 0);
        EXPECT(&recv[4656], 0, 0, 0, 0, 0, 64, 114, 64, 0, 0, 0, 0);
        EXPECT(&recv[4672], 0, 0, 0, 0, 0, 80, 114, 64, 1, 0, 0, 0);
        EXPECT(&recv[4688], 0, 0, 0, 0, 0, 96, 114, 64, 2, 0, 0, 0);
        EXPECT(&recv[4704], 0, 0, 0, 0, 0, 112, 114, 64, 3, 0, 0, 0);
        EXPECT(&recv[4720], 0, 0, 0, 0, 0, 128, 114, 64, 4, 0, 0, 0);
        EXPECT(&recv[4736], 0, 0, 0, 0, 0, 144, 114, 64, 5, 0, 0, 0);
        EXPECT(&recv[4752], 0, 0, 0, 0, 0, 160, 114, 64, 6, 0, 0, 0);
        EXPECT(&recv[4768], 0, 0, 0, 0, 0, 176, 114, 64, 0, 0, 0, 0);
        EXPECT(&recv[4784], 0, 0, 0, 0, 0, 192, 114, 64, 1, 0, 0, 0);
        EXPECT(&recv[4800], 0, 0, 0, 0, 0, 208, 114, 64, 2, 0, 0, 0);
        EXPECT(&recv[4816], 0, 0, 0, 0, 0, 224, 114, 64, 3, 0, 0, 0);
        EXPECT(&recv[4832], 0, 0, 0, 0, 0, 240, 114, 64, 4, 0, 0, 0);
        EXPECT(&recv[4848], 0, 0, 0, 0, 0, 0, 115, 64, 5, 0, 0, 0);
        EXPECT(&recv[4864], 0, 0, 0, 0, 0, 16, 115, 64, 6, 0, 0, 0);
        EXPECT(&recv[4880], 0, 0, 0, 0, 0, 32, 115, 64, 0, 0, 0, 0);
        EXPECT(&recv[4896], 0, 0, 0, 0, 0, 48, 115, 64, 1, 0, 0, 0);
        EXPECT(&recv[4912], 0, 0, 0, 0, 0, 64, 115, 64, 2, 0, 0, 0);
        EXPECT(&recv[4928], 0, 0, 0, 0, 0, 80, 115, 64, 3, 0, 0, 0);
        EXPECT(&recv[4944], 0, 0, 0, 0, 0, 96, 115, 64, 4, 0, 0, 0);
        EXPECT(&recv[4960], 0, 0, 0, 0, 0, 112, 115, 64, 5, 0, 0, 0);
        EXPECT(&recv[4976], 0, 0, 0, 0, 0, 128, 115, 64, 6, 0, 0, 0);
        EXPECT(&recv[4992], 0, 0, 0, 0, 0, 144, 115, 64, 0, 0, 0, 0);
        EXPECT(&recv[5008], 0, 0, 0, 0, 0, 160, 115, 64, 1, 0, 0, 0);
        EXPECT(&recv[5024], 0, 0, 0, 0, 0, 176, 115, 64, 2, 0, 0, 0);
        EXPECT(&recv[5040], 0, 0, 0, 0, 0, 192, 115, 64, 3, 0, 0, 0);
        EXPECT(&recv[5056], 0, 0, 0, 0, 0, 208, 115, 64, 4, 0, 0, 0);
        EXPECT(&recv[5072], 0, 0, 0, 0, 0, 224, 115, 64, 5, 0, 0, 0);
        EXPECT(&recv[5088], 0, 0, 0, 0, 0, 240, 115, 64, 6, 0, 0, 0);
        EXPECT(&recv[5104], 0, 0, 0, 0, 0, 0, 116, 64, 0, 0, 0, 0);
        EXPECT(&recv[5120], 0, 0, 0, 0, 0, 16, 116, 64, 1, 0, 0, 0);
        EXPECT(&recv[5136], 0, 0, 0, 0, 0, 32, 116, 64, 2, 0, 0, 0);
        EXPECT(&recv[5152], 0, 0, 0, 0, 0, 48, 116, 64, 3, 0, 0, 0);
        EXPECT(&recv[5168], 0, 0, 0, 0, 0, 64, 116, 64, 4, 0, 0, 0);
        EXPECT(&recv[5184], 0, 0, 0, 0, 0, 80, 116, 64, 5, 0, 0, 0);
        EXPECT(&recv[5200], 0, 0, 0, 0, 0, 96, 116, 64, 6, 0, 0, 0);
        EXPECT(&recv[5216], 0, 0, 0, 0, 0, 112, 116, 64, 0, 0, 0, 0);
        EXPECT(&recv[5232], 0, 0, 0, 0, 0, 128, 116, 64, 1, 0, 0, 0);
        EXPECT(&recv[5248], 0, 0, 0, 0, 0, 144, 116, 64, 2, 0, 0, 0);
        EXPECT(&recv[5264], 0, 0, 0, 0, 0, 160, 116, 64, 3, 0, 0, 0);
        EXPECT(&recv[5280], 0, 0, 0, 0, 0, 176, 116, 64, 4, 0, 0, 0);
        EXPECT(&recv[5296], 0, 0, 0, 0, 0, 192, 116, 64, 5, 0, 0, 0);
        EXPECT(&recv[5312], 0, 0, 0, 0, 0, 208, 116, 64, 6, 0, 0, 0);
        EXPECT(&recv[5328], 0, 0, 0, 0, 0, 224, 116, 64, 0, 0, 0, 0);
        EXPECT(&recv[5344], 0, 0, 0, 0, 0, 240, 116, 64, 1, 0, 0, 0);
        EXPECT(&recv[5360], 0, 0, 0, 0, 0, 0, 117, 64, 2, 0, 0, 0);
        EXPECT(&recv[5376], 0, 0, 0, 0, 0, 16, 117, 64, 3, 0, 0, 0);
        EXPECT(&recv[5392], 0, 0, 0, 0, 0, 32, 117, 64, 4, 0, 0, 0);
        EXPECT(&recv[5408], 0, 0, 0, 0, 0, 48, 117, 64, 5, 0, 0, 0);
        EXPECT(&recv[5424], 0, 0, 0, 0, 0, 64, 117, 64, 6, 0, 0, 0);
        EXPECT(&recv[5440], 0, 0, 0, 0, 0, 80, 117, 64, 0, 0, 0, 0);
        EXPECT(&recv[5456], 0, 0, 0, 0, 0, 96, 117, 64, 1, 0, 0, 0);
        EXPECT(&recv[5472], 0, 0, 0, 0, 0, 112, 117, 64, 2, 0, 0, 0);
        EXPECT(&recv[5488], 0, 0, 0, 0, 0, 128, 117, 64, 3, 0, 0, 0);
        EXPECT(&recv[5504], 0, 0, 0, 0, 0, 144, 117, 64, 4, 0, 0, 0);
        EXPECT(&recv[5520], 0, 0, 0, 0, 0, 160, 117, 64, 5, 0, 0, 0);
        EXPECT(&recv[5536], 0, 0, 0, 0, 0, 176, 117, 64, 6, 0, 0, 0);
        EXPECT(&recv[5552], 0, 0, 0, 0, 0, 192, 117, 64, 0, 0, 0, 0);
        EXPECT(&recv[5568], 0, 0, 0, 0, 0, 208, 117, 64, 1, 0, 0, 0);
        EXPECT(&recv[5584], 0, 0, 0, 0, 0, 224, 117, 64, 2, 0, 0, 0);
        EXPECT(&recv[5600], 0, 0, 0, 0, 0, 240, 117, 64, 3, 0, 0, 0);
        EXPECT(&recv[5616], 0, 0, 0, 0, 0, 0, 118, 64, 4, 0, 0, 0);
        EXPECT(&recv[5632], 0, 0, 0, 0, 0, 16, 118, 64, 5, 0, 0, 0);
        EXPECT(&recv[5648], 0, 0, 0, 0, 0, 32, 118, 64, 6, 0, 0, 0);
        EXPECT(&recv[5664], 0, 0, 0, 0, 0, 48, 118, 64, 0, 0, 0, 0);
        EXPECT(&recv[5680], 0, 0, 0, 0, 0, 64, 118, 64, 1, 0, 0, 0);
        EXPECT(&recv[5696], 0, 0, 0, 0, 0, 80, 118, 64, 2, 0, 0, 0);
        EXPECT(&recv[5712], 0, 0, 0, 0, 0, 96, 118, 64, 3, 0, 0, 0);
        EXPECT(&recv[5728], 0, 0, 0, 0, 0, 112, 118, 64, 4, 0, 0, 0);
        EXPECT(&recv[5744], 0, 0, 0, 0, 0, 128, 118, 64, 5, 0, 0, 0);
        EXPECT(&recv[5760], 0, 0, 0, 0, 0, 144, 118, 64, 6, 0, 0, 0);
        EXPECT(&recv[5776], 0, 0, 0, 0, 0, 160, 118, 64, 0, 0, 0, 0);
        EXPECT(&recv[5792], 0, 0, 0, 0, 0, 176, 118, 64, 1, 0, 0, 0);
        EXPECT(&recv[5808], 0, 0, 0, 0, 0, 192, 118, 64, 2, 0, 0, 0);
        EXPECT(&recv[5824], 0, 0, 0, 0, 0, 208, 118, 64, 3, 0, 0, 0);
        EXPECT(&recv[5840], 0, 0, 0, 0, 0, 224, 118, 64, 4, 0, 0, 0);
        EXPECT(&recv[5856], 0, 0, 0, 0, 0, 240, 118, 64, 5, 0, 0, 0);
        EXPECT(&recv[5872], 0, 0, 0, 0, 0, 0, 119, 64, 6, 0, 0, 0);
        EXPECT(&recv[5888], 0, 0, 0, 0, 0, 16, 119, 64, 0, 0, 0, 0);
        EXPECT(&recv[5904], 0, 0, 0, 0, 0, 32, 119, 64, 1, 0, 0, 0);
        EXPECT(&recv[5920], 0, 0, 0, 0, 0, 48, 119, 64, 2, 0, 0, 0);
        EXPECT(&recv[5936], 0, 0, 0, 0, 0, 64, 119, 64, 3, 0, 0, 0);
        EXPECT(&recv[5952], 0, 0, 0, 0, 0, 80, 119, 64, 4, 0, 0, 0);
        EXPECT(&recv[5968], 0, 0, 0, 0, 0, 96, 119, 64, 5, 0, 0, 0);
        EXPECT(&recv[5984], 0, 0, 0, 0, 0, 112, 119, 64, 6, 0, 0, 0);
        EXPECT(&recv[6000], 0, 0, 0, 0, 0, 128, 119, 64, 0, 0, 0, 0);
        EXPECT(&recv[6016], 0, 0, 0, 0, 0, 144, 119, 64, 1, 0, 0, 0);
        EXPECT(&recv[6032], 0, 0, 0, 0, 0, 160, 119, 64, 2, 0, 0, 0);
        EXPECT(&recv[6048], 0, 0, 0, 0, 0, 176, 119, 64, 3, 0, 0, 0);
        EXPECT(&recv[6064], 0, 0, 0, 0, 0, 192, 119, 64, 4, 0, 0, 0);
        EXPECT(&recv[6080], 0, 0, 0, 0, 0, 208, 119, 64, 5, 0, 0, 0);
        EXPECT(&recv[6096], 0, 0, 0, 0, 0, 224, 119, 64, 6, 0, 0, 0);
        EXPECT(&recv[6112], 0, 0, 0, 0, 0, 240, 119, 64, 0, 0, 0, 0);
        EXPECT(&recv[6128], 0, 0, 0, 0, 0, 0, 120, 64, 1, 0, 0, 0);
        EXPECT(&recv[6144], 0, 0, 0, 0, 0, 16, 120, 64, 2, 0, 0, 0);
        EXPECT(&recv[6160], 0, 0, 0, 0, 0, 32, 120, 64, 3, 0, 0, 0);
        EXPECT(&recv[6176], 0, 0, 0, 0, 0, 48, 120, 64, 4, 0, 0, 0);
        EXPECT(&recv[6192], 0, 0, 0, 0, 0, 64, 120, 64, 5, 0, 0, 0);
        EXPECT(&recv[6208], 0, 0, 0, 0, 0, 80, 120, 64, 6, 0, 0, 0);
        EXPECT(&recv[6224], 0, 0, 0, 0, 0, 96, 120, 64, 0, 0, 0, 0);
        EXPECT(&recv[6240], 0, 0, 0, 0, 0, 112, 120, 64, 1, 0, 0, 0);
        EXPECT(&recv[6256], 0, 0, 0, 0, 0, 128, 120, 64, 2, 0, 0, 0);
        EXPECT(&recv[6272], 0, 0, 0, 0, 0, 144, 120, 64, 3, 0, 0, 0);
        EXPECT(&recv[6288], 0, 0, 0, 0, 0, 160, 120, 64, 4, 0, 0, 0);
        EXPECT(&recv[6304], 0, 0, 0, 0, 0, 176, 120, 64, 5, 0, 0, 0);
        EXPECT(&recv[6320], 0, 0, 0, 0, 0, 192, 120, 64, 6, 0, 0, 0);
        EXPECT(&recv[6336], 0, 0, 0, 0, 0, 208, 120, 64, 0, 0, 0, 0);
        EXPECT(&recv[6352], 0, 0, 0, 0, 0, 224, 120, 64, 1, 0, 0, 0);
        EXPECT(&recv[6368], 0, 0, 0, 0, 0, 240, 120, 64, 2, 0, 0, 0);
        EXPECT(&recv[6384], 0, 0, 0, 0, 0, 0, 121, 64, 3, 0, 0, 0);
        EXPECT(&recv[6400], 0, 0, 0, 0, 0, 16, 121, 64, 4, 0, 0, 0);
        EXPECT(&recv[6416], 0, 0, 0, 0, 0, 32, 121, 64, 5, 0, 0, 0);
        EXPECT(&recv[6432], 0, 0, 0, 0, 0, 48, 121, 64, 6, 0, 0, 0);
        EXPECT(&recv[6448], 0, 0, 0, 0, 0, 64, 121, 64, 0, 0, 0, 0);
        EXPECT(&recv[6464], 0, 0, 0, 0, 0, 80, 121, 64, 1, 0, 0, 0);
        EXPECT(&recv[6480], 0, 0, 0, 0, 0, 96, 121, 64, 2, 0, 0, 0);
        EXPECT(&recv[6496], 0, 0, 0, 0, 0, 112, 121, 64, 3, 0, 0, 0);
        EXPECT(&recv[6512], 0, 0, 0, 0, 0, 128, 121, 64, 4, 0, 0, 0);
        EXPECT(&recv[6528], 0, 0, 0, 0, 0, 144, 121, 64, 5, 0, 0, 0);
        EXPECT(&recv[6544], 0, 0, 0, 0, 0, 160, 121, 64, 6, 0, 0, 0);
        EXPECT(&recv[6560], 0, 0, 0, 0, 0, 176, 121, 64, 0, 0, 0, 0);
        EXPECT(&recv[6576], 0, 0, 0, 0, 0, 192, 121, 64, 1, 0, 0, 0);
        EXPECT(&recv[6592], 0, 0, 0, 0, 0, 208, 121, 64, 2, 0, 0, 0);
        EXPECT(&recv[6608], 0, 0, 0, 0, 0, 224, 121, 64, 3, 0, 0, 0);
        EXPECT(&recv[6624], 0, 0, 0, 0, 0, 240, 121, 64, 4, 0, 0, 0);
        EXPECT(&recv[6640], 0, 0, 0, 0, 0, 0, 122, 64, 5, 0, 0, 0);
        EXPECT(&recv[6656], 0, 0, 0, 0, 0, 16, 122, 64, 6, 0, 0, 0);
        EXPECT(&recv[6672], 0, 0, 0, 0, 0, 32, 122, 64, 0, 0, 0, 0);
        EXPECT(&recv[6688], 0, 0, 0, 0, 0, 48, 122, 64, 1, 0, 0, 0);
        EXPECT(&recv[6704], 0, 0, 0, 0, 0, 64, 122, 64, 2, 0, 0, 0);
        EXPECT(&recv[6720], 0, 0, 0, 0, 0, 80, 122, 64, 3, 0, 0, 0);
        EXPECT(&recv[6736], 0, 0, 0, 0, 0, 96, 122, 64, 4, 0, 0, 0);
        EXPECT(&recv[6752], 0, 0, 0, 0, 0, 112, 122, 64, 5, 0, 0, 0);
        EXPECT(&recv[6768], 0, 0, 0, 0, 0, 128, 122, 64, 6, 0, 0, 0);
        EXPECT(&recv[6784], 0, 0, 0, 0, 0, 144, 122, 64, 0, 0, 0, 0);
        EXPECT(&recv[6800], 0, 0, 0, 0, 0, 160, 122, 64, 1, 0, 0, 0);
        EXPECT(&recv[6816], 0, 0, 0, 0, 0, 176, 122, 64, 2, 0, 0, 0);
        EXPECT(&recv[6832], 0, 0, 0, 0, 0, 192, 122, 64, 3, 0, 0, 0);
        EXPECT(&recv[6848], 0, 0, 0, 0, 0, 208, 122, 64, 4, 0, 0, 0);
        EXPECT(&recv[6864], 0, 0, 0, 0, 0, 224, 122, 64, 5, 0, 0, 0);
        EXPECT(&recv[6880], 0, 0, 0, 0, 0, 240, 122, 64, 6, 0, 0, 0);
        EXPECT(&recv[6896], 0, 0, 0, 0, 0, 0, 123, 64, 0, 0, 0, 0);
        EXPECT(&recv[6912], 0, 0, 0, 0, 0, 16, 123, 64, 1, 0, 0, 0);
        EXPECT(&recv[6928], 0, 0, 0, 0, 0, 32, 123, 64, 2, 0, 0, 0);
        EXPECT(&recv[6944], 0, 0, 0, 0, 0, 48, 123, 64, 3, 0, 0, 0);
        EXPECT(&recv[6960], 0, 0, 0, 0, 0, 64, 123, 64, 4, 0, 0, 0);
        EXPECT(&recv[6976], 0, 0, 0, 0, 0, 80, 123, 64, 5, 0, 0, 0);
        EXPECT(&recv[6992], 0, 0, 0, 0, 0, 96, 123, 64, 6, 0, 0, 0);
        EXPECT(&recv[7008], 0, 0, 0, 0, 0, 112, 123, 64, 0, 0, 0, 0);
        EXPECT(&recv[7024], 0, 0, 0, 0, 0, 128, 123, 64, 1, 0, 0, 0);
        EXPECT(&recv[7040], 0, 0, 0, 0, 0, 144, 123, 64, 2, 0, 0, 0);
        EXPECT(&recv[7056], 0, 0, 0, 0, 0, 160, 123, 64, 3, 0, 0, 0);
        EXPECT(&recv[7072], 0, 0, 0, 0, 0, 176, 123, 64, 4, 0, 0, 0);
        EXPECT(&recv[7088], 0, 0, 0, 0, 0, 192, 123, 64, 5, 0, 0, 0);
        EXPECT(&recv[7104], 0, 0, 0, 0, 0, 208, 123, 64, 6, 0, 0, 0);
        EXPECT(&recv[7120], 0, 0, 0, 0, 0, 224, 123, 64, 0, 0, 0, 0);
        EXPECT(&recv[7136], 0, 0, 0, 0, 0, 240, 123, 64, 1, 0, 0, 0);
        EXPECT(&recv[7152], 0, 0, 0, 0, 0, 0, 124, 64, 2, 0, 0, 0);
        EXPECT(&recv[7168], 0, 0, 0, 0, 0, 16, 124, 64, 3, 0, 0, 0);
        EXPECT(&recv[7184], 0, 0, 0, 0, 0, 32, 124, 64, 4, 0, 0, 0);
        EXPECT(&recv[7200], 0, 0, 0, 0, 0, 48, 124, 64, 5, 0, 0, 0);
        EXPECT(&recv[7216], 0, 0, 0, 0, 0, 64, 124, 64, 6, 0, 0, 0);
        EXPECT(&recv[7232], 0, 0, 0, 0, 0, 80, 124, 64, 0, 0, 0, 0);
        EXPECT(&recv[7248], 0, 0, 0, 0, 0, 96, 124, 64, 1, 0, 0, 0);
        EXPECT(&recv[7264], 0, 0, 0, 0, 0, 112, 124, 64, 2, 0, 0, 0);
        EXPECT(&recv[7280], 0, 0, 0, 0, 0, 128, 124, 64, 3, 0, 0, 0);
        EXPECT(&recv[7296], 0, 0, 0, 0, 0, 144, 124, 64, 4, 0, 0, 0);
        EXPECT(&recv[7312], 0, 0, 0, 0, 0, 160, 124, 64, 5, 0, 0, 0);
        EXPECT(&recv[7328], 0, 0, 0, 0, 0, 176, 124, 64, 6, 0, 0, 0);
        EXPECT(&recv[7344], 0, 0, 0, 0, 0, 192, 124, 64, 0, 0, 0, 0);
        EXPECT(&recv[7360], 0, 0, 0, 0, 0, 208, 124, 64, 1, 0, 0, 0);
        EXPECT(&recv[7376], 0, 0, 0, 0, 0, 224, 124, 64, 2, 0, 0, 0);
        EXPECT(&recv[7392], 0, 0, 0, 0, 0, 240, 124, 64, 3, 0, 0, 0);
        EXPECT(&recv[7408], 0, 0, 0, 0, 0, 0, 125, 64, 4, 0, 0, 0);
        EXPECT(&recv[7424], 0, 0, 0, 0, 0, 16, 125, 64, 5, 0, 0, 0);
        EXPECT(&recv[7440], 0, 0, 0, 0, 0, 32, 125, 64, 6, 0, 0, 0);
        EXPECT(&recv[7456], 0, 0, 0, 0, 0, 48, 125, 64, 0, 0, 0, 0);
        EXPECT(&recv[7472], 0, 0, 0, 0, 0, 64, 125, 64, 1, 0, 0, 0);
        EXPECT(&recv[7488], 0, 0, 0, 0, 0, 80, 125, 64, 2, 0, 0, 0);
        EXPECT(&recv[7504], 0, 0, 0, 0, 0, 96, 125, 64, 3, 0, 0, 0);
        EXPECT(&recv[7520], 0, 0, 0, 0, 0, 112, 125, 64, 4, 0, 0, 0);
        EXPECT(&recv[7536], 0, 0, 0, 0, 0, 128, 125, 64, 5, 0, 0, 0);
        EXPECT(&recv[7552], 0, 0, 0, 0, 0, 144, 125, 64, 6, 0, 0, 0);
        EXPECT(&recv[7568], 0, 0, 0, 0, 0, 160, 125, 64, 0, 0, 0, 0);
        EXPECT(&recv[7584], 0, 0, 0, 0, 0, 176, 125, 64, 1, 0, 0, 0);
        EXPECT(&recv[7600], 0, 0, 0, 0, 0, 192, 125, 64, 2, 0, 0, 0);
        EXPECT(&recv[7616], 0, 0, 0, 0, 0, 208, 125, 64, 3, 0, 0, 0);
        EXPECT(&recv[7632], 0, 0, 0, 0, 0, 224, 125, 64, 4, 0, 0, 0);
        EXPECT(&recv[7648], 0, 0, 0, 0, 0, 240, 125, 64, 5, 0, 0, 0);
        EXPECT(&recv[7664], 0, 0, 0, 0, 0, 0, 126, 64, 6, 0, 0, 0);
        EXPECT(&recv[7680], 0, 0, 0, 0, 0, 16, 126, 64, 0, 0, 0, 0);
        EXPECT(&recv[7696], 0, 0, 0, 0, 0, 32, 126, 64, 1, 0, 0, 0);
        EXPECT(&recv[7712], 0, 0, 0, 0, 0, 48, 126, 64, 2, 0, 0, 0);
        EXPECT(&recv[7728], 0, 0, 0, 0, 0, 64, 126, 64, 3, 0, 0, 0);
        EXPECT(&recv[7744], 0, 0, 0, 0, 0, 80, 126, 64, 4, 0, 0, 0);
        EXPECT(&recv[7760], 0, 0, 0, 0, 0, 96, 126, 64, 5, 0, 0, 0);
        EXPECT(&recv[7776], 0, 0, 0, 0, 0, 112, 126, 64, 6, 0, 0, 0);
        EXPECT(&recv[7792], 0, 0, 0, 0, 0, 128, 126, 64, 0, 0, 0, 0);
        EXPECT(&recv[7808], 0, 0, 0, 0, 0, 144, 126, 64, 1, 0, 0, 0);
        EXPECT(&recv[7824], 0, 0, 0, 0, 0, 160, 126, 64, 2, 0, 0, 0);
        EXPECT(&recv[7840], 0, 0, 0, 0, 0, 176, 126, 64, 3, 0, 0, 0);
        EXPECT(&recv[7856], 0, 0, 0, 0, 0, 192, 126, 64, 4, 0, 0, 0);
        EXPECT(&recv[7872], 0, 0, 0, 0, 0, 208, 126, 64, 5, 0, 0, 0);
        EXPECT(&recv[7888], 0, 0, 0, 0, 0, 224, 126, 64, 6, 0, 0, 0);
        EXPECT(&recv[7904], 0, 0, 0, 0, 0, 240, 126, 64, 0, 0, 0, 0);
        EXPECT(&recv[7920], 0, 0, 0, 0, 0, 0, 127, 64, 1, 0, 0, 0);
        EXPECT(&recv[7936], 0, 0, 0, 0, 0, 16, 127, 64, 2, 0, 0, 0);
        EXPECT(&recv[7952], 0, 0, 0, 0, 0, 32, 127, 64, 3, 0, 0, 0);
        EXPECT(&recv[7968], 0, 0, 0, 0, 0, 48, 127, 64, 4, 0, 0, 0);
        EXPECT(&recv[7984], 0, 0, 0, 0, 0, 64, 127, 64, 5, 0, 0, 0);
        EXPECT(&recv[8000], 0, 0, 0, 0, 0, 80, 127, 64, 6, 0, 0, 0);
        EXPECT(&recv[8016], 0, 0, 0, 0, 0, 96, 127, 64, 0, 0, 0, 0);
        EXPECT(&recv[8032], 0, 0, 0, 0, 0, 112, 127, 64, 1, 0, 0, 0);
        EXPECT(&recv[8048], 0, 0, 0, 0, 0, 128, 127, 64, 2, 0, 0, 0);
        EXPECT(&recv[8064], 0, 0, 0, 0, 0, 144, 127, 64, 3, 0, 0, 0);
        EXPECT(&recv[8080], 0, 0, 0, 0, 0, 160, 127, 64, 4, 0, 0, 0);
        EXPECT(&recv[8096], 0, 0, 0, 0, 0, 176, 127, 64, 5, 0, 0, 0);
        EXPECT(&recv[8112], 0, 0, 0, 0, 0, 192, 127, 64, 6, 0, 0, 0);
        EXPECT(&recv[8128], 0, 0, 0, 0, 0, 208, 127, 64, 0, 0, 0, 0);
        EXPECT(&recv[8144], 0, 0, 0, 0, 0, 224, 127, 64, 1, 0, 0, 0);
        EXPECT(&recv[8160], 0, 0, 0, 0, 0, 240, 127, 64, 2, 0, 0, 0);
        EXPECT(&recv[8176], 0, 0, 0, 0, 0, 0, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[8192], 0, 0, 0, 0, 0, 8, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[8208], 0, 0, 0, 0, 0, 16, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[8224], 0, 0, 0, 0, 0, 24, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[8240], 0, 0, 0, 0, 0, 32, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[8256], 0, 0, 0, 0, 0, 40, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[8272], 0, 0, 0, 0, 0, 48, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[8288], 0, 0, 0, 0, 0, 56, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[8304], 0, 0, 0, 0, 0, 64, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[8320], 0, 0, 0, 0, 0, 72, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[8336], 0, 0, 0, 0, 0, 80, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[8352], 0, 0, 0, 0, 0, 88, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[8368], 0, 0, 0, 0, 0, 96, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[8384], 0, 0, 0, 0, 0, 104, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[8400], 0, 0, 0, 0, 0, 112, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[8416], 0, 0, 0, 0, 0, 120, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[8432], 0, 0, 0, 0, 0, 128, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[8448], 0, 0, 0, 0, 0, 136, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[8464], 0, 0, 0, 0, 0, 144, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[8480], 0, 0, 0, 0, 0, 152, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[8496], 0, 0, 0, 0, 0, 160, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[8512], 0, 0, 0, 0, 0, 168, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[8528], 0, 0, 0, 0, 0, 176, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[8544], 0, 0, 0, 0, 0, 184, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[8560], 0, 0, 0, 0, 0, 192, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[8576], 0, 0, 0, 0, 0, 200, 128, 64, 0, 0, 0, 0);
        EXPECT(&recv[8592], 0, 0, 0, 0, 0, 208, 128, 64, 1, 0, 0, 0);
        EXPECT(&recv[8608], 0, 0, 0, 0, 0, 216, 128, 64, 2, 0, 0, 0);
        EXPECT(&recv[8624], 0, 0, 0, 0, 0, 224, 128, 64, 3, 0, 0, 0);
        EXPECT(&recv[8640], 0, 0, 0, 0, 0, 232, 128, 64, 4, 0, 0, 0);
        EXPECT(&recv[8656], 0, 0, 0, 0, 0, 240, 128, 64, 5, 0, 0, 0);
        EXPECT(&recv[8672], 0, 0, 0, 0, 0, 248, 128, 64, 6, 0, 0, 0);
        EXPECT(&recv[8688], 0, 0, 0, 0, 0, 0, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[8704], 0, 0, 0, 0, 0, 8, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[8720], 0, 0, 0, 0, 0, 16, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[8736], 0, 0, 0, 0, 0, 24, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[8752], 0, 0, 0, 0, 0, 32, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[8768], 0, 0, 0, 0, 0, 40, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[8784], 0, 0, 0, 0, 0, 48, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[8800], 0, 0, 0, 0, 0, 56, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[8816], 0, 0, 0, 0, 0, 64, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[8832], 0, 0, 0, 0, 0, 72, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[8848], 0, 0, 0, 0, 0, 80, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[8864], 0, 0, 0, 0, 0, 88, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[8880], 0, 0, 0, 0, 0, 96, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[8896], 0, 0, 0, 0, 0, 104, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[8912], 0, 0, 0, 0, 0, 112, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[8928], 0, 0, 0, 0, 0, 120, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[8944], 0, 0, 0, 0, 0, 128, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[8960], 0, 0, 0, 0, 0, 136, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[8976], 0, 0, 0, 0, 0, 144, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[8992], 0, 0, 0, 0, 0, 152, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[9008], 0, 0, 0, 0, 0, 160, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[9024], 0, 0, 0, 0, 0, 168, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[9040], 0, 0, 0, 0, 0, 176, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[9056], 0, 0, 0, 0, 0, 184, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[9072], 0, 0, 0, 0, 0, 192, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[9088], 0, 0, 0, 0, 0, 200, 129, 64, 4, 0, 0, 0);
        EXPECT(&recv[9104], 0, 0, 0, 0, 0, 208, 129, 64, 5, 0, 0, 0);
        EXPECT(&recv[9120], 0, 0, 0, 0, 0, 216, 129, 64, 6, 0, 0, 0);
        EXPECT(&recv[9136], 0, 0, 0, 0, 0, 224, 129, 64, 0, 0, 0, 0);
        EXPECT(&recv[9152], 0, 0, 0, 0, 0, 232, 129, 64, 1, 0, 0, 0);
        EXPECT(&recv[9168], 0, 0, 0, 0, 0, 240, 129, 64, 2, 0, 0, 0);
        EXPECT(&recv[9184], 0, 0, 0, 0, 0, 248, 129, 64, 3, 0, 0, 0);
        EXPECT(&recv[9200], 0, 0, 0, 0, 0, 0, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[9216], 0, 0, 0, 0, 0, 8, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[9232], 0, 0, 0, 0, 0, 16, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[9248], 0, 0, 0, 0, 0, 24, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[9264], 0, 0, 0, 0, 0, 32, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[9280], 0, 0, 0, 0, 0, 40, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[9296], 0, 0, 0, 0, 0, 48, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[9312], 0, 0, 0, 0, 0, 56, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[9328], 0, 0, 0, 0, 0, 64, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[9344], 0, 0, 0, 0, 0, 72, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[9360], 0, 0, 0, 0, 0, 80, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[9376], 0, 0, 0, 0, 0, 88, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[9392], 0, 0, 0, 0, 0, 96, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[9408], 0, 0, 0, 0, 0, 104, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[9424], 0, 0, 0, 0, 0, 112, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[9440], 0, 0, 0, 0, 0, 120, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[9456], 0, 0, 0, 0, 0, 128, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[9472], 0, 0, 0, 0, 0, 136, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[9488], 0, 0, 0, 0, 0, 144, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[9504], 0, 0, 0, 0, 0, 152, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[9520], 0, 0, 0, 0, 0, 160, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[9536], 0, 0, 0, 0, 0, 168, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[9552], 0, 0, 0, 0, 0, 176, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[9568], 0, 0, 0, 0, 0, 184, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[9584], 0, 0, 0, 0, 0, 192, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[9600], 0, 0, 0, 0, 0, 200, 130, 64, 1, 0, 0, 0);
        EXPECT(&recv[9616], 0, 0, 0, 0, 0, 208, 130, 64, 2, 0, 0, 0);
        EXPECT(&recv[9632], 0, 0, 0, 0, 0, 216, 130, 64, 3, 0, 0, 0);
        EXPECT(&recv[9648], 0, 0, 0, 0, 0, 224, 130, 64, 4, 0, 0, 0);
        EXPECT(&recv[9664], 0, 0, 0, 0, 0, 232, 130, 64, 5, 0, 0, 0);
        EXPECT(&recv[9680], 0, 0, 0, 0, 0, 240, 130, 64, 6, 0, 0, 0);
        EXPECT(&recv[9696], 0, 0, 0, 0, 0, 248, 130, 64, 0, 0, 0, 0);
        EXPECT(&recv[9712], 0, 0, 0, 0, 0, 0, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[9728], 0, 0, 0, 0, 0, 8, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[9744], 0, 0, 0, 0, 0, 16, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[9760], 0, 0, 0, 0, 0, 24, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[9776], 0, 0, 0, 0, 0, 32, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[9792], 0, 0, 0, 0, 0, 40, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[9808], 0, 0, 0, 0, 0, 48, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[9824], 0, 0, 0, 0, 0, 56, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[9840], 0, 0, 0, 0, 0, 64, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[9856], 0, 0, 0, 0, 0, 72, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[9872], 0, 0, 0, 0, 0, 80, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[9888], 0, 0, 0, 0, 0, 88, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[9904], 0, 0, 0, 0, 0, 96, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[9920], 0, 0, 0, 0, 0, 104, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[9936], 0, 0, 0, 0, 0, 112, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[9952], 0, 0, 0, 0, 0, 120, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[9968], 0, 0, 0, 0, 0, 128, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[9984], 0, 0, 0, 0, 0, 136, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[10000], 0, 0, 0, 0, 0, 144, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[10016], 0, 0, 0, 0, 0, 152, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[10032], 0, 0, 0, 0, 0, 160, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[10048], 0, 0, 0, 0, 0, 168, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[10064], 0, 0, 0, 0, 0, 176, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[10080], 0, 0, 0, 0, 0, 184, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[10096], 0, 0, 0, 0, 0, 192, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[10112], 0, 0, 0, 0, 0, 200, 131, 64, 5, 0, 0, 0);
        EXPECT(&recv[10128], 0, 0, 0, 0, 0, 208, 131, 64, 6, 0, 0, 0);
        EXPECT(&recv[10144], 0, 0, 0, 0, 0, 216, 131, 64, 0, 0, 0, 0);
        EXPECT(&recv[10160], 0, 0, 0, 0, 0, 224, 131, 64, 1, 0, 0, 0);
        EXPECT(&recv[10176], 0, 0, 0, 0, 0, 232, 131, 64, 2, 0, 0, 0);
        EXPECT(&recv[10192], 0, 0, 0, 0, 0, 240, 131, 64, 3, 0, 0, 0);
        EXPECT(&recv[10208], 0, 0, 0, 0, 0, 248, 131, 64, 4, 0, 0, 0);
        EXPECT(&recv[10224], 0, 0, 0, 0, 0, 0, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[10240], 0, 0, 0, 0, 0, 8, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[10256], 0, 0, 0, 0, 0, 16, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[10272], 0, 0, 0, 0, 0, 24, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[10288], 0, 0, 0, 0, 0, 32, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[10304], 0, 0, 0, 0, 0, 40, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[10320], 0, 0, 0, 0, 0, 48, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[10336], 0, 0, 0, 0, 0, 56, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[10352], 0, 0, 0, 0, 0, 64, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[10368], 0, 0, 0, 0, 0, 72, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[10384], 0, 0, 0, 0, 0, 80, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[10400], 0, 0, 0, 0, 0, 88, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[10416], 0, 0, 0, 0, 0, 96, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[10432], 0, 0, 0, 0, 0, 104, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[10448], 0, 0, 0, 0, 0, 112, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[10464], 0, 0, 0, 0, 0, 120, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[10480], 0, 0, 0, 0, 0, 128, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[10496], 0, 0, 0, 0, 0, 136, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[10512], 0, 0, 0, 0, 0, 144, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[10528], 0, 0, 0, 0, 0, 152, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[10544], 0, 0, 0, 0, 0, 160, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[10560], 0, 0, 0, 0, 0, 168, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[10576], 0, 0, 0, 0, 0, 176, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[10592], 0, 0, 0, 0, 0, 184, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[10608], 0, 0, 0, 0, 0, 192, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[10624], 0, 0, 0, 0, 0, 200, 132, 64, 2, 0, 0, 0);
        EXPECT(&recv[10640], 0, 0, 0, 0, 0, 208, 132, 64, 3, 0, 0, 0);
        EXPECT(&recv[10656], 0, 0, 0, 0, 0, 216, 132, 64, 4, 0, 0, 0);
        EXPECT(&recv[10672], 0, 0, 0, 0, 0, 224, 132, 64, 5, 0, 0, 0);
        EXPECT(&recv[10688], 0, 0, 0, 0, 0, 232, 132, 64, 6, 0, 0, 0);
        EXPECT(&recv[10704], 0, 0, 0, 0, 0, 240, 132, 64, 0, 0, 0, 0);
        EXPECT(&recv[10720], 0, 0, 0, 0, 0, 248, 132, 64, 1, 0, 0, 0);
        EXPECT(&recv[10736], 0, 0, 0, 0, 0, 0, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[10752], 0, 0, 0, 0, 0, 8, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[10768], 0, 0, 0, 0, 0, 16, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[10784], 0, 0, 0, 0, 0, 24, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[10800], 0, 0, 0, 0, 0, 32, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[10816], 0, 0, 0, 0, 0, 40, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[10832], 0, 0, 0, 0, 0, 48, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[10848], 0, 0, 0, 0, 0, 56, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[10864], 0, 0, 0, 0, 0, 64, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[10880], 0, 0, 0, 0, 0, 72, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[10896], 0, 0, 0, 0, 0, 80, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[10912], 0, 0, 0, 0, 0, 88, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[10928], 0, 0, 0, 0, 0, 96, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[10944], 0, 0, 0, 0, 0, 104, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[10960], 0, 0, 0, 0, 0, 112, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[10976], 0, 0, 0, 0, 0, 120, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[10992], 0, 0, 0, 0, 0, 128, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[11008], 0, 0, 0, 0, 0, 136, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[11024], 0, 0, 0, 0, 0, 144, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[11040], 0, 0, 0, 0, 0, 152, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[11056], 0, 0, 0, 0, 0, 160, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[11072], 0, 0, 0, 0, 0, 168, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[11088], 0, 0, 0, 0, 0, 176, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[11104], 0, 0, 0, 0, 0, 184, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[11120], 0, 0, 0, 0, 0, 192, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[11136], 0, 0, 0, 0, 0, 200, 133, 64, 6, 0, 0, 0);
        EXPECT(&recv[11152], 0, 0, 0, 0, 0, 208, 133, 64, 0, 0, 0, 0);
        EXPECT(&recv[11168], 0, 0, 0, 0, 0, 216, 133, 64, 1, 0, 0, 0);
        EXPECT(&recv[11184], 0, 0, 0, 0, 0, 224, 133, 64, 2, 0, 0, 0);
        EXPECT(&recv[11200], 0, 0, 0, 0, 0, 232, 133, 64, 3, 0, 0, 0);
        EXPECT(&recv[11216], 0, 0, 0, 0, 0, 240, 133, 64, 4, 0, 0, 0);
        EXPECT(&recv[11232], 0, 0, 0, 0, 0, 248, 133, 64, 5, 0, 0, 0);
        EXPECT(&recv[11248], 0, 0, 0, 0, 0, 0, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[11264], 0, 0, 0, 0, 0, 8, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[11280], 0, 0, 0, 0, 0, 16, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[11296], 0, 0, 0, 0, 0, 24, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[11312], 0, 0, 0, 0, 0, 32, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[11328], 0, 0, 0, 0, 0, 40, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[11344], 0, 0, 0, 0, 0, 48, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[11360], 0, 0, 0, 0, 0, 56, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[11376], 0, 0, 0, 0, 0, 64, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[11392], 0, 0, 0, 0, 0, 72, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[11408], 0, 0, 0, 0, 0, 80, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[11424], 0, 0, 0, 0, 0, 88, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[11440], 0, 0, 0, 0, 0, 96, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[11456], 0, 0, 0, 0, 0, 104, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[11472], 0, 0, 0, 0, 0, 112, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[11488], 0, 0, 0, 0, 0, 120, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[11504], 0, 0, 0, 0, 0, 128, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[11520], 0, 0, 0, 0, 0, 136, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[11536], 0, 0, 0, 0, 0, 144, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[11552], 0, 0, 0, 0, 0, 152, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[11568], 0, 0, 0, 0, 0, 160, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[11584], 0, 0, 0, 0, 0, 168, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[11600], 0, 0, 0, 0, 0, 176, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[11616], 0, 0, 0, 0, 0, 184, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[11632], 0, 0, 0, 0, 0, 192, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[11648], 0, 0, 0, 0, 0, 200, 134, 64, 3, 0, 0, 0);
        EXPECT(&recv[11664], 0, 0, 0, 0, 0, 208, 134, 64, 4, 0, 0, 0);
        EXPECT(&recv[11680], 0, 0, 0, 0, 0, 216, 134, 64, 5, 0, 0, 0);
        EXPECT(&recv[11696], 0, 0, 0, 0, 0, 224, 134, 64, 6, 0, 0, 0);
        EXPECT(&recv[11712], 0, 0, 0, 0, 0, 232, 134, 64, 0, 0, 0, 0);
        EXPECT(&recv[11728], 0, 0, 0, 0, 0, 240, 134, 64, 1, 0, 0, 0);
        EXPECT(&recv[11744], 0, 0, 0, 0, 0, 248, 134, 64, 2, 0, 0, 0);
        EXPECT(&recv[11760], 0, 0, 0, 0, 0, 0, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[11776], 0, 0, 0, 0, 0, 8, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[11792], 0, 0, 0, 0, 0, 16, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[11808], 0, 0, 0, 0, 0, 24, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[11824], 0, 0, 0, 0, 0, 32, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[11840], 0, 0, 0, 0, 0, 40, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[11856], 0, 0, 0, 0, 0, 48, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[11872], 0, 0, 0, 0, 0, 56, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[11888], 0, 0, 0, 0, 0, 64, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[11904], 0, 0, 0, 0, 0, 72, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[11920], 0, 0, 0, 0, 0, 80, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[11936], 0, 0, 0, 0, 0, 88, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[11952], 0, 0, 0, 0, 0, 96, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[11968], 0, 0, 0, 0, 0, 104, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[11984], 0, 0, 0, 0, 0, 112, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[12000], 0, 0, 0, 0, 0, 120, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[12016], 0, 0, 0, 0, 0, 128, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[12032], 0, 0, 0, 0, 0, 136, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[12048], 0, 0, 0, 0, 0, 144, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[12064], 0, 0, 0, 0, 0, 152, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[12080], 0, 0, 0, 0, 0, 160, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[12096], 0, 0, 0, 0, 0, 168, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[12112], 0, 0, 0, 0, 0, 176, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[12128], 0, 0, 0, 0, 0, 184, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[12144], 0, 0, 0, 0, 0, 192, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[12160], 0, 0, 0, 0, 0, 200, 135, 64, 0, 0, 0, 0);
        EXPECT(&recv[12176], 0, 0, 0, 0, 0, 208, 135, 64, 1, 0, 0, 0);
        EXPECT(&recv[12192], 0, 0, 0, 0, 0, 216, 135, 64, 2, 0, 0, 0);
        EXPECT(&recv[12208], 0, 0, 0, 0, 0, 224, 135, 64, 3, 0, 0, 0);
        EXPECT(&recv[12224], 0, 0, 0, 0, 0, 232, 135, 64, 4, 0, 0, 0);
        EXPECT(&recv[12240], 0, 0, 0, 0, 0, 240, 135, 64, 5, 0, 0, 0);
        EXPECT(&recv[12256], 0, 0, 0, 0, 0, 248, 135, 64, 6, 0, 0, 0);
        EXPECT(&recv[12272], 0, 0, 0, 0, 0, 0, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[12288], 0, 0, 0, 0, 0, 8, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[12304], 0, 0, 0, 0, 0, 16, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[12320], 0, 0, 0, 0, 0, 24, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[12336], 0, 0, 0, 0, 0, 32, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[12352], 0, 0, 0, 0, 0, 40, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[12368], 0, 0, 0, 0, 0, 48, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[12384], 0, 0, 0, 0, 0, 56, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[12400], 0, 0, 0, 0, 0, 64, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[12416], 0, 0, 0, 0, 0, 72, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[12432], 0, 0, 0, 0, 0, 80, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[12448], 0, 0, 0, 0, 0, 88, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[12464], 0, 0, 0, 0, 0, 96, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[12480], 0, 0, 0, 0, 0, 104, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[12496], 0, 0, 0, 0, 0, 112, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[12512], 0, 0, 0, 0, 0, 120, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[12528], 0, 0, 0, 0, 0, 128, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[12544], 0, 0, 0, 0, 0, 136, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[12560], 0, 0, 0, 0, 0, 144, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[12576], 0, 0, 0, 0, 0, 152, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[12592], 0, 0, 0, 0, 0, 160, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[12608], 0, 0, 0, 0, 0, 168, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[12624], 0, 0, 0, 0, 0, 176, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[12640], 0, 0, 0, 0, 0, 184, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[12656], 0, 0, 0, 0, 0, 192, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[12672], 0, 0, 0, 0, 0, 200, 136, 64, 4, 0, 0, 0);
        EXPECT(&recv[12688], 0, 0, 0, 0, 0, 208, 136, 64, 5, 0, 0, 0);
        EXPECT(&recv[12704], 0, 0, 0, 0, 0, 216, 136, 64, 6, 0, 0, 0);
        EXPECT(&recv[12720], 0, 0, 0, 0, 0, 224, 136, 64, 0, 0, 0, 0);
        EXPECT(&recv[12736], 0, 0, 0, 0, 0, 232, 136, 64, 1, 0, 0, 0);
        EXPECT(&recv[12752], 0, 0, 0, 0, 0, 240, 136, 64, 2, 0, 0, 0);
        EXPECT(&recv[12768], 0, 0, 0, 0, 0, 248, 136, 64, 3, 0, 0, 0);
        EXPECT(&recv[12784], 0, 0, 0, 0, 0, 0, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[12800], 0, 0, 0, 0, 0, 8, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[12816], 0, 0, 0, 0, 0, 16, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[12832], 0, 0, 0, 0, 0, 24, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[12848], 0, 0, 0, 0, 0, 32, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[12864], 0, 0, 0, 0, 0, 40, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[12880], 0, 0, 0, 0, 0, 48, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[12896], 0, 0, 0, 0, 0, 56, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[12912], 0, 0, 0, 0, 0, 64, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[12928], 0, 0, 0, 0, 0, 72, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[12944], 0, 0, 0, 0, 0, 80, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[12960], 0, 0, 0, 0, 0, 88, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[12976], 0, 0, 0, 0, 0, 96, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[12992], 0, 0, 0, 0, 0, 104, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[13008], 0, 0, 0, 0, 0, 112, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[13024], 0, 0, 0, 0, 0, 120, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[13040], 0, 0, 0, 0, 0, 128, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[13056], 0, 0, 0, 0, 0, 136, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[13072], 0, 0, 0, 0, 0, 144, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[13088], 0, 0, 0, 0, 0, 152, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[13104], 0, 0, 0, 0, 0, 160, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[13120], 0, 0, 0, 0, 0, 168, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[13136], 0, 0, 0, 0, 0, 176, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[13152], 0, 0, 0, 0, 0, 184, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[13168], 0, 0, 0, 0, 0, 192, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[13184], 0, 0, 0, 0, 0, 200, 137, 64, 1, 0, 0, 0);
        EXPECT(&recv[13200], 0, 0, 0, 0, 0, 208, 137, 64, 2, 0, 0, 0);
        EXPECT(&recv[13216], 0, 0, 0, 0, 0, 216, 137, 64, 3, 0, 0, 0);
        EXPECT(&recv[13232], 0, 0, 0, 0, 0, 224, 137, 64, 4, 0, 0, 0);
        EXPECT(&recv[13248], 0, 0, 0, 0, 0, 232, 137, 64, 5, 0, 0, 0);
        EXPECT(&recv[13264], 0, 0, 0, 0, 0, 240, 137, 64, 6, 0, 0, 0);
        EXPECT(&recv[13280], 0, 0, 0, 0, 0, 248, 137, 64, 0, 0, 0, 0);
        EXPECT(&recv[13296], 0, 0, 0, 0, 0, 0, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[13312], 0, 0, 0, 0, 0, 8, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[13328], 0, 0, 0, 0, 0, 16, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[13344], 0, 0, 0, 0, 0, 24, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[13360], 0, 0, 0, 0, 0, 32, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[13376], 0, 0, 0, 0, 0, 40, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[13392], 0, 0, 0, 0, 0, 48, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[13408], 0, 0, 0, 0, 0, 56, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[13424], 0, 0, 0, 0, 0, 64, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[13440], 0, 0, 0, 0, 0, 72, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[13456], 0, 0, 0, 0, 0, 80, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[13472], 0, 0, 0, 0, 0, 88, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[13488], 0, 0, 0, 0, 0, 96, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[13504], 0, 0, 0, 0, 0, 104, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[13520], 0, 0, 0, 0, 0, 112, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[13536], 0, 0, 0, 0, 0, 120, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[13552], 0, 0, 0, 0, 0, 128, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[13568], 0, 0, 0, 0, 0, 136, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[13584], 0, 0, 0, 0, 0, 144, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[13600], 0, 0, 0, 0, 0, 152, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[13616], 0, 0, 0, 0, 0, 160, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[13632], 0, 0, 0, 0, 0, 168, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[13648], 0, 0, 0, 0, 0, 176, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[13664], 0, 0, 0, 0, 0, 184, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[13680], 0, 0, 0, 0, 0, 192, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[13696], 0, 0, 0, 0, 0, 200, 138, 64, 5, 0, 0, 0);
        EXPECT(&recv[13712], 0, 0, 0, 0, 0, 208, 138, 64, 6, 0, 0, 0);
        EXPECT(&recv[13728], 0, 0, 0, 0, 0, 216, 138, 64, 0, 0, 0, 0);
        EXPECT(&recv[13744], 0, 0, 0, 0, 0, 224, 138, 64, 1, 0, 0, 0);
        EXPECT(&recv[13760], 0, 0, 0, 0, 0, 232, 138, 64, 2, 0, 0, 0);
        EXPECT(&recv[13776], 0, 0, 0, 0, 0, 240, 138, 64, 3, 0, 0, 0);
        EXPECT(&recv[13792], 0, 0, 0, 0, 0, 248, 138, 64, 4, 0, 0, 0);
        EXPECT(&recv[13808], 0, 0, 0, 0, 0, 0, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[13824], 0, 0, 0, 0, 0, 8, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[13840], 0, 0, 0, 0, 0, 16, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[13856], 0, 0, 0, 0, 0, 24, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[13872], 0, 0, 0, 0, 0, 32, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[13888], 0, 0, 0, 0, 0, 40, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[13904], 0, 0, 0, 0, 0, 48, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[13920], 0, 0, 0, 0, 0, 56, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[13936], 0, 0, 0, 0, 0, 64, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[13952], 0, 0, 0, 0, 0, 72, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[13968], 0, 0, 0, 0, 0, 80, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[13984], 0, 0, 0, 0, 0, 88, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[14000], 0, 0, 0, 0, 0, 96, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[14016], 0, 0, 0, 0, 0, 104, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[14032], 0, 0, 0, 0, 0, 112, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[14048], 0, 0, 0, 0, 0, 120, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[14064], 0, 0, 0, 0, 0, 128, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[14080], 0, 0, 0, 0, 0, 136, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[14096], 0, 0, 0, 0, 0, 144, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[14112], 0, 0, 0, 0, 0, 152, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[14128], 0, 0, 0, 0, 0, 160, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[14144], 0, 0, 0, 0, 0, 168, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[14160], 0, 0, 0, 0, 0, 176, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[14176], 0, 0, 0, 0, 0, 184, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[14192], 0, 0, 0, 0, 0, 192, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[14208], 0, 0, 0, 0, 0, 200, 139, 64, 2, 0, 0, 0);
        EXPECT(&recv[14224], 0, 0, 0, 0, 0, 208, 139, 64, 3, 0, 0, 0);
        EXPECT(&recv[14240], 0, 0, 0, 0, 0, 216, 139, 64, 4, 0, 0, 0);
        EXPECT(&recv[14256], 0, 0, 0, 0, 0, 224, 139, 64, 5, 0, 0, 0);
        EXPECT(&recv[14272], 0, 0, 0, 0, 0, 232, 139, 64, 6, 0, 0, 0);
        EXPECT(&recv[14288], 0, 0, 0, 0, 0, 240, 139, 64, 0, 0, 0, 0);
        EXPECT(&recv[14304], 0, 0, 0, 0, 0, 248, 139, 64, 1, 0, 0, 0);
        EXPECT(&recv[14320], 0, 0, 0, 0, 0, 0, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[14336], 0, 0, 0, 0, 0, 8, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[14352], 0, 0, 0, 0, 0, 16, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[14368], 0, 0, 0, 0, 0, 24, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[14384], 0, 0, 0, 0, 0, 32, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[14400], 0, 0, 0, 0, 0, 40, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[14416], 0, 0, 0, 0, 0, 48, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[14432], 0, 0, 0, 0, 0, 56, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[14448], 0, 0, 0, 0, 0, 64, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[14464], 0, 0, 0, 0, 0, 72, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[14480], 0, 0, 0, 0, 0, 80, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[14496], 0, 0, 0, 0, 0, 88, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[14512], 0, 0, 0, 0, 0, 96, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[14528], 0, 0, 0, 0, 0, 104, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[14544], 0, 0, 0, 0, 0, 112, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[14560], 0, 0, 0, 0, 0, 120, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[14576], 0, 0, 0, 0, 0, 128, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[14592], 0, 0, 0, 0, 0, 136, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[14608], 0, 0, 0, 0, 0, 144, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[14624], 0, 0, 0, 0, 0, 152, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[14640], 0, 0, 0, 0, 0, 160, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[14656], 0, 0, 0, 0, 0, 168, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[14672], 0, 0, 0, 0, 0, 176, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[14688], 0, 0, 0, 0, 0, 184, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[14704], 0, 0, 0, 0, 0, 192, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[14720], 0, 0, 0, 0, 0, 200, 140, 64, 6, 0, 0, 0);
        EXPECT(&recv[14736], 0, 0, 0, 0, 0, 208, 140, 64, 0, 0, 0, 0);
        EXPECT(&recv[14752], 0, 0, 0, 0, 0, 216, 140, 64, 1, 0, 0, 0);
        EXPECT(&recv[14768], 0, 0, 0, 0, 0, 224, 140, 64, 2, 0, 0, 0);
        EXPECT(&recv[14784], 0, 0, 0, 0, 0, 232, 140, 64, 3, 0, 0, 0);
        EXPECT(&recv[14800], 0, 0, 0, 0, 0, 240, 140, 64, 4, 0, 0, 0);
        EXPECT(&recv[14816], 0, 0, 0, 0, 0, 248, 140, 64, 5, 0, 0, 0);
        EXPECT(&recv[14832], 0, 0, 0, 0, 0, 0, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[14848], 0, 0, 0, 0, 0, 8, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[14864], 0, 0, 0, 0, 0, 16, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[14880], 0, 0, 0, 0, 0, 24, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[14896], 0, 0, 0, 0, 0, 32, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[14912], 0, 0, 0, 0, 0, 40, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[14928], 0, 0, 0, 0, 0, 48, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[14944], 0, 0, 0, 0, 0, 56, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[14960], 0, 0, 0, 0, 0, 64, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[14976], 0, 0, 0, 0, 0, 72, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[14992], 0, 0, 0, 0, 0, 80, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[15008], 0, 0, 0, 0, 0, 88, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[15024], 0, 0, 0, 0, 0, 96, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[15040], 0, 0, 0, 0, 0, 104, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[15056], 0, 0, 0, 0, 0, 112, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[15072], 0, 0, 0, 0, 0, 120, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[15088], 0, 0, 0, 0, 0, 128, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[15104], 0, 0, 0, 0, 0, 136, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[15120], 0, 0, 0, 0, 0, 144, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[15136], 0, 0, 0, 0, 0, 152, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[15152], 0, 0, 0, 0, 0, 160, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[15168], 0, 0, 0, 0, 0, 168, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[15184], 0, 0, 0, 0, 0, 176, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[15200], 0, 0, 0, 0, 0, 184, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[15216], 0, 0, 0, 0, 0, 192, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[15232], 0, 0, 0, 0, 0, 200, 141, 64, 3, 0, 0, 0);
        EXPECT(&recv[15248], 0, 0, 0, 0, 0, 208, 141, 64, 4, 0, 0, 0);
        EXPECT(&recv[15264], 0, 0, 0, 0, 0, 216, 141, 64, 5, 0, 0, 0);
        EXPECT(&recv[15280], 0, 0, 0, 0, 0, 224, 141, 64, 6, 0, 0, 0);
        EXPECT(&recv[15296], 0, 0, 0, 0, 0, 232, 141, 64, 0, 0, 0, 0);
        EXPECT(&recv[15312], 0, 0, 0, 0, 0, 240, 141, 64, 1, 0, 0, 0);
        EXPECT(&recv[15328], 0, 0, 0, 0, 0, 248, 141, 64, 2, 0, 0, 0);
        EXPECT(&recv[15344], 0, 0, 0, 0, 0, 0, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[15360], 0, 0, 0, 0, 0, 8, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[15376], 0, 0, 0, 0, 0, 16, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[15392], 0, 0, 0, 0, 0, 24, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[15408], 0, 0, 0, 0, 0, 32, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[15424], 0, 0, 0, 0, 0, 40, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[15440], 0, 0, 0, 0, 0, 48, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[15456], 0, 0, 0, 0, 0, 56, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[15472], 0, 0, 0, 0, 0, 64, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[15488], 0, 0, 0, 0, 0, 72, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[15504], 0, 0, 0, 0, 0, 80, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[15520], 0, 0, 0, 0, 0, 88, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[15536], 0, 0, 0, 0, 0, 96, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[15552], 0, 0, 0, 0, 0, 104, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[15568], 0, 0, 0, 0, 0, 112, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[15584], 0, 0, 0, 0, 0, 120, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[15600], 0, 0, 0, 0, 0, 128, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[15616], 0, 0, 0, 0, 0, 136, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[15632], 0, 0, 0, 0, 0, 144, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[15648], 0, 0, 0, 0, 0, 152, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[15664], 0, 0, 0, 0, 0, 160, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[15680], 0, 0, 0, 0, 0, 168, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[15696], 0, 0, 0, 0, 0, 176, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[15712], 0, 0, 0, 0, 0, 184, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[15728], 0, 0, 0, 0, 0, 192, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[15744], 0, 0, 0, 0, 0, 200, 142, 64, 0, 0, 0, 0);
        EXPECT(&recv[15760], 0, 0, 0, 0, 0, 208, 142, 64, 1, 0, 0, 0);
        EXPECT(&recv[15776], 0, 0, 0, 0, 0, 216, 142, 64, 2, 0, 0, 0);
        EXPECT(&recv[15792], 0, 0, 0, 0, 0, 224, 142, 64, 3, 0, 0, 0);
        EXPECT(&recv[15808], 0, 0, 0, 0, 0, 232, 142, 64, 4, 0, 0, 0);
        EXPECT(&recv[15824], 0, 0, 0, 0, 0, 240, 142, 64, 5, 0, 0, 0);
        EXPECT(&recv[15840], 0, 0, 0, 0, 0, 248, 142, 64, 6, 0, 0, 0);
        EXPECT(&recv[15856], 0, 0, 0, 0, 0, 0, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[15872], 0, 0, 0, 0, 0, 8, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[15888], 0, 0, 0, 0, 0, 16, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[15904], 0, 0, 0, 0, 0, 24, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[15920], 0, 0, 0, 0, 0, 32, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[15936], 0, 0, 0, 0, 0, 40, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[15952], 0, 0, 0, 0, 0, 48, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[15968], 0, 0, 0, 0, 0, 56, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[15984], 0, 0, 0, 0, 0, 64, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[16000], 0, 0, 0, 0, 0, 72, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[16016], 0, 0, 0, 0, 0, 80, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[16032], 0, 0, 0, 0, 0, 88, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[16048], 0, 0, 0, 0, 0, 96, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[16064], 0, 0, 0, 0, 0, 104, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[16080], 0, 0, 0, 0, 0, 112, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[16096], 0, 0, 0, 0, 0, 120, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[16112], 0, 0, 0, 0, 0, 128, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[16128], 0, 0, 0, 0, 0, 136, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[16144], 0, 0, 0, 0, 0, 144, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[16160], 0, 0, 0, 0, 0, 152, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[16176], 0, 0, 0, 0, 0, 160, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[16192], 0, 0, 0, 0, 0, 168, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[16208], 0, 0, 0, 0, 0, 176, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[16224], 0, 0, 0, 0, 0, 184, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[16240], 0, 0, 0, 0, 0, 192, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[16256], 0, 0, 0, 0, 0, 200, 143, 64, 4, 0, 0, 0);
        EXPECT(&recv[16272], 0, 0, 0, 0, 0, 208, 143, 64, 5, 0, 0, 0);
        EXPECT(&recv[16288], 0, 0, 0, 0, 0, 216, 143, 64, 6, 0, 0, 0);
        EXPECT(&recv[16304], 0, 0, 0, 0, 0, 224, 143, 64, 0, 0, 0, 0);
        EXPECT(&recv[16320], 0, 0, 0, 0, 0, 232, 143, 64, 1, 0, 0, 0);
        EXPECT(&recv[16336], 0, 0, 0, 0, 0, 240, 143, 64, 2, 0, 0, 0);
        EXPECT(&recv[16352], 0, 0, 0, 0, 0, 248, 143, 64, 3, 0, 0, 0);
        EXPECT(&recv[16368], 0, 0, 0, 0, 0, 0, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[16384], 0, 0, 0, 0, 0, 4, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[16400], 0, 0, 0, 0, 0, 8, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[16416], 0, 0, 0, 0, 0, 12, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[16432], 0, 0, 0, 0, 0, 16, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[16448], 0, 0, 0, 0, 0, 20, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[16464], 0, 0, 0, 0, 0, 24, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[16480], 0, 0, 0, 0, 0, 28, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[16496], 0, 0, 0, 0, 0, 32, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[16512], 0, 0, 0, 0, 0, 36, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[16528], 0, 0, 0, 0, 0, 40, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[16544], 0, 0, 0, 0, 0, 44, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[16560], 0, 0, 0, 0, 0, 48, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[16576], 0, 0, 0, 0, 0, 52, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[16592], 0, 0, 0, 0, 0, 56, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[16608], 0, 0, 0, 0, 0, 60, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[16624], 0, 0, 0, 0, 0, 64, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[16640], 0, 0, 0, 0, 0, 68, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[16656], 0, 0, 0, 0, 0, 72, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[16672], 0, 0, 0, 0, 0, 76, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[16688], 0, 0, 0, 0, 0, 80, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[16704], 0, 0, 0, 0, 0, 84, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[16720], 0, 0, 0, 0, 0, 88, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[16736], 0, 0, 0, 0, 0, 92, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[16752], 0, 0, 0, 0, 0, 96, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[16768], 0, 0, 0, 0, 0, 100, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[16784], 0, 0, 0, 0, 0, 104, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[16800], 0, 0, 0, 0, 0, 108, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[16816], 0, 0, 0, 0, 0, 112, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[16832], 0, 0, 0, 0, 0, 116, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[16848], 0, 0, 0, 0, 0, 120, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[16864], 0, 0, 0, 0, 0, 124, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[16880], 0, 0, 0, 0, 0, 128, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[16896], 0, 0, 0, 0, 0, 132, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[16912], 0, 0, 0, 0, 0, 136, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[16928], 0, 0, 0, 0, 0, 140, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[16944], 0, 0, 0, 0, 0, 144, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[16960], 0, 0, 0, 0, 0, 148, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[16976], 0, 0, 0, 0, 0, 152, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[16992], 0, 0, 0, 0, 0, 156, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[17008], 0, 0, 0, 0, 0, 160, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[17024], 0, 0, 0, 0, 0, 164, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[17040], 0, 0, 0, 0, 0, 168, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[17056], 0, 0, 0, 0, 0, 172, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[17072], 0, 0, 0, 0, 0, 176, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[17088], 0, 0, 0, 0, 0, 180, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[17104], 0, 0, 0, 0, 0, 184, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[17120], 0, 0, 0, 0, 0, 188, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[17136], 0, 0, 0, 0, 0, 192, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[17152], 0, 0, 0, 0, 0, 196, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[17168], 0, 0, 0, 0, 0, 200, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[17184], 0, 0, 0, 0, 0, 204, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[17200], 0, 0, 0, 0, 0, 208, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[17216], 0, 0, 0, 0, 0, 212, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[17232], 0, 0, 0, 0, 0, 216, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[17248], 0, 0, 0, 0, 0, 220, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[17264], 0, 0, 0, 0, 0, 224, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[17280], 0, 0, 0, 0, 0, 228, 144, 64, 5, 0, 0, 0);
        EXPECT(&recv[17296], 0, 0, 0, 0, 0, 232, 144, 64, 6, 0, 0, 0);
        EXPECT(&recv[17312], 0, 0, 0, 0, 0, 236, 144, 64, 0, 0, 0, 0);
        EXPECT(&recv[17328], 0, 0, 0, 0, 0, 240, 144, 64, 1, 0, 0, 0);
        EXPECT(&recv[17344], 0, 0, 0, 0, 0, 244, 144, 64, 2, 0, 0, 0);
        EXPECT(&recv[17360], 0, 0, 0, 0, 0, 248, 144, 64, 3, 0, 0, 0);
        EXPECT(&recv[17376], 0, 0, 0, 0, 0, 252, 144, 64, 4, 0, 0, 0);
        EXPECT(&recv[17392], 0, 0, 0, 0, 0, 0, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[17408], 0, 0, 0, 0, 0, 4, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[17424], 0, 0, 0, 0, 0, 8, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[17440], 0, 0, 0, 0, 0, 12, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[17456], 0, 0, 0, 0, 0, 16, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[17472], 0, 0, 0, 0, 0, 20, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[17488], 0, 0, 0, 0, 0, 24, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[17504], 0, 0, 0, 0, 0, 28, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[17520], 0, 0, 0, 0, 0, 32, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[17536], 0, 0, 0, 0, 0, 36, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[17552], 0, 0, 0, 0, 0, 40, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[17568], 0, 0, 0, 0, 0, 44, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[17584], 0, 0, 0, 0, 0, 48, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[17600], 0, 0, 0, 0, 0, 52, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[17616], 0, 0, 0, 0, 0, 56, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[17632], 0, 0, 0, 0, 0, 60, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[17648], 0, 0, 0, 0, 0, 64, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[17664], 0, 0, 0, 0, 0, 68, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[17680], 0, 0, 0, 0, 0, 72, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[17696], 0, 0, 0, 0, 0, 76, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[17712], 0, 0, 0, 0, 0, 80, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[17728], 0, 0, 0, 0, 0, 84, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[17744], 0, 0, 0, 0, 0, 88, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[17760], 0, 0, 0, 0, 0, 92, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[17776], 0, 0, 0, 0, 0, 96, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[17792], 0, 0, 0, 0, 0, 100, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[17808], 0, 0, 0, 0, 0, 104, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[17824], 0, 0, 0, 0, 0, 108, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[17840], 0, 0, 0, 0, 0, 112, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[17856], 0, 0, 0, 0, 0, 116, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[17872], 0, 0, 0, 0, 0, 120, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[17888], 0, 0, 0, 0, 0, 124, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[17904], 0, 0, 0, 0, 0, 128, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[17920], 0, 0, 0, 0, 0, 132, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[17936], 0, 0, 0, 0, 0, 136, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[17952], 0, 0, 0, 0, 0, 140, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[17968], 0, 0, 0, 0, 0, 144, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[17984], 0, 0, 0, 0, 0, 148, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[18000], 0, 0, 0, 0, 0, 152, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[18016], 0, 0, 0, 0, 0, 156, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[18032], 0, 0, 0, 0, 0, 160, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[18048], 0, 0, 0, 0, 0, 164, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[18064], 0, 0, 0, 0, 0, 168, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[18080], 0, 0, 0, 0, 0, 172, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[18096], 0, 0, 0, 0, 0, 176, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[18112], 0, 0, 0, 0, 0, 180, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[18128], 0, 0, 0, 0, 0, 184, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[18144], 0, 0, 0, 0, 0, 188, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[18160], 0, 0, 0, 0, 0, 192, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[18176], 0, 0, 0, 0, 0, 196, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[18192], 0, 0, 0, 0, 0, 200, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[18208], 0, 0, 0, 0, 0, 204, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[18224], 0, 0, 0, 0, 0, 208, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[18240], 0, 0, 0, 0, 0, 212, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[18256], 0, 0, 0, 0, 0, 216, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[18272], 0, 0, 0, 0, 0, 220, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[18288], 0, 0, 0, 0, 0, 224, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[18304], 0, 0, 0, 0, 0, 228, 145, 64, 6, 0, 0, 0);
        EXPECT(&recv[18320], 0, 0, 0, 0, 0, 232, 145, 64, 0, 0, 0, 0);
        EXPECT(&recv[18336], 0, 0, 0, 0, 0, 236, 145, 64, 1, 0, 0, 0);
        EXPECT(&recv[18352], 0, 0, 0, 0, 0, 240, 145, 64, 2, 0, 0, 0);
        EXPECT(&recv[18368], 0, 0, 0, 0, 0, 244, 145, 64, 3, 0, 0, 0);
        EXPECT(&recv[18384], 0, 0, 0, 0, 0, 248, 145, 64, 4, 0, 0, 0);
        EXPECT(&recv[18400], 0, 0, 0, 0, 0, 252, 145, 64, 5, 0, 0, 0);
        EXPECT(&recv[18416], 0, 0, 0, 0, 0, 0, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[18432], 0, 0, 0, 0, 0, 4, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[18448], 0, 0, 0, 0, 0, 8, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[18464], 0, 0, 0, 0, 0, 12, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[18480], 0, 0, 0, 0, 0, 16, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[18496], 0, 0, 0, 0, 0, 20, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[18512], 0, 0, 0, 0, 0, 24, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[18528], 0, 0, 0, 0, 0, 28, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[18544], 0, 0, 0, 0, 0, 32, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[18560], 0, 0, 0, 0, 0, 36, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[18576], 0, 0, 0, 0, 0, 40, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[18592], 0, 0, 0, 0, 0, 44, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[18608], 0, 0, 0, 0, 0, 48, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[18624], 0, 0, 0, 0, 0, 52, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[18640], 0, 0, 0, 0, 0, 56, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[18656], 0, 0, 0, 0, 0, 60, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[18672], 0, 0, 0, 0, 0, 64, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[18688], 0, 0, 0, 0, 0, 68, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[18704], 0, 0, 0, 0, 0, 72, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[18720], 0, 0, 0, 0, 0, 76, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[18736], 0, 0, 0, 0, 0, 80, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[18752], 0, 0, 0, 0, 0, 84, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[18768], 0, 0, 0, 0, 0, 88, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[18784], 0, 0, 0, 0, 0, 92, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[18800], 0, 0, 0, 0, 0, 96, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[18816], 0, 0, 0, 0, 0, 100, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[18832], 0, 0, 0, 0, 0, 104, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[18848], 0, 0, 0, 0, 0, 108, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[18864], 0, 0, 0, 0, 0, 112, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[18880], 0, 0, 0, 0, 0, 116, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[18896], 0, 0, 0, 0, 0, 120, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[18912], 0, 0, 0, 0, 0, 124, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[18928], 0, 0, 0, 0, 0, 128, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[18944], 0, 0, 0, 0, 0, 132, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[18960], 0, 0, 0, 0, 0, 136, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[18976], 0, 0, 0, 0, 0, 140, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[18992], 0, 0, 0, 0, 0, 144, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[19008], 0, 0, 0, 0, 0, 148, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[19024], 0, 0, 0, 0, 0, 152, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[19040], 0, 0, 0, 0, 0, 156, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[19056], 0, 0, 0, 0, 0, 160, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[19072], 0, 0, 0, 0, 0, 164, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[19088], 0, 0, 0, 0, 0, 168, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[19104], 0, 0, 0, 0, 0, 172, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[19120], 0, 0, 0, 0, 0, 176, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[19136], 0, 0, 0, 0, 0, 180, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[19152], 0, 0, 0, 0, 0, 184, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[19168], 0, 0, 0, 0, 0, 188, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[19184], 0, 0, 0, 0, 0, 192, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[19200], 0, 0, 0, 0, 0, 196, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[19216], 0, 0, 0, 0, 0, 200, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[19232], 0, 0, 0, 0, 0, 204, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[19248], 0, 0, 0, 0, 0, 208, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[19264], 0, 0, 0, 0, 0, 212, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[19280], 0, 0, 0, 0, 0, 216, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[19296], 0, 0, 0, 0, 0, 220, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[19312], 0, 0, 0, 0, 0, 224, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[19328], 0, 0, 0, 0, 0, 228, 146, 64, 0, 0, 0, 0);
        EXPECT(&recv[19344], 0, 0, 0, 0, 0, 232, 146, 64, 1, 0, 0, 0);
        EXPECT(&recv[19360], 0, 0, 0, 0, 0, 236, 146, 64, 2, 0, 0, 0);
        EXPECT(&recv[19376], 0, 0, 0, 0, 0, 240, 146, 64, 3, 0, 0, 0);
        EXPECT(&recv[19392], 0, 0, 0, 0, 0, 244, 146, 64, 4, 0, 0, 0);
        EXPECT(&recv[19408], 0, 0, 0, 0, 0, 248, 146, 64, 5, 0, 0, 0);
        EXPECT(&recv[19424], 0, 0, 0, 0, 0, 252, 146, 64, 6, 0, 0, 0);
        EXPECT(&recv[19440], 0, 0, 0, 0, 0, 0, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[19456], 0, 0, 0, 0, 0, 4, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[19472], 0, 0, 0, 0, 0, 8, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[19488], 0, 0, 0, 0, 0, 12, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[19504], 0, 0, 0, 0, 0, 16, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[19520], 0, 0, 0, 0, 0, 20, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[19536], 0, 0, 0, 0, 0, 24, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[19552], 0, 0, 0, 0, 0, 28, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[19568], 0, 0, 0, 0, 0, 32, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[19584], 0, 0, 0, 0, 0, 36, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[19600], 0, 0, 0, 0, 0, 40, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[19616], 0, 0, 0, 0, 0, 44, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[19632], 0, 0, 0, 0, 0, 48, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[19648], 0, 0, 0, 0, 0, 52, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[19664], 0, 0, 0, 0, 0, 56, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[19680], 0, 0, 0, 0, 0, 60, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[19696], 0, 0, 0, 0, 0, 64, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[19712], 0, 0, 0, 0, 0, 68, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[19728], 0, 0, 0, 0, 0, 72, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[19744], 0, 0, 0, 0, 0, 76, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[19760], 0, 0, 0, 0, 0, 80, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[19776], 0, 0, 0, 0, 0, 84, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[19792], 0, 0, 0, 0, 0, 88, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[19808], 0, 0, 0, 0, 0, 92, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[19824], 0, 0, 0, 0, 0, 96, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[19840], 0, 0, 0, 0, 0, 100, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[19856], 0, 0, 0, 0, 0, 104, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[19872], 0, 0, 0, 0, 0, 108, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[19888], 0, 0, 0, 0, 0, 112, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[19904], 0, 0, 0, 0, 0, 116, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[19920], 0, 0, 0, 0, 0, 120, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[19936], 0, 0, 0, 0, 0, 124, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[19952], 0, 0, 0, 0, 0, 128, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[19968], 0, 0, 0, 0, 0, 132, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[19984], 0, 0, 0, 0, 0, 136, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[20000], 0, 0, 0, 0, 0, 140, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[20016], 0, 0, 0, 0, 0, 144, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[20032], 0, 0, 0, 0, 0, 148, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[20048], 0, 0, 0, 0, 0, 152, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[20064], 0, 0, 0, 0, 0, 156, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[20080], 0, 0, 0, 0, 0, 160, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[20096], 0, 0, 0, 0, 0, 164, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[20112], 0, 0, 0, 0, 0, 168, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[20128], 0, 0, 0, 0, 0, 172, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[20144], 0, 0, 0, 0, 0, 176, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[20160], 0, 0, 0, 0, 0, 180, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[20176], 0, 0, 0, 0, 0, 184, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[20192], 0, 0, 0, 0, 0, 188, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[20208], 0, 0, 0, 0, 0, 192, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[20224], 0, 0, 0, 0, 0, 196, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[20240], 0, 0, 0, 0, 0, 200, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[20256], 0, 0, 0, 0, 0, 204, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[20272], 0, 0, 0, 0, 0, 208, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[20288], 0, 0, 0, 0, 0, 212, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[20304], 0, 0, 0, 0, 0, 216, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[20320], 0, 0, 0, 0, 0, 220, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[20336], 0, 0, 0, 0, 0, 224, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[20352], 0, 0, 0, 0, 0, 228, 147, 64, 1, 0, 0, 0);
        EXPECT(&recv[20368], 0, 0, 0, 0, 0, 232, 147, 64, 2, 0, 0, 0);
        EXPECT(&recv[20384], 0, 0, 0, 0, 0, 236, 147, 64, 3, 0, 0, 0);
        EXPECT(&recv[20400], 0, 0, 0, 0, 0, 240, 147, 64, 4, 0, 0, 0);
        EXPECT(&recv[20416], 0, 0, 0, 0, 0, 244, 147, 64, 5, 0, 0, 0);
        EXPECT(&recv[20432], 0, 0, 0, 0, 0, 248, 147, 64, 6, 0, 0, 0);
        EXPECT(&recv[20448], 0, 0, 0, 0, 0, 252, 147, 64, 0, 0, 0, 0);
        EXPECT(&recv[20464], 0, 0, 0, 0, 0, 0, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[20480], 0, 0, 0, 0, 0, 4, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[20496], 0, 0, 0, 0, 0, 8, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[20512], 0, 0, 0, 0, 0, 12, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[20528], 0, 0, 0, 0, 0, 16, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[20544], 0, 0, 0, 0, 0, 20, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[20560], 0, 0, 0, 0, 0, 24, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[20576], 0, 0, 0, 0, 0, 28, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[20592], 0, 0, 0, 0, 0, 32, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[20608], 0, 0, 0, 0, 0, 36, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[20624], 0, 0, 0, 0, 0, 40, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[20640], 0, 0, 0, 0, 0, 44, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[20656], 0, 0, 0, 0, 0, 48, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[20672], 0, 0, 0, 0, 0, 52, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[20688], 0, 0, 0, 0, 0, 56, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[20704], 0, 0, 0, 0, 0, 60, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[20720], 0, 0, 0, 0, 0, 64, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[20736], 0, 0, 0, 0, 0, 68, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[20752], 0, 0, 0, 0, 0, 72, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[20768], 0, 0, 0, 0, 0, 76, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[20784], 0, 0, 0, 0, 0, 80, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[20800], 0, 0, 0, 0, 0, 84, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[20816], 0, 0, 0, 0, 0, 88, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[20832], 0, 0, 0, 0, 0, 92, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[20848], 0, 0, 0, 0, 0, 96, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[20864], 0, 0, 0, 0, 0, 100, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[20880], 0, 0, 0, 0, 0, 104, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[20896], 0, 0, 0, 0, 0, 108, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[20912], 0, 0, 0, 0, 0, 112, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[20928], 0, 0, 0, 0, 0, 116, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[20944], 0, 0, 0, 0, 0, 120, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[20960], 0, 0, 0, 0, 0, 124, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[20976], 0, 0, 0, 0, 0, 128, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[20992], 0, 0, 0, 0, 0, 132, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[21008], 0, 0, 0, 0, 0, 136, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[21024], 0, 0, 0, 0, 0, 140, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[21040], 0, 0, 0, 0, 0, 144, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[21056], 0, 0, 0, 0, 0, 148, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[21072], 0, 0, 0, 0, 0, 152, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[21088], 0, 0, 0, 0, 0, 156, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[21104], 0, 0, 0, 0, 0, 160, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[21120], 0, 0, 0, 0, 0, 164, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[21136], 0, 0, 0, 0, 0, 168, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[21152], 0, 0, 0, 0, 0, 172, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[21168], 0, 0, 0, 0, 0, 176, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[21184], 0, 0, 0, 0, 0, 180, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[21200], 0, 0, 0, 0, 0, 184, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[21216], 0, 0, 0, 0, 0, 188, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[21232], 0, 0, 0, 0, 0, 192, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[21248], 0, 0, 0, 0, 0, 196, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[21264], 0, 0, 0, 0, 0, 200, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[21280], 0, 0, 0, 0, 0, 204, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[21296], 0, 0, 0, 0, 0, 208, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[21312], 0, 0, 0, 0, 0, 212, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[21328], 0, 0, 0, 0, 0, 216, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[21344], 0, 0, 0, 0, 0, 220, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[21360], 0, 0, 0, 0, 0, 224, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[21376], 0, 0, 0, 0, 0, 228, 148, 64, 2, 0, 0, 0);
        EXPECT(&recv[21392], 0, 0, 0, 0, 0, 232, 148, 64, 3, 0, 0, 0);
        EXPECT(&recv[21408], 0, 0, 0, 0, 0, 236, 148, 64, 4, 0, 0, 0);
        EXPECT(&recv[21424], 0, 0, 0, 0, 0, 240, 148, 64, 5, 0, 0, 0);
        EXPECT(&recv[21440], 0, 0, 0, 0, 0, 244, 148, 64, 6, 0, 0, 0);
        EXPECT(&recv[21456], 0, 0, 0, 0, 0, 248, 148, 64, 0, 0, 0, 0);
        EXPECT(&recv[21472], 0, 0, 0, 0, 0, 252, 148, 64, 1, 0, 0, 0);
        EXPECT(&recv[21488], 0, 0, 0, 0, 0, 0, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[21504], 0, 0, 0, 0, 0, 4, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[21520], 0, 0, 0, 0, 0, 8, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[21536], 0, 0, 0, 0, 0, 12, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[21552], 0, 0, 0, 0, 0, 16, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[21568], 0, 0, 0, 0, 0, 20, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[21584], 0, 0, 0, 0, 0, 24, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[21600], 0, 0, 0, 0, 0, 28, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[21616], 0, 0, 0, 0, 0, 32, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[21632], 0, 0, 0, 0, 0, 36, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[21648], 0, 0, 0, 0, 0, 40, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[21664], 0, 0, 0, 0, 0, 44, 149, 64, 6, 0, 0, 0);
        EXPECT(&recv[21680], 0, 0, 0, 0, 0, 48, 149, 64, 0, 0, 0, 0);
        EXPECT(&recv[21696], 0, 0, 0, 0, 0, 52, 149, 64, 1, 0, 0, 0);
        EXPECT(&recv[21712], 0, 0, 0, 0, 0, 56, 149, 64, 2, 0, 0, 0);
        EXPECT(&recv[21728], 0, 0, 0, 0, 0, 60, 149, 64, 3, 0, 0, 0);
        EXPECT(&recv[21744], 0, 0, 0, 0, 0, 64, 149, 64, 4, 0, 0, 0);
        EXPECT(&recv[21760], 0, 0, 0, 0, 0, 68, 149, 64, 5, 0, 0, 0);
        EXPECT(&recv[21776], 0, 0, 0, 0, 0, 72, 149, 64, 6, 0, 0, 0);
    }

    if (inter != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&inter));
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
