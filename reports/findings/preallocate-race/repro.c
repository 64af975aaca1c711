// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// MPI_File_preallocate sometimes fails, or leaves a message on the communicator
// On openmpi 5.0.11, MPI_Bcast leaves a wrong value in x[0] at rank 1.
// This program was run there, and failed too.
// Rule file.open (MPI 5.0 §14.2.1), in mpiref's words: Opening a file gives each process a byte
// view, nonatomic mode and pointers at 0. The group and the mode can be queried.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    for (int attempt = 0; attempt < 130; attempt++) {
        int x[1];
        MPI_File fh;
        if (rank == 0)
            remove("repro-data");
        MPI_Barrier(MPI_COMM_WORLD);

        MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
            &fh);
        for (int k = 0; k < 40; k++) {
            MPI_File_preallocate(fh, 8 * k + 8);
            x[0] = rank == 0 ? k + 1 : -1;
            MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD);
            if (!wrong && x[0] != k + 1) {
                printf("rank %d: x[0] is %d, expected %d\n", rank, x[0], k + 1);
                wrong = 1;
            }
        }

        MPI_File_close(&fh);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return wrong;
}
