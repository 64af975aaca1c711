// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A struct of adjacent blocks of one type has wrong bounds past 2^31 elements
// On openmpi 4.1.4, MPI_Type_get_extent puts out a wrong lb: -2147483649, not 0.
// This program was run there, and failed too.
// Rule datatype.extent (MPI 5.0 §5.1.6), in mpiref's words: Bound markers, if there are any, give
// a datatype's bounds. Otherwise its entries do, and the extent is rounded up to their strictest
// alignment.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int blocklengths[] = {1073741824, 1073741824, 1073741824, 1073741824};
    MPI_Aint lb, extent;
    MPI_Datatype t;

    MPI_Type_create_struct(4, blocklengths, (MPI_Aint[]){0, 1073741824, 2147483648, 3221225472},
        (MPI_Datatype[]){MPI_CHAR, MPI_CHAR, MPI_CHAR, MPI_CHAR}, &t);
    MPI_Type_get_extent(t, &lb, &extent);
    if (lb != 0) {
        printf("lb is %lld, expected 0\n", (long long)lb);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
