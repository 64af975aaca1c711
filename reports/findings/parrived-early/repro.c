// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// MPI_Parrived reports a partition of which half is not ready
// On openmpi 5.0.11, MPI_Parrived leaves a wrong value in x[7] at rank 1.
// This program was run there, and failed too.
// Rule partitioned.arrived (MPI 5.0 §4.2.2), in mpiref's words: A partition that has arrived can
// be read. It cannot arrive before its data is ready, and has to once all partitions are.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    for (int attempt = 0; attempt < 1000; attempt++) {
        int x[8], flag;
        MPI_Request req;
        for (int i = 0; i < 8; i++)
            x[i] = rank;

        if (rank == 0)
            MPI_Psend_init(x, 4, 2, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        if (rank == 1)
            MPI_Precv_init(x, 2, 4, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        MPI_Start(&req);
        if (rank == 0)
            MPI_Pready_range(0, 3, req);
        MPI_Wait(&req, MPI_STATUS_IGNORE);
        x[7] = rank + 5;
        MPI_Start(&req);
        if (rank == 0)
            MPI_Pready_range(0, 2, req);
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 0)
            MPI_Pready(3, req);
        if (rank == 1) {
            do
                MPI_Parrived(req, 1, &flag);
            while (!flag);
        }
        if (rank == 1 && !wrong && x[7] != 5) {
            printf("rank %d: x[7] is %d, expected 5\n", rank, x[7]);
            wrong = 1;
        }
        MPI_Wait(&req, MPI_STATUS_IGNORE);
        MPI_Request_free(&req);

        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return wrong;
}
