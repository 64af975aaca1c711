// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A distributed graph made from a Cartesian communicator stays Cartesian
// On openmpi 5.0.11, MPI_Topo_test puts out a wrong status at rank 0: MPI_CART, not MPI_DIST_GRAPH.
// This program was run there, and failed too.
// Rule topology.kind (MPI 5.0 §8.5.5), in mpiref's words: MPI_Topo_test tells a communicator's
// kind of topology, and an inquiry takes only the kind that it is for.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int status;
    MPI_Comm line, graph;

    MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &line);
    MPI_Dist_graph_create_adjacent(line, 1, (int[]){1 - rank}, MPI_UNWEIGHTED, 1, (int[]){1 - rank},
        MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph);
    MPI_Topo_test(graph, &status);
    if (status != MPI_DIST_GRAPH) {
        printf("rank %d: status is %d, expected MPI_DIST_GRAPH (%d)\n", rank, status,
            MPI_DIST_GRAPH);
        wrong = 1;
    }

    MPI_Comm_free(&graph);
    MPI_Comm_free(&line);
    MPI_Finalize();
    return wrong;
}
