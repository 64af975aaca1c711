// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// An error that belongs to no object is raised on MPI_COMM_WORLD
// On mpich 4.0.2, MPI_Comm_get_name puts out a wrong comm_name: "MPI_COMM_SELF", not "raised".
// This program was run there, and failed too.
// Rule handler.raised (MPI 5.0 §9.3), in mpiref's words: An error runs the handler of the
// communicator or file that the call concerns, or else that of MPI_COMM_SELF, which until MPI 4.0
// was MPI_COMM_WORLD.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

static void mark_comm_fn(MPI_Comm *comm, int *code, ...)
{
    (void)code;
    PMPI_Comm_set_name(*comm, "raised");
}

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    char comm_name[8200] = "unset";
    int resultlen;
    MPI_Errhandler mine;
    MPI_Info info;

    MPI_Comm_create_errhandler(mark_comm_fn, &mine);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, mine);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, mine);
    MPI_Info_create(&info);
    MPI_Info_delete(info, "key");
    MPI_Comm_get_name(MPI_COMM_SELF, comm_name, &resultlen);
    if (strcmp(comm_name, "raised") != 0) {
        printf("comm_name is '%s', expected '%s'\n", comm_name, "raised");
        wrong = 1;
    }
    MPI_Comm_get_name(MPI_COMM_WORLD, comm_name, &resultlen);

    MPI_Info_free(&info);
    MPI_Errhandler_free(&mine);
    MPI_Finalize();
    return wrong;
}
