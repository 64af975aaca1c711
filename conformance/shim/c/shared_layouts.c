/* The programs of all threads share the table of layouts, since a library may call the operation
 * of one in the thread of another. */
static pthread_mutex_t layouts_lock = PTHREAD_MUTEX_INITIALIZER;
static __thread MPI_Datatype latest_of_thread;

void mpiref_note_layout(word type, word extent, int run_count, const struct run *runs)
{
    latest_of_thread = HANDLE(MPI_Datatype, Type, type);
    pthread_mutex_lock(&layouts_lock);
    note_layout(latest_of_thread, extent, run_count, runs);
    pthread_mutex_unlock(&layouts_lock);
}

void mpiref_forget_layout(const struct run *runs)
{
    int kept = 0;
    pthread_mutex_lock(&layouts_lock);
    for (int i = 0; i < layout_count; i++)
        if (layouts[i].runs != runs)
            layouts[kept++] = layouts[i];
    layout_count = kept;
    pthread_mutex_unlock(&layouts_lock);
}

static void reduce_locked(enum operation op, void *in, void *inout, long long len, MPI_Datatype type)
{
    pthread_mutex_lock(&layouts_lock);
    if (layout_of(type)->type != type && could_describe(layout_of(latest_of_thread), type))
        type = latest_of_thread;
    reduce_with(op, in, inout, len, type);
    pthread_mutex_unlock(&layouts_lock);
}

/* For the operations that are written in Fortran. */
void mpiref_reduce(enum operation op, void *in, void *inout, word len, word type)
{
    reduce_locked(op, in, inout, len, HANDLE(MPI_Datatype, Type, type));
}

#undef USER_FUNCTION
#define USER_FUNCTION(name, op, Count) \
    static void name(void *in, void *inout, Count *len, MPI_Datatype *type) \
    { reduce_locked(op, in, inout, *len, *type); }
