// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A long gather fails when senders and root use different types
// On openmpi 4.0.1, MPI_Gather gives MPI_ERR_TRUNCATE at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule gather.data (MPI 5.0 §6.5), in mpiref's words: A gather puts the data of rank j into block
// j at the root; displacements count extents.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    static int x[50000], all[100000];
    MPI_Datatype t;
    for (int i = 0; i < 50000; i++)
        x[i] = rank + 1;

    MPI_Type_contiguous(50000, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Gather(x, 1, t, all, 50000, MPI_INT, 0, MPI_COMM_WORLD);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
