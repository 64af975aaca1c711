// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
//
// MPI_File_preallocate sometimes fails, or leaves a message on the communicator
// On openmpi-5.0.11: A buffer holds a value that the standard does not allow.
//   call     MPI_Bcast at rank 1
//   element  x[0]
//   allowed  31
//   actual   0
// MPI 5.0 §6.4, restated: A broadcast copies the root's buffer to every other process.
// The test is scenario(), near the end. Exits 0 if the library conforms, and 1 if not.
#include <mpi.h>

#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RANKS = 3 };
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
    int *x = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x, 1);
    if (rank != 0)
        SET(x, -1);
    int *x2 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x2, 2);
    if (rank != 0)
        SET(x2, -1);
    int *x3 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x3, 3);
    if (rank != 0)
        SET(x3, -1);
    int *x4 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x4, 4);
    if (rank != 0)
        SET(x4, -1);
    int *x5 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x5, 5);
    if (rank != 0)
        SET(x5, -1);
    int *x6 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x6, 6);
    if (rank != 0)
        SET(x6, -1);
    int *x7 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x7, 7);
    if (rank != 0)
        SET(x7, -1);
    int *x8 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x8, 8);
    if (rank != 0)
        SET(x8, -1);
    int *x9 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x9, 9);
    if (rank != 0)
        SET(x9, -1);
    int *x10 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x10, 10);
    if (rank != 0)
        SET(x10, -1);
    int *x11 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x11, 11);
    if (rank != 0)
        SET(x11, -1);
    int *x12 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x12, 12);
    if (rank != 0)
        SET(x12, -1);
    int *x13 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x13, 13);
    if (rank != 0)
        SET(x13, -1);
    int *x14 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x14, 14);
    if (rank != 0)
        SET(x14, -1);
    int *x15 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x15, 15);
    if (rank != 0)
        SET(x15, -1);
    int *x16 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x16, 16);
    if (rank != 0)
        SET(x16, -1);
    int *x17 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x17, 17);
    if (rank != 0)
        SET(x17, -1);
    int *x18 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x18, 18);
    if (rank != 0)
        SET(x18, -1);
    int *x19 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x19, 19);
    if (rank != 0)
        SET(x19, -1);
    int *x20 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x20, 20);
    if (rank != 0)
        SET(x20, -1);
    int *x21 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x21, 21);
    if (rank != 0)
        SET(x21, -1);
    int *x22 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x22, 22);
    if (rank != 0)
        SET(x22, -1);
    int *x23 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x23, 23);
    if (rank != 0)
        SET(x23, -1);
    int *x24 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x24, 24);
    if (rank != 0)
        SET(x24, -1);
    int *x25 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x25, 25);
    if (rank != 0)
        SET(x25, -1);
    int *x26 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x26, 26);
    if (rank != 0)
        SET(x26, -1);
    int *x27 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x27, 27);
    if (rank != 0)
        SET(x27, -1);
    int *x28 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x28, 28);
    if (rank != 0)
        SET(x28, -1);
    int *x29 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x29, 29);
    if (rank != 0)
        SET(x29, -1);
    int *x30 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x30, 30);
    if (rank != 0)
        SET(x30, -1);
    int *x31 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x31, 31);
    if (rank != 0)
        SET(x31, -1);
    int *x32 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x32, 32);
    if (rank != 0)
        SET(x32, -1);
    int *x33 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x33, 33);
    if (rank != 0)
        SET(x33, -1);
    int *x34 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x34, 34);
    if (rank != 0)
        SET(x34, -1);
    int *x35 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x35, 35);
    if (rank != 0)
        SET(x35, -1);
    int *x36 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x36, 36);
    if (rank != 0)
        SET(x36, -1);
    int *x37 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x37, 37);
    if (rank != 0)
        SET(x37, -1);
    int *x38 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x38, 38);
    if (rank != 0)
        SET(x38, -1);
    int *x39 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x39, 39);
    if (rank != 0)
        SET(x39, -1);
    int *x40 = filled(1 * sizeof(int));
    if (rank == 0)
        SET(x40, 40);
    if (rank != 0)
        SET(x40, -1);
    MPI_File fh = MPI_FILE_NULL;
    enter_directory();

    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh));
    CHECK(MPI_File_preallocate(fh, 8));
    CHECK(MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x, 1);

    CHECK(MPI_File_preallocate(fh, 16));
    CHECK(MPI_Bcast(x2, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x2, 2);

    CHECK(MPI_File_preallocate(fh, 24));
    CHECK(MPI_Bcast(x3, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x3, 3);

    CHECK(MPI_File_preallocate(fh, 32));
    CHECK(MPI_Bcast(x4, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x4, 4);

    CHECK(MPI_File_preallocate(fh, 40));
    CHECK(MPI_Bcast(x5, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x5, 5);

    CHECK(MPI_File_preallocate(fh, 48));
    CHECK(MPI_Bcast(x6, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x6, 6);

    CHECK(MPI_File_preallocate(fh, 56));
    CHECK(MPI_Bcast(x7, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x7, 7);

    CHECK(MPI_File_preallocate(fh, 64));
    CHECK(MPI_Bcast(x8, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x8, 8);

    CHECK(MPI_File_preallocate(fh, 72));
    CHECK(MPI_Bcast(x9, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x9, 9);

    CHECK(MPI_File_preallocate(fh, 80));
    CHECK(MPI_Bcast(x10, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x10, 10);

    CHECK(MPI_File_preallocate(fh, 88));
    CHECK(MPI_Bcast(x11, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x11, 11);

    CHECK(MPI_File_preallocate(fh, 96));
    CHECK(MPI_Bcast(x12, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x12, 12);

    CHECK(MPI_File_preallocate(fh, 104));
    CHECK(MPI_Bcast(x13, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x13, 13);

    CHECK(MPI_File_preallocate(fh, 112));
    CHECK(MPI_Bcast(x14, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x14, 14);

    CHECK(MPI_File_preallocate(fh, 120));
    CHECK(MPI_Bcast(x15, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x15, 15);

    CHECK(MPI_File_preallocate(fh, 128));
    CHECK(MPI_Bcast(x16, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x16, 16);

    CHECK(MPI_File_preallocate(fh, 136));
    CHECK(MPI_Bcast(x17, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x17, 17);

    CHECK(MPI_File_preallocate(fh, 144));
    CHECK(MPI_Bcast(x18, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x18, 18);

    CHECK(MPI_File_preallocate(fh, 152));
    CHECK(MPI_Bcast(x19, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x19, 19);

    CHECK(MPI_File_preallocate(fh, 160));
    CHECK(MPI_Bcast(x20, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x20, 20);

    CHECK(MPI_File_preallocate(fh, 168));
    CHECK(MPI_Bcast(x21, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x21, 21);

    CHECK(MPI_File_preallocate(fh, 176));
    CHECK(MPI_Bcast(x22, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x22, 22);

    CHECK(MPI_File_preallocate(fh, 184));
    CHECK(MPI_Bcast(x23, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x23, 23);

    CHECK(MPI_File_preallocate(fh, 192));
    CHECK(MPI_Bcast(x24, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x24, 24);

    CHECK(MPI_File_preallocate(fh, 200));
    CHECK(MPI_Bcast(x25, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x25, 25);

    CHECK(MPI_File_preallocate(fh, 208));
    CHECK(MPI_Bcast(x26, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x26, 26);

    CHECK(MPI_File_preallocate(fh, 216));
    CHECK(MPI_Bcast(x27, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x27, 27);

    CHECK(MPI_File_preallocate(fh, 224));
    CHECK(MPI_Bcast(x28, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x28, 28);

    CHECK(MPI_File_preallocate(fh, 232));
    CHECK(MPI_Bcast(x29, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x29, 29);

    CHECK(MPI_File_preallocate(fh, 240));
    CHECK(MPI_Bcast(x30, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x30, 30);

    CHECK(MPI_File_preallocate(fh, 248));
    CHECK(MPI_Bcast(x31, 1, MPI_INT, 0, MPI_COMM_WORLD));
    EXPECT(x31, 31);

    CHECK(MPI_File_preallocate(fh, 256));
    CHECK(MPI_Bcast(x32, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x32, 32);

    CHECK(MPI_File_preallocate(fh, 264));
    CHECK(MPI_Bcast(x33, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x33, 33);

    CHECK(MPI_File_preallocate(fh, 272));
    CHECK(MPI_Bcast(x34, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x34, 34);

    CHECK(MPI_File_preallocate(fh, 280));
    CHECK(MPI_Bcast(x35, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x35, 35);

    CHECK(MPI_File_preallocate(fh, 288));
    CHECK(MPI_Bcast(x36, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x36, 36);

    CHECK(MPI_File_preallocate(fh, 296));
    CHECK(MPI_Bcast(x37, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x37, 37);

    CHECK(MPI_File_preallocate(fh, 304));
    CHECK(MPI_Bcast(x38, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x38, 38);

    CHECK(MPI_File_preallocate(fh, 312));
    CHECK(MPI_Bcast(x39, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x39, 39);

    CHECK(MPI_File_preallocate(fh, 320));
    CHECK(MPI_Bcast(x40, 1, MPI_INT, 0, MPI_COMM_WORLD));
    if (rank != 0)
        EXPECT(x40, 40);

    if (fh != MPI_FILE_NULL)
        CHECK(MPI_File_close(&fh));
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
    for (int round = 0; round < 2000; round++) {
        alarm(10);
        scenario();
        MPI_Barrier(MPI_COMM_WORLD);
    }
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
