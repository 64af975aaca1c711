// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// MPI_Startall skips the requests that follow a new partitioned send
// On openmpi 5.0.11, MPI_Waitall (after MPI_Precv_init) hangs.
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
        int x[2] = {rank, rank}, y[2] = {rank, rank};
        MPI_Request a, b;
        MPI_Status status[2];

        if (rank == 0) {
            MPI_Psend_init(x, 2, 1, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &a);
            MPI_Psend_init(y, 2, 1, MPI_INT, 1, 6, MPI_COMM_WORLD, MPI_INFO_NULL, &b);
        }
        if (rank == 1) {
            MPI_Precv_init(x, 2, 1, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &a);
            MPI_Precv_init(y, 2, 1, MPI_INT, 0, 6, MPI_COMM_WORLD, MPI_INFO_NULL, &b);
        }
        MPI_Request requests[] = {a, b};
        MPI_Startall(2, requests);
        a = requests[0];
        b = requests[1];
        if (rank == 0) {
            MPI_Pready_range(0, 1, a);
            MPI_Pready_range(0, 1, b);
        }
        MPI_Request requests2[] = {a, b};
        MPI_Waitall(2, requests2, status);
        a = requests2[0];
        b = requests2[1];

        if (rank == 1) {
            MPI_Request_free(&b);
            MPI_Request_free(&a);
        }
        if (rank == 0) {
            MPI_Request_free(&b);
            MPI_Request_free(&a);
        }
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
