// mpicc repro.c -o repro && MPIR_CVAR_DEVICE_COLLECTIVES=none MPIR_CVAR_IALLGATHER_INTRA_ALGORITHM=tsp_recexch_doubling mpiexec -n 2 ./repro
// The nonblocking recursive exchange allgather is wrong when the send and receive types differ in
// layout
// On mpich 5.0.2, MPI_Iallgather leaves a wrong value in recv[1] at rank 1.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[3] = {100 * rank + 1, 100 * rank + 2, 100 * rank + 3}, recv[4] = {0};
    MPI_Datatype t;
    MPI_Request req;

    MPI_Type_vector(2, 1, 2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Iallgather(send, 1, t, recv, 2, MPI_INT, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (recv[1] != 3) {
        printf("rank %d: recv[1] is %d, expected 3\n", rank, recv[1]);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
