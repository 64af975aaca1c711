// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// Nonblocking accesses are not converted to external32
// On mpich 5.0.2, the file is wrong after MPI_File_iwrite_all.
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

    int x[1] = {258};
    MPI_File fh;
    MPI_Request req;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_File_iwrite_all(fh, x, 1, MPI_INT, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    MPI_File_close(&fh);

    FILE *file = fopen("repro-data", "rb");
    fseek(file, 0, SEEK_SET);
    long byte = fgetc(file);
    fclose(file);
    if (byte != 0) {
        printf("byte 0 of the file is %ld, expected 0\n", byte);
        wrong = 1;
    }
    MPI_Finalize();
    return wrong;
}
