/* A library in which rank 0 takes its time over MPI_Comm_rank, until rank 1 has napped in
 * MPI_Allgather or has polled for far longer than that takes. With HANGS set, rank 0 then never
 * joins in. Rank 1 logs what it does in each launch. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static __thread int is_watched;

static void log_word(const char *name, const char *word)
{
    FILE *log = fopen(name, "a");
    fprintf(log, "%s ", word);
    fclose(log);
}

static void note_sleep(const struct timespec *time)
{
    /* A library's own sleeps between polls are far shorter. */
    if (is_watched && time->tv_nsec >= 200000) {
        is_watched = 0;
        log_word("log", "napped");
        log_word("go-on", "");
    }
}

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

int nanosleep(const struct timespec *time, struct timespec *left)
{
    note_sleep(time);
    return REAL(nanosleep)(time, left);
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
    note_sleep(time);
    return REAL(clock_nanosleep)(clock, flags, time, left);
}

int MPI_Comm_rank(MPI_Comm comm, int *rank)
{
    int code = PMPI_Comm_rank(comm, rank);
    if (*rank == 0 && access("go-on", F_OK))
        usleep(10000);
    return code;
}

int MPI_Allgather(const void *send, int sendcount, MPI_Datatype sendtype, void *recv, int count,
                  MPI_Datatype type, MPI_Comm comm)
{
    int rank;
    PMPI_Comm_rank(comm, &rank);
    while (rank == 0 && getenv("HANGS"))
        pause();
    is_watched = rank == 1;
    if (rank == 1)
        log_word("log", "entered");
    MPI_Request request;
    int code = PMPI_Iallgather(send, sendcount, sendtype, recv, count, type, comm, &request);
    for (int done = 0, polls = 0; !done; polls++) {
        PMPI_Test(&request, &done, MPI_STATUS_IGNORE);
        /* The shim makes MPICH yield, but not if a preloaded wrapper has brought it in earlier. */
        sched_yield();
        /* A nap comes after so much processor time. Polls alone take little on a busy machine. */
        for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 10000;)
            continue;
        if (polls == 4096)
            log_word("go-on", "");
    }
    is_watched = 0;
    return code;
}
