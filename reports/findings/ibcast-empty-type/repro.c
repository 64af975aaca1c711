// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A nonblocking broadcast of an empty type upsets the next one
// On openmpi 5.0.11, MPI_Ibcast leaves a wrong value in x[0] at rank 1.
// This program was run there, and failed too.
// Rule nonblocking.data (MPI 5.0 §6.12), in mpiref's words: Once complete, a nonblocking
// collective has had the effect of the blocking one. Its status has no source or tag.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int x[1] = {rank + 7};
    MPI_Datatype empty;
    MPI_Request req;

    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&empty);
    MPI_Ibcast(x, 1 - rank, rank == 0 ? empty : MPI_INT, 0, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    MPI_Ibcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD, &req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    if (x[0] != 7) {
        printf("rank %d: x[0] is %d, expected 7\n", rank, x[0]);
        wrong = 1;
    }

    MPI_Type_free(&empty);
    MPI_Finalize();
    return wrong;
}
