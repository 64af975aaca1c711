// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
//
// A long allreduce corrupts the heap for a type with a nonzero lower bound
// On openmpi 5.0.11: Rank 1 died of SIGABRT in MPI_Allreduce.
//   call     MPI_Allreduce at rank 1
// This program was run there, and failed too.
// Rule allreduce.data (MPI 5.0 §6.9.6), in mpiref's words: An allreduce gives the result of a
// reduce to every process.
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

#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})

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

enum operation { ADD, FIRST, LAST, DIGITS, COMPOSE };

#define ADD_AS(T) do { T x, y; memcpy(&x, a, size); memcpy(&y, b, size); \
                       y += x; memcpy(b, &y, size); } while (0)

/* b = a op b, for one element, which need not be aligned. */
static inline void combine(enum operation op, const char *a, char *b, size_t size, int is_real)
{
    if (op == FIRST) {
        memmove(b, a, size);
    } else if (op == LAST) {
        return;
    } else if (is_real) {
        if (size == sizeof(float))
            ADD_AS(float);
        else if (size == sizeof(double))
            ADD_AS(double);
        else if (size == sizeof(long double))
            ADD_AS(long double);
    } else if (size <= sizeof(uint64_t)) {
        uint64_t x = 0, y = 0;
        memcpy(&x, a, size);
        memcpy(&y, b, size);
        if (op == COMPOSE) {
            int half = 4 * (int)size;
            uint64_t low = ((uint64_t)1 << half) - 1, factor = y >> half;
            y = ((x >> half) * factor) << half | (((x & low) * factor + (y & low)) & low);
        } else {
            for (uint64_t rest = y; op == DIGITS && rest > 0; rest /= 10)
                x *= 10;
            y += x;
        }
        memcpy(b, &y, size);
    }
}

static inline void reduce_with(enum operation op, void *in, void *inout, long long len,
                               MPI_Datatype type)
{
    const struct layout *layout = layout_of(type);
    for (long long i = 0; i < len; i++)
        for (const struct run *run = layout->runs; run < layout->runs + layout->run_count; run++)
            for (long long k = 0; k < run->count * run->parts; k++) {
                long long at = i * layout->extent + run->offset + k * run->size;
                combine(op, (char *)((intptr_t)in + at), (char *)((intptr_t)inout + at),
                        run->size, run->is_real);
            }
}

#define USER_FUNCTION(name, op, Count) \
    static void name(void *in, void *inout, Count *len, MPI_Datatype *type) \
    { reduce_with(op, in, inout, *len, *type); }

USER_FUNCTION(add_fn, ADD, int)

static void scenario(void)
{
    int *send = filled(1027 * sizeof(int));
    SET_EACH(send, 1027, 100 * rank + 1 + i);
    int *recv = filled(1027 * sizeof(int));
    int *long_send = filled(30000 * sizeof(int));
    SET_EACH(long_send, 30000, 1);
    int *long_recv = filled(30000 * sizeof(int));
    MPI_Datatype t = MPI_DATATYPE_NULL;
    MPI_Op op = MPI_OP_NULL;

    CHECK(MPI_Type_create_indexed_block(1, 1, (int[]){3}, MPI_INT, &t));
    CHECK(MPI_Type_commit(&t));
    CHECK(MPI_Op_create(add_fn, 1, &op));
    const struct run runs[] = {{12, 1, 4, 0, 1}};
    note_layout(t, 4, 1, runs);
    CHECK(MPI_Allreduce(send, recv, 1024, t, op, MPI_COMM_WORLD));
    EXPECT(recv, unset, unset, unset);
    EXPECT_EACH(&recv[3], 1024, 108 + 2 * i);

    CHECK(MPI_Allreduce(send, recv, 1026, MPI_INT, MPI_SUM, MPI_COMM_WORLD));
    EXPECT_EACH(recv, 1027, 102 + 2 * i);

    const struct run runs2[] = {{0, 1, 4, 0, 1}};
    note_layout(MPI_INT, 4, 1, runs2);
    CHECK(MPI_Allreduce(long_send, long_recv, 30000, MPI_INT, op, MPI_COMM_WORLD));
    EXPECT(long_recv, 2);
    EXPECT_EACH(&long_recv[1], 29999, 2);

    CHECK(MPI_Op_free(&op));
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
