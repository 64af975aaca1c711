// mpicc repro.c -o repro && mpiexec -n 4 ./repro
// A persistent reduce-scatter between two groups fails when it is started again
// On mpich 4.0.2, MPI_Reduce_scatter_block_init gives MPI_ERR_OTHER at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule persistent.data (MPI 5.0 §6.13), in mpiref's words: Persistent collectives match in the
// order of initialization and start in any order; each start moves the data that is there at that
// time.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[3] = {100 * rank + 1, 100 * rank + 2, 100 * rank + 3}, recv[3] = {0};
    MPI_Comm comm, inter;
    MPI_Request req;

    MPI_Comm_split(MPI_COMM_WORLD, rank == 3 ? 1 : 0, 0, &comm);
    MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, rank == 3 ? 0 : 3, 7, &inter);
    MPI_Reduce_scatter_block_init(send, recv, rank == 3 ? 3 : 1, MPI_INT, MPI_SUM, inter,
        MPI_INFO_NULL, &req);
    for (int k = 0; k < 3; k++) {
        for (int i = 0; i < 3; i++)
            send[i] = 100 * rank + k + i + 1;
        MPI_Start(&req);
        MPI_Wait(&req, MPI_STATUS_IGNORE);
    }

    MPI_Request_free(&req);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return 0;
}
