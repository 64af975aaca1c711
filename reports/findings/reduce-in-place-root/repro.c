// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A long reduce in place crashes at a root other than 0
// On mpich 4.0.2, MPI_Reduce crashes at rank 1.
// This program was run there, and failed too.
// Rule reduce.data (MPI 5.0 §6.9.1), in mpiref's words: A reduce combines the buffers of all
// processes, element by element, into the root's.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[3000];
    for (int i = 0; i < 3000; i++)
        x[i] = rank + 1;

    MPI_Reduce(rank == 0 ? x : MPI_IN_PLACE, rank == 0 ? NULL : x, 3000, MPI_INT, MPI_SUM, 1,
        MPI_COMM_WORLD);

    MPI_Finalize();
    return 0;
}
