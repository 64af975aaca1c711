/* A library whose MPI_Allgather writes past a block of its own, and whose MPI_Scan dies of it. */
#include <mpi.h>
#include <stdlib.h>

static int is_damaged;

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    /* malloc rounds the size up, so this goes unnoticed unless it checks. */
    static volatile size_t size = 17;
    volatile char *block = malloc(size);
    block[size] = ~block[size];
    free((char *)block);
    is_damaged = 1;
    return PMPI_Allgather(send, sendcount, sendtype, recv, count, type, comm);
}

int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    if (is_damaged)
        abort();
    return PMPI_Scan(send, recv, count, type, op, comm);
}
