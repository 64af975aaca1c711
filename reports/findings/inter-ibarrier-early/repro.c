// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 4 ./repro
//
// A nonblocking barrier on an inter-communicator does not wait for the whole other group
// On openmpi 5.0.11: The call returned while a rank that it must wait for was held back.
//   call     MPI_Ibarrier at rank 1
//   element  the return
//   allowed  only after rank 3 enters MPI_Ibarrier (line 6)
//   actual   before that
// This program was run there, and failed too.
// Rule barrier.inter (MPI 5.0 §6.3), in mpiref's words: On an inter-communicator, a barrier has to
// wait for the remote group only.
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

enum { RANKS = 4 };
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

/* One rank is held back, polling MPI. The others tell it when they have returned from a call
 * that must wait for it, or from one that must not. */
enum { MUST_WAIT, MUST_NOT_WAIT };
static MPI_Comm tokens;
static int tokens_taken;

static void hold(int must_not_wait)
{
    MPI_Status status;
    int arrived;
    for (double start = MPI_Wtime(); MPI_Wtime() - start < (must_not_wait ? 5 : 0.5); usleep(100)) {
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, tokens, &arrived, &status);
        if (!arrived)
            continue;
        MPI_Recv(NULL, 0, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, tokens, &status);
        tokens_taken++;
        if (status.MPI_TAG == MUST_NOT_WAIT)
            must_not_wait--;
        else if (wrong++ < 5)
            fprintf(stderr, "rank %d returned while rank %d was held; expected it to wait\n",
                    status.MPI_SOURCE, rank);
    }
    if (must_not_wait && wrong++ < 5)
        fprintf(stderr, "%d ranks waited while rank %d was held; expected them to return\n",
                must_not_wait, rank);
}

static inline void tell(int held, int kind)
{
    MPI_Request request;
    MPI_Isend(NULL, 0, MPI_BYTE, held, kind, tokens, &request);
    MPI_Request_free(&request);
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

#define EXPECT_TRUE(condition) compare(__LINE__, #condition, -1, (condition) != 0, 1, 1)

static void drain(int count)
{
    for (; tokens_taken < count; tokens_taken++)
        MPI_Recv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, tokens, MPI_STATUS_IGNORE);
    tokens_taken = 0;
}

static void scenario(void)
{
    MPI_Comm half = MPI_COMM_NULL;
    MPI_Comm inter = MPI_COMM_NULL;
    MPI_Request req = MPI_REQUEST_NULL;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);

    CHECK(MPI_Comm_split(MPI_COMM_WORLD, rank <= 1 ? 0 : 1, 0, &half));
    CHECK(MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, rank <= 1 ? 2 : 0, 7, &inter));
    if (rank == 3)
        hold(3);
    CHECK(MPI_Ibarrier(inter, &req));
    if (rank != 3)
        tell(3, MUST_NOT_WAIT);
    CHECK(MPI_Wait(&req, &status));
    if (rank <= 1)
        tell(3, MUST_WAIT);
    EXPECT_TRUE(req == MPI_REQUEST_NULL);

    if (rank == 3)
        drain(5);
    if (inter != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&inter));
    if (half != MPI_COMM_NULL)
        CHECK(MPI_Comm_free(&half));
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
    MPI_Comm_dup(MPI_COMM_WORLD, &tokens);
    alarm(20);
    scenario();
    MPI_Comm_free(&tokens);
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
