/* A small application: some thousand calls of a relaxation on a ring, with one MPI_Gatherv in place
 * among them. An argument gives it a fault of its own. */
#include <mpi.h>
#include <string.h>

enum { CELLS = 8, STEPS = 200, MOST = 16 };

int main(int argc, char **argv)
{
    int rank, size, counts[MOST], displs[MOST];
    double cells[CELLS + 2] = {0}, all[MOST * CELLS] = {0}, sum;
    MPI_Comm ring;
    MPI_Init(&argc, &argv);
    MPI_Comm_dup(MPI_COMM_WORLD, &ring);
    MPI_Comm_rank(ring, &rank);
    MPI_Comm_size(ring, &size);
    int left = (rank + size - 1) % size, right = (rank + 1) % size, root = size - 1;
    for (int i = 0; i < size; i++)
        counts[i] = CELLS, displs[i] = CELLS * i;
    for (int i = 1; i <= CELLS; i++)
        cells[i] = 1 + rank + i;
    if (argc > 1 && !strcmp(argv[1], "roots"))
        MPI_Bcast(&root, 1, MPI_INT, rank % 2, ring);

    for (int step = 0; step < STEPS; step++) {
        MPI_Request requests[2];
        MPI_Irecv(&cells[0], 1, MPI_DOUBLE, left, step, ring, &requests[0]);
        MPI_Isend(&cells[CELLS], 1, MPI_DOUBLE, right, step, ring, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        for (int i = CELLS; i > 0; i--)
            cells[i] = (cells[i] + cells[i - 1]) / 2;
        MPI_Allreduce(&cells[1], &sum, 1, MPI_DOUBLE, MPI_MAX, ring);
        if (step == 2 * STEPS / 3) {
            memcpy(&all[CELLS * rank], &cells[1], sizeof(double[CELLS]));
            MPI_Gatherv(rank == root ? MPI_IN_PLACE : &cells[1], CELLS, MPI_DOUBLE, all, counts, displs,
                        MPI_DOUBLE, root, ring);
        }
    }
    MPI_Comm_free(&ring);
    MPI_Finalize();
    return 0;
}
