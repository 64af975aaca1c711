// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// An alltoallv in place truncates long blocks of a padded pair type
// On mpich 4.0.2, MPI_Alltoallv gives MPI_ERR_TRUNCATE at rank 1, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule in-place.data (MPI 5.0 §6.2.1), in mpiref's words: With MPI_IN_PLACE, a process's own data
// stands in its other buffer, and the count and datatype that go with the missing one are ignored.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    static struct { double a; int b; } recv[2048];
    for (int i = 0; i < 2048; i++)
        recv[i].a = 10000 * rank + i;
    for (int i = 0; i < 2048; i++)
        recv[i].b = i;

    MPI_Alltoallv(MPI_IN_PLACE, (int[]){0, 0}, (int[]){0, 0}, MPI_INT, recv, (int[]){1024, 1024},
        (int[]){0, 1024}, MPI_DOUBLE_INT, MPI_COMM_WORLD);

    MPI_Finalize();
    return 0;
}
