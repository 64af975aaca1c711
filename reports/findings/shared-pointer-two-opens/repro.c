// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// Two opens of one file share their shared pointer
// On openmpi 5.0.11, MPI_File_get_position_shared puts out a wrong offset: 20, not 0.
// This program was run there, and failed too.
// Rule pointer.shared (MPI 5.0 §14.4.4), in mpiref's words: Each open has one shared pointer. Its
// uses happen one after another, in any order that the program does not fix, and leave the
// individual pointers alone.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Offset offset;
    MPI_File fh, other;
    int stored[16];
    for (int i = 0; i < 16; i++)
        stored[i] = i + 100;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 64, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &other);
    MPI_File_seek_shared(fh, 20, MPI_SEEK_SET);
    MPI_File_get_position_shared(other, &offset);
    if (offset != 0) {
        printf("offset is %lld, expected 0\n", (long long)offset);
        wrong = 1;
    }

    MPI_File_close(&other);
    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
