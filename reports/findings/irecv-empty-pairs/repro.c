// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A receive divides by zero for an empty type made of pairs
// On mpich 5.0.2, MPI_Recv crashes at rank 1.
// This program was run there, and failed too.
// Rule p2p.data (MPI 5.0 §3.2.4), in mpiref's words: A receive gets the data of the send that it
// matches, and its status names that send's source and tag.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    struct { double a; int b; } x[1] = {0};
    MPI_Datatype empty;
    MPI_Status status;

    MPI_Type_vector(2, 0, 1, MPI_DOUBLE_INT, &empty);
    MPI_Type_commit(&empty);
    if (rank == 0)
        MPI_Send(x, 1, empty, 1, 10, MPI_COMM_WORLD);
    if (rank == 1)
        MPI_Recv(x, 1, empty, MPI_ANY_SOURCE, 10, MPI_COMM_WORLD, &status);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
