// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A collective file access of an empty type leaves its status unset
// On mpich 5.0.2, MPI_Get_count puts out a wrong count: MPI_UNDEFINED, not 0.
// This program was run there, and failed too.
// Rule status.count (MPI 5.0 §3.2.5), in mpiref's words: MPI_Get_count gives the number of whole
// datatypes transferred, or MPI_UNDEFINED if part of one is left over.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int back[1] = {0}, count;
    MPI_File fh;
    MPI_Datatype empty;
    MPI_Status st;
    int stored[4];
    for (int i = 0; i < 4; i++)
        stored[i] = i + 1000;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 16, file);
    fclose(file);
    memset(&st, 0xA5, sizeof st);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh);
    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_File_read_at_all(fh, 0, back, 1, empty, &st);
    MPI_Get_count(&st, empty, &count);
    if (count != 0) {
        printf("count is %d, expected 0\n", count);
        wrong = 1;
    }
    MPI_File_close(&fh);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return wrong;
}
