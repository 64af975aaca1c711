// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A nonblocking reduce-scatter refuses an empty type
// On openmpi 5.0.11, MPI_Ireduce_scatter_block gives MPI_ERR_SIZE, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule reduce-scatter.data (MPI 5.0 §6.10), in mpiref's words: A reduce-scatter reduces the whole
// vectors and gives block j of the result to rank j.
#include <mpi.h>
#include <stdio.h>

static void add_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    (void)in, (void)inout, (void)len, (void)type;
}

int main(void)
{
    MPI_Init(NULL, NULL);

    int send[1] = {1}, recv[1] = {0};
    MPI_Datatype empty;
    MPI_Op op;
    MPI_Request req;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Op_create(add_fn, 1, &op);
    MPI_Ireduce_scatter_block(send, recv, 1, empty, op, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);

    MPI_Op_free(&op);
    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
