// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// In atomic mode a nonblocking read reports the count requested at the end of the file
// On mpich 5.0.2, MPI_Get_count puts out a wrong count: 1, not 0.
// This program was run there, and failed too.
// Rule file.short-read (MPI 5.0 §14.4.1.4), in mpiref's words: A read that meets the end of the
// file completes, and its status counts what was there.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int back[1] = {0}, out[1] = {14}, count;
    MPI_File fh;
    MPI_Request req;
    MPI_Status st;
    int stored[4];
    for (int i = 0; i < 4; i++)
        stored[i] = i + 1000;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 16, file);
    fclose(file);
    memset(&st, 0xA5, sizeof st);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh);
    MPI_File_set_atomicity(fh, 1);
    MPI_File_iread_at(fh, 16, back, 1, MPI_INT, &req);
    MPI_Wait(&req, &st);
    MPI_Get_count(&st, MPI_INT, &count);
    if (count != 0) {
        printf("count is %d, expected 0\n", count);
        wrong = 1;
    }
    MPI_Get_elements(&st, MPI_INT, &count);
    MPI_File_write_at(fh, 0, out, 1, MPI_INT, &st);
    MPI_Get_count(&st, MPI_INT, &count);
    MPI_File_close(&fh);

    MPI_Finalize();
    return wrong;
}
