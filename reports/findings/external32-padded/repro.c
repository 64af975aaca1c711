// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// An access to external32 corrupts the heap for a memory type whose extent exceeds its size
// On mpich 5.0.2, MPI_File_write_at crashes at rank 0.
// This program was run there, and failed too.
// Rule datatype.map (MPI 5.0 §5.1.2), in mpiref's words: A constructor lays out copies of its old
// types, and a call touches exactly the bytes of the resulting type map.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int out[7], count;
    MPI_File fh;
    MPI_Datatype t;
    MPI_Status st;
    for (int i = 0; i < 7; i++)
        out[i] = 100 * rank + i + 1;
    if (rank == 0)
        remove("repro-data");
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_Type_create_resized(MPI_INT, 0, 8, &t);
    MPI_Type_commit(&t);
    MPI_File_write_at(fh, rank == 0 ? 0 : 4, out, 4, t, &st);
    MPI_Get_count(&st, t, &count);
    MPI_File_close(&fh);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
