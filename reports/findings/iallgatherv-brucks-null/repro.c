// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IALLGATHERV_INTRA_ALGORITHM=tsp_brucks mpiexec -n 2 ./repro
//
// The nonblocking Bruck allgatherv of nothing fails for null buffers
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Iallgatherv at rank 0
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_OTHER: Other MPI error, error stack: internal_Iallgatherv(182)...................: MPI_Iallgatherv(sendbuf=(nil), sendcount=0, MPI_INT, recvbuf=(nil), recvcounts=0x43f501519e0, displs=0x43f50151a40, MPI_INT, MPI_COMM_WORLD, request=0x43f50151aa0) failed MPIR_Iallgatherv_impl(2931).................:  MPIR_Iallgatherv_sched_impl(2904)...........:  MPIR_TSP_Iallgatherv_sched_intra_brucks(109): Out of memory
// MPI 5.0 §6.7: An allgather puts the data of rank j into block j at every process.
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

static void scenario(void)
{
    MPI_Request req = MPI_REQUEST_NULL;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);

    int recvcounts[] = {0, 0};
    int displs[] = {0, 0};
    CHECK(MPI_Iallgatherv(NULL, 0, MPI_INT, NULL, recvcounts, displs, MPI_INT, MPI_COMM_WORLD,
        &req));
    CHECK(MPI_Wait(&req, &status));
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
