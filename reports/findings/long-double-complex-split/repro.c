// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A long message of long double complex values overflows a buffer when its type has holes
// On openmpi 5.0.11, MPI_Gather crashes at rank 0.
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

    long double send[502], recv[756] = {0};
    MPI_Aint lb, extent;
    MPI_Datatype t, t2;
    for (int i = 0; i < 251; i++)
        send[2 * i] = 100 * rank + i + 1;
    for (int i = 0; i < 251; i++)
        send[2 * i + 1] = rank == 0 ? i % 3 - 1 : (i + 1) % 3 - 1;

    MPI_Type_get_extent(MPI_C_LONG_DOUBLE_COMPLEX, &lb, &extent);
    MPI_Type_create_resized(MPI_C_LONG_DOUBLE_COMPLEX, 0, 64, &t);
    MPI_Type_commit(&t);
    MPI_Type_vector(2, 1, 2, MPI_C_LONG_DOUBLE_COMPLEX, &t2);
    MPI_Type_commit(&t2);
    MPI_Gather(send, 126, t, recv, rank == 0 ? 63 : 0, rank == 0 ? t2 : MPI_C_LONG_DOUBLE_COMPLEX,
        0, MPI_COMM_WORLD);

    MPI_Type_free(&t2);
    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
