// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 4 ./repro
// A gather is wrong for a send type that names one location twice
// On openmpi 5.0.11, MPI_Gather leaves a wrong value in recv[6] at rank 0.
// This program was run there, and failed too.
// Rule gather.data (MPI 5.0 §6.5), in mpiref's words: A gather puts the data of rank j into block
// j at the root; displacements count extents.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[2] = {100 * rank + 1, 100 * rank + 2}, recv[8] = {0};
    MPI_Datatype t;

    MPI_Type_vector(2, 1, 0, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Gather(send, rank == 0 || rank == 2 ? 1 : 2, rank == 0 || rank == 2 ? t : MPI_INT, recv,
        rank == 0 ? 2 : 0, MPI_INT, 0, MPI_COMM_WORLD);
    if (rank == 0 && recv[6] != 301) {
        printf("rank %d: recv[6] is %d, expected 301\n", rank, recv[6]);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
