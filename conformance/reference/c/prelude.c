/* What all parts of the library use. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef int64_t word;

/* This process is a second one of its rank. */
static int is_child;

static void leave(const char *why)
{
    if (why)
        fprintf(stderr, "mpiref: %s\n", why);
    if (!is_child)
        fflush(NULL);
    _exit(why ? 2 : 1);
}
