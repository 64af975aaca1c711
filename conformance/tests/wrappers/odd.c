/* A library that is odd but legal: collectives synchronize, ranks and neighbors are reordered
 * where that is allowed, and commutative reductions run backwards. */
#include <mpi.h>
#include <stdlib.h>

#define SYNCHRONIZED(name, parameters, arguments) \
    int MPI_##name parameters \
    { \
        PMPI_Barrier(comm); \
        int code = PMPI_##name arguments; \
        PMPI_Barrier(comm); \
        return code; \
    }
#define TYPE MPI_Datatype
#define LIST const int *

SYNCHRONIZED(Bcast, (void *b, int n, TYPE t, int root, MPI_Comm comm), (b, n, t, root, comm))
SYNCHRONIZED(Gather, (const void *s, int m, TYPE u, void *r, int n, TYPE t, int root, MPI_Comm comm),
             (s, m, u, r, n, t, root, comm))
SYNCHRONIZED(Scatter, (const void *s, int m, TYPE u, void *r, int n, TYPE t, int root, MPI_Comm comm),
             (s, m, u, r, n, t, root, comm))
SYNCHRONIZED(Gatherv, (const void *s, int m, TYPE u, void *r, LIST n, LIST d, TYPE t, int root, MPI_Comm comm),
             (s, m, u, r, n, d, t, root, comm))
SYNCHRONIZED(Scatterv, (const void *s, LIST m, LIST c, TYPE u, void *r, int n, TYPE t, int root, MPI_Comm comm),
             (s, m, c, u, r, n, t, root, comm))
SYNCHRONIZED(Allgather, (const void *s, int m, TYPE u, void *r, int n, TYPE t, MPI_Comm comm),
             (s, m, u, r, n, t, comm))
SYNCHRONIZED(Allgatherv, (const void *s, int m, TYPE u, void *r, LIST n, LIST d, TYPE t, MPI_Comm comm),
             (s, m, u, r, n, d, t, comm))
SYNCHRONIZED(Alltoall, (const void *s, int m, TYPE u, void *r, int n, TYPE t, MPI_Comm comm),
             (s, m, u, r, n, t, comm))
SYNCHRONIZED(Alltoallv, (const void *s, LIST m, LIST c, TYPE u, void *r, LIST n, LIST d, TYPE t, MPI_Comm comm),
             (s, m, c, u, r, n, d, t, comm))
SYNCHRONIZED(Neighbor_alltoall, (const void *s, int m, TYPE u, void *r, int n, TYPE t, MPI_Comm comm),
             (s, m, u, r, n, t, comm))
SYNCHRONIZED(Neighbor_allgather, (const void *s, int m, TYPE u, void *r, int n, TYPE t, MPI_Comm comm),
             (s, m, u, r, n, t, comm))
SYNCHRONIZED(Scan, (const void *s, void *r, int n, TYPE t, MPI_Op op, MPI_Comm comm), (s, r, n, t, op, comm))
SYNCHRONIZED(Exscan, (const void *s, void *r, int n, TYPE t, MPI_Op op, MPI_Comm comm), (s, r, n, t, op, comm))

/* The same group, in reverse order if `reverse` is set. Making it synchronizes. */
static MPI_Comm copy(MPI_Comm comm, int reverse)
{
    MPI_Comm result;
    int rank;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_split(comm, 0, reverse ? -rank : rank, &result);
    return result;
}

static int may_reverse(MPI_Op op, MPI_Comm comm)
{
    int commutes, is_inter;
    PMPI_Op_commutative(op, &commutes);
    PMPI_Comm_test_inter(comm, &is_inter);
    return commutes && !is_inter;
}

int MPI_Allreduce(const void *send, void *recv, int count, TYPE type, MPI_Op op, MPI_Comm comm)
{
    if (!may_reverse(op, comm))
        return PMPI_Allreduce(send, recv, count, type, op, comm);
    MPI_Comm reversed = copy(comm, 1);
    int code = PMPI_Allreduce(send, recv, count, type, op, reversed);
    PMPI_Comm_free(&reversed);
    return code;
}

int MPI_Reduce(const void *send, void *recv, int count, TYPE type, MPI_Op op, int root, MPI_Comm comm)
{
    int size;
    /* Some releases crash in place at another root than 0, which would be a real fault. */
    if (root == 0 || !may_reverse(op, comm))
        return PMPI_Reduce(send, recv, count, type, op, root, comm);
    MPI_Comm reversed = copy(comm, 1);
    PMPI_Comm_size(comm, &size);
    int code = PMPI_Reduce(send, recv, count, type, op, size - 1 - root, reversed);
    PMPI_Comm_free(&reversed);
    return code;
}

int MPI_Cart_create(MPI_Comm old, int ndims, LIST dims, LIST periods, int reorder, MPI_Comm *cart)
{
    MPI_Comm base = copy(old, reorder);
    int code = PMPI_Cart_create(base, ndims, dims, periods, 0, cart);
    PMPI_Comm_free(&base);
    return code;
}

int MPI_Graph_create(MPI_Comm old, int nodes, LIST index, LIST edges, int reorder, MPI_Comm *graph)
{
    MPI_Comm base = copy(old, reorder);
    int code = PMPI_Graph_create(base, nodes, index, edges, 0, graph);
    PMPI_Comm_free(&base);
    return code;
}

static void reverse(int *list, int length)
{
    for (int i = 0, j = length - 1; i < j; i++, j--) {
        int kept = list[i];
        list[i] = list[j], list[j] = kept;
    }
}

/* Lists the neighbors backwards, and uses them so. */
int MPI_Dist_graph_create(MPI_Comm old, int n, LIST sources, LIST degrees, LIST destinations, LIST weights,
                          MPI_Info info, int reorder, MPI_Comm *graph)
{
    MPI_Comm first;
    int in, out, weighted;
    int code = PMPI_Dist_graph_create(old, n, sources, degrees, destinations, weights, info, 0, &first);
    if (code != MPI_SUCCESS)
        return code;
    PMPI_Dist_graph_neighbors_count(first, &in, &out, &weighted);
    int *from = calloc(2 * (in + out) + 1, sizeof(int)), *to = from + 2 * in;
    PMPI_Dist_graph_neighbors(first, in, from, from + in, out, to, to + out);
    reverse(from, in), reverse(from + in, in), reverse(to, out), reverse(to + out, out);
    code = PMPI_Dist_graph_create_adjacent(old, in, from, weighted ? from + in : MPI_UNWEIGHTED, out, to,
                                           weighted ? to + out : MPI_UNWEIGHTED, info, 0, graph);
    free(from);
    PMPI_Comm_free(&first);
    return code;
}
