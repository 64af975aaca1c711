/* A library with branches to be found, a loop whose way is a matter of luck, and bad ends. */
#include <mpi.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static volatile int sink;

#define FOUR(n) if (luck >> n & 1) sink++; if (luck >> n & 2) sink--; if (luck >> n & 4) sink ^= 1; if (luck >> n & 8) sink ^= 2;

static void poll_for_a_while(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    for (long luck = now.tv_nsec * 0x9E3779B1L >> 8, round = luck % 300; round >= 0; round--) {
        FOUR(0) FOUR(4)
    }
}

int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    poll_for_a_while();
    if (count > 12)
        sink = 1;
    if (root > 0)
        sink = 2;
    if (getenv("MPIR_CVAR_BCAST_INTRA_ALGORITHM"))
        sink = 3;
    return PMPI_Bcast(buffer, count, type, root, comm);
}

int MPI_Barrier(MPI_Comm comm)
{
    sink = 4; /* before the bad ends */
    return PMPI_Barrier(comm);
}

int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    if (getenv("BAD_ENDS"))
        kill(getpid(), SIGKILL); /* is killed */
    return PMPI_Scan(send, recv, count, type, op, comm);
}

int MPI_Exscan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    if (getenv("BAD_ENDS"))
        sleep(1000); /* hangs */
    return PMPI_Exscan(send, recv, count, type, op, comm);
}

int MPI_Reduce(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm)
{
    sink = 5; /* is not run */
    return PMPI_Reduce(send, recv, count, type, op, root, comm);
}
