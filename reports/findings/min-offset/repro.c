// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// MPI_MIN and MPI_MAX compare MPI_OFFSET values as unsigned
// On openmpi 5.0.11, MPI_Allreduce leaves a wrong value in y[0] at rank 1.
// This program was run there, and failed too.
// Rule op.value (MPI 5.0 §6.9.2), in mpiref's words: A predefined operation computes in its C
// type. Overflow and NaN have no defined result.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    MPI_Offset x[1] = {rank == 0 ? -128 : 5}, y[1] = {0};

    MPI_Allreduce(x, y, 1, MPI_OFFSET, MPI_MIN, MPI_COMM_WORLD);
    if (y[0] != -128) {
        printf("rank %d: y[0] is %lld, expected -128\n", rank, (long long)y[0]);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
