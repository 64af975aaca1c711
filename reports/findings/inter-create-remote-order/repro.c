// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
// MPI_Comm_create on an inter-communicator ignores the order of the remote group
// On openmpi 5.0.11, MPI_Comm_create puts out a wrong newcomm at rank 2: rank 0 of world ranks [2],
// with the remote group [0, 1], not rank 0 of world ranks [2], with the remote group [1, 0].
// This program was run there, and failed too.
// Rule comm.create (MPI 5.0 §7.4.2), in mpiref's words: The members of a subgroup, which all pass
// it in the same order, get a communicator over it; other callers get MPI_COMM_NULL.
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int rank, wrong = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int ranks[3][2] = {{1, 0}, {1, 0}, {0}}, ranks2[1];
    MPI_Comm side, inter, comm;
    MPI_Group local, reversed, remote, world;

    MPI_Comm_split(MPI_COMM_WORLD, rank == 2 ? 1 : 0, rank, &side);
    MPI_Intercomm_create(side, 0, MPI_COMM_WORLD, rank == 2 ? 0 : 2, 7, &inter);
    MPI_Comm_group(inter, &local);
    MPI_Group_incl(local, rank == 2 ? 1 : 2, ranks[rank], &reversed);
    MPI_Comm_create(inter, reversed, &comm);
    if (rank == 2) {
        int answer;
        MPI_Group members;
        MPI_Comm_remote_group(comm, &members);
        MPI_Group world2;
        MPI_Comm_group(MPI_COMM_WORLD, &world2);
        MPI_Group_translate_ranks(members, 1, (int[]){0}, world2, &answer);
        MPI_Group_free(&members);
        MPI_Group_free(&world2);
        if (answer != 1) {
            printf("rank %d: member 0 of the remote group of comm is %d, expected 1\n", rank,
                answer);
            wrong = 1;
        }
    }
    MPI_Comm_remote_group(comm, &remote);
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_translate_ranks(remote, 1, (int[]){0}, world, ranks2);

    MPI_Group_free(&world);
    MPI_Group_free(&remote);
    MPI_Comm_free(&comm);
    MPI_Group_free(&reversed);
    MPI_Group_free(&local);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&side);
    MPI_Finalize();
    return wrong;
}
