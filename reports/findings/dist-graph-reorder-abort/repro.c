// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// MPI_Dist_graph_create ends the job when it cannot reorder
// On openmpi 5.0.11, MPI_Dist_graph_create crashes at rank 1.
// This program was run there, and failed too.
// Rule topology.reorder (MPI 5.0 §8.5.1), in mpiref's words: Ranks are kept unless reorder is set;
// then the library may give any process any node.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[1] = {100 * rank + 1}, recv[1] = {0};
    MPI_Comm comm, graph;

    MPI_Comm_split(MPI_COMM_WORLD, rank == 2 ? MPI_UNDEFINED : 0, rank == 0 ? 1 : 0, &comm);
    if (rank != 2) {
        MPI_Dist_graph_create(comm, 1, (int[]){rank}, (int[]){1}, (int[]){1 - rank}, MPI_UNWEIGHTED,
            MPI_INFO_NULL, 1, &graph);
        MPI_Neighbor_allgather(send, 1, MPI_INT, recv, 1, MPI_INT, graph);
    }

    if (rank != 2) {
        MPI_Comm_free(&graph);
        MPI_Comm_free(&comm);
    }
    MPI_Finalize();
    return 0;
}
