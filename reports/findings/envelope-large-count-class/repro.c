// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Type_get_envelope raises the wrong class for a type with large counts
// On mpich 4.0.2, MPI_Type_get_envelope gives MPI_ERR_OTHER, not MPI_ERR_TYPE.
// This program was run there, and failed too.
// Rule datatype.decode (MPI 5.0 §5.1.13), in mpiref's words: Decoding gives the constructor of a
// datatype and its arguments, with predefined datatypes as themselves. Large counts need the
// large-count form, or the call fails with MPI_ERR_TYPE.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int num_integers, num_addresses, num_datatypes, combiner, code;
    MPI_Datatype large;

    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Type_contiguous_c(5000000000, MPI_CHAR, &large);
    code = MPI_Type_get_envelope(large, &num_integers, &num_addresses, &num_datatypes, &combiner);
    MPI_Error_class(code, &code);
    if (code != MPI_ERR_TYPE) {
        printf("the error class is %d, expected MPI_ERR_TYPE (%d)\n", code, MPI_ERR_TYPE);
        wrong = 1;
    }

    MPI_Type_free(&large);
    MPI_Finalize();
    return wrong;
}
