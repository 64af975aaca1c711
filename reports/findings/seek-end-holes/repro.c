// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// Seeking to the end through a view with holes gives a wrong position
// On openmpi 5.0.11, MPI_File_get_position puts out a wrong offset: 4, not 2.
// This program was run there, and failed too.
// Rule pointer.individual (MPI 5.0 §14.4.3), in mpiref's words: The individual pointer moves past
// an access when the access starts, and has no effect on the shared one.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    MPI_Offset offset;
    MPI_File fh;
    MPI_Datatype slot;
    int stored[5];
    for (int i = 0; i < 5; i++)
        stored[i] = i + 100;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 20, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_Type_create_resized(MPI_INT, 0, 12, &slot);
    MPI_Type_commit(&slot);
    MPI_File_set_view(fh, 0, MPI_INT, slot, "native", MPI_INFO_NULL);
    MPI_File_seek(fh, 0, MPI_SEEK_END);
    MPI_File_get_position(fh, &offset);
    if (offset != 2) {
        printf("offset is %lld, expected 2\n", (long long)offset);
        wrong = 1;
    }

    MPI_Type_free(&slot);
    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
