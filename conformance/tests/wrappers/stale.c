/* A library whose MPI_Allgather sends from a block that it has freed. The data is usually still there. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    enum { HEADER = 64, ROOM = 256 };
    char copy[ROOM];
    int size;
    PMPI_Type_size(sendtype, &size);
    char *volatile block = malloc(HEADER + ROOM);
    memcpy(block + HEADER, send, sendcount * size);
    free(block);
    memcpy(copy, block + HEADER, sendcount * size);
    return PMPI_Allgather(copy, sendcount, sendtype, recv, count, type, comm);
}
