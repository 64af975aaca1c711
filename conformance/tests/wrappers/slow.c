/* A library whose MPI_Allgather is right but slow: rank 0 computes for a while, and then
 * the call takes a thousand steps. */
#include <mpi.h>

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    int rank;
    PMPI_Comm_rank(comm, &rank);
    for (double start = PMPI_Wtime(); rank == 0 && PMPI_Wtime() - start < 0.4;)
        continue;
    for (int step = 0; step < 1000; step++)
        PMPI_Barrier(comm);
    return PMPI_Allgather(send, sendcount, sendtype, recv, count, type, comm);
}
