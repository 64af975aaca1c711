// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A nonblocking read that meets the end of the file hangs or miscounts
// On openmpi 5.0.11, MPI_Wait (after MPI_File_iread) hangs.
// This program was run there, and failed too.
// Rule file.short-read (MPI 5.0 §14.4.1.4), in mpiref's words: A read that meets the end of the
// file completes, and its status counts what was there.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    int x[8] = {0}, count;
    MPI_File fh;
    MPI_Request req;
    MPI_Status st;
    int stored[3];
    for (int i = 0; i < 3; i++)
        stored[i] = i + 100;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 12, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_File_iread(fh, x, 8, MPI_INT, &req);
    MPI_Wait(&req, &st);
    MPI_Get_count(&st, MPI_INT, &count);

    MPI_File_close(&fh);
    MPI_Finalize();
    return 0;
}
