// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// A collective file access of an empty type leaves its status unset
// On mpich-5.0.2: An output argument is wrong.
//   call     MPI_Get_count at rank 0
//   element  count
//   allowed  0
//   actual   MPI_UNDEFINED
// MPI 5.0 §3.2.5, restated: MPI_Get_count gives the number of whole datatypes transferred, or MPI_UNDEFINED if part of one is left over.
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

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

#define SET(x, ...) \
    FOR_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), (x)[i] = LIST(x, __VA_ARGS__)[i])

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

static void *new_file(const char *name, long long size)
{
    int file = open(name, O_RDWR | O_CREAT, 0666);
    if (ftruncate(file, size))
        abort();
    void *bytes = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return bytes;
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

static void leave_directory(void)
{
    if (chdir("..") == 0 && rank == 0)
        rmdir(directory);
}

static void scenario(void)
{
    int *stored = filled(4 * sizeof(int));
    SET(stored, 1000, 1001, 1002, 1003);
    int *back = filled(1 * sizeof(int));
    MPI_File fh = MPI_FILE_NULL;
    MPI_Datatype empty = MPI_DATATYPE_NULL;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);
    enter_directory();
    if (rank == 0) {
        int *bytes = new_file("data", 16);
        SET(bytes, 1000, 1001, 1002, 1003);
        munmap(bytes, 16 + 1);
    }
    MPI_Barrier(MPI_COMM_WORLD);

    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh));
    CHECK(MPI_Type_contiguous(0, MPI_INT, &empty));
    CHECK(MPI_Type_commit(&empty));
    CHECK(MPI_File_read_at_all(fh, 0, back, 1, empty, &st));
    int count = -1515870811;
    CHECK(MPI_Get_count(&st, empty, &count));
    EXPECT_EQ(count, 0);

    CHECK(MPI_File_close(&fh));

    CHECK(MPI_Type_free(&empty));
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0)
        remove("data");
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
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
