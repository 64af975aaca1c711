// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// MPI_Dist_graph_neighbors refuses arrays shorter than the list
// On mpich 5.0.2, MPI_Dist_graph_neighbors gives MPI_ERR_ARG at rank 1, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule dist-graph.short-array (MPI 5.0 §8.5.5), in mpiref's words: MPI_Dist_graph_neighbors fills
// a short array with the start of the list.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int sources[1], sourceweights[1], destinations[2], destweights[2];
    MPI_Comm graph;

    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 2, (int[]){1, 0}, MPI_UNWEIGHTED, 2,
        (int[]){1, 0}, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph);
    MPI_Dist_graph_neighbors(graph, 1, sources, sourceweights, 2, destinations, destweights);

    MPI_Comm_free(&graph);
    MPI_Finalize();
    return 0;
}
