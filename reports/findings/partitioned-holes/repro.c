// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A partitioned transfer is wrong for a type with holes
// On openmpi 5.0.11, MPI_Precv_init leaves a wrong value in x[3] at rank 1.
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
        int x[6];
        MPI_Datatype ends;
        MPI_Request req;
        for (int i = 0; i < 6; i++)
            x[i] = rank == 0 ? i + 1 : 0;

        MPI_Type_vector(2, 1, 2, MPI_INT, &ends);
        MPI_Type_commit(&ends);
        if (rank == 0)
            MPI_Psend_init(x, 2, 1, ends, 1, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        if (rank == 1)
            MPI_Precv_init(x, 2, 1, ends, 0, 5, MPI_COMM_WORLD, MPI_INFO_NULL, &req);
        MPI_Start(&req);
        if (rank == 0)
            MPI_Pready_range(0, 1, req);
        MPI_Wait(&req, MPI_STATUS_IGNORE);
        if (!wrong && x[3] != 4) {
            printf("rank %d: x[3] is %d, expected 4\n", rank, x[3]);
            wrong = 1;
        }

        if (rank == 1)
            MPI_Request_free(&req);
        if (rank == 0)
            MPI_Request_free(&req);
        MPI_Type_free(&ends);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return wrong;
}
