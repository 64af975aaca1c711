// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// A file access ignores a negative lower bound of a memory type without holes
// On mpich 5.0.2, the file is wrong after MPI_File_write_at.
// This program was run there, and failed too.
// Rule datatype.map (MPI 5.0 §5.1.2), in mpiref's words: A constructor lays out copies of its old
// types, and a call touches exactly the bytes of the resulting type map.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int out[3] = {1, 2, 3}, count;
    MPI_File fh;
    MPI_Datatype t;
    MPI_Status st;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){-8}, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_File_write_at(fh, 0, &out[2], 1, t, &st);
    MPI_Get_count(&st, t, &count);
    MPI_File_close(&fh);

    MPI_Type_free(&t);
    FILE *file = fopen("repro-data", "rb");
    fseek(file, 0, SEEK_SET);
    long byte = fgetc(file);
    fclose(file);
    if (byte != 1) {
        printf("byte 0 of the file is %ld, expected 1\n", byte);
        wrong = 1;
    }
    MPI_Finalize();
    return wrong;
}
