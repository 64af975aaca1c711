// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// MPI_Comm_create_group hangs while a receive of any message is pending
// On openmpi 5.0.11, MPI_Comm_create_group hangs.
// This program was run there, and failed too.
// Rule sync.progress (MPI 5.0 §2.9), in mpiref's words: Once its partners have started it, an
// operation completes, as long as they are blocked in MPI or keep polling it.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    int x[64] = {0};
    MPI_Request listener;
    MPI_Group all;
    MPI_Comm comm;

    MPI_Irecv(x, 64, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &listener);
    MPI_Comm_group(MPI_COMM_WORLD, &all);
    MPI_Comm_create_group(MPI_COMM_WORLD, all, 3, &comm);
    MPI_Send(NULL, 0, MPI_INT, rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&listener, MPI_STATUS_IGNORE);

    MPI_Comm_free(&comm);
    MPI_Group_free(&all);
    MPI_Finalize();
    return 0;
}
