// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// A partitioned transfer hangs while a third rank makes no partitioned call
// On openmpi 5.0.11, MPI_Wait (after MPI_Precv_init) hangs.
// This program was run there, and failed too.
// Rule sync.progress (MPI 5.0 §2.9), in mpiref's words: Once its partners have started it, an
// operation completes, as long as they are blocked in MPI or keep polling it.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    for (int attempt = 0; attempt < 200; attempt++) {
        /* The alarm turns the hang into a failure. */
        alarm(5);
        int x[2] = {rank, rank};
        MPI_Request req;
        MPI_Status status;

        if (rank == 0)
            MPI_Psend_init(x, 1, 2, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        if (rank == 1)
            MPI_Precv_init(x, 1, 2, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        if (rank != 2)
            MPI_Start(&req);
        if (rank == 0)
            MPI_Pready(0, req);
        if (rank != 2)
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
