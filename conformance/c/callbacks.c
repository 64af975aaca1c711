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
/* operations */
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
/* representations */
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
