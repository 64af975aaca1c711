// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A nonblocking collective file access stands still while a rank is in a receive
// On mpich 5.0.2, MPI_Wait (after MPI_File_iwrite_all) hangs.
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

    for (int attempt = 0; attempt < 200; attempt++) {
        /* The alarm turns the hang into a failure. */
        alarm(5);
        int x[4] = {rank, rank, rank, rank};
        MPI_Datatype slot;
        MPI_File fh;
        MPI_Request req;
        MPI_Status status;
        if (rank == 0)
            remove("repro-data");
        MPI_Barrier(MPI_COMM_WORLD);

        MPI_Type_create_resized(MPI_INT, 0, 8, &slot);
        MPI_Type_commit(&slot);
        MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
            &fh);
        MPI_File_set_view(fh, rank == 0 ? 0 : 4, MPI_INT, slot, "native", MPI_INFO_NULL);
        MPI_File_iwrite_all(fh, x, 4, MPI_INT, &req);
        if (rank == 1)
            MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Wait(&req, &status);
        if (rank == 0)
            MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
        MPI_File_close(&fh);

        MPI_Type_free(&slot);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
