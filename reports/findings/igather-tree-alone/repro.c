// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IGATHER_INTRA_ALGORITHM=tsp_tree mpiexec -n 2 ./repro
// The tree nonblocking gather delivers nothing on one rank
// On mpich 5.0.2, MPI_Igather leaves a wrong value in recv[0] at rank 0.
// This program was run there, and failed too.
// Rule gather.data (MPI 5.0 §6.5), in mpiref's words: A gather puts the data of rank j into block
// j at the root; displacements count extents.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[1] = {100 * rank + 1}, recv[1] = {0};
    MPI_Request req;

    MPI_Igather(send, 1, MPI_INT, recv, 1, MPI_INT, 0, MPI_COMM_SELF, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (recv[0] != 100 * rank + 1) {
        printf("rank %d: recv[0] is %d, expected %d\n", rank, recv[0], 100 * rank + 1);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
