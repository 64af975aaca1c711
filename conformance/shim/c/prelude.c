#define _GNU_SOURCE
#include <mpi.h>

#include <dlfcn.h>
#include <errno.h>
#include <float.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

/* Integers, addresses and handles all cross to the worker as words, so that it needs to know
 * nothing of the library's ABI. */
typedef int64_t word;
#define AS(type, value) ((type)(intptr_t)(value))
#define WORD(value) ((word)(intptr_t)(value))
typedef int procedure(const word *);

enum { IS_FORTRAN = 0, LOGICAL_TRUE = 1, HAS_SUBARRAYS = 0 };
