// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
//
// Overlapping collective writes are torn in atomic mode
// On openmpi 5.0.11: A file is not as the program left it.
//   call     MPI_File_write_all at rank 2
//   element  file("data")[0]
//   allowed  201
//   actual   1
// This program was run there, and failed too.
// Rule consistency.atomic (MPI 5.0 §14.6.1), in mpiref's words: In atomic mode, the accesses
// through the handles of one open happen whole, in some serial order.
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

#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))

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

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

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
    int *x = filled(32 * sizeof(int));
    SET_EACH(x, 32, 100 * rank + 1 + i);
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_File fh = MPI_FILE_NULL;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);
    enter_directory();

    CHECK(MPI_Type_vector(2, 1, 2, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh));
    CHECK(MPI_File_set_view(fh, 0, MPI_INT, t, "native", MPI_INFO_NULL));
    CHECK(MPI_File_set_atomicity(fh, 1));
    CHECK(MPI_File_write_all(fh, x, 32, MPI_INT, &status));
    MPI_Offset offset = -1515870811;
    CHECK(MPI_File_get_position(fh, &offset));
    CHECK(MPI_File_close(&fh));

    CHECK(MPI_Type_free(&t));
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        either(0x5);
        EXPECT_EQ(file_size("data"), 192);
        if (file_size("data") >= 192) {
            int *bytes = contents("data");
            EXPECT(bytes, 201);
            EXPECT(&bytes[2], 202, 203);
            EXPECT(&bytes[5], 204, 205);
            EXPECT(&bytes[8], 206, 207);
            EXPECT(&bytes[11], 208, 209);
            EXPECT(&bytes[14], 210, 211);
            EXPECT(&bytes[17], 212, 213);
            EXPECT(&bytes[20], 214, 215);
            EXPECT(&bytes[23], 216, 217);
            EXPECT(&bytes[26], 218, 219);
            EXPECT(&bytes[29], 220, 221);
            EXPECT(&bytes[32], 222, 223);
            EXPECT(&bytes[35], 224, 225);
            EXPECT(&bytes[38], 226, 227);
            EXPECT(&bytes[41], 228, 229);
            EXPECT(&bytes[44], 230, 231);
            EXPECT(&bytes[47], 232);
        }
        or_else(0x12);
        EXPECT_EQ(file_size("data"), 192);
        if (file_size("data") >= 192) {
            int *bytes = contents("data");
            EXPECT(bytes, 101);
            EXPECT(&bytes[2], 102, 103);
            EXPECT(&bytes[5], 104, 105);
            EXPECT(&bytes[8], 106, 107);
            EXPECT(&bytes[11], 108, 109);
            EXPECT(&bytes[14], 110, 111);
            EXPECT(&bytes[17], 112, 113);
            EXPECT(&bytes[20], 114, 115);
            EXPECT(&bytes[23], 116, 117);
            EXPECT(&bytes[26], 118, 119);
            EXPECT(&bytes[29], 120, 121);
            EXPECT(&bytes[32], 122, 123);
            EXPECT(&bytes[35], 124, 125);
            EXPECT(&bytes[38], 126, 127);
            EXPECT(&bytes[41], 128, 129);
            EXPECT(&bytes[44], 130, 131);
            EXPECT(&bytes[47], 132);
        }
        or_else(0x28);
        EXPECT_EQ(file_size("data"), 192);
        if (file_size("data") >= 192) {
            int *bytes = contents("data");
            EXPECT(bytes, 1);
            EXPECT(&bytes[2], 2, 3);
            EXPECT(&bytes[5], 4, 5);
            EXPECT(&bytes[8], 6, 7);
            EXPECT(&bytes[11], 8, 9);
            EXPECT(&bytes[14], 10, 11);
            EXPECT(&bytes[17], 12, 13);
            EXPECT(&bytes[20], 14, 15);
            EXPECT(&bytes[23], 16, 17);
            EXPECT(&bytes[26], 18, 19);
            EXPECT(&bytes[29], 20, 21);
            EXPECT(&bytes[32], 22, 23);
            EXPECT(&bytes[35], 24, 25);
            EXPECT(&bytes[38], 26, 27);
            EXPECT(&bytes[41], 28, 29);
            EXPECT(&bytes[44], 30, 31);
            EXPECT(&bytes[47], 32);
        }
        no_other();
        remove("data");
    }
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
    for (int round = 0; round < 200; round++) {
        alarm(10);
        scenario();
        MPI_Barrier(MPI_COMM_WORLD);
    }
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
