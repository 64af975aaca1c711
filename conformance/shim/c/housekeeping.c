/* What the worker needs besides a program's own calls. It goes through PMPI_, so that a
 * profiling wrapper sees the program and nothing else. */
static MPI_Comm tokens;
static MPI_Group world;

const char *mpiref_version(int *edition)
{
    static char text[MPI_MAX_LIBRARY_VERSION_STRING + 1];
    int length;
    MPI_Get_version(&edition[0], &edition[1]);
    MPI_Get_library_version(text, &length);
    return text;
}

int mpiref_init(int is_crowded, int is_threaded, int *rank, int *size)
{
    crowded = is_crowded;
    int code = start_mpi(is_threaded);
    if (code != MPI_SUCCESS)
        return code;
    PMPI_Comm_rank(MPI_COMM_WORLD, rank);
    PMPI_Comm_size(MPI_COMM_WORLD, size);
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    PMPI_Comm_dup(MPI_COMM_WORLD, &tokens);
    note_initial_handlers();
    return_errors();
    return MPI_SUCCESS;
}

int mpiref_thread_level(void)
{
    int level = MPI_THREAD_SINGLE;
    PMPI_Query_thread(&level);
    return level;
}

/* An optional datatype that is not supported has the size MPI_UNDEFINED (20.4), or in Open MPI 5 none. */
int mpiref_type_has_size(word datatype)
{
    int size = 0;
    PMPI_Type_size(HANDLE(MPI_Datatype, Type, datatype), &size);
    return size > 0;
}

word mpiref_comm_dup(word comm)
{
    MPI_Comm copy = MPI_COMM_NULL;
    PMPI_Comm_dup(HANDLE(MPI_Comm, Comm, comm), &copy);
    return WORD_OF(Comm, copy);
}

void mpiref_finalize(void)
{
    PMPI_Comm_free(&tokens);
    PMPI_Group_free(&world);
    MPI_Finalize();
}

const char *mpiref_error(int code, int *class)
{
    static __thread char text[MPI_MAX_ERROR_STRING + 1];
    int length;
    *class = code;
    text[0] = 0;
    PMPI_Error_class(code, class);
    PMPI_Error_string(code, text, &length);
    return text;
}

word mpiref_info_new(void)
{
    MPI_Info info = MPI_INFO_NULL;
    PMPI_Info_create(&info);
    return WORD_OF(Info, info);
}

void mpiref_info_set(word info, const char *key, const char *value)
{
    PMPI_Info_set(HANDLE(MPI_Info, Info, info), key, value);
}

void mpiref_free(enum kind kind, word value)
{
#define FREE(type, family, function) \
    case KIND_##type: { type it = HANDLE(type, family, value); function(&it); break; }
    switch (kind) {
        FREE(MPI_Datatype, Type, PMPI_Type_free)
        FREE(MPI_Op, Op, PMPI_Op_free)
        FREE(MPI_Comm, Comm, PMPI_Comm_free)
        FREE(MPI_Group, Group, PMPI_Group_free)
        FREE(MPI_Request, Request, PMPI_Request_free)
#ifdef HAS_IO
        FREE(MPI_File, File, PMPI_File_close)
#endif
        FREE(MPI_Info, Info, PMPI_Info_free)
        FREE(MPI_Errhandler, Errhandler, PMPI_Errhandler_free)
    default: /* a status is plain memory, and a message has to be received */
        break;
    }
}

/* Puts a group's members, as ranks of MPI_COMM_WORLD, in `out`, and returns their number. */
static int members(MPI_Group group, int *out, int room)
{
    int size = 0;
    PMPI_Group_size(group, &size);
    size = size < room ? size : room;
    for (int i = 0; i < size; i++)
        PMPI_Group_translate_ranks(group, 1, &i, world, &out[i]);
    return size;
}

int mpiref_group_members(word handle, int *out, int room)
{
    return members(HANDLE(MPI_Group, Group, handle), out, room);
}

int mpiref_comm_members(word handle, int remote, int *out, int room)
{
    MPI_Comm comm = HANDLE(MPI_Comm, Comm, handle);
    MPI_Group group;
    int inter = 0;
    PMPI_Comm_test_inter(comm, &inter);
    if (remote && !inter)
        return 0;
    if ((remote ? PMPI_Comm_remote_group(comm, &group) : PMPI_Comm_group(comm, &group)))
        return 0;
    int size = members(group, out, room);
    PMPI_Group_free(&group);
    return size;
}

void mpiref_comm_return_errors(word comm)
{
    PMPI_Comm_set_errhandler(HANDLE(MPI_Comm, Comm, comm), MPI_ERRORS_RETURN);
}

int mpiref_comm_rank(word comm)
{
    int rank = -1;
    PMPI_Comm_rank(HANDLE(MPI_Comm, Comm, comm), &rank);
    return rank;
}

/* In-degree, out-degree, and whether there are weights. Not PMPI_: a wrapper may reorder. */
void mpiref_degrees(word comm, int *out)
{
    MPI_Dist_graph_neighbors_count(HANDLE(MPI_Comm, Comm, comm), &out[0], &out[1], &out[2]);
}

/* `lists` takes sources, their weights, destinations and their weights. */
void mpiref_neighbors(word comm, const int *degrees, int *lists)
{
    int in = degrees[0], out = degrees[1];
    MPI_Dist_graph_neighbors(HANDLE(MPI_Comm, Comm, comm), in, lists, lists + in, out,
                             lists + 2 * in, lists + 2 * in + out);
}

int mpiref_still_works(word comm, int kinds, int salt)
{
    return still_works(HANDLE(MPI_Comm, Comm, comm), kinds, salt);
}

void mpiref_token_send(int to)
{
    MPI_Request request;
    PMPI_Isend(NULL, 0, MPI_BYTE, to, 0, tokens, &request);
    PMPI_Request_free(&request);
}

/* The sender of a token that has arrived, or -1 after a nap. Also lets the library make progress. */
int mpiref_token_poll(void)
{
    MPI_Status status;
    int arrived = 0;
    PMPI_Iprobe(MPI_ANY_SOURCE, 0, tokens, &arrived, &status);
    if (!arrived) {
        usleep(50); /* not resumed after a signal: under the timer that would never end */
        return -1;
    }
    PMPI_Recv(NULL, 0, MPI_BYTE, status.MPI_SOURCE, 0, tokens, MPI_STATUS_IGNORE);
    return status.MPI_SOURCE;
}

/* Lets the library pass on what it has buffered. No message has this tag. Reading the clock
 * tells `reference` that the rank is not polling for something that cannot come. */
void mpiref_progress(void)
{
    int arrived;
    PMPI_Iprobe(MPI_ANY_SOURCE, 1, tokens, &arrived, MPI_STATUS_IGNORE);
    PMPI_Wtime();
}
