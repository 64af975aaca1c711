// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A persistent allgather moves old data when it is started again
// On mpich 4.0.2, MPI_Allgather_init leaves a wrong value in recv[1] at rank 1.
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

    int send[1] = {100 * rank + 1}, recv[2] = {0};
    MPI_Request req;

    MPI_Allgather_init(send, 1, MPI_INT, recv, 1, MPI_INT, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    for (int k = 0; k < 3; k++) {
        send[0] = 100 * rank + k + 1;
        MPI_Start(&req);
        MPI_Wait(&req, MPI_STATUS_IGNORE);
        if (recv[1] != k + 101) {
            printf("rank %d: recv[1] is %d, expected %d\n", rank, recv[1], k + 101);
            wrong = 1;
        }
    }

    MPI_Request_free(&req);
    MPI_Finalize();
    return wrong;
}
