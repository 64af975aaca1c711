// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// Copies of a type that is resized to less than its size are sent as if they did not overlap
// On openmpi 4.0.1, MPI_Sendrecv leaves a wrong value in y[8].
// This program was run there, and failed too.
// Rule p2p.data (MPI 5.0 §3.2.4), in mpiref's words: A receive gets the data of the send that it
// matches, and its status names that send's source and tag.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    int x[16], y[16] = {0};
    MPI_Datatype run, short_run, twice;
    MPI_Status status;
    for (int i = 0; i < 16; i++)
        x[i] = i;

    MPI_Type_contiguous(8, MPI_INT, &run);
    MPI_Type_create_resized(run, 0, 4, &short_run);
    MPI_Type_contiguous(2, short_run, &twice);
    MPI_Type_commit(&twice);
    MPI_Sendrecv(x, 1, twice, 0, 0, y, 16, MPI_INT, 0, 0, MPI_COMM_WORLD, &status);
    if (y[8] != 1) {
        printf("y[8] is %d, expected 1\n", y[8]);
        wrong = 1;
    }

    MPI_Type_free(&twice);
    MPI_Type_free(&short_run);
    MPI_Type_free(&run);
    MPI_Finalize();
    return wrong;
}
