// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// Seeking to the end of a file of 9 MB stops short
// On openmpi 4.1.4, MPI_File_get_position puts out a wrong offset: 6291456, not 9000000.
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

    char x[1] = {1};
    MPI_Offset offset;
    MPI_File fh;
    remove("repro-data");

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_write_at(fh, 8999999, x, 1, MPI_CHAR, MPI_STATUS_IGNORE);
    MPI_File_seek(fh, 0, MPI_SEEK_END);
    MPI_File_get_position(fh, &offset);
    if (offset != 9000000) {
        printf("offset is %lld, expected 9000000\n", (long long)offset);
        wrong = 1;
    }

    MPI_File_close(&fh);
    MPI_Finalize();
    return wrong;
}
