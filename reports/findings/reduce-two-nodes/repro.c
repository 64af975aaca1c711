// mpicc repro.c -o repro && MPIR_CVAR_ODD_EVEN_CLIQUES=1 mpiexec -n 3 ./repro
// A reduce across two nodes loses a share when the ranks are not in node order
// On mpich 4.0.2, MPI_Reduce leaves a wrong value in y[0] at rank 1.
// This program was run there, and failed too.
// Rule reduce.data (MPI 5.0 §6.9.1), in mpiref's words: A reduce combines the buffers of all
// processes, element by element, into the root's.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1000], y[1000];
    MPI_Comm comm;
    for (int i = 0; i < 1000; i++)
        x[i] = rank + 1;

    MPI_Comm_split(MPI_COMM_WORLD, 0, rank == 1 ? 0 : 1, &comm);
    for (int i = 0; i < 1000; i++)
        y[i] = 0;
    MPI_Reduce(x, y, 1000, MPI_INT, MPI_SUM, 0, comm);
    if (rank == 1 && y[0] != 6) {
        printf("rank %d: y[0] is %d, expected 6\n", rank, y[0]);
        wrong = 1;
    }
    for (int i = 0; i < 1000; i++)
        y[i] = 0;
    MPI_Reduce(x, y, 1000, MPI_INT, MPI_SUM, 1, comm);
    for (int i = 0; i < 1000; i++)
        y[i] = 0;
    MPI_Reduce(x, y, 1000, MPI_INT, MPI_SUM, 2, comm);

    MPI_Comm_free(&comm);
    MPI_Finalize();
    return wrong;
}
