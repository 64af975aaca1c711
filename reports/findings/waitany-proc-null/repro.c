// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Waitany overlooks a persistent request whose peer is MPI_PROC_NULL
// On mpich 5.0.2, MPI_Waitany (after MPI_Send_init) puts out a wrong index: MPI_UNDEFINED, not 0.
// This program was run there, and failed too.
// Rule p2p.persistent (MPI 5.0 §3.9), in mpiref's words: Each start of a persistent send or
// receive is like the nonblocking call with its arguments, on what the buffer holds then.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int x[1] = {7}, index;
    MPI_Request req;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);

    MPI_Send_init(x, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &req);
    MPI_Start(&req);
    MPI_Waitany(1, &req, &index, &status);
    if (index != 0) {
        printf("index is %d, expected 0\n", index);
        wrong = 1;
    }

    MPI_Request_free(&req);
    MPI_Finalize();
    return wrong;
}
