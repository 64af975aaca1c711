// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_File_sync fails while an access to another file is pending
// On openmpi 5.0.11, MPI_File_sync gives MPI_ERR_OTHER, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule consistency.sync (MPI 5.0 §14.6.1), in mpiref's words: Otherwise conflicting accesses need
// a sync after the one, a sync before the other, and something that orders the two syncs. Open and
// close count as syncs; a sync need not wait for anyone.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[1] = {7};
    MPI_File fh, log;
    MPI_Request req;
    remove("repro-data");
    remove("repro-log");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_open(MPI_COMM_WORLD, "repro-log", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &log);
    MPI_File_iwrite_at(fh, 0, x, 1, MPI_INT, &req);
    MPI_File_sync(log);
    MPI_Wait(&req, MPI_STATUS_IGNORE);

    MPI_File_close(&log);
    MPI_File_close(&fh);
    MPI_Finalize();
    return 0;
}
