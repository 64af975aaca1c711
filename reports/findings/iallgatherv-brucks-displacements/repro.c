// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IALLGATHERV_INTRA_ALGORITHM=tsp_brucks mpiexec -n 2 ./repro
// The nonblocking Bruck allgatherv puts blocks in the wrong places if displacements fall
// On mpich 5.0.2, MPI_Iallgatherv leaves a wrong value in recv[0] at rank 0.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[1] = {rank + 1}, recv[2] = {0}, recvcounts[] = {1, 1}, displs[] = {1, 0};
    MPI_Request request;

    MPI_Iallgatherv(send, 1, MPI_INT, recv, recvcounts, displs, MPI_INT, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    if (recv[0] != 2) {
        printf("rank %d: recv[0] is %d, expected 2\n", rank, recv[0]);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
