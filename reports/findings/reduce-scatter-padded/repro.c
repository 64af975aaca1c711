// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A reduce-scatter with an ordered operation is wrong for a type whose extent exceeds its data
// On mpich 5.0.2, MPI_Reduce_scatter_block leaves a wrong value in recv[0] at rank 1.
// This program was run there, and failed too.
// Rule reduce-scatter.data (MPI 5.0 §6.10), in mpiref's words: A reduce-scatter reduces the whole
// vectors and gives block j of the result to rank j.
#include <mpi.h>
#include <stdio.h>

static void first_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    int *a = in, *b = inout;
    for (long i = 0; i < *len; i++)
        b[2 * i] = a[2 * i];
}

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[3] = {100 * rank + 1, 100 * rank + 2, 100 * rank + 3}, recv[1] = {0};
    MPI_Datatype t;
    MPI_Op op;

    MPI_Type_create_resized(MPI_INT, 0, 8, &t);
    MPI_Type_commit(&t);
    MPI_Op_create(first_fn, 0, &op);
    MPI_Reduce_scatter_block(send, recv, 1, t, op, MPI_COMM_WORLD);
    if (rank == 1 && recv[0] != 3) {
        printf("rank %d: recv[0] is %d, expected 3\n", rank, recv[0]);
        wrong = 1;
    }

    MPI_Op_free(&op);
    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
