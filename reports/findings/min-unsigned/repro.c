// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// MPI_MIN and MPI_MAX compare unsigned values as signed
// On mpich 4.0.2, MPI_Allreduce leaves a wrong value in y[0] at rank 1.
// This program was run there, and failed too.
// Rule op.value (MPI 5.0 §6.9.2), in mpiref's words: A predefined operation computes in its C
// type. Overflow and NaN have no defined result.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    unsigned long x[1] = {rank == 0 ? 5 : 9223372036854775808u}, y[1] = {0};

    MPI_Allreduce(x, y, 1, MPI_UNSIGNED_LONG, MPI_MIN, MPI_COMM_WORLD);
    if (y[0] != 5) {
        printf("rank %d: y[0] is %llu, expected 5\n", rank, (unsigned long long)y[0]);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
