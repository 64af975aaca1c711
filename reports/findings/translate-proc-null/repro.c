// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_PROC_NULL is translated to MPI_UNDEFINED in the empty group
// On openmpi 5.0.11, MPI_Group_translate_ranks puts out a wrong ranks2: [MPI_UNDEFINED], not
// [MPI_PROC_NULL].
// This program was run there, and failed too.
// Rule group.query (MPI 5.0 §7.3.1), in mpiref's words: A group is an ordered set of processes; a
// process outside it has the rank MPI_UNDEFINED.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int ranks2[1];
    MPI_Group world;

    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_translate_ranks(world, 1, (int[]){MPI_PROC_NULL}, MPI_GROUP_EMPTY, ranks2);
    if (ranks2[0] != MPI_PROC_NULL) {
        printf("ranks2[0] is %d, expected MPI_PROC_NULL (%d)\n", ranks2[0], MPI_PROC_NULL);
        wrong = 1;
    }

    MPI_Group_free(&world);
    MPI_Finalize();
    return wrong;
}
