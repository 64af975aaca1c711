// mpicc repro.c -o repro && mpiexec -n 3 ./repro
//
// A long inter-communicator gather fails when senders and root use different types
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Gather at rank 0
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_TRUNCATE: Message truncated, error stack: internal_Gather(160).........: MPI_Gather(sendbuf=0x7faf8def0100, sendcount=0, MPI_INT, recvbuf=0x7faf8def1300, recvcount=1024, MPI_INT, MPI_ROOT, comm=0x84000006) failed MPID_Gather(866).............:  MPIR_Gather_impl(865)........:  MPIR_Gather_allcomm_auto(804):  MPIR_Gather_inter_linear(39).:  MPIC_Recv(210)...............:  MPIC_Wait(99)................:  MPIR_Wait(745)...............:  MPIDIG_recv_type_init(74)....: Message from rank 0 and tag 3 truncated; 4096 bytes
// MPI 5.0 §6.5, restated: A gather puts the data of rank j into block j at the root; displacements count extents.
// MPI 5.0 §6.2.2, restated: On an inter-communicator, each group gets the data of the other.
// MPI 5.0 §6.2.3, restated: On an inter-communicator the root passes MPI_ROOT, the rest of its group MPI_PROC_NULL, and the other group the root's rank.
// MPI 5.0 §2.4.1, restated: An operation cannot complete before the processes whose data it delivers have started theirs.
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

static void scenario(void)
{
    int *send = filled(1024 * sizeof(int));
    SET_EACH(send, 1024, 100 * rank + 1 + i);
    int *recv = filled(2048 * sizeof(int));
    MPI_Comm comm = MPI_COMM_NULL;
    MPI_Comm inter = MPI_COMM_NULL;
    MPI_Datatype t = MPI_DATATYPE_NULL;

    CHECK(MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : 1, 0, &comm));
    CHECK(MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, rank == 0 ? 1 : 0, 7, &inter));
    CHECK(MPI_Type_contiguous(2, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_Gather(send, rank == 0 ? 0 : 512, rank == 0 ? MPI_INT : t, recv, rank == 0 ? 1024 : 0,
        MPI_INT, rank == 0 ? MPI_ROOT : 0, inter));
    if (rank == 0) {
        EXPECT_EACH(recv, 1024, 101 + i);
        EXPECT_EACH(&recv[1024], 1024, 201 + i);
    }

    CHECK(MPI_Type_free(&t));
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
