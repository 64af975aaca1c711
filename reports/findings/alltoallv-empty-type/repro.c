// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 4 ./repro
// An alltoallv of an empty type upsets the next one
// On openmpi 5.0.0, MPI_Alltoallv gives MPI_ERR_TRUNCATE at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[4] = {rank, rank, rank, rank}, y[4] = {-1, -1, -1, -1};
    int sendcounts[4][4] = {{1, 1, 1, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}};
    int recvcounts[4][4] = {{1, 1, 1, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}};
    MPI_Datatype empty;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Alltoallv(x, sendcounts[rank], (int[]){0, 1, 2, 3}, rank == 0 ? empty : MPI_INT, y,
        recvcounts[rank], (int[]){0, 1, 2, 3}, rank == 0 ? empty : MPI_INT, MPI_COMM_WORLD);
    MPI_Alltoallv(x, (int[]){1, 1, 1, 1}, (int[]){0, 1, 2, 3}, MPI_INT, y, (int[]){1, 1, 1, 1},
        (int[]){0, 1, 2, 3}, MPI_INT, MPI_COMM_WORLD);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
