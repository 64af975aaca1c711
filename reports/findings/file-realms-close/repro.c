// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// Closing a file crashes under the hint romio_cb_pfr
// On mpich 5.0.2, MPI_File_close crashes.
// This program was run there, and failed too.
// Rule file.close (MPI 5.0 §14.2.2), in mpiref's words: Closing syncs the file, and deletes it if
// it was opened with MPI_MODE_DELETE_ON_CLOSE.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Info hints;
    MPI_File fh;
    remove("repro-data");
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "romio_cb_pfr", "enable");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, hints, &fh);
    MPI_File_close(&fh);

    MPI_Info_free(&hints);
    MPI_Finalize();
    return 0;
}
