/* A library in whose first barrier every rank only yields: for SECONDS_STILL, or else for good.
 * With CRASHES set, it crashes there instead. */
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>

int MPI_Barrier(MPI_Comm comm)
{
    static int calls;
    const char *seconds = calls++ ? "0" : getenv("SECONDS_STILL");
    if (getenv("CRASHES"))
        abort();
    for (double start = PMPI_Wtime(); !seconds || PMPI_Wtime() - start < atoi(seconds);)
        sched_yield();
    return PMPI_Barrier(comm);
}
