// mpicc repro.c -o repro && MPIR_CVAR_ALLTOALL_COMPOSITION=1 MPIR_CVAR_CLIQUES_BY_BLOCK=1 MPIR_CVAR_NUM_CLIQUES=2 mpiexec -n 4 ./repro
// The alltoall through node leaders delivers wrong values for a type with padding
// On mpich 5.0.2, MPI_Alltoall leaves a wrong value in recv[0][0] at rank 3.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    struct { double a; int b; } send[4], recv[4] = {0};
    for (int i = 0; i < 4; i++)
        send[i].a = 100 * rank + i + 1;
    for (int i = 0; i < 4; i++)
        send[i].b = 10 * rank + i;

    MPI_Alltoall(send, 1, MPI_DOUBLE_INT, recv, 1, MPI_DOUBLE_INT, MPI_COMM_WORLD);
    if (recv[0].a != rank + 1) {
        printf("rank %d: recv[0].a is %.17g, expected %d\n", rank, recv[0].a, rank + 1);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
