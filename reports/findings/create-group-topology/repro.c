// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// MPI_Comm_create_group copies the topology of its parent
// On openmpi 5.0.11, MPI_Topo_test puts out a wrong status at rank 0: MPI_CART, not MPI_UNDEFINED.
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
    MPI_Comm line, plain;
    MPI_Group everyone;

    MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &line);
    MPI_Comm_group(line, &everyone);
    MPI_Comm_create_group(line, everyone, 0, &plain);
    MPI_Topo_test(plain, &status);
    if (status != MPI_UNDEFINED) {
        printf("rank %d: status is %d, expected MPI_UNDEFINED (%d)\n", rank, status, MPI_UNDEFINED);
        wrong = 1;
    }

    MPI_Comm_free(&plain);
    MPI_Group_free(&everyone);
    MPI_Comm_free(&line);
    MPI_Finalize();
    return wrong;
}
