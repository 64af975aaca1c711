// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// MPI_Graph_map gives a rank outside the graph to a process that is left over
// On openmpi 5.0.11, MPI_Graph_map puts out a wrong newrank at rank 1: 1, not MPI_UNDEFINED.
// This program was run there, and failed too.
// Rule topology.map (MPI 5.0 §8.5.8), in mpiref's words: The map procedures give each node to one
// process, and MPI_UNDEFINED to the processes left over. MPI_Cart_map may instead give every
// process its own rank.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int newrank;

    MPI_Graph_map(MPI_COMM_WORLD, 1, (int[]){1}, (int[]){0}, &newrank);
    if (rank == 1 && newrank != MPI_UNDEFINED && newrank != 0) {
        printf("rank %d: newrank is %d, expected MPI_UNDEFINED (%d) or 0\n", rank, newrank,
            MPI_UNDEFINED);
        wrong = 1;
    }

    MPI_Finalize();
    return wrong;
}
