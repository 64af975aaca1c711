// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_Info_set refuses an empty value
// On openmpi 5.0.11, MPI_Info_set gives MPI_ERR_INFO_VALUE, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule info.pairs (MPI 5.0 §10), in mpiref's words: An info object keeps every key that is set in
// it, with the last value, until the key is deleted. Letter case counts.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);

    int nkeys;
    MPI_Info info;

    MPI_Info_create(&info);
    MPI_Info_set(info, "key", "");
    MPI_Info_get_nkeys(info, &nkeys);

    MPI_Info_free(&info);
    MPI_Finalize();
    return 0;
}
