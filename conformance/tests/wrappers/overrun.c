/* A library that overruns a block which malloc has mapped just below the worker's journal. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    char line[4096];
    unsigned long start;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps))
        if (strstr(line, "/journal-") && sscanf(line, "%lx", &start) == 1)
            for (volatile char *at = (char *)start - 1; at < (char *)start + 8; at++)
                *at = 0x55;
    fclose(maps);
    return PMPI_Allgather(send, sendcount, sendtype, recv, count, type, comm);
}
