/* Preloaded into the ranks, after anything of the user's, so that an allocator of theirs wins. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined __GLIBC__ && defined POISON
/* A library that reads a block after freeing it usually finds its data still there, and so fails
 * only at times. This overwrites the block. MALLOC_PERTURB_ would too, but it fills every block
 * whole, and ROMIO takes one of 16 MiB for each file. */
enum {
    KEPT = 16,          /* glibc keeps its links here, and finds a second free by them */
    POISONED = 1 << 16, /* the most bytes of one block */
    POISON_BYTE = 0xA5,
};

void __libc_free(void *block);

void free(void *block)
{
    size_t size = malloc_usable_size(block);
    if (size > KEPT)
        memset((char *)block + KEPT, POISON_BYTE, (size < POISONED ? size : POISONED) - KEPT);
    __libc_free(block);
}
#endif

#ifndef POISON
/* A reproducer that hangs would keep its cores from other launches until its time is up. With
 * MPIREF_NAPS set, a thread that has yielded far more often than most programs do naps at times.
 * Between two naps it takes many steps, so a long program still ends. */
enum { YIELDS_AWAKE = 100000, YIELDS_TO_A_NAP = 64, NAP_MICROSECONDS = 1000 };

int sched_yield(void)
{
    static __thread unsigned long yields;
    if (++yields > YIELDS_AWAKE && yields % YIELDS_TO_A_NAP == 0 && getenv("MPIREF_NAPS"))
        usleep(NAP_MICROSECONDS);
    return (int)syscall(SYS_sched_yield);
}
#endif

/* What a rank makes in shared memory outlives it if it is killed. Each such object gets a line
 * with its inode and its path in the file that MPIREF_MADE names. */
#define SHARED_MEMORY "/dev/shm/"
#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))
typedef char path[512];

static void note(const char *made)
{
    int saved = errno;
    const char *name = getenv("MPIREF_MADE");
    struct stat status;
    if (name && !strncmp(made, SHARED_MEMORY, strlen(SHARED_MEMORY)) && !stat(made, &status)) {
        int list = open(name, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
        if (list >= 0) {
            dprintf(list, "%llu %s\n", (unsigned long long)status.st_ino, made);
            close(list);
        }
    }
    errno = saved;
}

/* Where the C library keeps an object; see shm_overview(7) and sem_overview(7). */
static void locate(path place, const char *prefix, const char *name)
{
    snprintf(place, sizeof(path), SHARED_MEMORY "%s%s", prefix, name + strspn(name, "/"));
}

int shm_open(const char *name, int flags, mode_t mode)
{
    path place;
    locate(place, "", name);
    int is_new = flags & O_CREAT && access(place, F_OK);
    int descriptor = REAL(shm_open)(name, flags, mode);
    if (descriptor >= 0 && is_new)
        note(place);
    return descriptor;
}

int mkstemp(char *name)
{
    int descriptor = REAL(mkstemp)(name);
    if (descriptor >= 0)
        note(name);
    return descriptor;
}

int mkstemp64(char *name)
{
    int descriptor = REAL(mkstemp64)(name);
    if (descriptor >= 0)
        note(name);
    return descriptor;
}

sem_t *sem_open(const char *name, int flags, ...)
{
    if (!(flags & O_CREAT))
        return REAL(sem_open)(name, flags);
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    unsigned value = va_arg(rest, unsigned);
    va_end(rest);
    path place;
    locate(place, "sem.", name);
    /* Open MPI names the semaphore of a shared file pointer after the file alone, and whoever
     * closes the file removes it. One that a killed rank holds would hang every later open. */
    int is_ours_to_remove = access(place, F_OK) || strstr(name, "OMPIO_");
    sem_t *semaphore = REAL(sem_open)(name, flags, mode, value);
    if (semaphore != SEM_FAILED && is_ours_to_remove)
        note(place);
    return semaphore;
}
