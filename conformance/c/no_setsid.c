/* Preloaded into MPICH's launcher, which puts each rank in a session of its own. Linux may
 * schedule each session as a group (see "autogroup" in sched(7)), and a rank that yields then
 * keeps its core. A process group of its own is all that the launcher needs to signal a rank. */
#include <unistd.h>

pid_t setsid(void)
{
    return setpgid(0, 0) ? -1 : getpid();
}
