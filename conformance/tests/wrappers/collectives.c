/* A library in which each of these collectives is broken in one small way. */
#include <mpi.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int rank_in(MPI_Comm comm)
{
    int rank;
    PMPI_Comm_rank(comm, &rank);
    return rank;
}

#define SEND const void *send, int sendcount, MPI_Datatype sendtype
#define RECV void *recv, int count, MPI_Datatype type
#define BOTH send, sendcount, sendtype, recv, count, type
#define REDUCTION const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op

int MPI_Allgather(SEND, RECV, MPI_Comm comm)
{
    int code = PMPI_Allgather(BOTH, comm);
    if (rank_in(comm) == 1)
        ((int *)recv)[2] += 100;
    return code;
}

int MPI_Gather(SEND, RECV, int root, MPI_Comm comm)
{
    int code = PMPI_Gather(BOTH, root, comm);
    if (rank_in(comm) == root)
        ((int *)recv)[1] = 0; /* a hole of the receive type */
    return code;
}

int MPI_Scatter(SEND, RECV, int root, MPI_Comm comm)
{
    ((int *)recv)[count] = 0;
    return PMPI_Scatter(BOTH, root, comm);
}

int MPI_Alltoall(SEND, RECV, MPI_Comm comm)
{
    int code = PMPI_Alltoall(BOTH, comm);
    ((int *)send)[0] = -1;
    return code;
}

int MPI_Gatherv(SEND, void *recv, const int *counts, const int *displs, MPI_Datatype type, int root,
                MPI_Comm comm)
{
    int code = PMPI_Gatherv(send, sendcount, sendtype, recv, counts, displs, type, root, comm);
    ((int *)displs)[1] = 0;
    return code;
}

int MPI_Barrier(MPI_Comm comm)
{
    return MPI_SUCCESS;
}

int MPI_Ibarrier(MPI_Comm comm, MPI_Request *request)
{
    PMPI_Barrier(comm);
    return PMPI_Ibarrier(comm, request);
}

/* The results are right, but one message too many stays behind. */
int MPI_Bcast(RECV, int root, MPI_Comm comm)
{
    int code = PMPI_Bcast(recv, count, type, root, comm), stray = -5;
    static int done;
    if (rank_in(comm) == root && !done++)
        PMPI_Bcast(&stray, 1, MPI_INT, root, comm);
    return code;
}

int MPI_Scan(REDUCTION, MPI_Comm comm)
{
    if (rank_in(comm) == 2)
        raise(SIGSEGV);
    return PMPI_Scan(send, recv, count, type, op, comm);
}

int MPI_Exscan(REDUCTION, MPI_Comm comm)
{
    while (rank_in(comm) == 0)
        sleep(1);
    return PMPI_Exscan(send, recv, count, type, op, comm);
}

int MPI_Reduce(REDUCTION, int root, MPI_Comm comm)
{
    return rank_in(comm) == 1 ? MPI_ERR_OP : PMPI_Reduce(send, recv, count, type, op, root, comm);
}

int MPI_Reduce_local(REDUCTION)
{
    if (rank_in(MPI_COMM_WORLD) == 0)
        exit(3);
    return PMPI_Reduce_local(send, recv, count, type, op);
}

/* Wrong every other time. */
int MPI_Iallreduce(REDUCTION, MPI_Comm comm, MPI_Request *request)
{
    static int calls;
    return PMPI_Iallreduce(send, recv, count, type, calls++ % 2 ? op : MPI_MIN, comm, request);
}

/* MPI_Reduce_scatter_block is wrong once MPI_Op_commutative has been called. */
static int upset;

int MPI_Op_commutative(MPI_Op op, int *commute)
{
    upset = 1;
    return PMPI_Op_commutative(op, commute);
}

int MPI_Reduce_scatter_block(REDUCTION, MPI_Comm comm)
{
    return PMPI_Reduce_scatter_block(send, recv, count, type, upset ? MPI_MIN : op, comm);
}
