/* A library that reports one order and uses another. */
#include <mpi.h>

int MPI_Dist_graph_neighbors(MPI_Comm comm, int in, int *sources, int *source_weights, int out,
                             int *destinations, int *weights)
{
    int code = PMPI_Dist_graph_neighbors(comm, in, sources, source_weights, out, destinations, weights);
    if (in == 2) {
        int first = sources[0];
        sources[0] = sources[1];
        sources[1] = first;
    }
    return code;
}

/* Reorders even when it is told not to. */
int MPI_Cart_create(MPI_Comm old, int ndims, const int *dims, const int *periods, int reorder,
                    MPI_Comm *cart)
{
    MPI_Comm reversed;
    int rank;
    PMPI_Comm_rank(old, &rank);
    PMPI_Comm_split(old, 0, -rank, &reversed);
    int code = PMPI_Cart_create(reversed, ndims, dims, periods, 0, cart);
    PMPI_Comm_free(&reversed);
    return code;
}
