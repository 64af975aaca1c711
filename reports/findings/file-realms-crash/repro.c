// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A collective write at the file pointer crashes under the hint romio_cb_pfr
// On mpich 5.0.2, MPI_File_write_all crashes at rank 0.
// This program was run there, and failed too.
// Rule file.write (MPI 5.0 §14.4.1.4), in mpiref's words: A write puts its buffer into the view,
// starting at its offset, and leaves the holes alone.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[1] = {rank};
    MPI_Info hints;
    MPI_File fh;
    MPI_Status status;
    if (rank == 0)
        remove("repro-data");
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "romio_cb_pfr", "enable");
    MPI_Info_set(hints, "romio_cb_write", "enable");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, hints, &fh);
    MPI_File_seek(fh, rank == 0 ? 0 : 8, MPI_SEEK_SET);
    MPI_File_write_all(fh, x, 1, MPI_INT, &status);
    MPI_File_close(&fh);

    MPI_Info_free(&hints);
    MPI_Finalize();
    return 0;
}
