// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Info_get fails where it has to cut a value short
// On mpich 5.0.2, MPI_Info_get gives MPI_ERR_INFO_VALUE, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule info.truncated (MPI 5.0 §10), in mpiref's words: A value is cut to the room that the caller
// has for it, and the string is left alone if the key is missing.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    char value[8200] = "unset";
    int flag;
    MPI_Info info;

    MPI_Info_create(&info);
    MPI_Info_set(info, "key", "abcdef");
    MPI_Info_get(info, "key", 6, value, &flag);
    MPI_Info_get(info, "key", 3, value, &flag);

    MPI_Info_free(&info);
    MPI_Finalize();
    return 0;
}
