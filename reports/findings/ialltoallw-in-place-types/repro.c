// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A nonblocking alltoallw in place truncates a block when a rank's own block has another type
// On mpich 4.0.2, MPI_Ialltoallw gives MPI_ERR_TRUNCATE at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule in-place.data (MPI 5.0 §6.2.1), in mpiref's words: With MPI_IN_PLACE, a process's own data
// stands in its other buffer, and the count and datatype that go with the missing one are ignored.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int recv[4], sendcounts[] = {0, 0}, sdispls[] = {0, 0};
    MPI_Datatype sendtypes[] = {MPI_INT, MPI_INT}, t, far;
    int recvcounts[] = {rank + 1, 2 - rank}, rdispls[2][2] = {{-67108864, 8}, {0, -67108856}};
    MPI_Request req;
    for (int i = 0; i < 4; i++)
        recv[i] = 100 * rank + i + 1;

    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){67108864}, t, &far);
    MPI_Type_commit(&far);
    MPI_Datatype recvtypes[2][2] = {{far, MPI_INT}, {MPI_INT, far}};
    MPI_Ialltoallw(MPI_IN_PLACE, sendcounts, sdispls, sendtypes, recv, recvcounts, rdispls[rank],
        recvtypes[rank], MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);

    MPI_Type_free(&far);
    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
