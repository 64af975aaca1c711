// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A read from external32 crashes on a memory type with a negative stride
// On mpich 5.0.2, MPI_File_read_at crashes.
// This program was run there, and failed too.
// Rule datatype.map (MPI 5.0 §5.1.2), in mpiref's words: A constructor lays out copies of its old
// types, and a call touches exactly the bytes of the resulting type map.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int back[3] = {0}, count;
    MPI_File fh;
    MPI_Datatype t;
    MPI_Status st;
    unsigned char stored[76];
    for (int i = 0; i < 76; i++)
        stored[i] = i;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 76, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_Type_vector(2, 1, -2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_File_read_at(fh, 0, &back[2], 1, t, &st);
    MPI_Get_count(&st, t, &count);
    MPI_File_close(&fh);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
