// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// MPI_Exscan refuses a null receive buffer at rank 0
// On mpich 5.0.2, MPI_Exscan gives MPI_ERR_BUFFER at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule exscan.rank-0 (MPI 5.0 §6.11.2), in mpiref's words: An exclusive scan leaves the receive
// buffer of rank 0 undefined, or unchanged if it is in place.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {5}, y[1] = {0};

    MPI_Exscan(x, rank == 0 ? NULL : y, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

    MPI_Finalize();
    return 0;
}
