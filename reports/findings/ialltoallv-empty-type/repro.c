// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A nonblocking alltoallv hangs when one rank counts elements of an empty type
// On openmpi 4.1.4, MPI_Wait (after MPI_Ialltoallv) hangs.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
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
    int send[1] = {0}, recv[1] = {0}, sendcounts[] = {1 - rank, 1 - rank};
    int sdispls[] = {0, 1 - rank}, recvcounts[] = {1 - rank, 1 - rank};
    int rdispls[] = {0, 1 - rank};
    MPI_Datatype empty;
    MPI_Request req;
    MPI_Status status;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Ialltoallv(send, sendcounts, sdispls, rank == 0 ? empty : MPI_INT, recv, recvcounts,
        rdispls, rank == 0 ? empty : MPI_INT, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &status);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
