/* exchanges KIND N: N small allreduces or halo exchanges, or one broadcast of N bytes.
 * Rank 0 prints the peak KiB of all ranks together, and that of its launcher. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EDGE = 16 };

static long peak_of(pid_t process)
{
    char line[256];
    long peak = 0;
    snprintf(line, sizeof line, "/proc/%d/status", process);
    FILE *status = fopen(line, "r");
    while (fgets(line, sizeof line, status))
        sscanf(line, "VmHWM: %ld", &peak);
    fclose(status);
    return peak;
}

static int allreduces(int rank, int size, long rounds)
{
    int wrong = 0;
    for (long round = 0; round < rounds; round++) {
        double own = rank + round, sum;
        MPI_Allreduce(&own, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        wrong |= sum != size * (size - 1) / 2 + size * round;
    }
    return wrong;
}

static int halos(int rank, int size, long rounds)
{
    int left = (rank + size - 1) % size, right = (rank + 1) % size, wrong = 0;
    double edges[2][EDGE], ghosts[2][EDGE];
    MPI_Request requests[4];
    for (long round = 0; round < rounds; round++) {
        for (int i = 0; i < EDGE; i++)
            edges[0][i] = edges[1][i] = rank + round + i;
        MPI_Irecv(ghosts[0], EDGE, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, &requests[0]);
        MPI_Irecv(ghosts[1], EDGE, MPI_DOUBLE, right, 1, MPI_COMM_WORLD, &requests[1]);
        MPI_Isend(edges[0], EDGE, MPI_DOUBLE, left, 1, MPI_COMM_WORLD, &requests[2]);
        MPI_Isend(edges[1], EDGE, MPI_DOUBLE, right, 0, MPI_COMM_WORLD, &requests[3]);
        MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
        wrong |= ghosts[0][0] != left + round || ghosts[1][EDGE - 1] != right + round + EDGE - 1;
    }
    return wrong;
}

/* No stretch of the bytes repeats, so the model cannot keep them as a pattern. */
static int broadcast(int rank, long bytes)
{
    const unsigned long odd = 0x9E3779B97F4A7C15;
    unsigned long *words = malloc(bytes), count = bytes / sizeof *words;
    int wrong = 0;
    for (unsigned long i = 0; rank == 0 && i < count; i++)
        words[i] = i * odd;
    MPI_Bcast(words, count, MPI_UNSIGNED_LONG, 0, MPI_COMM_WORLD);
    for (unsigned long i = 0; i < count; i++)
        wrong |= words[i] != i * odd;
    free(words);
    return wrong;
}

int main(int argc, char **argv)
{
    int rank, size, wrong;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (!strcmp(argv[1], "allreduce"))
        wrong = allreduces(rank, size, atol(argv[2]));
    else if (!strcmp(argv[1], "halo"))
        wrong = halos(rank, size, atol(argv[2]));
    else
        wrong = broadcast(rank, atol(argv[2]));
    long own = peak_of(getpid()), all;
    MPI_Reduce(&own, &all, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%ld %ld\n", all, peak_of(getppid()));
    MPI_Finalize();
    return wrong;
}
