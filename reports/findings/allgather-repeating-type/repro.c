// mpicc repro.c -o repro && mpiexec -n 5 ./repro
// An allgather is wrong for a send type that names one location twice
// On intelmpi 2021.18.1, MPI_Allgather leaves a wrong value in all[1] at rank 4.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {rank}, all[10];
    MPI_Datatype twice;
    for (int i = 0; i < 10; i++)
        all[i] = -1;

    MPI_Type_vector(2, 1, 0, MPI_INT, &twice);
    MPI_Type_commit(&twice);
    MPI_Allgather(x, 1, twice, all, 2, MPI_INT, MPI_COMM_WORLD);
    if (all[1] != 0) {
        printf("rank %d: all[1] is %d, expected 0\n", rank, all[1]);
        wrong = 1;
    }

    MPI_Type_free(&twice);
    MPI_Finalize();
    return wrong;
}
