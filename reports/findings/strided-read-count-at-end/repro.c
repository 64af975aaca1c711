// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// A read through a view with holes reports the count requested at the end of the file
// On mpich-5.0.2: An output argument is wrong.
//   call     MPI_Get_count at rank 0
//   element  count
//   allowed  3
//   actual   8
// MPI 5.0 §3.2.5, restated: MPI_Get_count gives the number of whole datatypes transferred, or MPI_UNDEFINED if part of one is left over.
// MPI 5.0 §14.4.1.4, restated: A read that meets the end of the file completes, and its status counts what was there.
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

/* Where the standard allows several outcomes, one of them has to hold. Each bit stands for a
 * way in which the whole program may run, and an outcome names the ways that lead to it. */
static unsigned long long possible = -1, matched, current;
static int wrong_before;
static char *complaint_text;
static size_t complaint_length;
static void either(unsigned long long ways)
{
    complaints = open_memstream(&complaint_text, &complaint_length);
    wrong_before = wrong, wrong = 0, matched = 0, current = ways;
}

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

static void or_else(unsigned long long ways)
{
    matched |= wrong ? 0 : current, wrong = 0, current = ways;
}

static void no_other(void)
{
    or_else(0);
    fclose(complaints);
    if (!matched)
        fprintf(stderr, "rank %d: none of the allowed outcomes came:\n%s", rank, complaint_text);
    free(complaint_text);
    complaints = NULL, wrong = wrong_before + !matched, possible &= matched ? matched : possible;
}

#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)

static void leave_directory(void)
{
    if (chdir("..") == 0 && rank == 0)
        rmdir(directory);
}

static void all_agree(void)
{
    MPI_Allreduce(MPI_IN_PLACE, &possible, 1, MPI_UNSIGNED_LONG_LONG, MPI_BAND, MPI_COMM_WORLD);
    if (!possible && wrong++ == 0 && rank == 0)
        fprintf(stderr, "each result is allowed alone; expected one execution to give them all\n");
    possible = -1;
}

static void scenario(void)
{
    int *stored = filled(6 * sizeof(int));
    SET(stored, 100, 101, 102, 103, 104, 105);
    int *x = filled(8 * sizeof(int));
    MPI_File fh = MPI_FILE_NULL;
    MPI_Datatype slot = MPI_DATATYPE_NULL;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);
    enter_directory();
    if (rank == 0) {
        int *bytes = new_file("data", 24);
        SET(bytes, 100, 101, 102, 103, 104, 105);
        munmap(bytes, 24 + 1);
    }
    MPI_Barrier(MPI_COMM_WORLD);

    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh));
    CHECK(MPI_Type_create_resized(MPI_INT, 0, 8, &slot));
    CHECK(MPI_Type_commit(&slot));
    CHECK(MPI_File_set_view(fh, 0, MPI_INT, slot, "native", MPI_INFO_NULL));
    CHECK(MPI_File_read(fh, x, 8, MPI_INT, &st));
    either(0x3);
    EXPECT(x, 100, 102, 104);
    or_else(0xc);
    EXPECT(x, 100, 102, 104, unset, unset, unset, unset, unset);
    no_other();

    int count = -1515870811;
    CHECK(MPI_Get_count(&st, MPI_INT, &count));
    EXPECT_EQ(count, 3);

    CHECK(MPI_Type_free(&slot));
    if (fh != MPI_FILE_NULL)
        CHECK(MPI_File_close(&fh));
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0)
        remove("data");
    leave_directory();
    all_agree();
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
