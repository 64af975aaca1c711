// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A nonblocking scatter of an empty type upsets the next nonblocking collective
// On mpich 5.0.2, MPI_Wait (after MPI_Iallreduce) hangs.
// This program was run there, and failed too.
// Rule scatter.data (MPI 5.0 §6.6), in mpiref's words: A scatter gives block j of the root to rank
// j; displacements count extents.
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
    int send[1] = {rank + 7}, recv[1] = {0};
    MPI_Datatype empty;
    MPI_Request req;
    MPI_Status status;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Iscatter(send, 1 - rank, rank == 0 ? empty : MPI_INT, recv, 1 - rank,
        rank == 0 ? empty : MPI_INT, 0, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &status);
    MPI_Iallreduce(send, recv, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &status);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
