/* The library's control variables, through the MPI tool interface. */
static MPI_T_enum choices;

int mpiref_variable_count(void)
{
    int provided, count = 0;
    if (MPI_T_init_thread(MPI_THREAD_SINGLE, &provided) == MPI_SUCCESS)
        MPI_T_cvar_get_num(&count);
    return count;
}

/* The name of a variable, or NULL if that index is not in use. */
const char *mpiref_variable(int index, const char **description)
{
    static char name[256], text[8192];
    int name_length = sizeof name, text_length = sizeof text, verbosity, bind, scope;
    MPI_Datatype type;
    choices = MPI_T_ENUM_NULL;
    text[0] = 0;
    *description = text;
    int code = MPI_T_cvar_get_info(index, name, &name_length, &verbosity, &type, &choices, text,
                                   &text_length, &bind, &scope);
    return code == MPI_SUCCESS ? name : NULL;
}

/* A named value of the variable last asked for; NULL past the last. */
const char *mpiref_choice(int n, int *value)
{
    static char name[256];
    int count = 0, length = sizeof name;
    if (choices == MPI_T_ENUM_NULL || MPI_T_enum_get_info(choices, &count, name, &length) || n >= count)
        return NULL;
    length = sizeof name;
    return MPI_T_enum_get_item(choices, n, value, name, &length) == MPI_SUCCESS ? name : NULL;
}
