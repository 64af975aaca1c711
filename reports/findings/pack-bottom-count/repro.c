// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// Packing and unpacking refuse MPI_BOTTOM with a count above 1
// On mpich 5.0.2, MPI_Unpack gives MPI_ERR_ARG, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule pack.data (MPI 5.0 §5.2), in mpiref's words: Unpacking gives back what was packed. The
// packed bytes and their number are the library's, and MPI_Pack_size bounds that number.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int y[2] = {0}, x[2] = {7, 8};
    char unit[64] = {0};
    MPI_Aint address;
    MPI_Datatype absolute;
    MPI_Get_address(y, &address);

    MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){address}, MPI_INT, &absolute);
    MPI_Type_commit(&absolute);
    int position = 0;
    MPI_Pack(x, 2, MPI_INT, unit, 64, &position, MPI_COMM_WORLD);
    int position2 = 0;
    MPI_Unpack(unit, 64, &position2, MPI_BOTTOM, 2, absolute, MPI_COMM_WORLD);

    MPI_Type_free(&absolute);
    MPI_Finalize();
    return 0;
}
