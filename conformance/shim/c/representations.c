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
