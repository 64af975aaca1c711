// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// Attaching MPI_ERRORS_ABORT ends the program
// On mpich 4.0.2, MPI_Comm_set_errhandler crashes.
// This program was run there, and failed too.
// Rule handler.attached (MPI 5.0 §9.3), in mpiref's words: A communicator or file has the error
// handler that was last set on it, which is predefined or was created for its kind of object.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    MPI_Errhandler handler;

    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ABORT);
    MPI_Comm_get_errhandler(MPI_COMM_SELF, &handler);

    MPI_Finalize();
    return 0;
}
