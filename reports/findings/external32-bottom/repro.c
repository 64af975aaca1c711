// mpicc repro.c -o repro && mpiexec -n 1 ./repro
// An access to external32 fails when its buffer is MPI_BOTTOM
// On mpich 5.0.2, MPI_File_write_at crashes.
// This program was run there, and failed too.
// Rule buffer.bottom (MPI 5.0 §5.1.12), in mpiref's words: With MPI_BOTTOM as the buffer,
// displacements are addresses.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);

    int out[1] = {1}, count;
    MPI_Aint address;
    MPI_File fh;
    MPI_Datatype absolute;
    MPI_Status st;
    remove("repro-data");
    MPI_Get_address(out, &address);

    MPI_File_open(MPI_COMM_WORLD, "repro-data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL,
        &fh);
    MPI_File_set_view(fh, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    MPI_Type_create_hindexed_block(1, 1, (MPI_Aint[]){address}, MPI_INT, &absolute);
    MPI_Type_commit(&absolute);
    MPI_File_write_at(fh, 0, MPI_BOTTOM, 1, absolute, &st);
    MPI_Get_count(&st, absolute, &count);
    MPI_File_close(&fh);

    MPI_Type_free(&absolute);
    MPI_Finalize();
    return 0;
}
