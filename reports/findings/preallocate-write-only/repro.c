// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_File_preallocate fails on a write-only file that has data
// On openmpi 5.0.11, MPI_File_preallocate gives MPI_ERR_ACCESS, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule file.resize (MPI 5.0 §14.2.4), in mpiref's words: MPI_File_set_size truncates or extends
// and MPI_File_preallocate only extends. New bytes are undefined, and no pointer moves.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int header[2] = {7, 7};
    MPI_File fh;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_WRONLY | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_write(fh, header, 2, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_preallocate(fh, 100);
    MPI_File_close(&fh);

    MPI_Finalize();
    return 0;
}
