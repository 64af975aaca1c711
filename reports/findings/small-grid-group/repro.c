// mpicc repro.c -o repro && mpiexec -n 3 ./repro
// A grid smaller than its parent keeps the parent's group
// On mpich 5.0.2, MPI_Cart_create puts out a wrong comm_cart at rank 0: rank 0 of world ranks [0,
// 1, 2], not rank 0 of world ranks [0, 1].
// This program was run there, and failed too.
// Rule cart.grid (MPI 5.0 §8.5.1), in mpiref's words: A Cartesian communicator numbers its grid in
// row-major order, and may have no dimensions; then inquiries leave their arrays as they are.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int size;
    MPI_Comm line;
    MPI_Group group;

    MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &line);
    if (rank == 0) {
        int answer;
        MPI_Group members;
        MPI_Comm_group(line, &members);
        MPI_Group_size(members, &answer);
        MPI_Group_free(&members);
        if (answer != 2) {
            printf("rank %d: the size of the group of line is %d, expected 2\n", rank, answer);
            wrong = 1;
        }
    }
    if (rank != 2) {
        MPI_Comm_group(line, &group);
        MPI_Group_size(group, &size);
    }

    if (rank != 2) {
        MPI_Group_free(&group);
        MPI_Comm_free(&line);
    }
    MPI_Finalize();
    return wrong;
}
