// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A nonblocking read from external32 crashes if its datatype is freed before it completes
// On openmpi 5.0.11, MPI_Wait (after MPI_File_iread_at) crashes.
// This program was run there, and failed too.
// Rule handle.freed-in-use (MPI 5.0 §2.5.1), in mpiref's words: Freeing a handle nulls it, and
// pending operations that use the object complete as if nothing had happened.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int back[2] = {0};
    MPI_File fh;
    MPI_Datatype t;
    MPI_Request req;
    MPI_Status status;
    unsigned char stored[76];
    for (int i = 0; i < 76; i++)
        stored[i] = i;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 76, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_File_iread_at(fh, 0, back, 1, t, &req);
    MPI_Type_free(&t);
    MPI_Wait(&req, &status);
    MPI_File_close(&fh);

    MPI_Finalize();
    return 0;
}
