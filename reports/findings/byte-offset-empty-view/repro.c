// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_io='^ompio' OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_File_get_byte_offset divides by zero in a view that shows nothing
// On openmpi+romio 4.1.4, MPI_File_get_byte_offset crashes.
// This program was run there, and failed too.
// Rule view.tiling (MPI 5.0 §14.3), in mpiref's words: A view tiles its filetype from a byte
// displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Offset disp;
    MPI_Datatype nothing;
    MPI_File fh;
    remove("repro-data");

    MPI_Type_contiguous(0, MPI_BYTE, &nothing);
    MPI_Type_commit(&nothing);
    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_BYTE, nothing, "native", MPI_INFO_NULL);
    MPI_File_get_byte_offset(fh, 0, &disp);
    MPI_File_close(&fh);

    MPI_Type_free(&nothing);
    MPI_Finalize();
    return 0;
}
