// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// An hvector of adjacent blocks has wrong bounds past 2^31 elements
// On openmpi 5.0.11, MPI_Type_get_extent puts out a wrong extent: 4, not 4294967300.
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

    MPI_Aint lb, extent;
    MPI_Datatype t;

    MPI_Type_create_hvector(4, 1073741825, 1073741825, MPI_CHAR, &t);
    MPI_Type_get_extent(t, &lb, &extent);
    if (extent != 4294967300) {
        printf("extent is %lld, expected 4294967300\n", (long long)extent);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
