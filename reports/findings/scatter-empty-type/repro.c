// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A scatter of an empty type leaves a message for the next one
// On openmpi 5.0.11, MPI_Scatter leaves a wrong value in x[0] at rank 1.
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

    int all[2] = {7, 8}, x[1] = {0};
    MPI_Datatype empty;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Scatter(all, 1 - rank, rank == 0 ? empty : MPI_INT, x, 1 - rank,
        rank == 0 ? empty : MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Scatter(all, 1, MPI_INT, x, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (x[0] != rank + 7) {
        printf("rank %d: x[0] is %d, expected %d\n", rank, x[0], rank + 7);
        wrong = 1;
    }

    MPI_Type_free(&empty);
    MPI_Finalize();
    return wrong;
}
