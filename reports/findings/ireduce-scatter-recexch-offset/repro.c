// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IREDUCE_SCATTER_INTRA_ALGORITHM=tsp_recexch mpiexec -n 2 ./repro
// The recursive exchange nonblocking reduce-scatter crashes for a type with a negative lower bound
// On mpich 5.0.2, MPI_Wait (after MPI_Ireduce_scatter) crashes at rank 0.
// This program was run there, and failed too.
// Rule reduce-scatter.data (MPI 5.0 §6.10), in mpiref's words: A reduce-scatter reduces the whole
// vectors and gives block j of the result to rank j.
#include <mpi.h>
#include <stdio.h>

static void add_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    int *a = in, *b = inout;
    for (long i = 0; i < *len; i++)
        b[i - 2] += a[i - 2];
}

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[3] = {100 * rank + 1, 100 * rank + 2, 100 * rank + 3}, recv[3] = {0};
    int recvcounts[] = {1, 1};
    MPI_Datatype t;
    MPI_Op op;
    MPI_Request req;
    MPI_Status status;

    MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){-8}, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Op_create(add_fn, 1, &op);
    MPI_Ireduce_scatter(&send[2], &recv[2], recvcounts, t, op, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &status);

    MPI_Op_free(&op);
    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
