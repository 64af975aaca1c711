// mpicc repro.c -o repro -pthread && mpiexec -n 2 ./repro
// Collective I/O on different files in several threads deadlocks in ROMIO
// On mpich 5.0.2, MPI_File_close hangs.
// This program was run there, and failed too.
// Rule sync.progress (MPI 5.0 §2.9), in mpiref's words: Once its partners have started it, an
// operation completes, as long as they are blocked in MPI or keep polling it.
#include <mpi.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum { THREADS = 4 };
static MPI_Comm worlds[THREADS];
static int rank;
static _Atomic int wrong;

static void *program(void *number)
{
    int thread = (int)(intptr_t)number;
    char paths[1][128];
    snprintf(paths[0], 128, "%s-%d", "repro-data", thread);
    for (int attempt = 0; attempt < 200; attempt++) {
        /* The alarm turns the hang into a failure. */
        alarm(5);
        int x[1] = {rank};
        MPI_File f;
        if (rank == 0)
            remove(paths[0]);
        MPI_Barrier(worlds[thread]);

        MPI_File_open(worlds[thread], paths[0], MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
            &f);
        MPI_File_write_at_all(f, rank == 0 ? 0 : 4, x, 1, MPI_INT, MPI_STATUS_IGNORE);
        MPI_File_close(&f);

        MPI_Barrier(worlds[thread]);
    }
    return NULL;
}

int main(void)
{
    int provided;
    pthread_t threads[THREADS];
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
    if (provided != MPI_THREAD_MULTIPLE)
        MPI_Abort(MPI_COMM_WORLD, 125);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    for (int i = 0; i < THREADS; i++)
        MPI_Comm_dup(MPI_COMM_WORLD, &worlds[i]);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, program, (void *)(intptr_t)i);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    MPI_Finalize();
    return wrong;
}
