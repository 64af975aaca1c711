/* A library in which each of these file accesses is broken in one small way. */
#include <mpi.h>

/* Leaves the pointer one etype too far. */
int MPI_File_write(MPI_File file, const void *buffer, int count, MPI_Datatype type, MPI_Status *status)
{
    int code = PMPI_File_write(file, buffer, count, type, status);
    PMPI_File_seek(file, 1, MPI_SEEK_CUR);
    return code;
}

/* Claims to have read all that was asked for. */
int MPI_File_read_at(MPI_File file, MPI_Offset at, void *buffer, int count, MPI_Datatype type,
                     MPI_Status *status)
{
    int code = PMPI_File_read_at(file, at, buffer, count, type, status);
    PMPI_Status_set_elements(status, type, count);
    return code;
}

/* Ignores the holes of the filetype. */
int MPI_File_set_view(MPI_File file, MPI_Offset displacement, MPI_Datatype etype, MPI_Datatype filetype,
                      const char *representation, MPI_Info info)
{
    return PMPI_File_set_view(file, displacement, etype, etype, representation, info);
}

/* Writes in two halves, so that each of two ranks has the last word on one of them. */
int MPI_File_write_at_all(MPI_File file, MPI_Offset at, const void *buffer, int count, MPI_Datatype type,
                          MPI_Status *status)
{
    int rank, half = count / 2;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int turn = 0; turn < 2; turn++) {
        int first = (rank + turn) % 2 * half;
        PMPI_File_write_at(file, at + first, (const int *)buffer + first, half, type, status);
        PMPI_Barrier(MPI_COMM_WORLD);
    }
    return PMPI_Status_set_elements(status, type, count);
}
