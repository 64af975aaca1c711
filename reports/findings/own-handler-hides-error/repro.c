// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// A call that fails returns MPI_SUCCESS after a handler of the program has run
// On mpich-5.0.2: The call did not return the error that the standard requires.
//   call     MPI_Info_delete at rank 0
//   element  the return code
//   allowed  MPI_ERR_INFO_NOKEY
//   actual   MPI_SUCCESS
// MPI 5.0 §10, restated: An info object keeps every key that is set in it, with the last value, until the key is deleted. Letter case counts.
// MPI 5.0 §10, restated: Setting a key or a value that is too long raises an error, and so does deleting a key that is missing.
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

static int error_class(int code)
{
    MPI_Error_class(code, &code);
    return code;
}

static void mark_comm_fn(MPI_Comm *comm, int *code, ...)
{
    (void)code;
    PMPI_Comm_set_name(*comm, "raised");
}

static void scenario(void)
{
    MPI_Errhandler mine = MPI_ERRHANDLER_NULL;
    MPI_Info info = MPI_INFO_NULL;

    CHECK(MPI_Comm_create_errhandler(mark_comm_fn, &mine));
    CHECK(MPI_Comm_set_errhandler(MPI_COMM_WORLD, mine));
    CHECK(MPI_Comm_set_errhandler(MPI_COMM_SELF, mine));
    CHECK(MPI_Info_create(&info));
    int code = MPI_SUCCESS;
    line = __LINE__, code = MPI_Info_delete(info, "key");
    (void)code;
    EXPECT_EQ(error_class(code), MPI_ERR_INFO_NOKEY);

    CHECK(MPI_Info_free(&info));
    CHECK(MPI_Errhandler_free(&mine));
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
    const int fatal[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    for (int i = 0; i < 5; i++)
        signal(fatal[i], give_up);
    alarm(10);
    scenario();
    PMPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return wrong > 0;
}
