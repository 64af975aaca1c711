/* What only a real program can do with chapters 7 and 9 to 11. Without an argument it is correct,
 * and checks what it gets. An argument names a mistake to make. */
#include <mpi.h>

#include <assert.h>
#include <stdint.h>
#include <string.h>

static intptr_t deleted;
static int raised;

/* 11.2.4: MPI is still whole while the attributes of MPI_COMM_SELF are deleted. */
static int at_the_end(MPI_Comm comm, int key, void *value, void *state)
{
    int finalized = 1;
    MPI_Finalized(&finalized);
    assert(!finalized && comm == MPI_COMM_SELF && key != MPI_KEYVAL_INVALID && state == &deleted);
    deleted = 10 * deleted + (intptr_t)value;
    return MPI_Barrier(MPI_COMM_WORLD);
}

static int copy_twice(MPI_Comm comm, int key, void *state, void *in, void *out, int *flag)
{
    (void)comm, (void)key, (void)state;
    *(intptr_t *)out = 2 * (intptr_t)in;
    *flag = 1;
    return MPI_SUCCESS;
}

static void note_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm;
    MPI_Error_class(*code, &raised);
}

static void attributes(void)
{
    int key, found, *largest;
    void *value;
    MPI_Comm copy;
    for (intptr_t digit = 1; digit <= 3; digit++) {
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_the_end, &key, &deleted);
        MPI_Comm_set_attr(MPI_COMM_SELF, key, (void *)digit);
        MPI_Comm_free_keyval(&key);
    }
    MPI_Comm_create_keyval(copy_twice, MPI_COMM_NULL_DELETE_FN, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_WORLD, key, (void *)21);
    MPI_Comm_dup(MPI_COMM_WORLD, &copy);
    MPI_Comm_get_attr(copy, key, &value, &found);
    assert(found && value == (void *)42);
    MPI_Comm_free(&copy);
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &largest, &found);
    assert(found && *largest >= 32767);
}

/* 9.3: an error without an object is one of MPI_COMM_SELF. */
static void handlers(void)
{
    MPI_Errhandler mine, again;
    MPI_Info info;
    MPI_Comm_create_errhandler(note_error, &mine);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, mine);
    MPI_Comm_get_errhandler(MPI_COMM_SELF, &again);
    assert(again == mine);
    MPI_Errhandler_free(&again);
    MPI_Errhandler_free(&mine);
    assert(again == MPI_ERRHANDLER_NULL && mine == MPI_ERRHANDLER_NULL);
    MPI_Info_create(&info);
    int code = MPI_Info_delete(info, "missing");
    assert(code != MPI_SUCCESS && raised == MPI_ERR_INFO_NOKEY);
    MPI_Info_free(&info);
}

static void memory(void)
{
    MPI_Info info;
    char *base;
    MPI_Info_create(&info);
    MPI_Info_set(info, "mpi_minimum_memory_alignment", "65536");
    MPI_Alloc_mem(100, info, &base);
    MPI_Info_free(&info);
    assert((uintptr_t)base % 65536 == 0);
    memset(base, 1, 100);
    MPI_Free_mem(base);
}

/* Two splits find the same processes on one node. */
static void nodes(void)
{
    MPI_Comm node[2];
    int likeness;
    for (int i = 0; i < 2; i++)
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node[i]);
    MPI_Comm_compare(node[0], node[1], &likeness);
    assert(likeness == MPI_CONGRUENT);
    for (int i = 0; i < 2; i++)
        MPI_Comm_free(&node[i]);
}

int main(int argc, char **argv)
{
    const char *mistake = argc > 1 ? argv[1] : "";
    int flag, level, rank;
    MPI_Initialized(&flag);
    assert(!flag);
    if (!strcmp(mistake, "early"))
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    assert(level == MPI_THREAD_FUNNELED);
    if (!strcmp(mistake, "twice"))
        MPI_Init(NULL, NULL);
    if (!strcmp(mistake, "unfinalized"))
        return 0;
    attributes();
    handlers();
    memory();
    nodes();
    MPI_Finalize();
    assert(deleted == 321);
    MPI_Finalized(&flag);
    assert(flag);
    if (!strcmp(mistake, "late"))
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return 0;
}
