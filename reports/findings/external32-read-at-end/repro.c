// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A read from external32 hangs at the end of the file
// On openmpi 5.0.11, MPI_File_read_at hangs.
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
    int back[1] = {0}, count;
    MPI_File fh;
    MPI_Status st;
    unsigned char stored[16];
    for (int i = 0; i < 16; i++)
        stored[i] = i;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 16, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_File_read_at(fh, 4, back, 1, MPI_INT, &st);
    MPI_Get_count(&st, MPI_INT, &count);
    MPI_Get_elements(&st, MPI_INT, &count);
    MPI_File_close(&fh);

    MPI_Finalize();
    return 0;
}
