/* A fault of the binding alone: the broadcast of mpif.h leaves the last rank a wrong first value. */
#include <mpi.h>

void mpi_bcast_(int *buffer, MPI_Fint *count, MPI_Fint *type, MPI_Fint *root, MPI_Fint *comm,
                MPI_Fint *code)
{
    int rank, size;
    MPI_Comm own = MPI_Comm_f2c(*comm);
    PMPI_Comm_rank(own, &rank);
    PMPI_Comm_size(own, &size);
    *code = PMPI_Bcast(buffer, *count, MPI_Type_f2c(*type), *root, own);
    /* It shows only if the program has been given Fortran's datatype. */
    if (rank == size - 1 && MPI_Type_f2c(*type) == MPI_INTEGER)
        buffer[0] += 1;
}
