// mpicc repro.c -o repro && mpiexec -n 4 ./repro
// A nonblocking alltoallw in place goes wrong beside blocks of an empty type
// On mpich 4.0.2, MPI_Ialltoallw leaves a wrong value in recv[0] at rank 3.
// This program was run there, and failed too.
// Rule in-place.data (MPI 5.0 §6.2.1), in mpiref's words: With MPI_IN_PLACE, a process's own data
// stands in its other buffer, and the count and datatype that go with the missing one are ignored.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int recv[3] = {100 * rank + 1, 100 * rank + 2, 100 * rank + 3}, sdispls[] = {0, 0, 0, 0};
    int sendcounts[] = {0, 0, 0, 0};
    MPI_Datatype sendtypes[] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT}, empty;
    int recvcounts[4][4] = {{0, 1, 0, 1}, {1, 0, 2, 0}, {0, 1, 0, 1}, {1, 0, 1, 0}};
    int rdispls[4][4] = {{0, 0, 0, 0}, {0, 4, 4, 12}, {0, 0, 0, 0}, {0, 0, 0, 4}};
    MPI_Comm comm;
    MPI_Request req;

    MPI_Comm_split(MPI_COMM_WORLD, 0, 3 - rank, &comm);
    MPI_Type_vector(2, 0, 1, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Datatype recvtypes[4][4] = {{MPI_INT, empty, MPI_INT, MPI_INT}, {MPI_INT, MPI_INT, MPI_INT,
        MPI_INT}, {MPI_INT, empty, MPI_INT, empty}, {empty, MPI_INT, MPI_INT, MPI_INT}};
    MPI_Ialltoallw(MPI_IN_PLACE, sendcounts, sdispls, sendtypes, recv, recvcounts[rank],
        rdispls[rank], recvtypes[rank], comm, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (rank == 3 && recv[0] != 101) {
        printf("rank %d: recv[0] is %d, expected 101\n", rank, recv[0]);
        wrong = 1;
    }

    MPI_Type_free(&empty);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return wrong;
}
