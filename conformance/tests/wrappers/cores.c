/* A sound library whose ranks each leave a file that is named after their number of cores. */
#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

int MPI_Type_commit(MPI_Datatype *type)
{
    char name[4096];
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    snprintf(name, sizeof name, "%s/%d", getenv("CORES"), CPU_COUNT(&cores));
    fclose(fopen(name, "w"));
    return PMPI_Type_commit(type);
}
