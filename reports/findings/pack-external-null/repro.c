// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Pack_external refuses a null buffer of no elements
// On mpich 5.0.2, MPI_Pack_external gives MPI_ERR_ARG, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule pack.external32 (MPI 5.0 §5.3), in mpiref's words: The external forms of packing take only
// the representation external32, and move exactly its bytes, with no header.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    char parcel[64] = {0};

    MPI_Aint position = 0;
    MPI_Pack_external("external32", NULL, 0, MPI_INT, parcel, 64, &position);

    MPI_Finalize();
    return 0;
}
