// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IALLTOALL_INTRA_ALGORITHM=tsp_brucks mpiexec -n 2 ./repro
// The nonblocking Bruck alltoall is wrong for a receive type with a nonzero lower bound
// On mpich 5.0.2, MPI_Ialltoall leaves a wrong value in recv[3] at rank 1.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[2] = {100 * rank + 1, 100 * rank + 2}, recv[5] = {0};
    MPI_Datatype t;
    MPI_Request req;

    MPI_Type_create_indexed_block(1, 1, (int[]){3}, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Ialltoall(send, 1, MPI_INT, recv, 1, t, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (recv[3] != rank + 1) {
        printf("rank %d: recv[3] is %d, expected %d\n", rank, recv[3], rank + 1);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
