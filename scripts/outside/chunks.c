/* Four ranks write two rows each of an 8 x 6 dataset, whose chunks of 3 x 4 they share. */
#include <hdf5.h>
#include <mpi.h>

int main(int argc, char **argv)
{
    int rank, values[2][6];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 6; j++)
            values[i][j] = 100 * (2 * rank + i) + j;

    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL);
    hid_t file = H5Fcreate("chunks.h5", H5F_ACC_TRUNC, H5P_DEFAULT, access);

    hsize_t whole[] = {8, 6}, chunk[] = {3, 4}, own[] = {2, 6}, start[] = {2 * rank, 0};
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(creation, 2, chunk);
    hid_t in_file = H5Screate_simple(2, whole, NULL), in_memory = H5Screate_simple(2, own, NULL);
    hid_t dataset = H5Dcreate2(file, "values", H5T_NATIVE_INT, in_file, H5P_DEFAULT, creation, H5P_DEFAULT);
    H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, NULL, own, NULL);
    hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
    H5Pset_dxpl_mpio(transfer, H5FD_MPIO_COLLECTIVE);
    herr_t written = H5Dwrite(dataset, H5T_NATIVE_INT, in_memory, in_file, transfer, values);

    H5Dclose(dataset);
    H5Sclose(in_file);
    H5Sclose(in_memory);
    H5Pclose(transfer);
    H5Pclose(creation);
    H5Pclose(access);
    herr_t closed = H5Fclose(file);
    MPI_Finalize();
    return written < 0 || closed < 0;
}
