// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// In external32 a long is laid out as if it had its size in memory
// On openmpi 5.0.11, MPI_File_get_position puts out a wrong offset: 1, not 2.
// This program was run there, and failed too.
// Rule datarep.external32 (MPI 5.0 §14.5.2), in mpiref's words: External32 is big-endian and
// unpadded, with fixed sizes: 4 bytes for long, 2 for wchar_t and 16 for long double.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    long x[2] = {1, 2};
    MPI_Offset offset;
    MPI_File fh;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_LONG, MPI_LONG, "external32", MPI_INFO_NULL);
    MPI_File_write(fh, x, 2, MPI_LONG, MPI_STATUS_IGNORE);
    MPI_File_get_position(fh, &offset);
    if (offset != 2) {
        printf("offset is %lld, expected 2\n", (long long)offset);
        wrong = 1;
    }
    MPI_File_close(&fh);

    MPI_Finalize();
    return wrong;
}
