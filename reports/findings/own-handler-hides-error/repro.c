// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A call that fails returns MPI_SUCCESS after a handler of the program has run
// On mpich 5.0.2, MPI_Info_delete gives MPI_SUCCESS, not MPI_ERR_INFO_NOKEY.
// This program was run there, and failed too.
// Rule handler.raised (MPI 5.0 §9.3), in mpiref's words: An error runs the handler of the
// communicator or file that the call concerns, or else that of MPI_COMM_SELF, which until MPI 4.0
// was MPI_COMM_WORLD.
#include <mpi.h>
#include <stdio.h>

static void mark_comm_fn(MPI_Comm *comm, int *code, ...)
{
    (void)code;
    PMPI_Comm_set_name(*comm, "raised");
}

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int code;
    MPI_Errhandler mine;
    MPI_Info info;

    MPI_Comm_create_errhandler(mark_comm_fn, &mine);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, mine);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, mine);
    MPI_Info_create(&info);
    code = MPI_Info_delete(info, "key");
    MPI_Error_class(code, &code);
    if (code != MPI_ERR_INFO_NOKEY) {
        printf("the error class is %d, expected MPI_ERR_INFO_NOKEY (%d)\n", code,
            MPI_ERR_INFO_NOKEY);
        wrong = 1;
    }

    MPI_Info_free(&info);
    MPI_Errhandler_free(&mine);
    MPI_Finalize();
    return wrong;
}
