// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IREDUCE_SCATTER_INTRA_ALGORITHM=tsp_recexch mpiexec -n 2 ./repro
// The recursive exchange persistent reduce-scatter crashes on one rank
// On mpich 5.0.2, MPI_Reduce_scatter_init crashes at rank 0.
// This program was run there, and failed too.
// Rule reduce-scatter.data (MPI 5.0 §6.10), in mpiref's words: A reduce-scatter reduces the whole
// vectors and gives block j of the result to rank j.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[1] = {100 * rank + 1}, recv[1] = {0}, recvcounts[] = {1};
    MPI_Request req;

    MPI_Reduce_scatter_init(send, recv, recvcounts, MPI_INT, MPI_SUM, MPI_COMM_SELF, MPI_INFO_NULL,
        &req);
    MPI_Start(&req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);

    MPI_Request_free(&req);
    MPI_Finalize();
    return 0;
}
