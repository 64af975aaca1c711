// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// A gather from a type of negative extent returns an internal error
// On openmpi 5.0.11, MPI_Gather gives MPI_ERR_INTERN at rank 2, not MPI_SUCCESS.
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

    int x[1] = {rank}, y[3] = {-1, -1, -1};
    MPI_Datatype t;

    MPI_Type_create_resized(MPI_INT, 0, -4, &t);
    MPI_Type_commit(&t);
    MPI_Gather(x, 1, t, y, 1, MPI_INT, 0, MPI_COMM_WORLD);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
