// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// A reduce-scatter on a type of negative extent crashes or fails
// On openmpi 5.0.11, MPI_Reduce_scatter_block gives MPI_ERR_INTERN at rank 2, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule reduce-scatter.data (MPI 5.0 §6.10), in mpiref's words: A reduce-scatter reduces the whole
// vectors and gives block j of the result to rank j.
#include <mpi.h>
#include <stdio.h>

static void add_fn(void *in, void *inout, int *len, MPI_Datatype *type)
{
    int *a = in, *b = inout;
    for (long i = 0; i < *len; i++)
        b[-i] += a[-i];
}

int main(void)
{
    MPI_Init(NULL, NULL);

    int x[3] = {1, 2, 3}, y[1] = {0};
    MPI_Datatype t;
    MPI_Op op;

    MPI_Type_create_resized(MPI_INT, 0, -4, &t);
    MPI_Type_commit(&t);
    MPI_Op_create(add_fn, 1, &op);
    MPI_Reduce_scatter_block(&x[2], y, 1, t, op, MPI_COMM_WORLD);

    MPI_Op_free(&op);
    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
