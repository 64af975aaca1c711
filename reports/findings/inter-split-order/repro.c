// mpicc repro.c -o repro && mpiexec -n 4 ./repro
// An allgatherv hangs on an inter-communicator whose split changed the order of the ranks
// On mpich 5.0.2, MPI_Allgatherv hangs.
// This program was run there, and failed too.
// Rule comm.split (MPI 5.0 §7.4.2), in mpiref's words: A split groups processes by color and ranks
// them by key, then by old rank. MPI_UNDEFINED, or a color that the remote group lacks, gives
// MPI_COMM_NULL.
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
    int send[1] = {100 * rank + 1}, recv[2] = {0};
    MPI_Comm comm[2], inter;

    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 || rank == 2 ? 1 : 0, rank <= 1 ? 1 : 0, &comm[0]);
    MPI_Intercomm_create(comm[0], 1, MPI_COMM_WORLD, rank == 0 || rank == 2 ? 1 : 0, 7, &inter);
    MPI_Comm_split(inter, 0, rank <= 1 ? 0 : 1, &comm[1]);
    MPI_Allgatherv(send, 1, MPI_INT, recv, (int[]){1, 1}, (int[]){0, 1}, MPI_INT, comm[1]);

    MPI_Comm_free(&comm[1]);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm[0]);
    MPI_Finalize();
    return 0;
}
