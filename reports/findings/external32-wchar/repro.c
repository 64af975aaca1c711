// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_WCHAR is not converted to and from two bytes in external32
// On openmpi 5.0.11, the file is wrong after MPI_File_write.
// This program was run there, and failed too.
// Rule datarep.external32 (MPI 5.0 §14.5.2), in mpiref's words: External32 is big-endian and
// unpadded, with fixed sizes: 4 bytes for long, 2 for wchar_t and 16 for long double.
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    wchar_t x[2] = {65, 8364}, y[2] = {0};
    MPI_File fh;
    MPI_Status status;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_WCHAR, MPI_WCHAR, "external32", MPI_INFO_NULL);
    MPI_File_write(fh, x, 2, MPI_WCHAR, &status);
    MPI_File_read_at(fh, 0, y, 2, MPI_WCHAR, MPI_STATUS_IGNORE);
    MPI_File_close(&fh);

    FILE *file = fopen("repro-data", "rb");
    fseek(file, 1, SEEK_SET);
    long byte = fgetc(file);
    fclose(file);
    if (byte != 65) {
        printf("byte 1 of the file is %ld, expected 65\n", byte);
        wrong = 1;
    }
    MPI_Finalize();
    return wrong;
}
