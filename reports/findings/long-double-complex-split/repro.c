// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
//
// A long message of long double complex values overflows a buffer when its type has holes
// On openmpi-5.0.11: Rank 0 died of SIGABRT in MPI_Gather.
//   call     MPI_Gather at rank 0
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

enum { RANKS = 2 };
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

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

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

#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })

#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])

static void scenario(void)
{
    long double *send = filled(502 * sizeof(long double));
    if (rank == 0)
        SET_EACH(send, 502, LIST(send, 1, -1, 2, 0, 3, 1)[i % 6] + ((int[]){3, 0, 3, 0, 3,
            0})[i % 6] * (i / 6));
    if (rank == 1)
        SET_EACH(send, 502, LIST(send, 101, 0, 102, 1, 103, -1)[i % 6] + ((int[]){3, 0, 3, 0, 3,
            0})[i % 6] * (i / 6));
    long double *recv = filled(756 * sizeof(long double));
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_Datatype t2 = MPI_DATATYPE_NULL;

    MPI_Aint lb = -1515870811;
    MPI_Aint extent = -1515870811;
    CHECK(MPI_Type_get_extent(MPI_C_LONG_DOUBLE_COMPLEX, &lb, &extent));
    CHECK(MPI_Type_create_resized(MPI_C_LONG_DOUBLE_COMPLEX, 0, 64, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_Type_vector(2, 1, 2, MPI_C_LONG_DOUBLE_COMPLEX, &t2));
    CHECK(MPI_Type_commit(&t2));
    CHECK(MPI_Gather(send, 126, t, recv, rank == 0 ? 63 : 0,
        rank == 0 ? t2 : MPI_C_LONG_DOUBLE_COMPLEX, 0, MPI_COMM_WORLD));
    if (rank == 0) {
        EXPECT(recv, 1, -1, unset, unset, 3, 1, 5, 0, unset, unset, 7, -1, 9, 1, unset, unset, 11,
            0, 13, -1, unset, unset, 15, 1, 17, 0, unset, unset, 19, -1, 21, 1, unset, unset, 23, 0,
            25, -1, unset, unset, 27, 1, 29, 0, unset, unset, 31, -1, 33, 1, unset, unset, 35, 0,
            37, -1, unset, unset, 39, 1, 41, 0, unset, unset, 43, -1, 45, 1, unset, unset, 47, 0,
            49, -1, unset, unset, 51, 1, 53, 0, unset, unset, 55, -1, 57, 1, unset, unset, 59, 0,
            61, -1, unset, unset, 63, 1, 65, 0, unset, unset, 67, -1, 69, 1, unset, unset, 71, 0,
            73, -1, unset, unset, 75, 1, 77, 0, unset, unset, 79, -1, 81, 1, unset, unset, 83, 0,
            85, -1, unset, unset, 87, 1, 89, 0, unset, unset, 91, -1, 93, 1, unset, unset, 95, 0,
            97, -1, unset, unset, 99, 1, 101, 0, unset, unset, 103, -1, 105, 1, unset, unset, 107,
            0, 109, -1, unset, unset, 111, 1, 113, 0, unset, unset, 115, -1, 117, 1, unset, unset,
            119, 0, 121, -1, unset, unset, 123, 1, 125, 0, unset, unset, 127, -1, 129, 1, unset,
            unset, 131, 0, 133, -1, unset, unset, 135, 1, 137, 0, unset, unset, 139, -1, 141, 1,
            unset, unset, 143, 0, 145, -1, unset, unset, 147, 1, 149, 0, unset, unset, 151, -1, 153,
            1, unset, unset, 155, 0, 157, -1, unset, unset, 159, 1, 161, 0, unset, unset, 163, -1,
            165, 1, unset, unset, 167, 0, 169, -1, unset, unset);
        EXPECT(&recv[256], 171, 1, 173, 0, unset, unset, 175, -1, 177, 1, unset, unset, 179, 0, 181,
            -1, unset, unset, 183, 1, 185, 0, unset, unset, 187, -1, 189, 1, unset, unset, 191, 0,
            193, -1, unset, unset, 195, 1, 197, 0, unset, unset, 199, -1, 201, 1, unset, unset, 203,
            0, 205, -1, unset, unset, 207, 1, 209, 0, unset, unset, 211, -1, 213, 1, unset, unset,
            215, 0, 217, -1, unset, unset, 219, 1, 221, 0, unset, unset, 223, -1, 225, 1, unset,
            unset, 227, 0, 229, -1, unset, unset, 231, 1, 233, 0, unset, unset, 235, -1, 237, 1,
            unset, unset, 239, 0, 241, -1, unset, unset, 243, 1, 245, 0, unset, unset, 247, -1, 249,
            1, unset, unset, 251, 0, 101, 0, unset, unset, 103, -1, 105, 1, unset, unset, 107, 0,
            109, -1, unset, unset, 111, 1, 113, 0, unset, unset, 115, -1, 117, 1, unset, unset, 119,
            0, 121, -1, unset, unset, 123, 1, 125, 0, unset, unset, 127, -1, 129, 1, unset, unset,
            131, 0, 133, -1, unset, unset, 135, 1, 137, 0, unset, unset, 139, -1, 141, 1, unset,
            unset, 143, 0, 145, -1, unset, unset, 147, 1, 149, 0, unset, unset, 151, -1, 153, 1,
            unset, unset, 155, 0, 157, -1, unset, unset, 159, 1, 161, 0, unset, unset, 163, -1, 165,
            1, unset, unset, 167, 0, 169, -1, unset, unset, 171, 1, 173, 0, unset, unset, 175, -1,
            177, 1, unset, unset, 179, 0, 181, -1, unset, unset, 183, 1, 185, 0, unset, unset, 187,
            -1, 189, 1);
        EXPECT(&recv[512], unset, unset, 191, 0, 193, -1, unset, unset, 195, 1, 197, 0, unset,
            unset, 199, -1, 201, 1, unset, unset, 203, 0, 205, -1, unset, unset, 207, 1, 209, 0,
            unset, unset, 211, -1, 213, 1, unset, unset, 215, 0, 217, -1, unset, unset, 219, 1, 221,
            0, unset, unset, 223, -1, 225, 1, unset, unset, 227, 0, 229, -1, unset, unset, 231, 1,
            233, 0, unset, unset, 235, -1, 237, 1, unset, unset, 239, 0, 241, -1, unset, unset, 243,
            1, 245, 0, unset, unset, 247, -1, 249, 1, unset, unset, 251, 0, 253, -1, unset, unset,
            255, 1, 257, 0, unset, unset, 259, -1, 261, 1, unset, unset, 263, 0, 265, -1, unset,
            unset, 267, 1, 269, 0, unset, unset, 271, -1, 273, 1, unset, unset, 275, 0, 277, -1,
            unset, unset, 279, 1, 281, 0, unset, unset, 283, -1, 285, 1, unset, unset, 287, 0, 289,
            -1, unset, unset, 291, 1, 293, 0, unset, unset, 295, -1, 297, 1, unset, unset, 299, 0,
            301, -1, unset, unset, 303, 1, 305, 0, unset, unset, 307, -1, 309, 1, unset, unset, 311,
            0, 313, -1, unset, unset, 315, 1, 317, 0, unset, unset, 319, -1, 321, 1, unset, unset,
            323, 0, 325, -1, unset, unset, 327, 1, 329, 0, unset, unset, 331, -1, 333, 1, unset,
            unset, 335, 0, 337, -1, unset, unset, 339, 1, 341, 0, unset, unset, 343, -1, 345, 1,
            unset, unset, 347, 0, 349, -1, unset, unset, 351, 1);
    }

    CHECK(MPI_Type_free(&t2));
    CHECK(MPI_Type_free(&t));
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
