// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Get_elements divides by zero for MPI_FLOAT_INT
// On mpich 5.0.2, MPI_Get_elements crashes.
// This program was run there, and failed too.
// Rule status.elements (MPI 5.0 §5.1.11), in mpiref's words: MPI_Get_elements gives the number of
// basic elements transferred.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    struct { float a; int b; } send[1], recv[1] = {0};
    int count;
    MPI_Status st;
    send[0].a = 1;
    send[0].b = 3;

    MPI_Sendrecv(send, 1, MPI_FLOAT_INT, 0, 10, recv, 1, MPI_FLOAT_INT, 0, 10, MPI_COMM_WORLD, &st);
    MPI_Get_count(&st, MPI_FLOAT_INT, &count);
    MPI_Get_elements(&st, MPI_FLOAT_INT, &count);

    MPI_Finalize();
    return 0;
}
