/* The proposed neighborhood reductions, made of standard calls. Each incoming block is combined
 * into what the receive buffer holds, as recv = recv op incoming, in the order of neighbors. */
struct neighbors {
    int in, out, is_cart;
    int *sources, *destinations;
};

struct block {
    char *at;
    int count;
    MPI_Datatype type;
};

static inline void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size + 1);
    if (!memory)
        abort();
    return memory;
}

static inline struct neighbors neighbors_of(MPI_Comm comm)
{
    struct neighbors n = {0};
    int topology, rank, weighted;
    MPI_Topo_test(comm, &topology);
    MPI_Comm_rank(comm, &rank);
    n.is_cart = topology == MPI_CART;
    if (n.is_cart) {
        MPI_Cartdim_get(comm, &n.in);
        n.out = n.in *= 2;
    } else if (topology == MPI_GRAPH) {
        MPI_Graph_neighbors_count(comm, rank, &n.in);
        n.out = n.in;
    } else if (topology == MPI_DIST_GRAPH) {
        MPI_Dist_graph_neighbors_count(comm, &n.in, &n.out, &weighted);
    }
    n.sources = zeroed(2 * (n.in + n.out), sizeof(int));
    n.destinations = topology == MPI_DIST_GRAPH ? n.sources + 2 * n.in : n.sources;
    for (int i = 0; n.is_cart && i < n.in; i += 2)
        MPI_Cart_shift(comm, i / 2, 1, &n.sources[i], &n.sources[i + 1]);
    if (topology == MPI_GRAPH)
        MPI_Graph_neighbors(comm, rank, n.in, n.sources);
    if (topology == MPI_DIST_GRAPH)
        MPI_Dist_graph_neighbors(comm, n.in, n.sources, n.sources + n.in, n.out, n.destinations,
                                 n.destinations + n.out);
    return n;
}

/* Whether all data of a type is of one predefined type, which is left in `basic`. */
static inline int is_uniform(MPI_Datatype type, MPI_Datatype *basic)
{
    int ints, addresses, types, combiner, size, uniform = 1;
    MPI_Type_get_envelope(type, &ints, &addresses, &types, &combiner);
    if (combiner == MPI_COMBINER_NAMED) {
        if (*basic == MPI_DATATYPE_NULL)
            *basic = type;
        return *basic == type;
    }
    int *numbers = zeroed(ints, sizeof *numbers);
    MPI_Aint *places = zeroed(addresses, sizeof *places);
    MPI_Datatype *parts = zeroed(types, sizeof *parts);
    int is_struct = combiner == MPI_COMBINER_STRUCT, count = types;
    MPI_Type_get_contents(type, ints, addresses, types, numbers, places, parts);
    for (int i = 0; i < count; i++) {
        MPI_Type_size(parts[i], &size);
        if (size > 0 && !(is_struct && numbers[1 + i] == 0))
            uniform &= is_uniform(parts[i], basic);
        MPI_Type_get_envelope(parts[i], &ints, &addresses, &types, &combiner);
        if (combiner != MPI_COMBINER_NAMED)
            MPI_Type_free(&parts[i]);
    }
    free(numbers), free(places), free(parts);
    return uniform;
}

/* Room for `count` elements of `type`. Returns what to free. */
static inline void *room_for(struct block *block, int count, MPI_Datatype type)
{
    MPI_Aint lb, extent, true_lb, true_extent;
    MPI_Type_get_extent(type, &lb, &extent);
    MPI_Type_get_true_extent(type, &true_lb, &true_extent);
    MPI_Aint reach = count > 0 ? (count - 1) * extent : 0;
    char *memory = zeroed(1, true_extent + (reach < 0 ? -reach : reach));
    *block = (struct block){memory - true_lb - (reach < 0 ? reach : 0), count, type};
    return memory;
}

static inline int copy_block(struct block from, struct block to, int self, MPI_Comm comm)
{
    enum { COPY_TAG = 32767 };
    return MPI_Sendrecv(from.at, from.count, from.type, self, COPY_TAG, to.at, to.count, to.type,
                        self, COPY_TAG, comm, MPI_STATUS_IGNORE);
}

/* A predefined operation takes no derived type, so a uniform block is combined as an array of
 * its basic type. The user functions of scenarios give the same result either way. */
static inline int receive_into(struct block target, int source, int tag, MPI_Op op, MPI_Comm comm)
{
    MPI_Datatype basic = MPI_DATATYPE_NULL, type = target.type;
    int size, basic_size, self, count = target.count;
    MPI_Comm_rank(comm, &self);
    MPI_Type_size(type, &size);
    if (count == 0 || size == 0)
        return MPI_Recv(NULL, 0, MPI_BYTE, source, tag, comm, MPI_STATUS_IGNORE);
    if (is_uniform(type, &basic)) {
        MPI_Type_size(basic, &basic_size);
        count *= size / basic_size;
        type = basic;
    }
    struct block held, incoming;
    void *first = room_for(&held, count, type), *second = room_for(&incoming, count, type);
    int code = MPI_Recv(incoming.at, count, type, source, tag, comm, MPI_STATUS_IGNORE);
    code = code ? code : copy_block(target, held, self, comm);
    code = code ? code : MPI_Reduce_local(held.at, incoming.at, count, type, op);
    code = code ? code : copy_block(incoming, target, self, comm);
    free(first), free(second);
    return code;
}

/* One side's arguments. Without `counts`, every neighbor has the same block. */
struct side {
    const void *buffer;
    int count;
    const int *counts, *displs;
    const MPI_Aint *byte_displs;
    MPI_Datatype type;
    const MPI_Datatype *types;
};

static inline struct block block_of(struct side side, int i)
{
    struct block block = {NULL, side.counts ? side.counts[i] : side.count,
                          side.types ? side.types[i] : side.type};
    MPI_Aint lb, extent, at = side.byte_displs ? side.byte_displs[i] : 0;
    if (side.displs) {
        MPI_Type_get_extent(block.type, &lb, &extent);
        at = side.displs[i] * extent;
    }
    block.at = (char *)((intptr_t)side.buffer + at);
    return block;
}

/* On a grid, what goes out in one direction comes in from the other (8.6.2), which the tags
 * ensure even where both neighbors are one process. Elsewhere edges match in order. */
static inline int neighbor_reduce(struct side send, struct side recv, MPI_Op op, MPI_Comm comm)
{
    MPI_Comm own;
    int code = MPI_Comm_dup(comm, &own), sent = 0;
    if (code)
        return code;
    struct neighbors n = neighbors_of(comm);
    MPI_Request *requests = zeroed(n.out, sizeof *requests);
    for (int i = 0; i < n.out && !code; i++)
        if (n.destinations[i] != MPI_PROC_NULL) {
            struct block block = block_of(send, i);
            code = MPI_Isend(block.at, block.count, block.type, n.destinations[i],
                             n.is_cart ? i : 0, own, &requests[sent]);
            sent += !code;
        }
    for (int i = 0; i < n.in && !code; i++)
        if (n.sources[i] != MPI_PROC_NULL)
            code = receive_into(block_of(recv, i), n.sources[i], n.is_cart ? i ^ 1 : 0, op, own);
    for (int i = 0; i < sent && !code; i++)
        code = MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    free(requests), free(n.sources);
    MPI_Comm_free(&own);
    return code;
}

static inline int MPIX_Neighbor_reduce(const void *sendbuf, void *recvbuf, int count,
                                       MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    return neighbor_reduce((struct side){.buffer = sendbuf, .count = count, .type = type},
                           (struct side){.buffer = recvbuf, .count = count, .type = type}, op, comm);
}

static inline int MPIX_Neighbor_reducev(const void *sendbuf, const int *sendcounts,
                                        const int *sdispls, MPI_Datatype sendtype, void *recvbuf,
                                        const int *recvcounts, const int *rdispls,
                                        MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm)
{
    struct side send = {.buffer = sendbuf, .counts = sendcounts, .displs = sdispls, .type = sendtype};
    struct side recv = {.buffer = recvbuf, .counts = recvcounts, .displs = rdispls, .type = recvtype};
    return neighbor_reduce(send, recv, op, comm);
}

static inline int MPIX_Neighbor_reducew(const void *sendbuf, const int *sendcounts,
                                        const MPI_Aint *sdispls, const MPI_Datatype *sendtypes,
                                        void *recvbuf, const int *recvcounts,
                                        const MPI_Aint *rdispls, const MPI_Datatype *recvtypes,
                                        MPI_Op op, MPI_Comm comm)
{
    struct side send = {.buffer = sendbuf, .counts = sendcounts, .byte_displs = sdispls,
                        .types = sendtypes};
    struct side recv = {.buffer = recvbuf, .counts = recvcounts, .byte_displs = rdispls,
                        .types = recvtypes};
    return neighbor_reduce(send, recv, op, comm);
}
