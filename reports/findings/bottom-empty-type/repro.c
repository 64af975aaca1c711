// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// MPI_BOTTOM on both sides is refused for an empty type
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Gather at rank 0
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_BUFFER: Invalid buffer pointer, error stack: internal_Gather(160): MPI_Gather(sendbuf=(nil), sendcount=1, dtype=USER<contig>, recvbuf=(nil), recvcount=1, dtype=USER<contig>, 0, MPI_COMM_WORLD) failed internal_Gather(97).: Buffers must not be aliased
// MPI 5.0 §6.5: A gather puts the data of rank j into block j at the root; displacements count extents.
// MPI 5.0 §5.1.12: With MPI_BOTTOM as the buffer, displacements are addresses.
// MPI 5.0 §5.1.2: A constructor lays out copies of its old types, and a call touches exactly the bytes of the resulting type map.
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

static void scenario(void)
{
    MPI_Datatype empty = MPI_DATATYPE_NULL;

    CHECK(MPI_Type_contiguous(0, MPI_INT, &empty));
    CHECK(MPI_Type_commit(&empty));
    CHECK(MPI_Gather(MPI_BOTTOM, 1, empty, MPI_BOTTOM, 1, empty, 0, MPI_COMM_WORLD));

    CHECK(MPI_Type_free(&empty));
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
