// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Testall returns an error for a persistent collective that has completed
// On mpich 5.0.2, MPI_Alltoall_init gives MPI_ERR_IN_STATUS, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule request.complete (MPI 5.0 §3.7.3), in mpiref's words: Completing a request nulls it or, if
// it is persistent, makes it inactive. A null or inactive request completes at once with an empty
// status.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int x[1] = {5}, y[1] = {0}, flag;
    MPI_Request req;

    MPI_Alltoall_init(x, 1, MPI_INT, y, 1, MPI_INT, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    MPI_Start(&req);
    do
        MPI_Testall(1, &req, &flag, MPI_STATUSES_IGNORE);
    while (!flag);

    MPI_Request_free(&req);
    MPI_Finalize();
    return 0;
}
