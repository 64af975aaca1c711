// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// The error handler that a file inherits is freed too early
// On mpich 4.0.2, MPI_Errhandler_free crashes.
// This program was run there, and failed too.
// Rule handler.file (MPI 5.0 §14.7), in mpiref's words: A file starts with the handler of
// MPI_FILE_NULL, which is MPI_ERRORS_RETURN until it is set, and which also takes the errors of
// calls without a file handle.
#include <mpi.h>
#include <stdio.h>

static void mark_file_fn(MPI_File *file, int *code, ...)
{
    (void)code;
    int is_null = *file == MPI_FILE_NULL;
    PMPI_Comm_set_name(MPI_COMM_SELF, is_null ? "raised on no file" : "raised on a file");
}

int main(void)
{
    MPI_Init(NULL, NULL);

    MPI_Errhandler mine;
    MPI_File fh;
    remove("repro-data");

    MPI_File_create_errhandler(mark_file_fn, &mine);
    MPI_File_set_errhandler(MPI_FILE_NULL, mine);
    MPI_File_open(MPI_COMM_SELF, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL, &fh);
    MPI_File_close(&fh);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_RETURN);
    MPI_Errhandler_free(&mine);

    MPI_Finalize();
    return 0;
}
