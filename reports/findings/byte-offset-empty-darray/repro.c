// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_File_get_byte_offset divides by zero at a rank that has no part of a distributed array
// On mpich 5.0.2, MPI_File_get_byte_offset crashes.
// This program was run there, and failed too.
// Rule view.tiling (MPI 5.0 §14.3), in mpiref's words: A view tiles its filetype from a byte
// displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int distribs[] = {MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_CYCLIC};
    MPI_Offset disp;
    MPI_Datatype part;
    MPI_File fh;
    remove("repro-data");

    MPI_Type_create_darray(2, 1, 2, (int[]){3, 3}, distribs, (int[]){2, 3}, (int[]){1, 2},
        MPI_ORDER_C, MPI_INT, &part);
    MPI_Type_commit(&part);
    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_INT, part, "native", MPI_INFO_NULL);
    MPI_File_get_byte_offset(fh, 0, &disp);
    MPI_File_close(&fh);

    MPI_Type_free(&part);
    MPI_Finalize();
    return 0;
}
