// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A partitioned send that is started again completes before its data has left
// On openmpi 5.0.11, MPI_Precv_init leaves a wrong value in x[0] at rank 1.
// This program was run there, and failed too.
// Rule partitioned.data (MPI 5.0 §4.2.1), in mpiref's words: Partitioned requests match in the
// order of their initialization, and each start moves the whole buffer, however the two sides
// divide it.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    for (int attempt = 0; attempt < 200; attempt++) {
        static int x[65536];
        int flag;
        MPI_Request req;
        for (int i = 0; i < 65536; i++)
            x[i] = 0;

        if (rank == 0)
            MPI_Psend_init(x, 1, 65536, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        if (rank == 1)
            MPI_Precv_init(x, 1, 65536, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        for (int m = 0; m < 2; m++) {
            MPI_Start(&req);
            if (rank == 0) {
                for (int k = 0; k < 16; k++)
                    MPI_Iprobe(1, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
                for (int i = 0; i < 65536; i++)
                    x[i] = m + 1;
                MPI_Pready(0, req);
            }
            MPI_Wait(&req, MPI_STATUS_IGNORE);
            if (!wrong && x[0] != m + 1) {
                printf("rank %d: x[0] is %d, expected %d\n", rank, x[0], m + 1);
                wrong = 1;
            }
            if (rank == 0) {
                for (int i = 0; i < 65536; i++)
                    x[i] = -1;
            }
            MPI_Barrier(MPI_COMM_WORLD);
        }
        MPI_Request_free(&req);

        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return wrong;
}
