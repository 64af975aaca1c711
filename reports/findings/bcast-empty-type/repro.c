// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A broadcast of an empty type leaves a message for the next one
// On openmpi 5.0.11, MPI_Bcast leaves a wrong value in x[0] at rank 1.
// This program was run there, and failed too.
// Rule bcast.data (MPI 5.0 §6.4), in mpiref's words: A broadcast copies the root's buffer to every
// other process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {-1};
    MPI_Datatype empty;
    MPI_Comm comm;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    for (int k = 0; k < 12; k++) {
        MPI_Bcast(x, 1 - rank, rank == 0 ? empty : MPI_INT, 0, comm);
        x[0] = 100 * rank + k;
        MPI_Bcast(x, 1, MPI_INT, 0, comm);
        if (x[0] != k) {
            printf("rank %d: x[0] is %d, expected %d\n", rank, x[0], k);
            wrong = 1;
        }
    }

    MPI_Comm_free(&comm);
    MPI_Type_free(&empty);
    MPI_Finalize();
    return wrong;
}
