// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_ISCATTER_INTRA_ALGORITHM=tsp_tree mpiexec -n 2 ./repro
// The tree nonblocking scatter is wrong for a type with odd bounds
// On mpich 5.0.2, MPI_Iscatter leaves a wrong value in recv[0] at rank 1.
// This program was run there, and failed too.
// Rule scatter.data (MPI 5.0 §6.6), in mpiref's words: A scatter gives block j of the root to rank
// j; displacements count extents.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[2] = {100 * rank + 1, 100 * rank + 2}, recv[1] = {0};
    MPI_Datatype t;
    MPI_Request req;

    MPI_Type_create_resized(MPI_INT, 0, -4, &t);
    MPI_Type_commit(&t);
    MPI_Iscatter(&send[1], 1 - rank, rank == 0 ? t : MPI_INT, recv, 1, MPI_INT, 0, MPI_COMM_WORLD,
        &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (recv[0] != 2 - rank) {
        printf("rank %d: recv[0] is %d, expected %d\n", rank, recv[0], 2 - rank);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
