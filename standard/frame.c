#include <assert.h>
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* What the examples take as given. */
static MPI_Comm comm;
static int rank, size, root;

TOP

static void example(void)
{
BODY
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    comm = MPI_COMM_WORLD;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    example();
    MPI_Finalize();
    return 0;
}
