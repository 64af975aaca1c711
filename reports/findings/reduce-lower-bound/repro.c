// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// Repeated reductions on a type with a nonzero lower bound corrupt the heap
// On mpich 5.0.2, MPI_Reduce crashes at rank 0.
// This program was run there, and failed too.
// Rule reduce.data (MPI 5.0 §6.9.1), in mpiref's words: A reduce combines the buffers of all
// processes, element by element, into the root's.
#include <mpi.h>
#include <stdio.h>

static void add_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    int *a = in, *b = inout;
    for (long i = 0; i < *len; i++)
        b[i + 3] += a[i + 3];
}

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[3003], y[3003];
    MPI_Op op;
    MPI_Datatype t;

    MPI_Op_create(add_fn, 1, &op);
    MPI_Type_create_indexed_block(1, 1, (int[]){3}, MPI_INT, &t);
    MPI_Type_commit(&t);
    for (int k = 0; k < 8; k++) {
        for (int i = 0; i < 2996 * (k % 2) + 7; i++)
            x[i] = rank + k + i;
        for (int i = 0; i < 2996 * (k % 2) + 7; i++)
            y[i] = -1;
        MPI_Reduce(x, y, 2996 * (k % 2) + 4, t, op, k / 2 % 2, MPI_COMM_WORLD);
    }

    MPI_Type_free(&t);
    MPI_Op_free(&op);
    MPI_Finalize();
    return 0;
}
