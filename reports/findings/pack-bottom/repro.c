// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Pack refuses MPI_BOTTOM
// On mpich 4.0.2, MPI_Pack gives MPI_ERR_ARG, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule pack.data (MPI 5.0 §5.2), in mpiref's words: Unpacking gives back what was packed. The
// packed bytes and their number are the library's, and MPI_Pack_size bounds that number.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int x[1] = {5};
    char unit[100] = {0};
    MPI_Aint address;
    MPI_Datatype placed;
    MPI_Get_address(x, &address);

    MPI_Type_create_hindexed(1, (int[]){1}, (MPI_Aint[]){address}, MPI_INT, &placed);
    MPI_Type_commit(&placed);
    int position = 0;
    MPI_Pack(MPI_BOTTOM, 1, placed, unit, 100, &position, MPI_COMM_WORLD);

    MPI_Type_free(&placed);
    MPI_Finalize();
    return 0;
}
