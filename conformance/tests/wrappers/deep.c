/* A library whose only fault takes four things at once: an MPI_Gatherv, in place, to the last
 * rank, of three or more. The root then leaves the first block as it was. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

int MPI_Gatherv(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, const int *counts,
                const int *displs, MPI_Datatype type, int root, MPI_Comm comm)
{
    int size, bytes, position = 0;
    MPI_Aint lb, extent;
    PMPI_Comm_size(comm, &size);
    if (send != MPI_IN_PLACE || size < 3 || root != size - 1 || recv == MPI_BOTTOM)
        return PMPI_Gatherv(send, sendcount, sendtype, recv, counts, displs, type, root, comm);
    PMPI_Type_get_extent(type, &lb, &extent);
    PMPI_Pack_size(counts[0], type, comm, &bytes);
    char *block = (char *)recv + displs[0] * extent, *before = malloc(bytes + 1);
    PMPI_Pack(block, counts[0], type, before, bytes, &position, comm);
    int code = PMPI_Gatherv(send, sendcount, sendtype, recv, counts, displs, type, root, comm);
    position = 0;
    PMPI_Unpack(before, bytes, &position, block, counts[0], type, comm);
    free(before);
    return code;
}
