// mpicc repro.c -o repro && mpiexec -n 3 ./repro
// A long inter-communicator gather fails when senders and root use different types
// On mpich 5.0.2, MPI_Gather gives MPI_ERR_TRUNCATE at rank 0, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule gather.data (MPI 5.0 §6.5), in mpiref's words: A gather puts the data of rank j into block
// j at the root; displacements count extents.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[1024], recv[2048] = {0};
    MPI_Comm comm, inter;
    MPI_Datatype t;
    for (int i = 0; i < 1024; i++)
        send[i] = 100 * rank + i + 1;

    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : 1, 0, &comm);
    MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, rank == 0 ? 1 : 0, 7, &inter);
    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Gather(send, rank == 0 ? 0 : 512, rank == 0 ? MPI_INT : t, recv, rank == 0 ? 1024 : 0,
        MPI_INT, rank == 0 ? MPI_ROOT : 0, inter);

    MPI_Type_free(&t);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return 0;
}
