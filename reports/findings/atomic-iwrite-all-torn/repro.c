// mpicc repro.c -o repro && mpiexec -n 3 ./repro
//
// Overlapping nonblocking collective writes are torn in atomic mode
// On mpich 5.0.2: A file is not as the program left it.
//   call     MPI_File_iwrite_all at rank 2
//   element  file("data")[0]
//   allowed  3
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

/* Each info lasts until the next is asked for. */
#define hints(...) info_from((const char *[]){__VA_ARGS__, NULL})
static MPI_Info info_from(const char **pairs)
{
    static MPI_Info info;
    static int exists;
    if (exists)
        MPI_Info_free(&info);
    exists = pairs != NULL;
    if (exists)
        MPI_Info_create(&info);
    for (; exists && pairs[0]; pairs += 2)
        MPI_Info_set(info, pairs[0], pairs[1]);
    return info;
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
    int *out = filled(200 * sizeof(int));
    SET_EACH(out, 200, rank + 1);
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_File fh = MPI_FILE_NULL;
    MPI_Request req = MPI_REQUEST_NULL;
    MPI_Status status;
    memset(&status, 0xA5, sizeof status);
    enter_directory();

    CHECK(MPI_Type_vector(2, 1, 2, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE,
        hints("cb_buffer_size", "16"), &fh));
    CHECK(MPI_File_set_view(fh, 0, MPI_INT, t, "native", MPI_INFO_NULL));
    CHECK(MPI_File_set_atomicity(fh, 1));
    CHECK(MPI_File_iwrite_all(fh, out, 200, MPI_INT, &req));
    CHECK(MPI_Wait(&req, &status));
    CHECK(MPI_File_close(&fh));

    CHECK(MPI_Type_free(&t));
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
        either(0x5);
        EXPECT_EQ(file_size("data"), 1200);
        if (file_size("data") >= 1200) {
            int *bytes = contents("data");
            EXPECT(bytes, 3);
            EXPECT(&bytes[2], 3, 3);
            EXPECT(&bytes[5], 3, 3);
            EXPECT(&bytes[8], 3, 3);
            EXPECT(&bytes[11], 3, 3);
            EXPECT(&bytes[14], 3, 3);
            EXPECT(&bytes[17], 3, 3);
            EXPECT(&bytes[20], 3, 3);
            EXPECT(&bytes[23], 3, 3);
            EXPECT(&bytes[26], 3, 3);
            EXPECT(&bytes[29], 3, 3);
            EXPECT(&bytes[32], 3, 3);
            EXPECT(&bytes[35], 3, 3);
            EXPECT(&bytes[38], 3, 3);
            EXPECT(&bytes[41], 3, 3);
            EXPECT(&bytes[44], 3, 3);
            EXPECT(&bytes[47], 3, 3);
            EXPECT(&bytes[50], 3, 3);
            EXPECT(&bytes[53], 3, 3);
            EXPECT(&bytes[56], 3, 3);
            EXPECT(&bytes[59], 3, 3);
            EXPECT(&bytes[62], 3, 3);
            EXPECT(&bytes[65], 3, 3);
            EXPECT(&bytes[68], 3, 3);
            EXPECT(&bytes[71], 3, 3);
            EXPECT(&bytes[74], 3, 3);
            EXPECT(&bytes[77], 3, 3);
            EXPECT(&bytes[80], 3, 3);
            EXPECT(&bytes[83], 3, 3);
            EXPECT(&bytes[86], 3, 3);
            EXPECT(&bytes[89], 3, 3);
            EXPECT(&bytes[92], 3, 3);
            EXPECT(&bytes[95], 3, 3);
            EXPECT(&bytes[98], 3, 3);
            EXPECT(&bytes[101], 3, 3);
            EXPECT(&bytes[104], 3, 3);
            EXPECT(&bytes[107], 3, 3);
            EXPECT(&bytes[110], 3, 3);
            EXPECT(&bytes[113], 3, 3);
            EXPECT(&bytes[116], 3, 3);
            EXPECT(&bytes[119], 3, 3);
            EXPECT(&bytes[122], 3, 3);
            EXPECT(&bytes[125], 3, 3);
            EXPECT(&bytes[128], 3, 3);
            EXPECT(&bytes[131], 3, 3);
            EXPECT(&bytes[134], 3, 3);
            EXPECT(&bytes[137], 3, 3);
            EXPECT(&bytes[140], 3, 3);
            EXPECT(&bytes[143], 3, 3);
            EXPECT(&bytes[146], 3, 3);
            EXPECT(&bytes[149], 3, 3);
            EXPECT(&bytes[152], 3, 3);
            EXPECT(&bytes[155], 3, 3);
            EXPECT(&bytes[158], 3, 3);
            EXPECT(&bytes[161], 3, 3);
            EXPECT(&bytes[164], 3, 3);
            EXPECT(&bytes[167], 3, 3);
            EXPECT(&bytes[170], 3, 3);
            EXPECT(&bytes[173], 3, 3);
            EXPECT(&bytes[176], 3, 3);
            EXPECT(&bytes[179], 3, 3);
            EXPECT(&bytes[182], 3, 3);
            EXPECT(&bytes[185], 3, 3);
            EXPECT(&bytes[188], 3, 3);
            EXPECT(&bytes[191], 3, 3);
            EXPECT(&bytes[194], 3, 3);
            EXPECT(&bytes[197], 3, 3);
            EXPECT(&bytes[200], 3, 3);
            EXPECT(&bytes[203], 3, 3);
            EXPECT(&bytes[206], 3, 3);
            EXPECT(&bytes[209], 3, 3);
            EXPECT(&bytes[212], 3, 3);
            EXPECT(&bytes[215], 3, 3);
            EXPECT(&bytes[218], 3, 3);
            EXPECT(&bytes[221], 3, 3);
            EXPECT(&bytes[224], 3, 3);
            EXPECT(&bytes[227], 3, 3);
            EXPECT(&bytes[230], 3, 3);
            EXPECT(&bytes[233], 3, 3);
            EXPECT(&bytes[236], 3, 3);
            EXPECT(&bytes[239], 3, 3);
            EXPECT(&bytes[242], 3, 3);
            EXPECT(&bytes[245], 3, 3);
            EXPECT(&bytes[248], 3, 3);
            EXPECT(&bytes[251], 3, 3);
            EXPECT(&bytes[254], 3, 3);
            EXPECT(&bytes[257], 3, 3);
            EXPECT(&bytes[260], 3, 3);
            EXPECT(&bytes[263], 3, 3);
            EXPECT(&bytes[266], 3, 3);
            EXPECT(&bytes[269], 3, 3);
            EXPECT(&bytes[272], 3, 3);
            EXPECT(&bytes[275], 3, 3);
            EXPECT(&bytes[278], 3, 3);
            EXPECT(&bytes[281], 3, 3);
            EXPECT(&bytes[284], 3, 3);
            EXPECT(&bytes[287], 3, 3);
            EXPECT(&bytes[290], 3, 3);
            EXPECT(&bytes[293], 3, 3);
            EXPECT(&bytes[296], 3, 3);
            EXPECT(&bytes[299], 3);
        }
        or_else(0x12);
        EXPECT_EQ(file_size("data"), 1200);
        if (file_size("data") >= 1200) {
            int *bytes = contents("data");
            EXPECT(bytes, 2);
            EXPECT(&bytes[2], 2, 2);
            EXPECT(&bytes[5], 2, 2);
            EXPECT(&bytes[8], 2, 2);
            EXPECT(&bytes[11], 2, 2);
            EXPECT(&bytes[14], 2, 2);
            EXPECT(&bytes[17], 2, 2);
            EXPECT(&bytes[20], 2, 2);
            EXPECT(&bytes[23], 2, 2);
            EXPECT(&bytes[26], 2, 2);
            EXPECT(&bytes[29], 2, 2);
            EXPECT(&bytes[32], 2, 2);
            EXPECT(&bytes[35], 2, 2);
            EXPECT(&bytes[38], 2, 2);
            EXPECT(&bytes[41], 2, 2);
            EXPECT(&bytes[44], 2, 2);
            EXPECT(&bytes[47], 2, 2);
            EXPECT(&bytes[50], 2, 2);
            EXPECT(&bytes[53], 2, 2);
            EXPECT(&bytes[56], 2, 2);
            EXPECT(&bytes[59], 2, 2);
            EXPECT(&bytes[62], 2, 2);
            EXPECT(&bytes[65], 2, 2);
            EXPECT(&bytes[68], 2, 2);
            EXPECT(&bytes[71], 2, 2);
            EXPECT(&bytes[74], 2, 2);
            EXPECT(&bytes[77], 2, 2);
            EXPECT(&bytes[80], 2, 2);
            EXPECT(&bytes[83], 2, 2);
            EXPECT(&bytes[86], 2, 2);
            EXPECT(&bytes[89], 2, 2);
            EXPECT(&bytes[92], 2, 2);
            EXPECT(&bytes[95], 2, 2);
            EXPECT(&bytes[98], 2, 2);
            EXPECT(&bytes[101], 2, 2);
            EXPECT(&bytes[104], 2, 2);
            EXPECT(&bytes[107], 2, 2);
            EXPECT(&bytes[110], 2, 2);
            EXPECT(&bytes[113], 2, 2);
            EXPECT(&bytes[116], 2, 2);
            EXPECT(&bytes[119], 2, 2);
            EXPECT(&bytes[122], 2, 2);
            EXPECT(&bytes[125], 2, 2);
            EXPECT(&bytes[128], 2, 2);
            EXPECT(&bytes[131], 2, 2);
            EXPECT(&bytes[134], 2, 2);
            EXPECT(&bytes[137], 2, 2);
            EXPECT(&bytes[140], 2, 2);
            EXPECT(&bytes[143], 2, 2);
            EXPECT(&bytes[146], 2, 2);
            EXPECT(&bytes[149], 2, 2);
            EXPECT(&bytes[152], 2, 2);
            EXPECT(&bytes[155], 2, 2);
            EXPECT(&bytes[158], 2, 2);
            EXPECT(&bytes[161], 2, 2);
            EXPECT(&bytes[164], 2, 2);
            EXPECT(&bytes[167], 2, 2);
            EXPECT(&bytes[170], 2, 2);
            EXPECT(&bytes[173], 2, 2);
            EXPECT(&bytes[176], 2, 2);
            EXPECT(&bytes[179], 2, 2);
            EXPECT(&bytes[182], 2, 2);
            EXPECT(&bytes[185], 2, 2);
            EXPECT(&bytes[188], 2, 2);
            EXPECT(&bytes[191], 2, 2);
            EXPECT(&bytes[194], 2, 2);
            EXPECT(&bytes[197], 2, 2);
            EXPECT(&bytes[200], 2, 2);
            EXPECT(&bytes[203], 2, 2);
            EXPECT(&bytes[206], 2, 2);
            EXPECT(&bytes[209], 2, 2);
            EXPECT(&bytes[212], 2, 2);
            EXPECT(&bytes[215], 2, 2);
            EXPECT(&bytes[218], 2, 2);
            EXPECT(&bytes[221], 2, 2);
            EXPECT(&bytes[224], 2, 2);
            EXPECT(&bytes[227], 2, 2);
            EXPECT(&bytes[230], 2, 2);
            EXPECT(&bytes[233], 2, 2);
            EXPECT(&bytes[236], 2, 2);
            EXPECT(&bytes[239], 2, 2);
            EXPECT(&bytes[242], 2, 2);
            EXPECT(&bytes[245], 2, 2);
            EXPECT(&bytes[248], 2, 2);
            EXPECT(&bytes[251], 2, 2);
            EXPECT(&bytes[254], 2, 2);
            EXPECT(&bytes[257], 2, 2);
            EXPECT(&bytes[260], 2, 2);
            EXPECT(&bytes[263], 2, 2);
            EXPECT(&bytes[266], 2, 2);
            EXPECT(&bytes[269], 2, 2);
            EXPECT(&bytes[272], 2, 2);
            EXPECT(&bytes[275], 2, 2);
            EXPECT(&bytes[278], 2, 2);
            EXPECT(&bytes[281], 2, 2);
            EXPECT(&bytes[284], 2, 2);
            EXPECT(&bytes[287], 2, 2);
            EXPECT(&bytes[290], 2, 2);
            EXPECT(&bytes[293], 2, 2);
            EXPECT(&bytes[296], 2, 2);
            EXPECT(&bytes[299], 2);
        }
        or_else(0x28);
        EXPECT_EQ(file_size("data"), 1200);
        if (file_size("data") >= 1200) {
            int *bytes = contents("data");
            EXPECT(bytes, 1);
            EXPECT(&bytes[2], 1, 1);
            EXPECT(&bytes[5], 1, 1);
            EXPECT(&bytes[8], 1, 1);
            EXPECT(&bytes[11], 1, 1);
            EXPECT(&bytes[14], 1, 1);
            EXPECT(&bytes[17], 1, 1);
            EXPECT(&bytes[20], 1, 1);
            EXPECT(&bytes[23], 1, 1);
            EXPECT(&bytes[26], 1, 1);
            EXPECT(&bytes[29], 1, 1);
            EXPECT(&bytes[32], 1, 1);
            EXPECT(&bytes[35], 1, 1);
            EXPECT(&bytes[38], 1, 1);
            EXPECT(&bytes[41], 1, 1);
            EXPECT(&bytes[44], 1, 1);
            EXPECT(&bytes[47], 1, 1);
            EXPECT(&bytes[50], 1, 1);
            EXPECT(&bytes[53], 1, 1);
            EXPECT(&bytes[56], 1, 1);
            EXPECT(&bytes[59], 1, 1);
            EXPECT(&bytes[62], 1, 1);
            EXPECT(&bytes[65], 1, 1);
            EXPECT(&bytes[68], 1, 1);
            EXPECT(&bytes[71], 1, 1);
            EXPECT(&bytes[74], 1, 1);
            EXPECT(&bytes[77], 1, 1);
            EXPECT(&bytes[80], 1, 1);
            EXPECT(&bytes[83], 1, 1);
            EXPECT(&bytes[86], 1, 1);
            EXPECT(&bytes[89], 1, 1);
            EXPECT(&bytes[92], 1, 1);
            EXPECT(&bytes[95], 1, 1);
            EXPECT(&bytes[98], 1, 1);
            EXPECT(&bytes[101], 1, 1);
            EXPECT(&bytes[104], 1, 1);
            EXPECT(&bytes[107], 1, 1);
            EXPECT(&bytes[110], 1, 1);
            EXPECT(&bytes[113], 1, 1);
            EXPECT(&bytes[116], 1, 1);
            EXPECT(&bytes[119], 1, 1);
            EXPECT(&bytes[122], 1, 1);
            EXPECT(&bytes[125], 1, 1);
            EXPECT(&bytes[128], 1, 1);
            EXPECT(&bytes[131], 1, 1);
            EXPECT(&bytes[134], 1, 1);
            EXPECT(&bytes[137], 1, 1);
            EXPECT(&bytes[140], 1, 1);
            EXPECT(&bytes[143], 1, 1);
            EXPECT(&bytes[146], 1, 1);
            EXPECT(&bytes[149], 1, 1);
            EXPECT(&bytes[152], 1, 1);
            EXPECT(&bytes[155], 1, 1);
            EXPECT(&bytes[158], 1, 1);
            EXPECT(&bytes[161], 1, 1);
            EXPECT(&bytes[164], 1, 1);
            EXPECT(&bytes[167], 1, 1);
            EXPECT(&bytes[170], 1, 1);
            EXPECT(&bytes[173], 1, 1);
            EXPECT(&bytes[176], 1, 1);
            EXPECT(&bytes[179], 1, 1);
            EXPECT(&bytes[182], 1, 1);
            EXPECT(&bytes[185], 1, 1);
            EXPECT(&bytes[188], 1, 1);
            EXPECT(&bytes[191], 1, 1);
            EXPECT(&bytes[194], 1, 1);
            EXPECT(&bytes[197], 1, 1);
            EXPECT(&bytes[200], 1, 1);
            EXPECT(&bytes[203], 1, 1);
            EXPECT(&bytes[206], 1, 1);
            EXPECT(&bytes[209], 1, 1);
            EXPECT(&bytes[212], 1, 1);
            EXPECT(&bytes[215], 1, 1);
            EXPECT(&bytes[218], 1, 1);
            EXPECT(&bytes[221], 1, 1);
            EXPECT(&bytes[224], 1, 1);
            EXPECT(&bytes[227], 1, 1);
            EXPECT(&bytes[230], 1, 1);
            EXPECT(&bytes[233], 1, 1);
            EXPECT(&bytes[236], 1, 1);
            EXPECT(&bytes[239], 1, 1);
            EXPECT(&bytes[242], 1, 1);
            EXPECT(&bytes[245], 1, 1);
            EXPECT(&bytes[248], 1, 1);
            EXPECT(&bytes[251], 1, 1);
            EXPECT(&bytes[254], 1, 1);
            EXPECT(&bytes[257], 1, 1);
            EXPECT(&bytes[260], 1, 1);
            EXPECT(&bytes[263], 1, 1);
            EXPECT(&bytes[266], 1, 1);
            EXPECT(&bytes[269], 1, 1);
            EXPECT(&bytes[272], 1, 1);
            EXPECT(&bytes[275], 1, 1);
            EXPECT(&bytes[278], 1, 1);
            EXPECT(&bytes[281], 1, 1);
            EXPECT(&bytes[284], 1, 1);
            EXPECT(&bytes[287], 1, 1);
            EXPECT(&bytes[290], 1, 1);
            EXPECT(&bytes[293], 1, 1);
            EXPECT(&bytes[296], 1, 1);
            EXPECT(&bytes[299], 1);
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
    info_from(NULL);
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
