// mpicc repro.c -o repro && mpiexec -n 2 ./repro
//
// A long nonblocking inter-communicator allgather leaves out the last pair
// On mpich-5.0.2: A buffer holds a value that the standard does not allow.
//   call     MPI_Iallgather at rank 1
//   element  recv[1361][0]
//   allowed  1362.0
//   actual   the filler (never written)
// MPI 5.0 §6.7, restated: An allgather puts the data of rank j into block j at every process.
// MPI 5.0 §6.2.2, restated: On an inter-communicator, each group gets the data of the other.
// MPI 5.0 §6.12, restated: Once complete, a nonblocking collective has had the effect of the blocking one. Its status has no source or tag.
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

/* One member of `count` records, as an array. */
static void *gathered(const unsigned char *first, size_t size, size_t extent, size_t count)
{
    unsigned char *array = malloc(size * count);
    for (size_t i = 0; i < count; i++)
        memcpy(array + i * size, first + i * extent, size);
    return array;
}

#define SET_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; put_back(member, __VA_ARGS__), member = NULL)
static void put_back(void *array, unsigned char *first, size_t size, size_t extent, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(first + i * extent, (char *)array + i * size, size);
    free(array);
}

/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)

#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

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

#define IN_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; free(member), member = NULL)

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

static void scenario(void)
{
    unsigned char *send = filled(21792);
    if (rank == 0) {
        SET_MEMBER(double, send + 0, 8, 16, 1362)
            SET_EACH(member, 1362, 1 + i);
        SET_MEMBER(int, send + 8, 4, 16, 1362)
            SET_EACH(member, 1362, LIST(member, 3, 4, 5, 6, 0, 1, 2)[i % 7]);
    }
    if (rank == 1) {
        SET_MEMBER(double, send + 0, 8, 16, 1362)
            SET_EACH(member, 1362, 101 + i);
        SET_MEMBER(int, send + 8, 4, 16, 1362)
            SET_EACH(member, 1362, LIST(member, 1, 2, 3, 4, 5, 6, 0)[i % 7]);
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
        IN_MEMBER(double, recv + 0, 8, 16, 1362)
            EXPECT_EACH(member, 1362, 101 + i);
        IN_MEMBER(int, recv + 8, 4, 16, 1362)
            EXPECT_EACH(member, 1362, LIST(member, 1, 2, 3, 4, 5, 6, 0)[i % 7]);
    }
    if (rank == 1) {
        IN_MEMBER(double, recv + 0, 8, 16, 1362)
            EXPECT_EACH(member, 1362, 1 + i);
        IN_MEMBER(int, recv + 8, 4, 16, 1362)
            EXPECT_EACH(member, 1362, LIST(member, 3, 4, 5, 6, 0, 1, 2)[i % 7]);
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
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
