// mpicc repro.c -o repro && MPIR_CVAR_IALLTOALL_INTRA_ALGORITHM=tsp_ring mpiexec -n 3 ./repro
// The ring algorithm of the nonblocking alltoall is wrong for a strided receive type
// On mpich 5.0.2, MPI_Ialltoall leaves a wrong value in y[0] at rank 2.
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

    int x[6], y[9] = {0};
    MPI_Datatype pair;
    MPI_Request req;
    for (int i = 0; i < 6; i++)
        x[i] = 10 * rank + i;

    MPI_Type_vector(2, 1, 2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Ialltoall(x, 2, MPI_INT, y, 1, pair, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (y[0] != 2 * rank) {
        printf("rank %d: y[0] is %d, expected %d\n", rank, y[0], 2 * rank);
        wrong = 1;
    }

    MPI_Type_free(&pair);
    MPI_Finalize();
    return wrong;
}
