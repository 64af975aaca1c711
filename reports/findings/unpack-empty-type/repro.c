// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Unpack divides by zero for a datatype without entries
// On mpich 4.0.2, MPI_Unpack crashes.
// This program was run there, and failed too.
// Rule pack.data (MPI 5.0 §5.2), in mpiref's words: Unpacking gives back what was packed. The
// packed bytes and their number are the library's, and MPI_Pack_size bounds that number.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    char parcel[64] = {0};
    int x[1] = {0};
    MPI_Datatype empty;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    int position = 0;
    MPI_Pack(x, 1, empty, parcel, 64, &position, MPI_COMM_WORLD);
    int position2 = 0;
    MPI_Unpack(parcel, 64, &position2, x, 1, empty, MPI_COMM_WORLD);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
