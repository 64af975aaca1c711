// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// A rank does not see its own collective write
// On openmpi 5.0.11, MPI_File_read_at leaves a wrong value in back[0] at rank 1.
// This program was run there, and failed too.
// Rule consistency.one-handle (MPI 5.0 §14.6.1), in mpiref's words: Accesses through one handle
// are sequentially consistent unless they conflict while both are in progress.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int out[1], back[1];
    MPI_File fh;
    MPI_Status status;
    if (rank == 0)
        remove("repro-data");
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    for (int k = 0; k < 8; k++) {
        out[0] = rank + 10 * k + 10;
        MPI_File_write_at_all(fh, 4 * rank, out, 1, MPI_INT, MPI_STATUS_IGNORE);
        back[0] = -1;
        MPI_File_read_at(fh, 4 * rank, back, 1, MPI_INT, &status);
        if (back[0] != 10 * k + rank + 10) {
            printf("rank %d: back[0] is %d, expected %d\n", rank, back[0], 10 * k + rank + 10);
            wrong = 1;
        }
    }
    MPI_File_close(&fh);

    MPI_Finalize();
    return wrong;
}
