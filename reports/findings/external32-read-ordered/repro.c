// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_File_read_ordered does not convert from external32
// On mpich 5.0.2, MPI_File_read_ordered leaves a wrong value in x[0].
// This program was run there, and failed too.
// Rule datarep.conversion (MPI 5.0 §14.5.3.2), in mpiref's words: Conversion goes through the
// basic elements of the memory datatype, tiled over the buffer.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[1] = {0};
    MPI_File fh;
    MPI_Status status;
    int stored[1];
    stored[0] = 33619968;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 4, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_File_read_ordered(fh, x, 1, MPI_INT, &status);
    if (x[0] != 258) {
        printf("x[0] is %d, expected 258\n", x[0]);
        wrong = 1;
    }

    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
