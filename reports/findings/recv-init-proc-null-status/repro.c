// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// The status of a persistent receive from MPI_PROC_NULL has the source MPI_ANY_SOURCE
// On mpich 5.0.2, MPI_Wait (after MPI_Recv_init) puts out a wrong status: (source MPI_ANY_SOURCE,
// tag MPI_ANY_TAG), not (source MPI_PROC_NULL, tag MPI_ANY_TAG).
// This program was run there, and failed too.
// Rule p2p.null-process (MPI 5.0 §3.10), in mpiref's words: Communication with MPI_PROC_NULL
// completes at once and moves nothing.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int x[1] = {4};
    MPI_Request r;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);

    MPI_Recv_init(x, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &r);
    MPI_Start(&r);
    MPI_Wait(&r, &st);
    if (st.MPI_SOURCE != MPI_PROC_NULL) {
        printf("st.MPI_SOURCE is %d, expected MPI_PROC_NULL (%d)\n", st.MPI_SOURCE, MPI_PROC_NULL);
        wrong = 1;
    }

    MPI_Request_free(&r);
    MPI_Finalize();
    return wrong;
}
