/* A library whose results are right, and whose errors only a sanitizer or valgrind sees. */
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>

static volatile int sink, largest = INT_MAX;
void *volatile leaked;

__attribute__((noinline)) static void look_at(const int *values, int count)
{
    for (int i = 0; i <= count; i++)
        sink = values[i]; /* reads one too many */
}

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    int size;
    PMPI_Comm_size(comm, &size);
    look_at(recv, count * size);
    return PMPI_Allgather(send, sendcount, sendtype, recv, count, type, comm);
}

/* The same mistake, with an argument array. */
int MPI_Gatherv(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, const int *counts,
                const int *places, MPI_Datatype type, int root, MPI_Comm comm)
{
    int rank, size;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &size);
    if (rank == root)
        look_at(counts, size);
    return PMPI_Gatherv(send, sendcount, sendtype, recv, counts, places, type, root, comm);
}

int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    sink = largest + count; /* overflows */
    return PMPI_Scan(send, recv, count, type, op, comm);
}

/* What goes wrong in these two is no program's doing. */
int MPI_Init(int *argc, char ***argv)
{
    sink = largest * 2;
    leaked = malloc(77);
    leaked = NULL;
    return PMPI_Init(argc, argv);
}

int MPI_Finalize(void)
{
    int code = PMPI_Finalize(), *volatile block = calloc(1, sizeof *block);
    if (getenv("UNSOUND_END"))
        look_at(block, 1);
    free(block);
    return code;
}
