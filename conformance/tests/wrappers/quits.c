/* A library in which rank 1 ends the job in MPI_Scan, while rank 0 is still in an earlier call. */
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

static int rank(void)
{
    int own;
    PMPI_Comm_rank(MPI_COMM_WORLD, &own);
    return own;
}

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype *made)
{
    if (rank() == 0)
        sleep(3);
    return PMPI_Type_contiguous(count, old, made);
}

int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    if (rank() == 1 && op == MPI_SUM)
        PMPI_Abort(MPI_COMM_WORLD, 1);
    if (rank() == 1)
        exit(1);
    return PMPI_Scan(send, recv, count, type, op, comm);
}
