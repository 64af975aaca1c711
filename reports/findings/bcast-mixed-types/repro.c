// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A long broadcast fails when the root and the others use different types
// On openmpi 4.0.1, MPI_Bcast gives MPI_ERR_TRUNCATE at rank 1, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule bcast.data (MPI 5.0 §6.4), in mpiref's words: A broadcast copies the root's buffer to every
// other process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    static int x[100000];
    MPI_Datatype t;
    for (int i = 0; i < 100000; i++)
        x[i] = rank + 7;

    MPI_Type_contiguous(100000, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Bcast(x, rank == 0 ? 1 : 100000, rank == 0 ? t : MPI_INT, 0, MPI_COMM_WORLD);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
