// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_Alltoallw on one rank takes its displacements for multiples of the extent
// On openmpi 5.0.11, MPI_Alltoallw leaves a wrong value in recv[1].
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int send[2] = {1, 2}, recv[2] = {0};

    MPI_Alltoallw(send, (int[]){1}, (int[]){4}, (MPI_Datatype[]){MPI_INT}, recv, (int[]){1},
        (int[]){4}, (MPI_Datatype[]){MPI_INT}, MPI_COMM_WORLD);
    if (recv[1] != 2) {
        printf("recv[1] is %d, expected 2\n", recv[1]);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
