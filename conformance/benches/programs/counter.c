/* Counts a rank's calls, and adds the count to the file CALL_COUNTS when the rank exits. A line
 * COUNTED(name) follows for each procedure. Their arguments are integers and pointers, so one
 * prototype passes all on. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long calls;

#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, \
    long k, long l, long m, long n
#define COUNTED(name) \
    __attribute__((weak)) long P##name(PARAMETERS); \
    long name(PARAMETERS) { calls++; return P##name(a, b, c, d, e, f, g, h, i, j, k, l, m, n); }

__attribute__((destructor)) static void report(void)
{
    FILE *file = calls ? fopen(getenv("CALL_COUNTS"), "a") : NULL;
    if (file) {
        fprintf(file, "%lu\n", calls);
        fclose(file);
    }
}

