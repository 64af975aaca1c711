// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_io='^ompio' OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A filetype of indexed blocks of a subarray reads the wrong places
// On openmpi+romio 5.0.11, MPI_File_read leaves a wrong value in x[4].
// This program was run there, and failed too.
// Rule view.tiling (MPI 5.0 §14.3), in mpiref's words: A view tiles its filetype from a byte
// displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[12] = {0};
    MPI_File fh;
    MPI_Datatype box, tile;
    MPI_Status status;
    int stored[48];
    for (int i = 0; i < 48; i++)
        stored[i] = i + 100;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 192, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_Type_create_subarray(2, (int[]){3, 4}, (int[]){2, 2}, (int[]){1, 1}, MPI_ORDER_C, MPI_INT,
        &box);
    MPI_Type_indexed(2, (int[]){2, 1}, (int[]){0, 3}, box, &tile);
    MPI_Type_commit(&tile);
    MPI_File_set_view(fh, 0, MPI_INT, tile, "native", MPI_INFO_NULL);
    MPI_File_read(fh, x, 12, MPI_INT, &status);
    if (x[4] != 117) {
        printf("x[4] is %d, expected 117\n", x[4]);
        wrong = 1;
    }

    MPI_Type_free(&tile);
    MPI_Type_free(&box);
    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
