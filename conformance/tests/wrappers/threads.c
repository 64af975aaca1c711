/* Faults that need two threads in the library at once, and one that needs none. */
#include <mpi.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int in_allreduce, in_scan, in_alltoall;

/* Whether a count is above `own`, or gets there soon. */
static int meets(atomic_int *count, int own)
{
    int level;
    PMPI_Query_thread(&level);
    for (int i = 0; i < 5 && level == MPI_THREAD_MULTIPLE && *count <= own; i++)
        usleep(200);
    return *count > own;
}

/* Wrong beside another one. */
int MPI_Allreduce(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    in_allreduce++;
    int is_wrong = meets(&in_allreduce, 1);
    int code = PMPI_Allreduce(send, recv, count, type, op, comm);
    *(int *)recv += is_wrong;
    in_allreduce--;
    return code;
}

/* Always ends the process, but in the thread of a barrier if one comes by. */
int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    in_scan++;
    usleep(100000);
    return raise(SIGSEGV);
}

int MPI_Barrier(MPI_Comm comm)
{
    for (int i = 0; i < 3; i++)
        if (meets(&in_scan, 0))
            raise(SIGSEGV);
    return PMPI_Barrier(comm);
}

/* Sound, but an allgather beside it is wrong. */
int MPI_Alltoall(const void *send, int sends, MPI_Datatype sent, void *recv, int receives,
                 MPI_Datatype received, MPI_Comm comm)
{
    in_alltoall++;
    usleep(2000);
    int code = PMPI_Alltoall(send, sends, sent, recv, receives, received, comm);
    in_alltoall--;
    return code;
}

int MPI_Allgather(const void *send, int sends, MPI_Datatype sent, void *recv, int receives,
                  MPI_Datatype received, MPI_Comm comm)
{
    int is_wrong = meets(&in_alltoall, 0);
    int code = PMPI_Allgather(send, sends, sent, recv, receives, received, comm);
    *(int *)recv += is_wrong;
    return code;
}
