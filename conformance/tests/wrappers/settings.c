/* A library whose faults show only where a setting has really taken effect. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <string.h>

/* Opening fails if ROMIO says that it has two aggregators. */
int MPI_File_open(MPI_Comm comm, const char *name, int mode, MPI_Info info, MPI_File *file)
{
    int code = PMPI_File_open(comm, name, mode, info, file), found;
    char aggregators[16];
    MPI_Info used;
    PMPI_File_get_info(*file, &used);
    PMPI_Info_get(used, "cb_nodes", sizeof aggregators - 1, aggregators, &found);
    PMPI_Info_free(&used);
    return found && !strcmp(aggregators, "2") ? MPI_ERR_OTHER : code;
}

/* Open MPI's segmented ring gives a wrong sum, unless it has handed over to the plain ring. */
typedef int ring(const void *, void *, size_t, MPI_Datatype, MPI_Op, MPI_Comm, void *, unsigned);
static int has_fallen_back;

int ompi_coll_base_allreduce_intra_ring(const void *send, void *recv, size_t count, MPI_Datatype type,
                                        MPI_Op op, MPI_Comm comm, void *module)
{
    has_fallen_back = 1;
    return ((ring *)dlsym(RTLD_NEXT, __func__))(send, recv, count, type, op, comm, module, 0);
}

int ompi_coll_base_allreduce_intra_ring_segmented(const void *send, void *recv, size_t count,
                                                  MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                                                  void *module, unsigned segment)
{
    has_fallen_back = 0;
    int code = ((ring *)dlsym(RTLD_NEXT, __func__))(send, recv, count, type, op, comm, module, segment);
    *(char *)recv += !has_fallen_back;
    return code;
}
