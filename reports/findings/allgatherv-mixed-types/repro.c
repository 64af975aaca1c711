// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// An allgatherv hangs when the ranks send with different types
// On openmpi 5.0.11, MPI_Allgatherv hangs.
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
    int send[10], recv[24] = {0};
    MPI_Datatype t, t2;
    for (int i = 0; i < 10; i++)
        send[i] = 100 * rank + i + 1;

    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_create_hvector(2, 2, 24, t, &t2);
    MPI_Type_commit(&t2);
    MPI_Allgatherv(send, rank == 1 ? 8 : 1, rank == 1 ? MPI_INT : t2, recv, (int[]){8, 8, 8},
        (int[]){0, 8, 16}, MPI_INT, MPI_COMM_WORLD);

    MPI_Type_free(&t2);
    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
