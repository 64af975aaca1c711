// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// MPI_Request_get_status makes a persistent collective inactive
// On mpich 5.0.2, MPI_Waitany (after MPI_Barrier_init) puts out a wrong index at rank 0:
// MPI_UNDEFINED, not 0.
// This program was run there, and failed too.
// Rule request.get-status (MPI 5.0 §3.7.6), in mpiref's words: MPI_Request_get_status and its like
// tell what a test would, and leave the requests active.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int flag, index;
    MPI_Request req;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);

    MPI_Barrier_init(MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    MPI_Start(&req);
    do
        MPI_Request_get_status(req, &flag, MPI_STATUS_IGNORE);
    while (!flag);
    MPI_Waitany(1, &req, &index, &status);
    if (index != 0) {
        printf("rank %d: index is %d, expected 0\n", rank, index);
        wrong = 1;
    }

    MPI_Request_free(&req);
    MPI_Finalize();
    return wrong;
}
