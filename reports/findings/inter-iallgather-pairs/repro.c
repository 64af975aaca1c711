// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A long nonblocking inter-communicator allgather leaves out the last pair
// On mpich 5.0.2, MPI_Iallgather leaves a wrong value in recv[1361][0] at rank 1.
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

    static struct { double a; int b; } send[1362], recv[1362];
    MPI_Comm comm, inter;
    MPI_Request req;
    for (int i = 0; i < 1362; i++)
        send[i].a = 100 * rank + i + 1;
    for (int i = 0; i < 1362; i++)
        send[i].b = rank == 0 ? (i + 3) % 7 : (i + 1) % 7;

    MPI_Comm_split(MPI_COMM_WORLD, rank, 0, &comm);
    MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, 1 - rank, 7, &inter);
    MPI_Iallgather(send, 1362, MPI_DOUBLE_INT, recv, 1362, MPI_DOUBLE_INT, inter, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (recv[1361].a != 1462 - 100 * rank) {
        printf("rank %d: recv[1361].a is %.17g, expected %d\n", rank, recv[1361].a,
            1462 - 100 * rank);
        wrong = 1;
    }

    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return wrong;
}
