/* Correct programs that do what a model could mistake for a fault. The argument picks one. */
#include <assert.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank, size;
static MPI_Comm world = MPI_COMM_WORLD;

/* Rank 0 hands out the numbers 1 to 4, and sums their squares. */
static void master(void)
{
    int task = 0, sum = 0;
    MPI_Status status;
    for (int next = 1, left = size - 1; rank == 0 && left > 0; next++) {
        MPI_Recv(&task, 1, MPI_INT, MPI_ANY_SOURCE, 0, world, &status);
        sum += task;
        task = next <= 4 ? next : 0;
        left -= task == 0;
        MPI_Send(&task, 1, MPI_INT, status.MPI_SOURCE, 0, world);
    }
    while (rank > 0) {
        task *= task;
        MPI_Sendrecv_replace(&task, 1, MPI_INT, 0, 0, 0, 0, world, MPI_STATUS_IGNORE);
        if (task == 0)
            break;
    }
    assert(rank > 0 || sum == 30);
}

/* A short message leaves the rest of a buffer, and the neighbors of a column are the program's. */
static void halo(void)
{
    int grid[3][3] = {{0}}, in[4] = {9, 9, 9, 9}, count;
    MPI_Datatype column;
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Type_vector(3, 1, 3, MPI_INT, &column);
    MPI_Type_commit(&column);
    for (int i = 0; i < 3; i++)
        grid[i][1] = 10 * rank + i;
    MPI_Irecv(in, 4, MPI_INT, (rank + 1) % size, 0, world, &requests[0]);
    MPI_Isend(&grid[0][1], 1, column, (rank + size - 1) % size, 0, world, &requests[1]);
    MPI_Type_free(&column);
    grid[1][0] = grid[1][2] = grid[1][1];
    MPI_Waitall(2, requests, statuses);
    MPI_Get_count(&statuses[0], MPI_INT, &count);
    assert(count == 3 && in[2] == 10 * ((rank + 1) % size) + 2 && in[3] == 9);
}

static void append_digits(void *in, void *inout, int *len, MPI_Datatype *type)
{
    int bytes;
    MPI_Type_size(*type, &bytes);
    assert(*len == 2 && bytes == sizeof(long));
    for (int i = 0; i < *len; i++) {
        long shift = 10, *a = (long *)in + i, *b = (long *)inout + i;
        while (shift <= *b)
            shift *= 10;
        *b += *a * shift;
    }
}

static void reductions(void)
{
    long digits[2] = {rank + 1, 7};
    long double tiny = rank == 0 ? 1 : rank == 1 ? 0x1p-60L : 0;
    MPI_Op op;
    MPI_Op_create(append_digits, 0, &op);
    MPI_Allreduce(MPI_IN_PLACE, digits, 2, MPI_LONG, op, world);
    MPI_Op_free(&op);
    MPI_Allreduce(MPI_IN_PLACE, &tiny, 1, MPI_LONG_DOUBLE, MPI_SUM, world);
    assert(digits[0] == 123 && digits[1] == 777 && tiny == 1 + 0x1p-60L);
}

static void absolute(void)
{
    static double far;
    int near = rank == 0 ? 5 : 0;
    MPI_Aint places[2];
    MPI_Datatype both;
    far = rank == 0 ? 2.5 : 0;
    MPI_Get_address(&near, &places[0]);
    MPI_Get_address(&far, &places[1]);
    MPI_Type_create_struct(2, (int[]){1, 1}, places, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &both);
    MPI_Type_commit(&both);
    MPI_Bcast(MPI_BOTTOM, 1, both, 0, world);
    MPI_Type_free(&both);
    assert(near == 5 && far == 2.5);
}

static void add_at_address(void *in, void *inout, int *len, MPI_Datatype *type)
{
    MPI_Aint address, extent;
    MPI_Type_get_true_extent(*type, &address, &extent);
    assert(*len == 1);
    *(int *)((MPI_Aint)inout + address) += *(int *)((MPI_Aint)in + address);
}

/* The same calls give each rank a type with another address. */
static void absolute_sum(void)
{
    int cells[size];
    MPI_Aint place;
    MPI_Datatype own;
    MPI_Op add;
    cells[rank] = rank + 1;
    MPI_Get_address(&cells[rank], &place);
    MPI_Type_create_hindexed_block(1, 1, &place, MPI_INT, &own);
    MPI_Type_commit(&own);
    MPI_Op_create(add_at_address, 1, &add);
    MPI_Allreduce(MPI_IN_PLACE, MPI_BOTTOM, 1, own, add, world);
    MPI_Op_free(&add);
    MPI_Type_free(&own);
    assert(cells[rank] == size * (size + 1) / 2);
}

/* Each execution has to find neither file. */
static void files(void)
{
    MPI_File file;
    int values[3];
    master();
    if (rank == 0)
        assert(fclose(fopen("mark", "wx")) == 0);
    assert(MPI_File_open(world, "ranks", MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_WRONLY, MPI_INFO_NULL, &file) == 0);
    MPI_File_write_ordered(file, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
    MPI_Barrier(world);
    FILE *plain = fopen("ranks", "r");
    assert(fread(values, sizeof(int), 3, plain) == 3 && values[1] == 1 && values[2] == 2);
}

/* Rank 0 gives up after a million polls, and rank 1 by the clock. */
static void patient_polls(void)
{
    int found;
    for (int i = 0; rank == 0 && i < 1000000; i++)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, world, &found, MPI_STATUS_IGNORE);
    for (double start = MPI_Wtime(); rank == 1 && MPI_Wtime() < start + 0.1;)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, world, &found, MPI_STATUS_IGNORE);
    MPI_Barrier(world);
}

static int free_inner(MPI_Comm comm, int key, void *inner, void *state)
{
    (void)comm, (void)key, (void)state;
    return MPI_Comm_free(inner);
}

/* A library's private communicator is freed, collectively, inside the call that frees the user's. */
static void callback(void)
{
    MPI_Comm outer, inner;
    int key;
    MPI_Comm_dup(world, &outer);
    MPI_Comm_dup(outer, &inner);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_inner, &key, NULL);
    MPI_Comm_set_attr(outer, key, &inner);
    MPI_Comm_free(&outer);
    MPI_Comm_free_keyval(&key);
    assert(inner == MPI_COMM_NULL);
}

/* One receive stays pending while many operations come and go, and the file is ordered by it. */
static void long_run(void)
{
    MPI_Request late = MPI_REQUEST_NULL;
    MPI_File file;
    int word = 0, rounds = getenv("ROUNDS") ? atoi(getenv("ROUNDS")) : 1;
    MPI_File_open(world, "log", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
    if (rank == 0) {
        MPI_Irecv(&word, 1, MPI_INT, 1, 9, world, &late);
        MPI_File_write_at(file, 0, &size, 1, MPI_INT, MPI_STATUS_IGNORE);
    }
    MPI_File_sync(file);
    for (int i = 0; i < rounds; i++) {
        int sum, from_left;
        MPI_Allreduce(&i, &sum, 1, MPI_INT, MPI_SUM, world);
        MPI_Sendrecv(&i, 1, MPI_INT, (rank + 1) % size, 0, &from_left, 1, MPI_INT, (rank + size - 1) % size, 0, world, MPI_STATUS_IGNORE);
        assert(sum == size * i && from_left == i);
    }
    MPI_File_sync(file);
    if (rank == 1) {
        MPI_File_read_at(file, 0, &word, 1, MPI_INT, MPI_STATUS_IGNORE);
        MPI_Send(&word, 1, MPI_INT, 0, 9, world);
    }
    MPI_Wait(&late, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
    assert(rank > 0 || word == size);
}

static void echo(void)
{
    char line[16] = "nothing";
    if (!fgets(line, sizeof line, stdin))
        assert(rank > 0);
    printf("%d %s\n", rank, line);
}

static void first_of_many(void)
{
    int from;
    if (rank > 0)
        MPI_Send(&rank, 1, MPI_INT, 0, 0, world);
    for (int i = 1; rank == 0 && i < size; i++) {
        MPI_Recv(&from, 1, MPI_INT, MPI_ANY_SOURCE, 0, world, MPI_STATUS_IGNORE);
        printf("%d%c", from, i + 1 < size ? ' ' : '\n');
    }
}

/* Enough calls for a rank to answer queries itself, and to send data along with a call. */
static void warm_up(void)
{
    for (int i = 0; i < 5000; i++)
        MPI_Comm_size(world, &size);
}

/* The same arguments mean something new in each round, since handles come round again. */
static void same_arguments(void)
{
    enum { ROUNDS = 1200 };
    static int sent[ROUNDS], got[ROUNDS];
    int bytes;
    warm_up();
    for (int count = 1; count <= ROUNDS; count++) {
        MPI_Datatype row;
        MPI_Type_contiguous(count, MPI_INT, &row);
        MPI_Type_commit(&row);
        for (int again = 0; again < 2; again++) {
            bytes = 0;
            MPI_Type_size(row, &bytes);
            assert(bytes == count * (int)sizeof(int));
            sent[count - 1] = count + again;
            MPI_Sendrecv(sent, 1, row, rank, 0, got, 1, row, rank, 0, world, MPI_STATUS_IGNORE);
            assert(!memcmp(sent, got, bytes));
        }
        MPI_Type_free(&row);
    }
}

#define CASE(name) \
    if (!strcmp(argv[i], #name)) \
        name();

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(world, &rank);
    MPI_Comm_size(world, &size);
    for (int i = 1; i < argc; i++) {
        CASE(master) CASE(halo) CASE(reductions) CASE(absolute) CASE(files) CASE(patient_polls)
        CASE(absolute_sum) CASE(callback) CASE(long_run) CASE(echo) CASE(first_of_many) CASE(same_arguments)
    }
    MPI_Finalize();
    return 0;
}
