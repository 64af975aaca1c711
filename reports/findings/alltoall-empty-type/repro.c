// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// An alltoall hangs when one rank counts elements of an empty type
// On mpich 5.0.2, MPI_Alltoall hangs.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    int x[1] = {0}, y[1] = {5};
    MPI_Datatype empty;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Alltoall(x, 1 - rank, rank == 0 ? empty : MPI_INT, y, 1 - rank, rank == 0 ? empty : MPI_INT,
        MPI_COMM_WORLD);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
