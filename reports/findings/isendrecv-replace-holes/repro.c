// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// MPI_Isendrecv_replace sends the wrong data for a type with holes
// On mpich 5.0.2, MPI_Isendrecv_replace leaves a wrong value in x[2] at rank 1.
// This program was run there, and failed too.
// Rule p2p.replace (MPI 5.0 §3.2.7), in mpiref's words: MPI_Sendrecv_replace sends what its buffer
// held, and leaves the message that it receives there.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[5];
    MPI_Datatype column;
    MPI_Request req;
    for (int i = 0; i < 5; i++)
        x[i] = 10 * rank + i;

    MPI_Type_vector(3, 1, 2, MPI_INT, &column);
    MPI_Type_commit(&column);
    MPI_Isendrecv_replace(x, 1, column, 1 - rank, 0, 1 - rank, 0, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (x[2] != 12 - 10 * rank) {
        printf("rank %d: x[2] is %d, expected %d\n", rank, x[2], 12 - 10 * rank);
        wrong = 1;
    }

    MPI_Type_free(&column);
    MPI_Finalize();
    return wrong;
}
