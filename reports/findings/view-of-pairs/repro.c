// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_io='^ompio' OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A view of a padded pair type ends the job
// On openmpi+romio 5.0.11, MPI_File_set_view crashes.
// This program was run there, and failed too.
// Rule view.tiling (MPI 5.0 §14.3), in mpiref's words: A view tiles its filetype from a byte
// displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_File fh;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_DOUBLE_INT, MPI_DOUBLE_INT, "native", MPI_INFO_NULL);
    MPI_File_close(&fh);

    MPI_Finalize();
    return 0;
}
