// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IALLREDUCE_INTRA_ALGORITHM=tsp_recexch_single_buffer mpiexec -n 2 ./repro
// The recursive exchange and ring nonblocking allreduce crash for a type with a negative lower
// bound
// On mpich 5.0.2, MPI_Wait (after MPI_Iallreduce) crashes at rank 0.
// This program was run there, and failed too.
// Rule allreduce.data (MPI 5.0 §6.9.6), in mpiref's words: An allreduce gives the result of a
// reduce to every process.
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
    MPI_Datatype t;
    MPI_Op op;
    MPI_Request req;
    MPI_Status status;

    MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){-8}, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Op_create(add_fn, 1, &op);
    MPI_Iallreduce(&send[2], &recv[2], 1, t, op, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &status);

    MPI_Op_free(&op);
    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
