// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A nonblocking alltoall is wrong or crashes on a type of negative extent
// On openmpi 5.0.11, MPI_Wait (after MPI_Ialltoall) crashes at rank 0.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int recv[4];
    MPI_Datatype t;
    MPI_Request req;
    MPI_Status status;
    for (int i = 0; i < 4; i++)
        recv[i] = 100 * rank + i + 1;

    MPI_Type_create_resized(MPI_INT, 0, -4, &t);
    MPI_Type_commit(&t);
    MPI_Ialltoall(MPI_IN_PLACE, 0, MPI_INT, &recv[3], 2, t, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, &status);

    MPI_Type_free(&t);
    MPI_Finalize();
    return 0;
}
