// mpicc repro.c -o repro && mpiexec -n 1 ./repro
//
// MPI_Type_get_envelope raises the wrong class for a type with large counts
// On mpich 4.0.2: A valid call returned an error.
//   call     MPI_Type_get_envelope at rank 0
//   element  the return code
//   allowed  MPI_ERR_TYPE
//   actual   MPI_ERR_OTHER: Other MPI error, error stack: internal_Type_get_envelope(79)..: MPI_Type_get_envelope(dtype=USER<contig>, num_integers=0x7fb655ef0070, num_addresses=0x7fb655ef00c0, num_datatypes=0x7fb655ef0110, combiner=0x7fb655ef0160) failed MPIR_Type_get_envelope_impl(149): use MPI_Type_get_envelope_c to query large count datatype
// MPI 5.0 §5.1.13, restated: Decoding gives the constructor of a datatype and its arguments, with predefined datatypes as themselves. Large counts need the large-count form, or the call fails with MPI_ERR_TYPE.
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

static void scenario(void)
{
    MPI_Datatype large = MPI_DATATYPE_NULL;

    CHECK(MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN));
    CHECK(MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN));
    CHECK(MPI_Type_contiguous_c(5000000000, MPI_CHAR, &large));
    int num_integers = -1515870811;
    int num_addresses = -1515870811;
    int num_datatypes = -1515870811;
    int combiner = -1515870811;
    int code = MPI_SUCCESS;
    line = __LINE__, code = MPI_Type_get_envelope(large, &num_integers, &num_addresses,
        &num_datatypes, &combiner);
    (void)code;
    EXPECT_EQ(error_class(code), MPI_ERR_TYPE);

    CHECK(MPI_Type_free(&large));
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
