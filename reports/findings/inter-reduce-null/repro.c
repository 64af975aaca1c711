// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// The root of an inter-communicator reduce is refused a null send buffer
// On mpich 4.0.2, MPI_Reduce gives MPI_ERR_BUFFER at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule inter.root (MPI 5.0 §6.2.3), in mpiref's words: On an inter-communicator the root passes
// MPI_ROOT, the rest of its group MPI_PROC_NULL, and the other group the root's rank.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {rank == 0 ? 0 : 5};
    MPI_Comm inter;

    MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, 1 - rank, 7, &inter);
    MPI_Reduce(rank == 0 ? NULL : x, rank == 0 ? x : NULL, 1, MPI_INT, MPI_SUM,
        rank == 0 ? MPI_ROOT : 0, inter);

    MPI_Comm_free(&inter);
    MPI_Finalize();
    return 0;
}
