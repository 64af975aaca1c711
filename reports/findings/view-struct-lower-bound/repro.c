// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A view is refused when its filetype has a struct whose first member starts late
// On mpich 5.0.2, MPI_File_set_view gives MPI_ERR_IO, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule view.tiling (MPI 5.0 §14.3), in mpiref's words: A view tiles its filetype from a byte
// displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Datatype late, record, padded, shifted;
    MPI_File fh;
    remove("repro-data");

    MPI_Type_create_hindexed_block(1, 2, (MPI_Aint[]){2}, MPI_BYTE, &late);
    MPI_Type_create_struct(2, (int[]){1, 2}, (MPI_Aint[]){0, 4}, (MPI_Datatype[]){late, MPI_BYTE},
        &record);
    MPI_Type_create_resized(record, 0, 8, &padded);
    MPI_Type_create_hindexed(1, (int[]){1}, (MPI_Aint[]){8}, padded, &shifted);
    MPI_Type_commit(&shifted);
    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_BYTE, shifted, "native", MPI_INFO_NULL);

    MPI_File_close(&fh);
    MPI_Type_free(&shifted);
    MPI_Type_free(&padded);
    MPI_Type_free(&record);
    MPI_Type_free(&late);
    MPI_Finalize();
    return 0;
}
