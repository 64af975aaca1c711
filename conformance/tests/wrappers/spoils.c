/* A library that writes over memory which is not its own. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Wrecks the programs that the worker has yet to decode. No stray write can do that, since they
 * are read-only, but it stands for any damage that leaves the worker unable to go on. */
int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    char line[4096], *start, *end;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps))
        if (strstr(line, "/input-") && sscanf(line, "%p-%p", &start, &end) == 2 &&
            !mprotect(start, end - start, PROT_READ | PROT_WRITE)) {
            memset(start, 0xFF, end - start);
            fclose(fopen("spoilt", "w"));
        }
    fclose(maps);
    return PMPI_Allgather(send, sendcount, sendtype, recv, count, type, comm);
}

/* With SPOILS_AROUND, writes on both sides of its buffer, far past any guard. */
int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    enum { NEAR = 1 << 10, FAR = 32 << 10 };
    int code = PMPI_Scan(send, recv, count, type, op, comm);
    if (getenv("SPOILS_AROUND")) {
        memset((char *)recv + NEAR, 0xFF, FAR);
        memset((char *)recv - NEAR - FAR, 0xFF, FAR);
    }
    return code;
}
