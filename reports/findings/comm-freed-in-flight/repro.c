// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// Freeing the communicator of a running collective crashes its completion
// On openmpi 5.0.11, MPI_Wait (after MPI_Iallreduce) crashes at rank 0.
// This program was run there, and failed too.
// Rule nonblocking.data (MPI 5.0 §6.12), in mpiref's words: Once complete, a nonblocking
// collective has had the effect of the blocking one. Its status has no source or tag.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {rank + 1}, y[1] = {0};
    MPI_Comm comm;
    MPI_Request req;
    MPI_Status status;

    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Iallreduce(x, y, 1, MPI_INT, MPI_SUM, comm, &req);
    MPI_Comm_free(&comm);
    MPI_Wait(&req, &status);

    MPI_Finalize();
    return 0;
}
