// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// Persistent collectives match in the order of starting
// On intelmpi 2021.18.1, MPI_Bcast_init leaves a wrong value in x[0] at rank 1.
// This program was run there, and failed too.
// Rule persistent.data (MPI 5.0 §6.13), in mpiref's words: Persistent collectives match in the
// order of initialization and start in any order; each start moves the data that is there at that
// time.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[2] = {rank + 1, rank + 11};
    MPI_Request a, b;

    MPI_Bcast_init(&x[0], 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &a);
    MPI_Bcast_init(&x[1], 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &b);
    MPI_Start(rank == 0 ? &a : &b);
    MPI_Start(rank == 0 ? &b : &a);
    MPI_Request requests[] = {a, b};
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    a = requests[0];
    b = requests[1];
    if (x[0] != 1) {
        printf("rank %d: x[0] is %d, expected 1\n", rank, x[0]);
        wrong = 1;
    }

    MPI_Request_free(&b);
    MPI_Request_free(&a);
    MPI_Finalize();
    return wrong;
}
