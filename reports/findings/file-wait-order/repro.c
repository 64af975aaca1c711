// mpicc repro.c -o repro && mpiexec -n 2 ./repro
// Two nonblocking collective file accesses hang when the ranks wait for them in different orders
// On mpich 5.0.2, MPI_Wait (after MPI_File_iwrite_at_all) hangs.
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
        int back[2] = {0}, out[1] = {100 * rank + 14}, count;
        MPI_Datatype t, t2;
        MPI_File fh;
        MPI_Request req, req2;
        MPI_Status st;
        if (rank == 0) {
            int stored[39];
            for (int i = 0; i < 39; i++)
                stored[i] = i + 1000;
            FILE *file = fopen("repro-data", "wb");
            fwrite(stored, 1, 156, file);
            fclose(file);
        }
        MPI_Barrier(MPI_COMM_WORLD);

        MPI_Type_create_resized(MPI_INT, 0, 8, &t);
        MPI_Type_commit(&t);
        MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh);
        MPI_File_set_view(fh, rank == 0 ? 0 : 4, MPI_INT, t, "native", MPI_INFO_NULL);
        MPI_Type_contiguous(2, MPI_INT, &t2);
        MPI_Type_commit(&t2);
        MPI_File_iread_at_all(fh, 0, back, 1, t2, &req);
        MPI_File_iwrite_at_all(fh, 19 - rank, out, 1, MPI_INT, &req2);
        MPI_Wait(rank == 0 ? &req : &req2, &st);
        MPI_Get_count(&st, rank == 0 ? t2 : MPI_INT, &count);
        MPI_Wait(rank == 0 ? &req2 : &req, &st);
        MPI_Get_count(&st, rank == 0 ? MPI_INT : t2, &count);
        MPI_File_close(&fh);

        MPI_Type_free(&t2);
        MPI_Type_free(&t);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
