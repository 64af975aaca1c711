// mpicc repro.c -o repro && mpiexec -n 4 ./repro
// A nonblocking broadcast on an inter-communicator delivers nothing from a root other than 0
// On mpich 5.0.2, MPI_Ibcast leaves a wrong value in recv[0] at rank 1.
// This program was run there, and failed too.
// Rule bcast.data (MPI 5.0 §6.4), in mpiref's words: A broadcast copies the root's buffer to every
// other process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int recv[1] = {0}, send[1] = {301};
    MPI_Comm comm, inter;
    MPI_Request req;

    MPI_Comm_split(MPI_COMM_WORLD, rank <= 1 ? 0 : 1, 0, &comm);
    MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, rank <= 1 ? 2 : 0, 7, &inter);
    MPI_Ibcast(rank == 3 ? send : recv, 1, MPI_INT,
        rank == 2 ? MPI_PROC_NULL : rank == 3 ? MPI_ROOT : 1, inter, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (rank <= 1 && recv[0] != 301) {
        printf("rank %d: recv[0] is %d, expected 301\n", rank, recv[0]);
        wrong = 1;
    }

    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return wrong;
}
