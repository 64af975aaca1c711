// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_coll_tuned_bcast_algorithm=8 OMPI_MCA_coll_tuned_use_dynamic_rules=1 OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// Broadcasts that split the buffer fail when the root and the others use different types
// On openmpi 5.0.11, MPI_Bcast gives MPI_ERR_TRUNCATE at rank 1, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule bcast.data (MPI 5.0 §6.4), in mpiref's words: A broadcast copies the root's buffer to every
// other process.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[6], recv[6] = {0};
    MPI_Datatype t;
    if (rank == 0) {
        for (int i = 0; i < 6; i++)
            send[i] = i + 1;
    }

    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Bcast(rank == 0 ? send : recv, rank == 0 ? 6 : 3, rank == 0 ? MPI_INT : t, 0,
        MPI_COMM_WORLD);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
