/* A collective that leaves a message behind shows only in the next one of its kind. These are
 * small checked ones to follow a program. PMPI_ keeps them out of a profiler's sight. */
enum { BCAST = 1, GATHER = 2, SCATTER = 4, ALLGATHER = 8, ALLTOALL = 16, REDUCE = 32,
       NONBLOCKING = 64 };

/* Runs the kinds that are named, in both forms and from every root; counts what is wrong. */
static int repeat_kinds(MPI_Comm comm, int kinds, int rank, int size, int salt)
{
    int *send = calloc(4 * (size_t)size, sizeof *send), wrong = 0;
    if (!send)
        abort();
    int *recv = send + size, *ones = recv + size, *places = ones + size;
    for (int i = 0; i < size; i++)
        ones[i] = 1, places[i] = i;
#define TRY(kind, call, received, want) \
    if (kinds & kind) { \
        for (int i = 0; i < size; i++) \
            send[i] = salt + rank, recv[i] = kind == BCAST && rank == root ? send[i] : -1; \
        wrong += call != MPI_SUCCESS; \
        for (int i = 0; i < (received); i++) \
            wrong += recv[i] != (want); \
    }
    for (int root = 0; root < size; root++) {
        int all = rank == root ? size : 0;
        TRY(BCAST, PMPI_Bcast(recv, 1, MPI_INT, root, comm), 1, salt + root)
        TRY(GATHER, PMPI_Gather(send, 1, MPI_INT, recv, 1, MPI_INT, root, comm), all, salt + i)
        TRY(GATHER, PMPI_Gatherv(send, 1, MPI_INT, recv, ones, places, MPI_INT, root, comm),
            all, salt + i)
        TRY(SCATTER, PMPI_Scatter(send, 1, MPI_INT, recv, 1, MPI_INT, root, comm), 1, salt + root)
        TRY(SCATTER, PMPI_Scatterv(send, ones, places, MPI_INT, recv, 1, MPI_INT, root, comm),
            1, salt + root)
        TRY(REDUCE, PMPI_Reduce(send, recv, 1, MPI_INT, MPI_MAX, root, comm),
            rank == root, salt + size - 1)
        if (root > 0)
            continue;
        TRY(ALLGATHER, PMPI_Allgather(send, 1, MPI_INT, recv, 1, MPI_INT, comm), size, salt + i)
        TRY(ALLGATHER, PMPI_Allgatherv(send, 1, MPI_INT, recv, ones, places, MPI_INT, comm),
            size, salt + i)
        TRY(ALLTOALL, PMPI_Alltoall(send, 1, MPI_INT, recv, 1, MPI_INT, comm), size, salt + i)
        TRY(ALLTOALL,
            PMPI_Alltoallv(send, ones, places, MPI_INT, recv, ones, places, MPI_INT, comm),
            size, salt + i)
    }
#undef TRY
    free(send);
    return wrong;
}

/* Whether a communicator still works. `salt` tells these messages from earlier ones. */
static int still_works(MPI_Comm comm, int kinds, int salt)
{
    int rank, size, inter, sum = -1, wrong = 0;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &size);
    PMPI_Comm_test_inter(comm, &inter);
    if (inter)
        PMPI_Comm_remote_size(comm, &size), kinds = 0;
    else if (kinds & ~NONBLOCKING)
        wrong = repeat_kinds(comm, kinds, rank, size, salt);
    int mine = salt + rank;
    if (kinds & NONBLOCKING) {
        MPI_Request request = MPI_REQUEST_NULL;
        wrong += PMPI_Iallreduce(&mine, &sum, 1, MPI_INT, MPI_MAX, comm, &request) != MPI_SUCCESS;
        wrong += PMPI_Wait(&request, MPI_STATUS_IGNORE) != MPI_SUCCESS || sum != salt + size - 1;
    }
    wrong += PMPI_Allreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, comm) != MPI_SUCCESS;
    return wrong == 0 && sum == size * salt + size * (size - 1) / 2;
}
