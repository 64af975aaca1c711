// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_coll_ucc_enable=1 OMPI_MCA_coll_ucc_priority=100 OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// With UCC, a collective goes wrong when only some ranks use a derived datatype
// On openmpi 5.0.11, MPI_Gather hangs.
// This program was run there, and failed too.
// Rule gather.data (MPI 5.0 §6.5), in mpiref's words: A gather puts the data of rank j into block
// j at the root; displacements count extents.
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
    int send[2] = {10 * rank + 1, 10 * rank + 2}, recv[4] = {0};
    MPI_Datatype pair;

    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Gather(send, 2, MPI_INT, recv, 1 - rank, rank == 0 ? pair : MPI_INT, 0, MPI_COMM_WORLD);

    MPI_Type_free(&pair);
    MPI_Finalize();
    return 0;
}
