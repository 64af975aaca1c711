// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A nonblocking collective file access crashes if its datatype is freed before it completes
// On mpich 5.0.2, MPI_Wait (after MPI_File_iwrite_at_all) crashes.
// This program was run there, and failed too.
// Rule handle.freed-in-use (MPI 5.0 §2.5.1), in mpiref's words: Freeing a handle nulls it, and
// pending operations that use the object complete as if nothing had happened.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int out[3] = {1, 2, 3};
    MPI_File fh;
    MPI_Datatype t;
    MPI_Request req;
    MPI_Status status;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_Type_vector(2, 1, 2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_File_iwrite_at_all(fh, 0, out, 1, t, &req);
    MPI_Type_free(&t);
    MPI_Wait(&req, &status);
    MPI_File_close(&fh);

    MPI_Finalize();
    return 0;
}
