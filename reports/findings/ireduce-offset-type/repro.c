// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// A nonblocking reduce is wrong for a type with a nonzero lower bound
// On openmpi 5.0.11, MPI_Ireduce leaves a wrong value in recv[4] at rank 0.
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
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[6], recv[6] = {0};
    MPI_Datatype t;
    MPI_Op op;
    MPI_Request req;
    for (int i = 0; i < 6; i++)
        send[i] = 100 * rank + i + 1;

    MPI_Type_create_indexed_block(1, 1, (int[]){3}, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Op_create(add_fn, 1, &op);
    MPI_Ireduce(send, recv, 3, t, op, 0, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (rank == 0 && recv[4] != 315) {
        printf("rank %d: recv[4] is %d, expected 315\n", rank, recv[4]);
        wrong = 1;
    }

    MPI_Op_free(&op);
    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
