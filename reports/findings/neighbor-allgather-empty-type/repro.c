// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A neighborhood allgather hangs when one rank counts elements of an empty type
// On openmpi 5.0.11, MPI_Neighbor_allgather hangs.
// This program was run there, and failed too.
// Rule neighbor-allgather.data (MPI 5.0 §8.6.1), in mpiref's words: A neighborhood allgather puts
// the data of the l-th source into block l.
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
    int x[1] = {0}, y[1] = {5};
    MPI_Datatype empty;
    MPI_Comm line;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &line);
    MPI_Neighbor_allgather(x, 1 - rank, rank == 0 ? empty : MPI_INT, y, 1 - rank,
        rank == 0 ? empty : MPI_INT, line);

    MPI_Comm_free(&line);
    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
