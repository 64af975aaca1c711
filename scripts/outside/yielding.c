/* Preloaded into MPICH's own tests. Their ranks spin, and ten of them on one core would take days. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>

unsigned ucp_worker_progress(void *worker)
{
    static unsigned (*real)(void *);
    static int empty;
    if (!real)
        real = (unsigned (*)(void *))dlsym(RTLD_NEXT, "ucp_worker_progress");
    unsigned events = real(worker);
    empty = events ? 0 : (empty + 1) % 3;
    if (!events && !empty)
        sched_yield();
    return events;
}
