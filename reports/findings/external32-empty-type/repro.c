// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A collective access to external32 crashes on an empty type
// On mpich 5.0.2, MPI_File_write_at_all crashes.
// This program was run there, and failed too.
// Rule file.collective (MPI 5.0 §14.6.4), in mpiref's words: The processes of a collective access
// may pass different counts, datatypes, offsets and views, a count of zero included.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int out[1] = {0}, count;
    MPI_File fh;
    MPI_Datatype empty;
    MPI_Status st;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_File_write_at_all(fh, 0, out, 1, empty, &st);
    MPI_Get_count(&st, empty, &count);
    MPI_File_close(&fh);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
