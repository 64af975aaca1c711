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
