/* A simulation that saves its state with HDF5 every 50 steps. Its last dataset is one chunk, so all
 * ranks but one have nothing to fill. */
#include <hdf5.h>
#include <mpi.h>
#include <stdio.h>

enum { CELLS = 16, STEPS = 300 };

static void save(hid_t file, int step, const double *cells, int rank, int size)
{
    char name[16];
    hsize_t whole = CELLS * size, own = CELLS, start = CELLS * rank;
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE), transfer = H5Pcreate(H5P_DATASET_XFER);
    hid_t in_file = H5Screate_simple(1, &whole, NULL), in_memory = H5Screate_simple(1, &own, NULL);
    if (step == STEPS)
        H5Pset_chunk(creation, 1, &whole);
    snprintf(name, sizeof name, "step-%d", step);
    hid_t dataset = H5Dcreate2(file, name, H5T_NATIVE_DOUBLE, in_file, H5P_DEFAULT, creation, H5P_DEFAULT);
    H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &start, NULL, &own, NULL);
    H5Pset_dxpl_mpio(transfer, H5FD_MPIO_COLLECTIVE);
    H5Dwrite(dataset, H5T_NATIVE_DOUBLE, in_memory, in_file, transfer, cells);
    H5Dclose(dataset);
    H5Sclose(in_file);
    H5Sclose(in_memory);
    H5Pclose(transfer);
    H5Pclose(creation);
}

int main(int argc, char **argv)
{
    int rank, size;
    double cells[CELLS + 1] = {0}, peak;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL);
    hid_t file = H5Fcreate("checkpoints.h5", H5F_ACC_TRUNC, H5P_DEFAULT, access);

    cells[1] = rank + 1;
    for (int step = 1; step <= STEPS; step++) {
        MPI_Sendrecv(&cells[CELLS], 1, MPI_DOUBLE, (rank + 1) % size, 0, &cells[0], 1, MPI_DOUBLE,
                     (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int i = CELLS; i > 0; i--)
            cells[i] = (cells[i] + cells[i - 1]) / 2;
        MPI_Allreduce(&cells[1], &peak, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
        if (step % 50 == 0)
            save(file, step, &cells[1], rank, size);
    }

    H5Pclose(access);
    H5Fclose(file);
    MPI_Finalize();
    return 0;
}
