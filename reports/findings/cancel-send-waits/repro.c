// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// The wait for a cancelled send is not local
// On openmpi 5.0.11, MPI_Wait (after MPI_Issend) hangs.
// This program was run there, and failed too.
// Rule cancel.either (MPI 5.0 §3.8.4), in mpiref's words: An operation that is marked for
// cancellation either takes place or has no effect at all, and its status says which. Waiting for
// it is local.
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
    int x[1] = {7}, flag;
    MPI_Request r;
    MPI_Status st;

    if (rank == 0) {
        MPI_Issend(x, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &r);
        MPI_Cancel(&r);
        MPI_Wait(&r, &st);
        MPI_Test_cancelled(&st, &flag);
    }
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_Finalize();
    return 0;
}
