// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A datatype gets two attributes under one key
// On mpich 5.0.2, MPI_Type_get_attr puts out a wrong flag: 1, not 0.
// This program was run there, and failed too.
// Rule attribute.value (MPI 5.0 §7.7.2), in mpiref's words: An object has at most one value for a
// key, at the process that set it, from then until it is deleted.
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int type_keyval, type_keyval2, flag;
    void *attribute_val;
    MPI_Datatype t[2];

    MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, MPI_TYPE_NULL_DELETE_FN, &type_keyval, NULL);
    MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, MPI_TYPE_NULL_DELETE_FN, &type_keyval2, NULL);
    MPI_Type_contiguous(2, MPI_INT, &t[0]);
    MPI_Type_set_attr(t[0], type_keyval2, (void *)(intptr_t)(1));
    MPI_Type_set_attr(t[0], type_keyval, (void *)(intptr_t)(2));
    MPI_Type_set_attr(t[0], type_keyval, (void *)(intptr_t)(3));
    MPI_Type_delete_attr(t[0], type_keyval);
    MPI_Type_get_attr(t[0], type_keyval, &attribute_val, &flag);
    if (!!flag != 0) {
        printf("flag is %d, expected 0\n", !!flag);
        wrong = 1;
    }
    MPI_Type_contiguous(2, MPI_INT, &t[1]);
    MPI_Type_set_attr(t[1], type_keyval, (void *)(intptr_t)(1));
    MPI_Type_set_attr(t[1], type_keyval2, (void *)(intptr_t)(2));
    MPI_Type_set_attr(t[1], type_keyval2, (void *)(intptr_t)(3));
    MPI_Type_delete_attr(t[1], type_keyval2);
    MPI_Type_get_attr(t[1], type_keyval2, &attribute_val, &flag);

    MPI_Type_free(&t[1]);
    MPI_Type_free(&t[0]);
    MPI_Finalize();
    return wrong;
}
