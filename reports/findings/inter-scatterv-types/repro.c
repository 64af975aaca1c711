// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// An inter-communicator scatterv fails when the two groups use different types
// On openmpi 5.0.11, MPI_Scatterv gives MPI_ERR_TRUNCATE at rank 1, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule scatter.data (MPI 5.0 §6.6), in mpiref's words: A scatter gives block j of the root to rank
// j; displacements count extents.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int send[2] = {100 * rank + 1, 100 * rank + 2}, recv[2] = {0};
    int sendcounts[2][2] = {{1}, {0, 0}}, displs[2][2] = {{0}, {0, 0}};
    MPI_Comm comm, inter;
    MPI_Datatype t;

    MPI_Comm_split(MPI_COMM_WORLD, rank, 0, &comm);
    MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, 1 - rank, 7, &inter);
    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Scatterv(send, sendcounts[rank], displs[rank], rank == 0 ? t : MPI_INT, recv,
        rank == 0 ? 0 : 2, MPI_INT, rank == 0 ? MPI_ROOT : 0, inter);

    MPI_Type_free(&t);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return 0;
}
