/* Programs follow one another in a process, so what one does to a predefined object is undone. */
static MPI_Errhandler initial_of_world, initial_of_self;
#ifdef HAS_IO
static MPI_Errhandler initial_of_files;
#endif

static void return_errors(void)
{
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
}

static void note_initial_handlers(void)
{
    PMPI_Comm_get_errhandler(MPI_COMM_WORLD, &initial_of_world);
    PMPI_Comm_get_errhandler(MPI_COMM_SELF, &initial_of_self);
}

/* For a program that looks at error handlers: it finds them as MPI_Init left them. */
void mpiref_lend_handlers(void)
{
#ifdef HAS_IO
    PMPI_File_get_errhandler(MPI_FILE_NULL, &initial_of_files);
#endif
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, initial_of_world);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, initial_of_self);
}

void mpiref_reclaim_handlers(void)
{
    return_errors();
#ifdef HAS_IO
    PMPI_File_set_errhandler(MPI_FILE_NULL, initial_of_files);
    PMPI_Errhandler_free(&initial_of_files);
#endif
}

const char *mpiref_name(enum kind kind, word object)
{
    static char name[MPI_MAX_OBJECT_NAME + 1];
    int length;
    name[0] = 0;
    if (kind == KIND_MPI_Comm)
        PMPI_Comm_get_name(HANDLE(MPI_Comm, Comm, object), name, &length);
    else
        PMPI_Type_get_name(HANDLE(MPI_Datatype, Type, object), name, &length);
    return name;
}

void mpiref_set_name(enum kind kind, word object, const char *name)
{
    if (kind == KIND_MPI_Comm)
        PMPI_Comm_set_name(HANDLE(MPI_Comm, Comm, object), name);
    else
        PMPI_Type_set_name(HANDLE(MPI_Datatype, Type, object), name);
}

void mpiref_delete_attribute(enum kind kind, word object, int key)
{
    if (kind == KIND_MPI_Comm)
        PMPI_Comm_delete_attr(HANDLE(MPI_Comm, Comm, object), key);
    else
        PMPI_Type_delete_attr(HANDLE(MPI_Datatype, Type, object), key);
}

void mpiref_detach_buffer(word comm)
{
    void *buffer;
    int size;
    if (HANDLE(MPI_Comm, Comm, comm) == MPI_COMM_NULL)
        PMPI_Buffer_detach(&buffer, &size);
#if MPI_VERSION * 10 + MPI_SUBVERSION >= 41
    else
        PMPI_Comm_detach_buffer(HANDLE(MPI_Comm, Comm, comm), &buffer, &size);
#endif
}
