/* A program's handles are those of C. `family` is how the procedures of their type begin. */
#define HANDLE(type, family, value) AS(type, value)
#define WORD_OF(family, handle) WORD(handle)

static int start_mpi(int is_threaded)
{
    int provided;
    return is_threaded ? MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided)
                       : MPI_Init(NULL, NULL);
}
