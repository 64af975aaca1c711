// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// An inter-communicator allgatherv fails when the ranks of a group use different types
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
    int recvcounts[3][2] = {{2, 2}, {2}, {2}}, displs[3][2] = {{0, 2}, {0}, {0}};
    MPI_Comm comm, inter;
    MPI_Datatype t;

    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : 1, 0, &comm);
    MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, rank == 0 ? 1 : 0, 7, &inter);
    MPI_Type_contiguous(2, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_Allgatherv(send, rank == 1 ? 2 : 1, rank == 1 ? MPI_INT : t, recv, recvcounts[rank],
        displs[rank], MPI_INT, inter);

    MPI_Type_free(&t);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return 0;
}
