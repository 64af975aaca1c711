/* With more ranks than cores, a library that spins pays a scheduler time slice for each step.
 * These remedies make it give up the core instead, and do nothing unless `crowded` is set. */
static int crowded;

#if defined __linux__ && defined MPICH_NUMVERSION && !defined I_MPI_VERSION
#define IS_MPICH
#endif

/* The header of the standard ABI does not tell whose library is behind it. */
#if defined IS_MPICH || defined __linux__ && defined MPI_ABI_VERSION
static int uses_ucx;

unsigned ucp_worker_progress(void *worker)
{
    static unsigned (*real)(void *);
    if (!real)
        real = (unsigned (*)(void *))dlsym(RTLD_NEXT, "ucp_worker_progress");
    if (!real)
        real = (unsigned (*)(void *))dlsym(dlopen("libucp.so.0", RTLD_LAZY), "ucp_worker_progress");
    unsigned events = real(worker);
    uses_ucx = 1;
    /* One empty poll may still have moved a nonblocking collective on. */
    static __thread int empty;
    empty = events ? 0 : (empty + 1) % 3;
    if (crowded && events == 0 && empty == 0)
        sched_yield();
    return events;
}
#endif

#ifdef IS_MPICH
/* The name that sigevent(7) gives this field, which older glibc lacks. */
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

static timer_t timer;
static volatile sig_atomic_t ticking;

/* One shot at a time, so that a rank gets to run between two signals however long it yields. */
static void arm(void)
{
    struct itimerspec once = {{0, 0}, {0, ticking ? 50000 : 0}};
    timer_settime(timer, 0, &once, NULL);
}

static void on_tick(int signal)
{
    int saved = errno;
    (void)signal;
    syscall(SYS_sched_yield); /* the function would take this for a sign of waiting */
    arm();
    errno = saved;
}

/* Before 5.0 the other devices offer no function to interpose, so a timer interrupts the spin. */
void mpiref_tick(int on)
{
    static int made;
    if (!crowded || MPICH_NUMVERSION >= 50000000)
        return;
    on = on && !uses_ucx;
    if (on == ticking)
        return;
    if (!made) {
        struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART};
        struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGRTMIN + 3};
        event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
        if (sigaction(event.sigev_signo, &action, NULL) ||
            timer_create(CLOCK_MONOTONIC, &event, &timer))
            return;
        made = 1;
    }
    ticking = on;
    arm();
}
#else
void mpiref_tick(int on)
{
    (void)on;
}
#endif

#if defined __linux__ && defined OPEN_MPI && OMPI_MAJOR_VERSION * 100 + OMPI_MINOR_VERSION < 401
/* These releases spin while they create a communicator, even when told to yield. */
void opal_progress(void)
{
    static void (*real)(void);
    if (!real)
        real = (void (*)(void))dlsym(RTLD_NEXT, "opal_progress");
    real();
    if (crowded)
        sched_yield();
}
#endif
