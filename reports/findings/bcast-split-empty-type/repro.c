// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_coll_tuned_bcast_algorithm=4 OMPI_MCA_coll_tuned_bcast_algorithm_segmentsize=40 OMPI_MCA_coll_tuned_use_dynamic_rules=1 OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// The split binary tree broadcast divides by zero for an empty type
// On openmpi 5.0.11, MPI_Bcast crashes at rank 0.
// This program was run there, and failed too.
// Rule bcast.data (MPI 5.0 §6.4), in mpiref's words: A broadcast copies the root's buffer to every
// other process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int x[1] = {0};
    MPI_Datatype empty;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Bcast(x, 1, empty, 0, MPI_COMM_WORLD);

    MPI_Type_free(&empty);
    MPI_Finalize();
    return 0;
}
