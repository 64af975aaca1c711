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
