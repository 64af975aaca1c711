// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Status_set_elements takes its count for copies of the datatype
// On mpich 4.0.2, MPI_Get_elements puts out a wrong count: 18, not 6.
// This program was run there, and failed too.
// Rule status.set (MPI 5.0 §13.3), in mpiref's words: What is set in a status is what its queries
// give afterwards, and its other fields stay as they are.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int count;
    MPI_Datatype triple;
    MPI_Status st;
    memset(&st, 0xA5, sizeof st);

    MPI_Type_contiguous(3, MPI_INT, &triple);
    MPI_Type_commit(&triple);
    MPI_Wait(&(MPI_Request){MPI_REQUEST_NULL}, &st);
    MPI_Status_set_elements(&st, triple, 6);
    MPI_Get_elements(&st, triple, &count);
    if (count != 6) {
        printf("count is %d, expected 6\n", count);
        wrong = 1;
    }

    MPI_Type_free(&triple);
    MPI_Finalize();
    return wrong;
}
