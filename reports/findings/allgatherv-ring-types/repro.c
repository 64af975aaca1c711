// mpicc repro.c -o repro && mpiexec -n 3 ./repro
// A long allgatherv fails when the ranks receive with different types
// On mpich 5.0.2, MPI_Allgatherv gives MPI_ERR_TRUNCATE at rank 2, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    static int send[7168], recv[32256];
    int recvcounts[3][3] = {{3584, 3584, 3584}, {7168, 7168, 7168}, {3584, 3584, 3584}};
    int displs[3][3] = {{0, 3584, 7168}, {0, 7168, 14336}, {0, 3584, 7168}};
    MPI_Datatype t;
    for (int i = 0; i < 7168; i++)
        send[i] = 100 * rank + i + 1;

    MPI_Type_vector(2, 1, 2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Allgatherv(send, 7168, MPI_INT, recv, recvcounts[rank], displs[rank],
        rank == 1 ? MPI_INT : t, MPI_COMM_WORLD);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
