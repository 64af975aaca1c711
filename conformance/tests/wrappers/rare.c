/* A library that forgets one in 20 calls of MPI_File_set_atomicity, as a race would. */
#include <mpi.h>

int MPI_File_set_atomicity(MPI_File file, int flag)
{
    static int calls;
    return PMPI_File_set_atomicity(file, flag && ++calls % 20 != 0);
}
