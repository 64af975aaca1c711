// mpicc repro.c -o repro && mpiexec -n 3 ./repro
// A persistent scatter fails when it is started again
// On mpich 4.0.2, MPI_Scatter_init gives MPI_ERR_OTHER at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule persistent.data (MPI 5.0 §6.13), in mpiref's words: Persistent collectives match in the
// order of initialization and start in any order; each start moves the data that is there at that
// time.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int all[3] = {0}, x[1] = {0};
    MPI_Request req;

    MPI_Scatter_init(all, 1, MPI_INT, x, 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    for (int k = 0; k < 3; k++) {
        for (int i = 0; i < 3; i++)
            all[i] = k + i;
        MPI_Start(&req);
        MPI_Wait(&req, MPI_STATUS_IGNORE);
    }

    MPI_Request_free(&req);
    MPI_Finalize();
    return 0;
}
