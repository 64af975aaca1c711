// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
//
// A rank does not see its own collective write
// On openmpi-5.0.11: A buffer holds a value that the standard does not allow.
//   call     MPI_File_read_at at rank 1
//   element  back[0]
//   allowed  11
//   actual   -1
// MPI 5.0 §14.4.1.4, restated: A read fills its buffer from the view, starting at its offset.
// MPI 5.0 §14.4.1.1, restated: An explicit offset neither uses nor moves a file pointer.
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
    int *out = filled(1 * sizeof(int));
    SET(out, rank + 10);
    int *back = filled(1 * sizeof(int));
    SET(back, -1);
    int *out2 = filled(1 * sizeof(int));
    SET(out2, rank + 20);
    int *back2 = filled(1 * sizeof(int));
    SET(back2, -1);
    int *out3 = filled(1 * sizeof(int));
    SET(out3, rank + 30);
    int *back3 = filled(1 * sizeof(int));
    SET(back3, -1);
    int *out4 = filled(1 * sizeof(int));
    SET(out4, rank + 40);
    int *back4 = filled(1 * sizeof(int));
    SET(back4, -1);
    int *out5 = filled(1 * sizeof(int));
    SET(out5, rank + 50);
    int *back5 = filled(1 * sizeof(int));
    SET(back5, -1);
    int *out6 = filled(1 * sizeof(int));
    SET(out6, rank + 60);
    int *back6 = filled(1 * sizeof(int));
    SET(back6, -1);
    int *out7 = filled(1 * sizeof(int));
    SET(out7, rank + 70);
    int *back7 = filled(1 * sizeof(int));
    SET(back7, -1);
    int *out8 = filled(1 * sizeof(int));
    SET(out8, rank + 80);
    int *back8 = filled(1 * sizeof(int));
    SET(back8, -1);
    MPI_File fh = MPI_FILE_NULL;
    MPI_Status status[16];
    memset(&status, 0xA5, sizeof status);
    enter_directory();

    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh));
    CHECK(MPI_File_write_at_all(fh, 4 * rank, out, 1, MPI_INT, &status[0]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back, 1, MPI_INT, &status[1]));
    EXPECT(back, rank + 10);

    CHECK(MPI_File_write_at_all(fh, 4 * rank, out2, 1, MPI_INT, &status[2]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back2, 1, MPI_INT, &status[3]));
    EXPECT(back2, rank + 20);

    CHECK(MPI_File_write_at_all(fh, 4 * rank, out3, 1, MPI_INT, &status[4]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back3, 1, MPI_INT, &status[5]));
    EXPECT(back3, rank + 30);

    CHECK(MPI_File_write_at_all(fh, 4 * rank, out4, 1, MPI_INT, &status[6]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back4, 1, MPI_INT, &status[7]));
    EXPECT(back4, rank + 40);

    CHECK(MPI_File_write_at_all(fh, 4 * rank, out5, 1, MPI_INT, &status[8]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back5, 1, MPI_INT, &status[9]));
    EXPECT(back5, rank + 50);

    CHECK(MPI_File_write_at_all(fh, 4 * rank, out6, 1, MPI_INT, &status[10]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back6, 1, MPI_INT, &status[11]));
    EXPECT(back6, rank + 60);

    CHECK(MPI_File_write_at_all(fh, 4 * rank, out7, 1, MPI_INT, &status[12]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back7, 1, MPI_INT, &status[13]));
    EXPECT(back7, rank + 70);

    CHECK(MPI_File_write_at_all(fh, 4 * rank, out8, 1, MPI_INT, &status[14]));
    CHECK(MPI_File_read_at(fh, 4 * rank, back8, 1, MPI_INT, &status[15]));
    EXPECT(back8, rank + 80);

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
    alarm(10);
    scenario();
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
