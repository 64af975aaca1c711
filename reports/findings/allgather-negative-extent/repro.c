// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// An allgather into a type of negative extent corrupts the heap
// On openmpi 5.0.11, MPI_Allgather crashes at rank 1.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {rank}, y[3] = {0};
    MPI_Datatype t;

    MPI_Type_create_resized(MPI_INT, 0, -4, &t);
    MPI_Type_commit(&t);
    MPI_Allgather(x, 1, MPI_INT, &y[2], 1, t, MPI_COMM_WORLD);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
