// mpicc repro.c -o repro -pthread && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// Nonblocking file accesses in several threads crash OMPIO
// On openmpi 5.0.11, MPI_File_open crashes.
// This program was run there, and failed too.
// Rule file.write (MPI 5.0 §14.4.1.4), in mpiref's words: A write puts its buffer into the view,
// starting at its offset, and leaves the holes alone.
#include <mpi.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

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
        int x[1] = {5};
        MPI_File f;
        MPI_Request r;
        remove(paths[0]);

        MPI_File_open(worlds[thread], paths[0], MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
            &f);
        for (int k = 0; k < 100; k++) {
            MPI_File_iwrite_at(f, 4 * k, x, 1, MPI_INT, &r);
            MPI_Wait(&r, MPI_STATUS_IGNORE);
        }
        MPI_File_close(&f);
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
