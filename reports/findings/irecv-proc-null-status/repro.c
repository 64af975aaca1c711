// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// The status of a nonblocking receive from MPI_PROC_NULL has source 0
// On mpich 4.0.2, MPI_Wait (after MPI_Irecv) puts out a wrong status: (source 0, tag 0), not
// (source MPI_PROC_NULL, tag MPI_ANY_TAG).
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

    int x[1] = {0};
    MPI_Request req;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);

    MPI_Irecv(x, 1, MPI_INT, MPI_PROC_NULL, 10, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &st);
    if (st.MPI_SOURCE != MPI_PROC_NULL) {
        printf("st.MPI_SOURCE is %d, expected MPI_PROC_NULL (%d)\n", st.MPI_SOURCE, MPI_PROC_NULL);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
