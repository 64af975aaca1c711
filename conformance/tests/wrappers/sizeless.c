/* A library that names MPI_INTEGER2 and does not support it, and says so as section 20.4 has it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>

int PMPI_Type_size(MPI_Datatype datatype, int *size)
{
    int (*real)(MPI_Datatype, int *) = dlsym(RTLD_NEXT, "PMPI_Type_size");
    int code = real(datatype, size);
    if (datatype == MPI_INTEGER2)
        *size = MPI_UNDEFINED;
    return code;
}
