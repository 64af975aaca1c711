// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A collective file access hangs under the hint romio_cb_pfr
// On mpich 5.0.2, MPI_File_write_at_all hangs.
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
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    /* The alarm turns the hang into a failure. */
    alarm(5);
    int x[1] = {rank};
    MPI_Info hints;
    MPI_File fh;
    MPI_Status status;
    if (rank == 0)
        remove("repro-data");
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "romio_cb_pfr", "enable");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, hints, &fh);
    MPI_File_write_at_all(fh, rank == 0 ? 0 : 4, x, 1, MPI_INT, &status);
    MPI_File_close(&fh);

    MPI_Info_free(&hints);
    MPI_Finalize();
    return 0;
}
