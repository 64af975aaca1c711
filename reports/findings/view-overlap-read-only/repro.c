// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// A view that shows a byte twice is refused in a read-only file
// On openmpi 5.0.11, MPI_File_set_view gives MPI_ERR_TYPE, not MPI_SUCCESS.
// This program was run there, and failed too.
// Rule view.tiling (MPI 5.0 §14.3), in mpiref's words: A view tiles its filetype from a byte
// displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int x[4] = {0};
    MPI_File fh;
    MPI_Datatype tile;
    int stored[3];
    for (int i = 0; i < 3; i++)
        stored[i] = i + 100;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 12, file);
    fclose(file);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_Type_indexed(2, (int[]){2, 2}, (int[]){0, 1}, MPI_INT, &tile);
    MPI_Type_commit(&tile);
    MPI_File_set_view(fh, 0, MPI_INT, tile, "native", MPI_INFO_NULL);
    MPI_File_read(fh, x, 4, MPI_INT, MPI_STATUS_IGNORE);

    MPI_Type_free(&tile);
    MPI_File_close(&fh);
    MPI_Finalize();
    return 0;
}
