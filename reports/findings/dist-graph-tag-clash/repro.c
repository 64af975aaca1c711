// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// MPI_Dist_graph_create hangs after a certain number of nonblocking collectives
// On openmpi 4.1.4, MPI_Dist_graph_create hangs.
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

    /* The alarm turns the hang into a failure. */
    alarm(5);
    MPI_Comm comm[2], graph[2];
    MPI_Request req;

    for (int m = 0; m < 2; m++) {
        MPI_Comm_dup(MPI_COMM_WORLD, &comm[m]);
        for (int k = 0; k < 6 * m + 17; k++) {
            MPI_Ibarrier(comm[m], &req);
            MPI_Wait(&req, MPI_STATUS_IGNORE);
        }
        MPI_Dist_graph_create(comm[m], rank == 2 ? 1 : 0, (int[]){0}, (int[]){1}, (int[]){0},
            MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph[m]);
    }

    MPI_Comm_free(&graph[1]);
    MPI_Comm_free(&comm[1]);
    MPI_Comm_free(&graph[0]);
    MPI_Comm_free(&comm[0]);
    MPI_Finalize();
    return 0;
}
