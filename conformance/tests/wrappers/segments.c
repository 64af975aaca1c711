/* A library whose MPI_Scan makes objects in shared memory, opens one that is somebody else's, and
 * dies. Their names start with what PREFIX says. */
#include <fcntl.h>
#include <mpi.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int MPI_Scan(const void *send, void *recv, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    char name[256];
    const char *prefix = getenv("PREFIX");
    snprintf(name, sizeof name, "/%s-theirs", prefix);
    int is_made = shm_open(name, O_CREAT | O_RDWR, 0600) >= 0;
    snprintf(name, sizeof name, "/%s-%d", prefix, getpid());
    is_made &= shm_open(name, O_CREAT | O_EXCL | O_RDWR, 0600) >= 0;
    is_made &= sem_open(name, O_CREAT, 0600, 1) != SEM_FAILED;
    snprintf(name, sizeof name, "/dev/shm/%s-XXXXXX", prefix);
    is_made &= mkstemp(name) >= 0;
    PMPI_Barrier(comm); /* so that no rank is killed halfway through making one */
    if (is_made)
        abort();
    return PMPI_Scan(send, recv, count, type, op, comm);
}
