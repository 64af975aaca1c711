/* A library that crashes in MPI_Scan at rank 1, and never leaves MPI_Exscan at rank 0. Each happens
 * in a function of its own. */
#include <mpi.h>
#include <unistd.h>

static int rank(void)
{
    int own;
    PMPI_Comm_rank(MPI_COMM_WORLD, &own);
    return own;
}

static void MPIR_Scan_intra_planted(volatile int *nowhere)
{
    *nowhere = 1; /* crashes here */
}

int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    if (rank() == 1)
        MPIR_Scan_intra_planted(0); /* calls it here */
    return PMPI_Scan(send, recv, count, type, op, comm);
}

static void wait_for_ever(void)
{
    for (;;)
        pause();
}

int MPI_Exscan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    if (rank() == 0)
        wait_for_ever();
    return PMPI_Exscan(send, recv, count, type, op, comm);
}
