// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A distributed array is wrong when a dimension is close to 2^31
// On openmpi 5.0.11, MPI_Type_size puts out a wrong size: 0, not 1073741823.
// This program was run there, and failed too.
// Rule datatype.size (MPI 5.0 §5.1.5), in mpiref's words: The size of a datatype is the sum of the
// sizes of its entries.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int size;
    MPI_Datatype t;

    MPI_Type_create_darray(2, 1, 1, (int[]){2147483647}, (int[]){MPI_DISTRIBUTE_BLOCK},
        (int[]){MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2}, MPI_ORDER_C, MPI_CHAR, &t);
    MPI_Type_size(t, &size);
    if (size != 1073741823) {
        printf("size is %d, expected 1073741823\n", size);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
