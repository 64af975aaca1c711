// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 4 ./repro
// A barrier hangs on a communicator that promises not to use MPI_ANY_SOURCE
// On openmpi 5.0.11, MPI_Barrier hangs.
// This program was run there, and failed too.
// Rule sync.progress (MPI 5.0 §2.9), in mpiref's words: Once its partners have started it, an
// operation completes, as long as they are blocked in MPI or keep polling it.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    MPI_Info hints;
    MPI_Comm comm;
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "mpi_assert_no_any_source", "true");

    MPI_Comm_dup_with_info(MPI_COMM_WORLD, hints, &comm);
    for (int k = 0; k < 8; k++)
        MPI_Barrier(comm);

    MPI_Comm_free(&comm);
    MPI_Info_free(&hints);
    MPI_Finalize();
    return 0;
}
