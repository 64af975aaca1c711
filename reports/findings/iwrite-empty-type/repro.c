// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// A nonblocking file access with an empty datatype divides by zero
// The test is scenario(), near the end. Exits 0 if the library conforms, and 1 if not.
#include <mpi.h>

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RANKS = 1 };
static int rank, wrong;
static volatile int line;

static void give_up(int signal_number)
{
    if (signal_number)
        fprintf(stderr, "rank %d %s in or after line %d; expected it to finish\n", rank,
                signal_number == SIGALRM ? "hangs" : "crashes", line);
    signal(SIGALRM, SIG_DFL);
    alarm(5);
    usleep(300000); /* a launcher may drop the output of a job that aborts */
    MPI_Abort(MPI_COMM_WORLD, 1);
}

#define CHECK(call) (line = __LINE__, succeed(call))
static void succeed(int code)
{
    char text[MPI_MAX_ERROR_STRING];
    int length;
    if (code == MPI_SUCCESS)
        return;
    MPI_Error_string(code, text, &length);
    fprintf(stderr, "rank %d, line %d: expected MPI_SUCCESS, got: %s\n", rank, line, text);
    give_up(0);
}

static FILE *complaints;
static void compare(int at, const char *what, long long i, long double got, long double low,
                    long double high)
{
    char index[40] = "", upper[60] = "";
    if ((got >= low && got <= high) || (isnan(got) && isnan(low)) || wrong++ >= 5)
        return;
    if (i >= 0)
        sprintf(index, "element %lld of ", i);
    if (high > low)
        sprintf(upper, " to %.20Lg", high);
    fprintf(complaints ? complaints : stderr, "rank %d, line %d: %s%s is %.20Lg, expected %.20Lg%s\n",
            rank, at, index, what, got, low, upper);
}

#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)

#define EXPECT_TRUE(condition) compare(__LINE__, #condition, -1, (condition) != 0, 1, 1)

/* A buffer starts out as filler, with more of it on both sides. */
enum { FILLER = 0xA5, MARGIN = 256 };
static inline void *filled(size_t bytes)
{
    char *memory = malloc(bytes + 2 * MARGIN);
    return (char *)memset(memory, FILLER, bytes + 2 * MARGIN) + MARGIN;
}

/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT_MARGINS(x, bytes) do { \
        EXPECT_EACH((unsigned char *)x - MARGIN, MARGIN, FILLER); \
        EXPECT_EACH((unsigned char *)x + bytes, MARGIN, FILLER); \
    } while (0)

/* The files go in a new directory below the current one. */
static char directory[32];
static void enter_directory(void)
{
    if (rank == 0 && !mkdtemp(strcpy(directory, "repro-XXXXXX")))
        abort();
    MPI_Bcast(directory, sizeof directory, MPI_CHAR, 0, MPI_COMM_WORLD);
    if (chdir(directory))
        abort();
}
static void leave_directory(void)
{
    if (chdir("..") == 0 && rank == 0)
        rmdir(directory);
}

/* The size of a file, or -1 if there is none. */
static long long file_size(const char *name)
{
    struct stat status;
    return stat(name, &status) ? -1 : status.st_size;
}

/* A collective that leaves a message behind shows only in the next one of its kind. These are
 * small checked ones to follow a program. */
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
        TRY(BCAST, MPI_Bcast(recv, 1, MPI_INT, root, comm), 1, salt + root)
        TRY(GATHER, MPI_Gather(send, 1, MPI_INT, recv, 1, MPI_INT, root, comm), all, salt + i)
        TRY(GATHER, MPI_Gatherv(send, 1, MPI_INT, recv, ones, places, MPI_INT, root, comm),
            all, salt + i)
        TRY(SCATTER, MPI_Scatter(send, 1, MPI_INT, recv, 1, MPI_INT, root, comm), 1, salt + root)
        TRY(SCATTER, MPI_Scatterv(send, ones, places, MPI_INT, recv, 1, MPI_INT, root, comm),
            1, salt + root)
        TRY(REDUCE, MPI_Reduce(send, recv, 1, MPI_INT, MPI_MAX, root, comm),
            rank == root, salt + size - 1)
        if (root > 0)
            continue;
        TRY(ALLGATHER, MPI_Allgather(send, 1, MPI_INT, recv, 1, MPI_INT, comm), size, salt + i)
        TRY(ALLGATHER, MPI_Allgatherv(send, 1, MPI_INT, recv, ones, places, MPI_INT, comm),
            size, salt + i)
        TRY(ALLTOALL, MPI_Alltoall(send, 1, MPI_INT, recv, 1, MPI_INT, comm), size, salt + i)
        TRY(ALLTOALL,
            MPI_Alltoallv(send, ones, places, MPI_INT, recv, ones, places, MPI_INT, comm),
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
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Comm_test_inter(comm, &inter);
    if (inter)
        MPI_Comm_remote_size(comm, &size), kinds = 0;
    else if (kinds & ~NONBLOCKING)
        wrong = repeat_kinds(comm, kinds, rank, size, salt);
    int mine = salt + rank;
    if (kinds & NONBLOCKING) {
        MPI_Request request = MPI_REQUEST_NULL;
        wrong += MPI_Iallreduce(&mine, &sum, 1, MPI_INT, MPI_MAX, comm, &request) != MPI_SUCCESS;
        wrong += MPI_Wait(&request, MPI_STATUS_IGNORE) != MPI_SUCCESS || sum != salt + size - 1;
    }
    wrong += MPI_Allreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, comm) != MPI_SUCCESS;
    return wrong == 0 && sum == size * salt + size * (size - 1) / 2;
}

static void scenario(void)
{
    int *x = filled(1 * sizeof(int));
    MPI_Datatype empty = MPI_DATATYPE_NULL;
    MPI_File fh = MPI_FILE_NULL;
    MPI_Request req = MPI_REQUEST_NULL;
    MPI_Status status = {0};
    enter_directory();

    CHECK(MPI_Type_contiguous(0, MPI_INT, &empty));
    CHECK(MPI_Type_commit(&empty));
    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh));
    CHECK(MPI_File_iwrite(fh, x, 1, empty, &req));
    CHECK(MPI_Wait(&req, &status));
    EXPECT_TRUE(req == MPI_REQUEST_NULL);

    MPI_Offset size = -1515870811;
    CHECK(MPI_File_get_size(fh, &size));
    EXPECT_EQ(size, 0);

    EXPECT_MARGINS(x, 4);
    if (fh != MPI_FILE_NULL)
        CHECK(MPI_File_close(&fh));
    CHECK(MPI_Type_free(&empty));
    EXPECT_TRUE(still_works(MPI_COMM_WORLD,
        BCAST | GATHER | SCATTER | ALLGATHER | ALLTOALL | REDUCE | NONBLOCKING, 7));
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        EXPECT_EQ(file_size("data"), 0);
        remove("data");
    }
    leave_directory();
}

int main(void)
{
    int size;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size != RANKS) {
        fprintf(stderr, "this needs %d ranks\n", RANKS);
        MPI_Abort(MPI_COMM_WORLD, 125);
    }
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    const int fatal[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    for (int i = 0; i < 5; i++)
        signal(fatal[i], give_up);
    alarm(10);
    scenario();
    MPI_Finalize();
    return wrong > 0;
}
