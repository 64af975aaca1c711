// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_io='^ompio' OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A collective write leaves the status unset at a rank without data
// On openmpi+romio 4.1.4, MPI_Get_count puts out a wrong count at rank 1: MPI_UNDEFINED, not 0.
// This program was run there, and failed too.
// Rule status.count (MPI 5.0 §3.2.5), in mpiref's words: MPI_Get_count gives the number of whole
// datatypes transferred, or MPI_UNDEFINED if part of one is left over.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[4] = {7, 7, 7, 7}, count;
    MPI_File fh;
    MPI_Status st;
    if (rank == 0)
        remove("repro-data");
    MPI_Barrier(MPI_COMM_WORLD);
    memset(&st, 0xA5, sizeof st);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_write_at_all(fh, 0, x, rank == 0 ? 4 : 0, MPI_INT, &st);
    MPI_Get_count(&st, MPI_INT, &count);
    if (rank == 1 && count != 0) {
        printf("rank %d: count is %d, expected 0\n", rank, count);
        wrong = 1;
    }
    MPI_File_close(&fh);

    MPI_Finalize();
    return wrong;
}
