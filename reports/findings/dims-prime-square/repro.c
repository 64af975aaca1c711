// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_Dims_create does not split the square of an odd prime
// On openmpi 4.0.1, MPI_Dims_create puts out a wrong dims: [25, 1], not [5, 5].
// This program was run there, and failed too.
// Rule dims.balanced (MPI 5.0 §8.5.2), in mpiref's words: MPI_Dims_create keeps the positive
// entries and fills the others with factors as close to each other as possible, largest first.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int dims[] = {0, 0};
    MPI_Dims_create(25, 2, dims);
    if (dims[0] != 5) {
        printf("dims[0] is %d, expected 5\n", dims[0]);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
