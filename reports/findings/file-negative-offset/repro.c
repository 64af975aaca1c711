// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// A file access ignores a negative lower bound of a memory type without holes
// On mpich-5.0.2: A file is not as the program left it.
//   call     MPI_File_write_at at rank 0
//   element  file("data")[0]
//   allowed  1
//   actual   3
// MPI 5.0 §14.4.1.4, restated: A write puts its buffer into the view, starting at its offset, and leaves the holes alone.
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

/* The size of a file, or -1 if there is none. */
static long long file_size(const char *name)
{
    struct stat status;
    return stat(name, &status) ? -1 : status.st_size;
}

static void *contents(const char *name)
{
    int file = open(name, O_RDONLY);
    void *bytes = mmap(NULL, file_size(name) + 1, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    return bytes;
}

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

static void leave_directory(void)
{
    if (chdir("..") == 0 && rank == 0)
        rmdir(directory);
}

static void scenario(void)
{
    int *out = filled(3 * sizeof(int));
    SET(out, 1, 2, 3);
    MPI_File fh = MPI_FILE_NULL;
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);
    enter_directory();

    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh));
    CHECK(MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){-8}, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_File_write_at(fh, 0, &out[2], 1, t, &st));
    int count = -1515870811;
    CHECK(MPI_Get_count(&st, t, &count));
    CHECK(MPI_File_close(&fh));

    CHECK(MPI_Type_free(&t));
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        EXPECT_EQ(file_size("data"), 4);
        if (file_size("data") >= 4) {
            int *bytes = contents("data");
            EXPECT(bytes, 1);
        }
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
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
