// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// MPI_Testall returns an error for a partitioned request that has completed
// On mpich 5.0.2, MPI_Testall (after MPI_Precv_init) gives MPI_ERR_IN_STATUS at rank 1, not
// MPI_SUCCESS.
// This program was run there, and failed too.
// Rule request.complete (MPI 5.0 §3.7.3), in mpiref's words: Completing a request nulls it or, if
// it is persistent, makes it inactive. A null or inactive request completes at once with an empty
// status.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[2] = {rank, rank}, flag;
    MPI_Request req;
    MPI_Status status;

    if (rank == 0)
        MPI_Psend_init(x, 2, 1, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    if (rank == 1)
        MPI_Precv_init(x, 2, 1, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    MPI_Start(&req);
    if (rank == 0)
        MPI_Pready_range(0, 1, req);
    do
        MPI_Testall(1, &req, &flag, &status);
    while (!flag);

    if (rank == 1)
        MPI_Request_free(&req);
    if (rank == 0)
        MPI_Request_free(&req);
    MPI_Finalize();
    return 0;
}
