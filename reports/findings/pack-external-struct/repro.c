// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Pack_external crashes on a struct of two types
// On mpich 5.0.2, MPI_Pack_external crashes.
// This program was run there, and failed too.
// Rule pack.external32 (MPI 5.0 §5.3), in mpiref's words: The external forms of packing take only
// the representation external32, and move exactly its bytes, with no header.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    struct { int a; double b; } x[1];
    unsigned char bytes[12] = {0};
    MPI_Datatype record;
    x[0].a = 1;
    x[0].b = -2;

    MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 8},
        (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &record);
    MPI_Type_commit(&record);
    MPI_Aint position = 0;
    MPI_Pack_external("external32", x, 1, record, bytes, 12, &position);

    MPI_Type_free(&record);
    MPI_Finalize();
    return 0;
}
