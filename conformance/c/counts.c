/* Keeps the counts of a library built with --coverage, which writes them only when its process
 * exits. A rank that crashes, aborts or is killed does not. So a *keeper* waits beside each rank: a
 * process that shares the rank's memory, outlives it, and then writes the counts in its place. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEEPER_STACK = 1 << 20, MOST_COUNTING = 512 };

static struct {
    /* The rank never writes to this pipe, so the keeper reads until the rank is gone. */
    int lifeline[2];
    /* The keeper has a shared lock on this file, by which the runner knows to wait. */
    int lock;
    unsigned seconds;
    pid_t rank, pid;
    sem_t is_started;
} keeper;

typedef void finalizer(void);
static struct {
    finalizer **all;
    size_t count;
} counting[MOST_COUNTING];
static int counting_count;

/* Whether some memory has the runtime of gcc's or clang's gcov, which reads this variable. It is
 * not `memmem`, since AddressSanitizer would mind the gaps between a file's constants. */
static int has_gcov(const char *start, size_t size)
{
    static const char mark[] = "GCOV_PREFIX_STRIP";
    for (size_t at = 0; at + sizeof mark <= size; at++) {
        size_t same = 0;
        while (same < sizeof mark && start[at + same] == mark[same])
            same++;
        if (same == sizeof mark)
            return start + at != mark;
    }
    return 0;
}

static int note_if_counting(struct dl_phdr_info *file, size_t size, void *unused)
{
    const ElfW(Dyn) *entry = NULL;
    int counts = 0;
    for (int i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &file->dlpi_phdr[i];
        const char *start = (char *)(file->dlpi_addr + part->p_vaddr);
        if (part->p_type == PT_DYNAMIC)
            entry = (ElfW(Dyn) *)start;
        /* The executable is the worker. */
        else if (*file->dlpi_name && part->p_type == PT_LOAD && (part->p_flags & (PF_R | PF_W)) == PF_R)
            counts |= has_gcov(start, part->p_filesz);
    }
    if (!counts || !entry || counting_count == MOST_COUNTING)
        return 0;
    for (; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_FINI_ARRAY)
            counting[counting_count].all = (finalizer **)(file->dlpi_addr + entry->d_un.d_ptr);
        if (entry->d_tag == DT_FINI_ARRAYSZ)
            counting[counting_count].count = entry->d_un.d_val / sizeof(finalizer *);
    }
    counting_count++;
    return 0;
}

/* Neither runtime exports a function that writes the counts, but each does so in a finalizer whose
 * priority puts it at the start of the list. The library's own come later, and may not survive
 * here, so the first of every file runs before the second of any. */
static void write_counts(void)
{
    dl_iterate_phdr(note_if_counting, NULL);
    for (size_t place = 0, left = 1; left; place++) {
        left = 0;
        for (int i = 0; i < counting_count; i++)
            if (place < counting[i].count)
                counting[i].all[place](), left++;
    }
}

static int keep(void *unused)
{
    char byte;
    sigset_t none;
    /* A launcher kills a rank's whole group, and waits until nobody has its pipes and sockets. */
    setsid();
    int highest = keeper.lock > keeper.lifeline[1] ? keeper.lock : keeper.lifeline[1];
    for (int descriptor = 0; descriptor < highest + 1024; descriptor++)
        if (descriptor != keeper.lifeline[0] && descriptor != keeper.lock)
            close(descriptor);
    /* So that no message of gcov's lands in one of its own files. */
    while (open("/dev/null", O_RDWR) < STDERR_FILENO && !access("/dev/null", W_OK))
        continue;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    sem_post(&keeper.is_started);
    while (read(keeper.lifeline[0], &byte, 1) < 0 && errno == EINTR)
        continue;
    /* The rank may have died with a lock that this needs. */
    alarm(keeper.seconds);
    write_counts();
    return 0;
}

/* This thread only lends the keeper its stack and its thread-local storage, so that the keeper has
 * an `errno` and an arena of `malloc` that the rank has never used. */
static void *host_keeper(void *unused)
{
    _Alignas(16) char stack[KEEPER_STACK];
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    void *volatile first = malloc(1);
    free(first);
    keeper.pid = clone(keep, stack + sizeof stack, CLONE_VM, NULL);
    if (keeper.pid < 0)
        sem_post(&keeper.is_started);
    for (;;)
        pause();
    return NULL;
}

/* Gives whether the keeper is there. It has `seconds` for its work. */
int mpiref_keep_counts(const char *lock, unsigned seconds)
{
    pthread_t host;
    pthread_attr_t attributes;
    keeper.seconds = seconds;
    keeper.rank = getpid();
    keeper.lock = open(lock, O_RDONLY | O_CLOEXEC);
    if (keeper.lock < 0 || flock(keeper.lock, LOCK_SH) || pipe2(keeper.lifeline, O_CLOEXEC))
        return 0;
    sem_init(&keeper.is_started, 0, 0);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 4 * KEEPER_STACK);
    if (pthread_create(&host, &attributes, host_keeper, NULL))
        return 0;
    while (sem_wait(&keeper.is_started))
        continue;
    close(keeper.lock);
    close(keeper.lifeline[0]);
    return keeper.pid >= 0;
}

static void dismiss_keeper(int status, void *unused)
{
    if (keeper.pid > 0 && keeper.rank == getpid()) {
        kill(keeper.pid, SIGKILL);
        waitpid(keeper.pid, NULL, __WALL);
    }
}

/* What is registered this early runs after the finalizers of all files. */
__attribute__((constructor)) static void expect_exit(void)
{
    on_exit(dismiss_keeper, NULL);
}
