// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// A collective access to external32 crashes on an empty type
// On mpich-5.0.2: Rank 0 died of SIGILL in MPI_File_write_at_all.
//   call     MPI_File_write_at_all at rank 0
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

/* A buffer starts out as filler, with more of it on both sides. */
enum { FILLER = 0xA5, MARGIN = 256 };
static inline void *filled(size_t bytes)
{
    char *memory = malloc(bytes + 2 * MARGIN);
    return (char *)memset(memory, FILLER, bytes + 2 * MARGIN) + MARGIN;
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

static void scenario(void)
{
    int *out = filled(1 * sizeof(int));
    MPI_File fh = MPI_FILE_NULL;
    MPI_Datatype empty = MPI_DATATYPE_NULL;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);
    enter_directory();

    CHECK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh));
    CHECK(MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL));
    CHECK(MPI_Type_contiguous(0, MPI_INT, &empty));
    CHECK(MPI_Type_commit(&empty));
    CHECK(MPI_File_write_at_all(fh, 0, out, 1, empty, &st));
    int count = -1515870811;
    CHECK(MPI_Get_count(&st, empty, &count));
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
