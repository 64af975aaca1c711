// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
//
// MPI_Cart_map gives a rank outside the grid to a process that is left over
// On openmpi-5.0.11: An output argument is wrong.
//   call     MPI_Cart_map at rank 2
//   element  newrank
//   allowed  MPI_UNDEFINED
//   actual   2
// MPI 5.0 §8.5.8: The map procedures give each node to one process, and MPI_UNDEFINED to the processes left over.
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
static void all_agree(void)
{
    MPI_Allreduce(MPI_IN_PLACE, &possible, 1, MPI_UNSIGNED_LONG_LONG, MPI_BAND, MPI_COMM_WORLD);
    if (!possible && wrong++ == 0 && rank == 0)
        fprintf(stderr, "each result is allowed alone; expected one execution to give them all\n");
    possible = -1;
}

static void scenario(void)
{
    int newrank = -1515870811;
    CHECK(MPI_Cart_map(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, &newrank));
    if (rank == 0) {
        either(0x3);
        EXPECT_EQ(newrank, 0);
        or_else(0xc);
        EXPECT_EQ(newrank, 1);
        or_else(0x30);
        EXPECT_EQ(newrank, MPI_UNDEFINED);
        no_other();
    }
    if (rank == 1) {
        either(0x21);
        EXPECT_EQ(newrank, 1);
        or_else(0xa);
        EXPECT_EQ(newrank, MPI_UNDEFINED);
        or_else(0x14);
        EXPECT_EQ(newrank, 0);
        no_other();
    }
    if (rank == 2) {
        either(0x5);
        EXPECT_EQ(newrank, MPI_UNDEFINED);
        or_else(0x12);
        EXPECT_EQ(newrank, 1);
        or_else(0x28);
        EXPECT_EQ(newrank, 0);
        no_other();
    }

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
    MPI_Finalize();
    return wrong > 0;
}
