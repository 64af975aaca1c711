// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// An allreduce leaves out the last element of a type with a nonzero lower bound
// On intelmpi 2021.18.1, MPI_Allreduce leaves a wrong value in y[1] at rank 1.
// This program was run there, and failed too.
// Rule allreduce.data (MPI 5.0 §6.9.6), in mpiref's words: An allreduce gives the result of a
// reduce to every process.
#include <mpi.h>
#include <stdio.h>

static void add_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    int *a = in, *b = inout;
    for (long i = 0; i < *len; i++) {
        b[3 * i + 1] += a[3 * i + 1];
        b[3 * i + 3] += a[3 * i + 3];
    }
}

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[7], y[7];
    MPI_Op op;
    MPI_Datatype t;
    for (int i = 0; i < 7; i++)
        x[i] = i;
    for (int i = 0; i < 7; i++)
        y[i] = -1;

    MPI_Op_create(add_fn, 1, &op);
    MPI_Type_create_indexed_block(2, 1, (int[]){1, 3}, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Allreduce(x, y, 2, t, op, MPI_COMM_WORLD);
    if (y[1] != 2) {
        printf("rank %d: y[1] is %d, expected 2\n", rank, y[1]);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Op_free(&op);
    MPI_Finalize();
    return wrong;
}
