/* Mistakes that real libraries let pass. The argument picks one, and the comment on a line names
 * the mistake that it is part of. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int rank, size, global;
static MPI_Comm world = MPI_COMM_WORLD;

static void head_to_head(void)
{
    int out = 1, in;
    MPI_Send(&out, 1, MPI_INT, 1 - rank, 0, world); /* head_to_head */
    MPI_Recv(&in, 1, MPI_INT, 1 - rank, 0, world, MPI_STATUS_IGNORE); /* head_to_head */
}

/* The deadlock lies beyond the part of a run whose graph is kept. */
static void late_deadlock(void)
{
    int out = 1, in;
    for (int i = 0; i < 60000; i++)
        MPI_Barrier(world);
    MPI_Send(&out, 1, MPI_INT, 1 - rank, 0, world); /* late_deadlock */
    MPI_Recv(&in, 1, MPI_INT, 1 - rank, 0, world, MPI_STATUS_IGNORE);
}

static void probes_for_ever(void)
{
    for (int found = 0; !found;)
        MPI_Iprobe(1 - rank, 0, world, &found, MPI_STATUS_IGNORE); /* probes_for_ever */
}

static void store_in_flight(void)
{
    int x[4] = {0};
    MPI_Request request;
    MPI_Ibcast(x, 4, MPI_INT, 0, world, &request); /* store_in_flight */
    x[3] = 7; /* store_in_flight */
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void store_by_libc(void)
{
    char text[8] = "abc";
    MPI_Request request;
    MPI_Ibcast(text, 8, MPI_CHAR, 0, world, &request); /* store_by_libc */
    snprintf(text, sizeof text, "%d", rank);
    MPI_Wait(&request, MPI_STATUS_IGNORE); /* store_by_libc */
}

static void counts_in_flight(void)
{
    int counts[2] = {1, 1}, places[2] = {0, 1}, all[2];
    MPI_Request request;
    MPI_Iallgatherv(&rank, 1, MPI_INT, all, counts, places, MPI_INT, world, &request); /* counts_in_flight */
    counts[1] = 0; /* counts_in_flight */
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void early_read(void)
{
    MPI_Request request;
    MPI_Irecv(&global, 1, MPI_INT, 1 - rank, 0, world, &request); /* early_read */
    MPI_Send(&rank, 1, MPI_INT, 1 - rank, 0, world);
    printf("%d\n", global); /* early_read */
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void types_differ(void)
{
    int i = 1;
    float f;
    if (rank == 0)
        MPI_Send(&i, 1, MPI_INT, 1, 0, world); /* types_differ */
    else
        MPI_Recv(&f, 1, MPI_FLOAT, 0, 0, world, MPI_STATUS_IGNORE); /* types_differ */
}

static void short_buffer(void)
{
    int *x = calloc(3, sizeof *x);
    MPI_Bcast(x, 4, MPI_INT, 0, world); /* short_buffer */
}

static void wild_buffer(void)
{
    MPI_Bcast((void *)0x12345000, 4, MPI_INT, 0, world); /* wild_buffer */
}

static void wild_request(void)
{
    MPI_Wait((MPI_Request *)0x12345000, MPI_STATUS_IGNORE); /* wild_request */
}

static void unmapped_buffer(void)
{
    void *page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int sum;
    for (int round = 0; round < 3; round++) {
        if (round == 2)
            munmap(page, 4096);
        MPI_Allreduce(page, &sum, 1, MPI_INT, MPI_SUM, world); /* unmapped_buffer */
    }
}

static void late_query(void)
{
    MPI_Datatype pair, copy;
    int bytes;
    MPI_Type_contiguous(2, MPI_INT, &pair);
    copy = pair;
    for (int round = 0; round <= 5000; round++) {
        if (round == 5000)
            MPI_Type_free(&pair);
        MPI_Type_size(copy, &bytes); /* late_query */
    }
}

static void stale_handle(void)
{
    MPI_Comm first, copy, second;
    MPI_Comm_dup(world, &first);
    copy = first;
    MPI_Comm_free(&first);
    MPI_Comm_dup(world, &second);
    MPI_Barrier(copy); /* stale_handle */
}

static void add_with_barrier(void *in, void *inout, int *len, MPI_Datatype *type)
{
    (void)in, (void)inout, (void)len, (void)type;
    MPI_Barrier(world); /* operation_communicates */
}

static void operation_communicates(void)
{
    int sum;
    MPI_Op op;
    MPI_Op_create(add_with_barrier, 1, &op);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, op, world);
}

static void left_active(void)
{
    MPI_Request request;
    MPI_Ibarrier(world, &request); /* left_active */
}

static void file_race(void)
{
    MPI_File file;
    int x;
    MPI_File_open(world, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_write_at(file, 4 * rank, &rank, 1, MPI_INT, MPI_STATUS_IGNORE); /* file_race */
    MPI_Barrier(world);
    MPI_File_read_at(file, 4 * (1 - rank), &x, 1, MPI_INT, MPI_STATUS_IGNORE); /* file_race */
    MPI_File_close(&file);
}

static void wildcard_order(void)
{
    int from;
    if (rank > 0)
        MPI_Send(&rank, 1, MPI_INT, 0, 0, world); /* wildcard_order */
    for (int i = 1; rank == 0 && i < size; i++) {
        MPI_Recv(&from, 1, MPI_INT, MPI_ANY_SOURCE, 0, world, MPI_STATUS_IGNORE); /* wildcard_order */
        if (from != i)
            MPI_Abort(world, 3);
    }
}

static void not_reordered(void)
{
    MPI_Comm line;
    int new_rank;
    MPI_Cart_create(world, 1, &size, (int[]){0}, 1, &line); /* not_reordered */
    MPI_Comm_rank(line, &new_rank);
    if (new_rank != rank)
        exit(4);
}

static void crashes(void)
{
    MPI_Barrier(world); /* crashes */
    if (rank == 1)
        abort();
}

static void no_finalize(void)
{
    MPI_Barrier(world); /* no_finalize */
    exit(0);
}

static void loops(void)
{
    MPI_Barrier(world); /* loops */
    for (volatile int forever = rank; forever;)
        ;
}

static void window(void)
{
    MPI_Win win;
    MPI_Win_create_dynamic(MPI_INFO_NULL, world, &win); /* window */
}

/* The child goes on to MPI_Finalize. */
static void forks(void)
{
    if (fork() != 0)
        sleep(1);
}

/* No mistake, but the child leaves the session, tells its id, and would stay. */
static void daemonizes(void)
{
    pid_t child = fork();
    if (child == 0) {
        setsid();
        pause();
    }
    printf("%d\n", child);
}

static void leaks(void)
{
    MPI_Datatype pair;
    MPI_Type_contiguous(2, MPI_INT, &pair); /* leaks */
}

static void gets_class(void)
{
    int class;
    MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
    MPI_Error_class(MPI_Send(&rank, 1, MPI_INT, size, 0, world), &class); /* gets_class */
    printf("%s\n", class == MPI_ERR_RANK ? "MPI_ERR_RANK" : "another class");
}

#define CASE(name) \
    if (!strcmp(argv[1], #name)) \
        name();

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(world, &rank);
    MPI_Comm_size(world, &size);
    CASE(head_to_head) CASE(late_deadlock) CASE(probes_for_ever) CASE(store_in_flight)
    CASE(store_by_libc) CASE(counts_in_flight) CASE(early_read) CASE(types_differ)
    CASE(short_buffer) CASE(wild_buffer) CASE(wild_request) CASE(stale_handle) CASE(left_active)
    CASE(operation_communicates) CASE(unmapped_buffer) CASE(late_query)
    CASE(file_race) CASE(wildcard_order) CASE(not_reordered) CASE(crashes) CASE(no_finalize)
    CASE(loops) CASE(window) CASE(forks) CASE(daemonizes) CASE(leaks) CASE(gets_class)
    MPI_Finalize();
    return 0;
}
