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

static inline int could_describe(const struct layout *layout, MPI_Datatype type)
{
    MPI_Aint lb = 0, extent = 0;
    int size = 0;
    long long bytes = 0;
    for (int i = 0; i < layout->run_count; i++)
        bytes += layout->runs[i].count * layout->runs[i].size;
    MPI_Type_size(type, &size);
    MPI_Type_get_extent(type, &lb, &extent);
    return size == bytes && extent == layout->extent;
}

/* A handle that was never noted is the library's own for a datatype, such as one that the program
 * has freed: the latest of that size and extent. */
static inline const struct layout *layout_of(MPI_Datatype type)
{
    for (int i = layout_count - 1; i >= 0; i--)
        if (layouts[i].type == type)
            return &layouts[i];
    if (layout_count == 0)
        abort();
    for (int i = layout_count - 1; i >= 0 && layout_count > 1; i--)
        if (could_describe(&layouts[i], type))
            return &layouts[i];
    return &layouts[layout_count - 1];
}
