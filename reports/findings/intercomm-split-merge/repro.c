// mpicc repro.c -o repro && mpiexec -n 4 ./repro
// An inter-communicator made by a split that drops both leaders cannot be merged
// On mpich 4.0.2, MPI_Intercomm_merge hangs.
// This program was run there, and failed too.
// Rule sync.progress (MPI 5.0 §2.9), in mpiref's words: Once its partners have started it, an
// operation completes, as long as they are blocked in MPI or keep polling it.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    int size;
    MPI_Comm half, inter, part, merged;

    MPI_Comm_split(MPI_COMM_WORLD, rank <= 1 ? 0 : 1, rank, &half);
    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, rank <= 1 ? 2 : 0, 7, &inter);
    MPI_Comm_split(inter, rank == 0 || rank == 2 ? MPI_UNDEFINED : 0, 0, &part);
    if (rank == 1 || rank == 3) {
        MPI_Intercomm_merge(part, rank == 1 ? 0 : 1, &merged);
        MPI_Comm_size(merged, &size);
    }

    if (rank == 1 || rank == 3) {
        MPI_Comm_free(&merged);
        MPI_Comm_free(&part);
    }
    MPI_Comm_free(&inter);
    MPI_Comm_free(&half);
    MPI_Finalize();
    return 0;
}
