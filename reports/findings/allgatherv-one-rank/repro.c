// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// An allgatherv on one rank ignores the displacement
// On mpich 4.0.2, MPI_Allgatherv changes memory that it has to leave alone.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int send[1] = {1}, recv[2] = {-1, -1};

    MPI_Allgatherv(send, 1, MPI_INT, recv, (int[]){1}, (int[]){1}, MPI_INT, MPI_COMM_WORLD);
    if (recv[0] != -1) {
        printf("recv[0] is %d, expected -1\n", recv[0]);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
