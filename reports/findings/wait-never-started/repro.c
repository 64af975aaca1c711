// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// Waiting for a persistent collective that was never started hangs
// On mpich 4.0.2, MPI_Wait (after MPI_Bcast_init) hangs.
// This program was run there, and failed too.
// Rule request.complete (MPI 5.0 §3.7.3), in mpiref's words: Completing a request nulls it or, if
// it is persistent, makes it inactive. A null or inactive request completes at once with an empty
// status.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    int x[1] = {rank};
    MPI_Request req;
    MPI_Status status;

    MPI_Bcast_init(x, 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    MPI_Wait(&req, &status);

    MPI_Request_free(&req);
    MPI_Finalize();
    return 0;
}
