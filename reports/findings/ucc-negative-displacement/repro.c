// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_coll_ucc_enable=1 OMPI_MCA_coll_ucc_priority=100 OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// With UCC, an allgatherv crashes on a negative displacement
// On openmpi 5.0.11, MPI_Allgatherv crashes at rank 0.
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

    int send[1] = {rank + 1}, recv[3] = {0};

    MPI_Allgatherv(send, 1, MPI_INT, &recv[2], (int[]){1, 1}, (int[]){-2, -1}, MPI_INT,
        MPI_COMM_WORLD);

    MPI_Finalize();
    return 0;
}
