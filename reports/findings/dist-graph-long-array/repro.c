// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// MPI_Dist_graph_neighbors crashes at a rank with no sources
// On mpich 5.0.2, MPI_Dist_graph_neighbors crashes at rank 0.
// This program was run there, and failed too.
// Rule dist-graph.adjacent (MPI 5.0 §8.5.4), in mpiref's words: Both ends list each edge, with the
// same weight. The process with a given new rank has the lists, in order, that the holder of that
// old rank passed.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int sources[1], sourceweights[1], destinations[1], destweights[1];
    MPI_Comm graph;

    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank, (int[]){0}, MPI_UNWEIGHTED, 1 - rank,
        (int[]){1}, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph);
    MPI_Dist_graph_neighbors(graph, 1, sources, sourceweights, 1, destinations, destweights);

    MPI_Comm_free(&graph);
    MPI_Finalize();
    return 0;
}
