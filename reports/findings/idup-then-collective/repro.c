// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
// A pending MPI_Comm_idup gets mixed up with a later nonblocking collective
// On openmpi 5.0.11, MPI_Waitall hangs.
// This program was run there, and failed too.
// Rule sync.progress (MPI 5.0 §2.9), in mpiref's words: Once its partners have started it, an
// operation completes, as long as they are blocked in MPI or keep polling it.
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
    int x[1] = {rank == 0 ? 7 : -1}, flag;
    MPI_Comm copy;
    MPI_Request requests[2];
    MPI_Status status[2];

    MPI_Comm_idup(MPI_COMM_WORLD, &copy, &requests[0]);
    if (rank == 0) {
        MPI_Recv(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int k = 0; k < 4; k++)
            MPI_Iprobe(1, 1, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
    }
    MPI_Ibcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD, &requests[1]);
    if (rank == 1)
        MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Waitall(2, requests, status);

    MPI_Comm_free(&copy);
    MPI_Finalize();
    return 0;
}
