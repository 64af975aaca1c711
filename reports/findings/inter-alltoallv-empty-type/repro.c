// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// An inter-communicator alltoallv hangs when one group counts elements of an empty type
// On openmpi 5.0.11, MPI_Alltoallv hangs.
// This program was run there, and failed too.
// Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
// block i of rank j; displacements count extents, or bytes in the w form.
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
    int send[1] = {0}, recv[1] = {0};
    MPI_Comm comm, inter;
    MPI_Datatype empty;

    MPI_Comm_split(MPI_COMM_WORLD, rank, 0, &comm);
    MPI_Intercomm_create(comm, 0, MPI_COMM_WORLD, 1 - rank, 7, &inter);
    MPI_Type_vector(2, 0, 1, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Alltoallv(send, (int[]){1 - rank}, (int[]){0}, rank == 0 ? empty : MPI_INT, recv,
        (int[]){1 - rank}, (int[]){0}, rank == 0 ? empty : MPI_INT, inter);

    MPI_Type_free(&empty);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return 0;
}
