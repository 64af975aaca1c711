// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// MPI_File_preallocate writes the old contents back at another place
// On openmpi 5.0.11, MPI_File_get_size puts out a wrong size: 16, not 8.
// This program was run there, and failed too.
// Rule file.resize (MPI 5.0 §14.2.4), in mpiref's words: MPI_File_set_size truncates or extends
// and MPI_File_preallocate only extends. New bytes are undefined, and no pointer moves.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Offset size;
    MPI_File fh;
    double stored[1];
    stored[0] = 4.2439915824e-314;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 8, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR, MPI_INFO_NULL, &fh);
    MPI_File_preallocate(fh, 8);
    MPI_File_get_size(fh, &size);
    if (size != 8) {
        printf("size is %lld, expected 8\n", (long long)size);
        wrong = 1;
    }
    MPI_File_close(&fh);

    MPI_Finalize();
    return wrong;
}
