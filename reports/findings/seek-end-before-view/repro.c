// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// Seeking to the end fails when the view starts past the end of the file
// On mpich 5.0.2, MPI_File_seek gives MPI_ERR_ARG, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule pointer.seek (MPI 5.0 §14.4.3), in mpiref's words: A seek counts etypes from the start, the
// pointer or the end of the file, and does not go before the start. The end is the first etype that
// starts after the last byte.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Offset offset, disp;
    MPI_File fh;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 12, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
    MPI_File_seek(fh, 0, MPI_SEEK_END);
    MPI_File_get_position(fh, &offset);
    MPI_File_get_byte_offset(fh, 6, &disp);
    MPI_File_close(&fh);

    MPI_Finalize();
    return 0;
}
