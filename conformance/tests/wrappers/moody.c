/* A library whose MPI_Allgather is always wrong for MPI_SHORT. For other types it is wrong throughout
 * the first launches that call it, as many as BAD_LAUNCHES says, and right in later ones. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    static long launch;
    int rank, code = PMPI_Allgather(send, sendcount, sendtype, recv, count, type, comm);
    PMPI_Comm_rank(comm, &rank);
    if (rank == 0 && type != MPI_SHORT && !launch) {
        FILE *launches = fopen("launches", "a");
        fputc('.', launches);
        launch = ftell(launches);
        fclose(launches);
    }
    if (rank == 0 && (type == MPI_SHORT || launch <= atol(getenv("BAD_LAUNCHES"))))
        ++*(char *)recv;
    return code;
}
