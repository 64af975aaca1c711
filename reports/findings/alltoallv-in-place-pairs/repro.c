// mpicc repro.c -o repro && mpiexec -n 2 ./repro
//
// An alltoallv in place truncates long blocks of a padded pair type
// On mpich 4.0.2: A valid call returned an error.
//   call     MPI_Alltoallv at rank 1
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_TRUNCATE: Message truncated, error stack: internal_Alltoallv(158)...........................: MPI_Alltoallv(sendbuf=MPI_IN_PLACE, sendcounts=0x7f7b01a33920, sdispls=0x7f7b01a33e00, MPI_INT, recvbuf=0x7f7b01a3b290, recvcounts=0x7f7b01a33c80, rdispls=0x7f7b01a33b00, MPI_DOUBLE_INT, MPI_COMM_WORLD) failed MPID_Alltoallv(573)...............................:  MPIDI_Alltoallv_intra_composition_alpha(610)......:  MPIR_Alltoallv_impl(3360).........................:  MPIR_Alltoallv_allcomm_auto(3295).................:  MPIR_
// MPI 5.0 §6.8: An alltoall puts block j of rank i into block i of rank j; displacements count extents, or bytes in the w form.
// MPI 5.0 §6.2.1: With MPI_IN_PLACE, a process's own data stands in its other buffer, and the count and datatype that go with the missing one are ignored.
// MPI 5.0 §A.2: On an intra-communicator, allgather, alltoall, allreduce and reduce-scatter in all their variants synchronize, provided that every count and every datatype's size is positive.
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

#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

/* One member of `count` records, as an array. */
static void *gathered(const unsigned char *first, size_t size, size_t extent, size_t count)
{
    unsigned char *array = malloc(size * count);
    for (size_t i = 0; i < count; i++)
        memcpy(array + i * size, first + i * extent, size);
    return array;
}

#define IN_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; free(member), member = NULL)

#define SET_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; put_back(member, __VA_ARGS__), member = NULL)
static void put_back(void *array, unsigned char *first, size_t size, size_t extent, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(first + i * extent, (char *)array + i * size, size);
    free(array);
}

static void scenario(void)
{
    unsigned char *recv = filled(32768);
    SET_MEMBER(double, recv + 0, 8, 16, 2048) {
        SET_EACH(member, 2048, 10000 * rank + i);
    }
    SET_MEMBER(int, recv + 8, 4, 16, 2048) {
        SET_EACH(member, 2048, 0 + i);
    }

    CHECK(MPI_Alltoallv(MPI_IN_PLACE, (int[]){0, 0}, (int[]){0, 0}, MPI_INT, recv, (int[]){1024,
        1024}, (int[]){0, 1024}, MPI_DOUBLE_INT, MPI_COMM_WORLD));
    if (rank == 0) {
        IN_MEMBER(double, recv + 0, 8, 16, 2048) {
            EXPECT_EACH(member, 1024, 0 + i);
            EXPECT_EACH(&member[1024], 1024, 10000 + i);
        }
        IN_MEMBER(int, recv + 8, 4, 16, 2048) {
            EXPECT_EACH(member, 1024, 0 + i);
            EXPECT_EACH(&member[1024], 1024, 0 + i);
        }
    }
    if (rank == 1) {
        IN_MEMBER(double, recv + 0, 8, 16, 2048) {
            EXPECT_EACH(member, 1024, 1024 + i);
            EXPECT_EACH(&member[1024], 1024, 11024 + i);
        }
        IN_MEMBER(int, recv + 8, 4, 16, 2048) {
            EXPECT_EACH(member, 1024, 1024 + i);
            EXPECT_EACH(&member[1024], 1024, 1024 + i);
        }
    }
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
