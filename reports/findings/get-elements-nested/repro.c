// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// MPI_Get_elements gives MPI_UNDEFINED for a derived type made of structures
// On mpich 5.0.2, MPI_Get_elements puts out a wrong count: MPI_UNDEFINED, not 6.
// This program was run there, and failed too.
// Rule status.elements (MPI 5.0 §5.1.11), in mpiref's words: MPI_Get_elements gives the number of
// basic elements transferred.
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    struct { int8_t a; int64_t b; int16_t c; } send[2], recv[4] = {0};
    int count;
    MPI_Datatype element, t;
    MPI_Status st;
    send[0].a = 1;
    send[1].a = 2;
    send[0].b = 12884901888;
    send[1].b = 12884901889;
    send[0].c = 257;
    send[1].c = 257;
    memset(&st, 0xA5, sizeof st);

    MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){0, 8, 16},
        (MPI_Datatype[]){MPI_INT8_T, MPI_INT64_T, MPI_INT16_T}, &element);
    MPI_Type_commit(&element);
    MPI_Type_create_darray(2, 1, 1, (int[]){5}, (int[]){MPI_DISTRIBUTE_CYCLIC},
        (int[]){MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2}, MPI_ORDER_C, element, &t);
    MPI_Type_commit(&t);
    MPI_Sendrecv(send, 2, element, 0, 10, recv, 1, t, 0, 10, MPI_COMM_WORLD, &st);
    MPI_Get_count(&st, t, &count);
    MPI_Get_elements(&st, t, &count);
    if (count != 6) {
        printf("count is %d, expected 6\n", count);
        wrong = 1;
    }

    MPI_Type_free(&t);
    MPI_Type_free(&element);
    MPI_Finalize();
    return wrong;
}
