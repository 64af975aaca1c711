// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// The nonblocking neighborhood alltoallv swaps the blocks on a ring of two
// On openmpi 5.0.11, MPI_Ineighbor_alltoallv leaves a wrong value in y[0] at rank 0.
// This program was run there, and failed too.
// Rule neighbor.cart-blocks (MPI 5.0 §8.6.2), in mpiref's words: On a grid, blocks go by
// dimension, negative side first, and what is sent to one side arrives from the other, even if both
// neighbors are one process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[2] = {10 * rank, 10 * rank + 1}, y[2] = {0}, sendcounts[] = {1, 1};
    int sdispls[] = {0, 1}, recvcounts[] = {1, 1}, rdispls[] = {0, 1};
    MPI_Comm ring;
    MPI_Request req;

    MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){1}, 0, &ring);
    MPI_Ineighbor_alltoallv(x, sendcounts, sdispls, MPI_INT, y, recvcounts, rdispls, MPI_INT, ring,
        &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (y[0] != 11 - 10 * rank) {
        printf("rank %d: y[0] is %d, expected %d\n", rank, y[0], 11 - 10 * rank);
        wrong = 1;
    }

    MPI_Comm_free(&ring);
    MPI_Finalize();
    return wrong;
}
