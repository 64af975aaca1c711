// mpicc repro.c -o repro -pthread && OMPI_MCA_btl=self,vader OMPI_MCA_io='^ompio' OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// Opening files in several threads at once crashes the ROMIO of Open MPI
// On openmpi+romio 4.1.4, MPI_File_open crashes.
// This program was run there, and failed too.
// Rule file.open (MPI 5.0 §14.2.1), in mpiref's words: Opening a file gives each process a byte
// view, nonatomic mode and pointers at 0. The group and the mode can be queried.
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
        MPI_File f;
        remove(paths[0]);

        for (int k = 0; k < 10; k++) {
            MPI_File_open(worlds[thread], paths[0], MPI_MODE_RDWR | MPI_MODE_CREATE,
                MPI_INFO_NULL, &f);
            MPI_File_close(&f);
        }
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
