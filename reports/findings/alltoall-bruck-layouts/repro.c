// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_coll_tuned_alltoall_algorithm=3 OMPI_MCA_coll_tuned_use_dynamic_rules=1 OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 4 ./repro
// The Bruck alltoall is wrong when the send and receive types differ in layout
// On openmpi 4.1.4, MPI_Alltoall leaves a wrong value in y[0] at rank 3.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[12], y[8] = {0};
    MPI_Datatype pair;
    for (int i = 0; i < 12; i++)
        x[i] = 100 * rank + i;

    MPI_Type_vector(2, 1, 2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Alltoall(x, 1, pair, y, 2, MPI_INT, MPI_COMM_WORLD);
    if (y[0] != 3 * rank) {
        printf("rank %d: y[0] is %d, expected %d\n", rank, y[0], 3 * rank);
        wrong = 1;
    }

    MPI_Type_free(&pair);
    MPI_Finalize();
    return wrong;
}
