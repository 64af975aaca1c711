// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_io='^ompio' OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A file access takes the wrong bytes for a memory type that was resized twice
// On openmpi+romio 5.0.11, the file is wrong after MPI_File_write_at.
// This program was run there, and failed too.
// Rule file.write (MPI 5.0 §14.4.1.4), in mpiref's words: A write puts its buffer into the view,
// starting at its offset, and leaves the holes alone.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[2] = {5, 7};
    MPI_Datatype wide, wider;
    MPI_File fh;
    MPI_Status status;
    remove("repro-data");

    MPI_Type_create_resized(MPI_INT, -4, 12, &wide);
    MPI_Type_create_resized(wide, 0, 24, &wider);
    MPI_Type_commit(&wider);
    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_write_at(fh, 0, &x[1], 1, wider, &status);
    MPI_File_close(&fh);

    MPI_Type_free(&wider);
    MPI_Type_free(&wide);
    FILE *file = fopen("repro-data", "rb");
    fseek(file, 0, SEEK_SET);
    long byte = fgetc(file);
    fclose(file);
    if (byte != 7) {
        printf("byte 0 of the file is %ld, expected 7\n", byte);
        wrong = 1;
    }
    MPI_Finalize();
    return wrong;
}
