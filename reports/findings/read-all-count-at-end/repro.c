// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A collective read that meets the end of the file reports the count requested
// On openmpi 5.0.11, MPI_Get_count puts out a wrong count at rank 1: 8, not 3.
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
    MPI_Datatype slot;
    MPI_Status st;
    if (rank == 0) {
        int stored[6];
        for (int i = 0; i < 6; i++)
            stored[i] = i + 100;
        FILE *file = fopen("repro-data", "wb");
        fwrite(stored, 1, 24, file);
        fclose(file);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    memset(&st, 0xA5, sizeof st);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_Type_create_resized(MPI_INT, 0, 8, &slot);
    MPI_Type_commit(&slot);
    MPI_File_set_view(fh, rank == 0 ? 0 : 4, MPI_INT, slot, "native", MPI_INFO_NULL);
    MPI_File_read_all(fh, x, 8, MPI_INT, &st);
    MPI_Get_count(&st, MPI_INT, &count);
    if (count != 3) {
        printf("rank %d: count is %d, expected 3\n", rank, count);
        wrong = 1;
    }

    MPI_Type_free(&slot);
    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
