// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IALLGATHERV_INTRA_ALGORITHM=tsp_brucks mpiexec -n 2 ./repro
// The nonblocking Bruck allgatherv crashes for a receive type with a nonzero lower bound
// On mpich 5.0.2, MPI_Wait (after MPI_Iallgatherv) crashes at rank 1.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[2], y[33], recvcounts[] = {1, 2}, displs[] = {0, 1};
    MPI_Datatype t;
    MPI_Request req;
    MPI_Status status;

    MPI_Type_create_indexed_block(1, 1, (int[]){30}, MPI_INT, &t);
    MPI_Type_commit(&t);
    for (int k = 0; k < 8; k++) {
        x[0] = 100 * rank + k;
        x[1] = 100 * rank + k + 1;
        for (int i = 0; i < 33; i++)
            y[i] = -1;
        MPI_Iallgatherv(x, rank + 1, MPI_INT, y, recvcounts, displs, t, MPI_COMM_WORLD, &req);
        MPI_Wait(&req, &status);
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
