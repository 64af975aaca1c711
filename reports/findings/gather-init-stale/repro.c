// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A persistent gather moves the root's data of the time of initialization
// On mpich 4.0.2, MPI_Gather_init leaves a wrong value in all[0] at rank 0.
// This program was run there, and failed too.
// Rule persistent.data (MPI 5.0 §6.13), in mpiref's words: Persistent collectives match in the
// order of initialization and start in any order; each start moves the data that is there at that
// time.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {-1}, all[2] = {-1, -1};
    MPI_Request req;

    MPI_Gather_init(x, 1, MPI_INT, all, 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    x[0] = rank;
    MPI_Start(&req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (rank == 0 && all[0] != 0) {
        printf("rank %d: all[0] is %d, expected 0\n", rank, all[0]);
        wrong = 1;
    }

    MPI_Request_free(&req);
    MPI_Finalize();
    return wrong;
}
