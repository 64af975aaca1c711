/* A sound library whose ranks each leave a file that says whether their addresses are random. */
#include <mpi.h>
#include <stdio.h>
#include <sys/personality.h>

int MPI_Type_commit(MPI_Datatype *type)
{
    fclose(fopen(personality(0xffffffff) & ADDR_NO_RANDOMIZE ? "fixed" : "random", "w"));
    return PMPI_Type_commit(type);
}
