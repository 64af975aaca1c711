// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// An alltoallw in place crashes on types whose data starts far from their origin
// On openmpi 4.0.1, MPI_Alltoallw crashes at rank 1.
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

    static int x[1000001];
    MPI_Datatype t[2];
    if (rank == 0)
        x[1000000] = 1;
    if (rank == 1) {
        x[0] = 10;
        x[1000000] = 11;
    }

    MPI_Type_indexed(1, (int[]){1}, (int[]){0}, MPI_INT, &t[0]);
    MPI_Type_commit(&t[0]);
    MPI_Type_indexed(1, (int[]){1}, (int[]){1000000}, MPI_INT, &t[1]);
    MPI_Type_commit(&t[1]);
    MPI_Alltoallw(MPI_IN_PLACE, NULL, NULL, NULL, x, (int[]){1, 1}, (int[]){0, 0},
        (MPI_Datatype[]){t[0], t[1]}, MPI_COMM_WORLD);

    MPI_Type_free(&t[1]);
    MPI_Type_free(&t[0]);
    MPI_Finalize();
    return 0;
}
