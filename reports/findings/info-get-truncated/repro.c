// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// MPI_Info_get fails where it has to cut a value short
// On mpich-5.0.2: A valid call returned an error.
//   call     MPI_Info_get at rank 0
//   element  the return code
//   allowed  MPI_SUCCESS
//   actual   MPI_ERR_INFO_VALUE: Invalid MPI_Info value , error stack: internal_Info_get(84).: MPI_Info_get(info=0x9c000000, key=key, valuelen=3, value=0x7f5e95ab0250, flag=0x7f5e95ab22a0) failed MPIR_Info_get_impl(96): Value is too long
// MPI 5.0 §10, restated: An info object keeps every key that is set in it, with the last value, until the key is deleted. Letter case counts.
// MPI 5.0 §10, restated: A value is cut to the room that the caller has for it, and the string is left alone if the key is missing.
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

#define EXPECT_TRUE(condition) compare(__LINE__, #condition, -1, (condition) != 0, 1, 1)

#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)

static void scenario(void)
{
    MPI_Info info = MPI_INFO_NULL;

    CHECK(MPI_Info_create(&info));
    CHECK(MPI_Info_set(info, "key", "abcdef"));
    char value[8200] = "(not set)";
    int flag = -1515870811;
    CHECK(MPI_Info_get(info, "key", 6, value, &flag));
    char value2[8200] = "(not set)";
    int flag2 = -1515870811;
    CHECK(MPI_Info_get(info, "key", 3, value2, &flag2));
    EXPECT_TRUE(strcmp(value2, "abc") == 0);
    EXPECT_EQ(!!flag2, 1);

    CHECK(MPI_Info_free(&info));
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
