// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_coll_tuned_allgatherv_algorithm=6 OMPI_MCA_coll_tuned_use_dynamic_rules=1 OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// The Sparbit allgatherv fails when the send and receive types differ
// On openmpi 5.0.11, MPI_Allgatherv gives MPI_ERR_TRUNCATE at rank 1, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
// block j at every process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[2] = {100 * rank + 1, 100 * rank + 2}, recv[4] = {0};
    MPI_Datatype t;

    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Allgatherv(send, 1, t, recv, (int[]){2, 2}, (int[]){0, 2}, MPI_INT, MPI_COMM_WORLD);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
