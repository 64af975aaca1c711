// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// Two edges between one pair of ranks match in reverse order
// On mpich 4.0.2, MPI_Neighbor_alltoall leaves a wrong value in y[0] at rank 1.
// This program was run there, and failed too.
// Rule neighbor.multiple-edges (MPI 5.0 §8.6.2), in mpiref's words: Several edges between two
// processes match in the order in which each lists them.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[2] = {7, 8}, y[2] = {-1, -1};
    MPI_Comm graph;

    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank == 0 ? 0 : 2, (int[]){0, 0}, MPI_UNWEIGHTED,
        rank == 0 ? 2 : 0, (int[]){1, 1}, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph);
    MPI_Neighbor_alltoall(x, 1, MPI_INT, y, 1, MPI_INT, graph);
    if (rank == 1 && y[0] != 7) {
        printf("rank %d: y[0] is %d, expected 7\n", rank, y[0]);
        wrong = 1;
    }

    MPI_Comm_free(&graph);
    MPI_Finalize();
    return wrong;
}
