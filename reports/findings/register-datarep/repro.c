// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
//
// A representation with conversion functions cannot be registered
// On openmpi 5.0.11: A valid call returned an error.
//   call     MPI_Register_datarep at rank 0
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_OTHER: MPI_ERR_OTHER: known error not in list
// This program was run there, and failed too.
// Rule datarep.register (MPI 5.0 §14.5.3), in mpiref's words: A process can register a
// representation under a new name; a name in use gives MPI_ERR_DUP_DATAREP.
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

static void leave_directory(void)
{
    if (chdir("..") == 0 && rank == 0)
        rmdir(directory);
}

/* A user function gets only the handle of a datatype, so each type map is noted beforehand. */
struct run {
    long long offset, count;
    int size;    /* of one element, in bytes */
    int is_real; /* the parts of a complex number are two real elements */
    int parts;   /* 2 for a complex type, else 1 */
};

static struct layout {
    MPI_Datatype type;
    long long extent;
    int run_count;
    const struct run *runs;
} *layouts;
static int layout_count;

static inline void note_layout(MPI_Datatype type, long long extent, int run_count,
                               const struct run *runs)
{
    layouts = realloc(layouts, (layout_count + 1) * sizeof *layouts);
    if (!layouts)
        abort();
    layouts[layout_count++] = (struct layout){type, extent, run_count, runs};
}

/* A handle that was never noted is taken for the library's copy of the latest. */
static inline const struct layout *layout_of(MPI_Datatype type)
{
    for (int i = layout_count - 1; i >= 0; i--)
        if (layouts[i].type == type)
            return &layouts[i];
    if (layout_count == 0)
        abort();
    return &layouts[layout_count - 1];
}

/* In the "wide" representation each basic element is followed by as many zero bytes. */
static inline int convert_wide(int to_file, void *user, MPI_Datatype type, long long count,
                               char *file, MPI_Offset position)
{
    const struct layout *layout = layout_of(type);
    long long per_type = 0;
    for (int i = 0; i < layout->run_count; i++)
        per_type += layout->runs[i].count;
    for (long long n = position; n < position + count && per_type > 0; n++) {
        const struct run *run = layout->runs;
        long long k = n % per_type;
        for (; k >= run->count; run++)
            k -= run->count;
        int size = run->size * run->parts;
        char *element =
            (char *)((intptr_t)user + n / per_type * layout->extent + run->offset + k * size);
        if (to_file) {
            memcpy(file, element, size);
            memset(file + size, 0, size);
        } else {
            memcpy(element, file, size);
        }
        file += 2 * size;
    }
    return MPI_SUCCESS;
}

#define CONVERSION_FUNCTION(name, to_file, Count) \
    static int name(void *user, MPI_Datatype type, Count count, void *file, \
                    MPI_Offset position, void *state) \
    { (void)state; return convert_wide(to_file, user, type, count, file, position); }

#define EXTENT_FUNCTION(name, factor) \
    static int name(MPI_Datatype type, MPI_Aint *extent, void *state) \
    { int size = 0, code = MPI_Type_size(type, &size); (void)state; \
      *extent = factor * size; return code; }

CONVERSION_FUNCTION(wide_read_fn, 0, int)

CONVERSION_FUNCTION(wide_write_fn, 1, int)

EXTENT_FUNCTION(wide_extent_fn, 2)

static void scenario(void)
{
    MPI_File fh = MPI_FILE_NULL;
    enter_directory();

    CHECK(MPI_Register_datarep("wide", wide_read_fn, wide_write_fn, wide_extent_fn, NULL));
    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh));
    CHECK(MPI_File_set_view(fh, 0, MPI_INT8_T, MPI_INT8_T, "wide", MPI_INFO_NULL));
    MPI_Aint extent = -1515870811;
    CHECK(MPI_File_get_type_extent(fh, MPI_INT8_T, &extent));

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
    alarm(10);
    scenario();
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
