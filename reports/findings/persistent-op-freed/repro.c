// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A persistent reduction crashes if its operation is freed while it is active
// On openmpi 5.0.11, MPI_Wait (after MPI_Allreduce_init) crashes at rank 0.
// This program was run there, and failed too.
// Rule persistent.data (MPI 5.0 §6.13), in mpiref's words: Persistent collectives match in the
// order of initialization and start in any order; each start moves the data that is there at that
// time.
#include <mpi.h>
#include <stdio.h>

static void add_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    int *a = in, *b = inout;
    for (long i = 0; i < *len; i++)
        b[i] += a[i];
}

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {rank + 1}, y[1] = {0};
    MPI_Op op;
    MPI_Request req;
    MPI_Status status;

    MPI_Op_create(add_fn, 1, &op);
    MPI_Allreduce_init(x, y, 1, MPI_INT, op, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
    MPI_Start(&req);
    MPI_Op_free(&op);
    MPI_Wait(&req, &status);

    MPI_Request_free(&req);
    MPI_Finalize();
    return 0;
}
