// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_Pack_external_size gives a long its size in memory
// On openmpi 5.0.11, MPI_Pack_external_size puts out a wrong size: 8, not 4.
// This program was run there, and failed too.
// Rule pack.external32 (MPI 5.0 §5.3), in mpiref's words: The external forms of packing take only
// the representation external32, and move exactly its bytes, with no header.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    MPI_Aint size;

    MPI_Pack_external_size("external32", 1, MPI_LONG, &size);
    if (size != 4) {
        printf("size is %lld, expected 4\n", (long long)size);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
