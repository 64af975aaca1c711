// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A distributed graph gets the attributes of its parent
// On openmpi 5.0.11, MPI_Comm_get_attr puts out a wrong flag: 1, not 0.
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

    int comm_keyval, flag;
    void *attribute_val;
    MPI_Comm parent, child;

    MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &comm_keyval, NULL);
    MPI_Comm_dup(MPI_COMM_WORLD, &parent);
    MPI_Comm_set_attr(parent, comm_keyval, (void *)(intptr_t)(7));
    MPI_Dist_graph_create_adjacent(parent, 0, (int[]){0}, MPI_UNWEIGHTED, 0, (int[]){0},
        MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &child);
    MPI_Comm_get_attr(child, comm_keyval, &attribute_val, &flag);
    if (!!flag != 0) {
        printf("flag is %d, expected 0\n", !!flag);
        wrong = 1;
    }

    MPI_Comm_free(&child);
    MPI_Comm_free(&parent);
    MPI_Finalize();
    return wrong;
}
