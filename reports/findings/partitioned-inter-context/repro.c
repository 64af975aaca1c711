// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A partitioned message on an intercommunicator never arrives if one side has more communicators
// On mpich 5.0.2, MPI_Wait (after MPI_Psend_init) hangs.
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

    for (int attempt = 0; attempt < 200; attempt++) {
        /* The alarm turns the hang into a failure. */
        alarm(5);
        int x[1] = {rank + 1};
        MPI_Comm extra, inter;
        MPI_Request send, recv;
        MPI_Status status;

        if (rank == 0)
            MPI_Comm_dup(MPI_COMM_SELF, &extra);
        MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, 1 - rank, 7, &inter);
        if (rank == 0)
            MPI_Psend_init(x, 1, 1, MPI_INT, 0, 5, inter, MPI_INFO_NULL, &send);
        if (rank == 1)
            MPI_Precv_init(x, 1, 1, MPI_INT, 0, 5, inter, MPI_INFO_NULL, &recv);
        MPI_Start(rank == 0 ? &send : &recv);
        if (rank == 0)
            MPI_Pready(0, send);
        MPI_Wait(rank == 0 ? &send : &recv, &status);

        if (rank == 1)
            MPI_Request_free(&recv);
        if (rank == 0)
            MPI_Request_free(&send);
        MPI_Comm_free(&inter);
        if (rank == 0)
            MPI_Comm_free(&extra);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
