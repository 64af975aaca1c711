// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A nonblocking collective read reports the count requested at the end of the file
// On mpich 5.0.2, MPI_Get_count puts out a wrong count at rank 0: 8, not 3.
// This program was run there, and failed too.
// Rule file.short-read (MPI 5.0 §14.4.1.4), in mpiref's words: A read that meets the end of the
// file completes, and its status counts what was there.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[8] = {0}, count;
    MPI_File fh;
    MPI_Request req;
    MPI_Status st;
    if (rank == 0) {
        int stored[3];
        for (int i = 0; i < 3; i++)
            stored[i] = i + 100;
        FILE *file = fopen("repro-data", "wb");
        fwrite(stored, 1, 12, file);
        fclose(file);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    memset(&st, 0xA5, sizeof st);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_File_iread_all(fh, x, 8, MPI_INT, &req);
    MPI_Wait(&req, &st);
    MPI_Get_count(&st, MPI_INT, &count);
    if (count != 3) {
        printf("rank %d: count is %d, expected 3\n", rank, count);
        wrong = 1;
    }

    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
