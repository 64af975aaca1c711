/* A library whose only fault is that MPI_Allgather swaps the first two bytes of its result. */
#include <mpi.h>

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    int code = PMPI_Allgather(send, sendcount, sendtype, recv, count, type, comm);
    char *bytes = recv, first = bytes[0];
    bytes[0] = bytes[1], bytes[1] = first;
    return code;
}
