// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Parrived crashes on a null request, or refuses it
// On mpich 5.0.2, MPI_Parrived crashes.
// This program was run there, and failed too.
// Rule partitioned.arrived (MPI 5.0 §4.2.2), in mpiref's words: A partition that has arrived can
// be read. It cannot arrive before its data is ready, and has to once all partitions are.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int flag;

    MPI_Parrived(MPI_REQUEST_NULL, 0, &flag);

    MPI_Finalize();
    return 0;
}
