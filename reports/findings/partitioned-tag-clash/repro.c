// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// An ordinary receive takes the setup message of a partitioned send
// On openmpi 5.0.11, MPI_Wait (after MPI_Precv_init) crashes at rank 1.
// This program was run there, and failed too.
// Rule partitioned.data (MPI 5.0 §4.2.1), in mpiref's words: Partitioned requests match in the
// order of their initialization, and each start moves the whole buffer, however the two sides
// divide it.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    for (int attempt = 0; attempt < 200; attempt++) {
        int x[2] = {rank, rank}, y[20];
        MPI_Request req;
        MPI_Status status;
        for (int i = 0; i < 20; i++)
            y[i] = rank + 5;

        if (rank == 0) {
            MPI_Psend_init(x, 1, 2, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
            MPI_Send(y, 2, MPI_INT, 1, 5, MPI_COMM_WORLD);
        }
        if (rank == 1) {
            MPI_Recv(y, 20, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Precv_init(x, 1, 2, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        }
        MPI_Start(&req);
        if (rank == 0)
            MPI_Pready(0, req);
        MPI_Wait(&req, &status);

        if (rank == 1)
            MPI_Request_free(&req);
        if (rank == 0)
            MPI_Request_free(&req);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
