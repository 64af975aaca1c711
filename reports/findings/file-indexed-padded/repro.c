// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_io='^ompio' OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A file access misses elements of an indexed memory type that is made of a resized one
// On openmpi+romio 5.0.11, MPI_File_read_at leaves a wrong value in x[2].
// This program was run there, and failed too.
// Rule file.read (MPI 5.0 §14.4.1.4), in mpiref's words: A read fills its buffer from the view,
// starting at its offset.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[7] = {0};
    MPI_File fh;
    MPI_Datatype slot, slots;
    MPI_Status status;
    int stored[3];
    for (int i = 0; i < 3; i++)
        stored[i] = i + 1;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 12, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_Type_create_resized(MPI_INT, 0, 8, &slot);
    MPI_Type_create_hindexed(2, (int[]){2, 1}, (MPI_Aint[]){0, 24}, slot, &slots);
    MPI_Type_commit(&slots);
    MPI_File_read_at(fh, 0, x, 1, slots, &status);
    if (x[2] != 2) {
        printf("x[2] is %d, expected 2\n", x[2]);
        wrong = 1;
    }
    MPI_File_close(&fh);

    MPI_Type_free(&slots);
    MPI_Type_free(&slot);
    MPI_Finalize();
    return wrong;
}
