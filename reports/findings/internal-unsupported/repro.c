// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// The internal representation is refused
// On openmpi 5.0.11, MPI_File_set_view gives MPI_ERR_UNSUPPORTED_DATAREP, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule datarep.supported (MPI 5.0 §14.5), in mpiref's words: A view's representation is native,
// internal, external32 or a registered one. Internal reads back what it wrote, in a format of its
// own.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Offset offset;
    MPI_File fh;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "internal", MPI_INFO_NULL);
    MPI_File_get_position(fh, &offset);

    MPI_File_close(&fh);
    MPI_Finalize();
    return 0;
}
