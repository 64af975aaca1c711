// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_File_get_type_extent ignores the representation
// On openmpi 5.0.11, MPI_File_get_type_extent puts out a wrong extent: 8, not 4.
// This program was run there, and failed too.
// Rule datarep.scaling (MPI 5.0 §14.5.1), in mpiref's words: In a file, datatypes take the sizes
// of the representation: displacements in extents scale with them, and those in bytes do not.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Aint extent;
    MPI_File fh;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_LONG, MPI_LONG, "external32", MPI_INFO_NULL);
    MPI_File_get_type_extent(fh, MPI_LONG, &extent);
    if (extent != 4) {
        printf("extent is %lld, expected 4\n", (long long)extent);
        wrong = 1;
    }

    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
