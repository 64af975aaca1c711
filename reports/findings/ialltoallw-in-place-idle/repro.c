// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A nonblocking alltoallw in place hangs when all counts of one rank are zero
// On openmpi 5.0.11, MPI_Wait (after MPI_Ialltoallw) hangs.
// This program was run there, and failed too.
// Rule in-place.data (MPI 5.0 §6.2.1), in mpiref's words: With MPI_IN_PLACE, a process's own data
// stands in its other buffer, and the count and datatype that go with the missing one are ignored.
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
    int recv[1] = {100 * rank + 1}, sendcounts[] = {0, 0}, sdispls[] = {0, 0};
    MPI_Datatype sendtypes[] = {MPI_INT, MPI_INT}, recvtypes[] = {MPI_INT, MPI_INT};
    int recvcounts[] = {1 - rank, 0}, rdispls[2][2] = {{0, 4}, {0, 0}};
    MPI_Request req;
    MPI_Status status;

    MPI_Ialltoallw(MPI_IN_PLACE, sendcounts, sdispls, sendtypes, recv, recvcounts, rdispls[rank],
        recvtypes, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &status);

    MPI_Finalize();
    return 0;
}
