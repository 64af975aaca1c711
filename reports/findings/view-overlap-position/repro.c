// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// The file pointer is wrong in a view that shows a byte twice
// On mpich 5.0.2, MPI_File_get_position puts out a wrong offset: 0, not 1.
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

    int back[1] = {0}, count;
    MPI_Offset offset;
    MPI_Datatype t;
    MPI_File fh;
    MPI_Status st;
    double stored[1];
    stored[0] = 2.1241177872503e-311;
    FILE *file = fopen("repro-data", "wb");
    fwrite(stored, 1, 8, file);
    fclose(file);

    MPI_Type_vector(2, 1, 0, MPI_INT, &t);
    MPI_Type_commit(&t);
    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDONLY, MPI_INFO_NULL, &fh);
    MPI_File_set_view(fh, 0, MPI_INT, t, "native", MPI_INFO_NULL);
    MPI_File_read(fh, back, 1, MPI_INT, &st);
    MPI_Get_count(&st, MPI_INT, &count);
    MPI_File_get_position(fh, &offset);
    if (offset != 1) {
        printf("offset is %lld, expected 1\n", (long long)offset);
        wrong = 1;
    }
    MPI_File_close(&fh);

    MPI_Type_free(&t);
    MPI_Finalize();
    return wrong;
}
