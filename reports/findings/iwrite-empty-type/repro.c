// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A nonblocking file access with an empty datatype divides by zero
// On openmpi 5.0.11, MPI_File_iwrite crashes.
// This program was run there, and failed too.
// Rule file.write (MPI 5.0 §14.4.1.4), in mpiref's words: A write puts its buffer into the view,
// starting at its offset, and leaves the holes alone.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[1] = {0};
    MPI_Offset size;
    MPI_Datatype empty;
    MPI_File fh;
    MPI_Request req;
    remove("repro-data");

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_iwrite(fh, x, 1, empty, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    MPI_File_get_size(fh, &size);

    MPI_File_close(&fh);
    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
