// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// An allgather hangs when one rank counts elements of an empty type
// On openmpi 5.0.11, MPI_Allgather hangs.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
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
    int x[1] = {0}, all[1] = {5};
    MPI_Datatype empty;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Allgather(x, 1 - rank, rank == 0 ? empty : MPI_INT, all, 1 - rank,
        rank == 0 ? empty : MPI_INT, MPI_COMM_WORLD);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
