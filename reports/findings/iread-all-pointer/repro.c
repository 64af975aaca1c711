// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// A nonblocking collective read moves the file pointer again when it completes
// On mpich 5.0.2, MPI_File_get_position puts out a wrong offset at rank 0: 4, not 0.
// This program was run there, and failed too.
// Rule pointer.individual (MPI 5.0 §14.4.3), in mpiref's words: The individual pointer moves past
// an access when the access starts, and has no effect on the shared one.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int back[1] = {0};
    MPI_Offset offset;
    MPI_File fh;
    MPI_Request req;
    if (rank == 0) {
        int stored[5];
        for (int i = 0; i < 5; i++)
            stored[i] = i + 1000;
        FILE *file = fopen("repro-data", "wb");
        fwrite(stored, 1, 20, file);
        fclose(file);
    }
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_File_seek(fh, rank == 0 ? 0 : 4, MPI_SEEK_SET);
    MPI_File_iread_all(fh, back, 1, MPI_INT, &req);
    MPI_File_seek(fh, 0, MPI_SEEK_SET);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    MPI_File_get_position(fh, &offset);
    if (offset != 0) {
        printf("rank %d: offset is %lld, expected 0\n", rank, (long long)offset);
        wrong = 1;
    }
    MPI_File_close(&fh);

    MPI_Finalize();
    return wrong;
}
