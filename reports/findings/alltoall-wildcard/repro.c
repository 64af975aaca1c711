// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Alltoall on one rank hangs while a receive of any message is pending
// On mpich 5.0.2, MPI_Alltoall hangs.
// This program was run there, and failed too.
// Rule sync.progress (MPI 5.0 §2.9), in mpiref's words: Once its partners have started it, an
// operation completes, as long as they are blocked in MPI or keep polling it.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    int heard[64] = {0}, x[1] = {7}, y[1] = {0};
    MPI_Request listener;

    MPI_Irecv(heard, 64, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &listener);
    MPI_Alltoall(x, 1, MPI_INT, y, 1, MPI_INT, MPI_COMM_WORLD);
    MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Wait(&listener, MPI_STATUS_IGNORE);

    MPI_Finalize();
    return 0;
}
