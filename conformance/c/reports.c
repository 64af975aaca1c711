/* Tells the worker what a sanitizer or valgrind finds in its rank. It is preloaded ahead of the
 * sanitizers' runtimes, whose own hooks do nothing. No option of the user's turns these off, and a
 * suppressed error never gets here. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <dlfcn.h>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define KNOWS_VALGRIND
#endif

/* A runtime may be loaded as late as the library. */
#define FOUND(result, name, ...) ((result (*)(__VA_ARGS__))dlsym(RTLD_DEFAULT, name))

/* As the worker numbers them. */
enum news { ADDRESS_ERROR, ADDRESS_TEXT, UNDEFINED_BEHAVIOR };
typedef void listener(enum news, const char *kind, const char *text);
static listener *tell;

/* Before the report is printed, which can take seconds. */
void __asan_on_error(void)
{
    if (tell)
        tell(ADDRESS_ERROR, FOUND(const char *, "__asan_get_report_description", void)(), "");
}

static void on_address_text(const char *text)
{
    tell(ADDRESS_TEXT, "", text);
}

void __ubsan_on_report(void)
{
    const char *kind, *message, *file;
    unsigned line, column;
    char *address, text[1024];
    if (!tell)
        return;
    FOUND(void, "__ubsan_get_current_report_data", const char **, const char **, const char **,
          unsigned *, unsigned *, char **)(&kind, &message, &file, &line, &column, &address);
    snprintf(text, sizeof text, "%s:%u:%u: runtime error: %s", file, line, column, message);
    tell(UNDEFINED_BEHAVIOR, kind, text);
}

static void (*poison)(const volatile void *, size_t);

/* Gives whether a tool checks each access against the blocks of `malloc`. */
int mpiref_listen(listener *given)
{
    tell = given;
    poison = FOUND(void, "__asan_poison_memory_region", const volatile void *, size_t);
    if (poison) {
        FOUND(void, "__asan_set_error_report_callback", void (*)(const char *))(on_address_text);
        return 1;
    }
#ifdef KNOWS_VALGRIND
    /* Of valgrind's tools, only memcheck answers. */
    return VALGRIND_MAKE_MEM_DEFINED(&tell, sizeof tell) != 0;
#else
    const char *preloaded = getenv("LD_PRELOAD");
    if (preloaded && strstr(preloaded, "vgpreload"))
        fputs("warning: valgrind's errors do not count, since `cc` has no valgrind/memcheck.h\n", stderr);
    return 0;
#endif
}

/* Makes any access to a part of a block an error, until the block is freed. */
void mpiref_forbid(void *start, size_t length)
{
    if (poison)
        poison(start, length);
#ifdef KNOWS_VALGRIND
    (void)VALGRIND_MAKE_MEM_NOACCESS(start, length);
#endif
}

/* Those that were not suppressed, whether or not they were shown. */
unsigned mpiref_valgrind_errors(void)
{
#ifdef KNOWS_VALGRIND
    return VALGRIND_COUNT_ERRORS;
#else
    return 0;
#endif
}

/* Has valgrind print its latest error between two lines. By itself it shows none twice. */
void mpiref_valgrind_repeat(const char *before, const char *after)
{
#ifdef KNOWS_VALGRIND
    VALGRIND_PRINTF("%s\n", before);
    VALGRIND_MONITOR_COMMAND("v.info last_error");
    VALGRIND_PRINTF("%s\n", after);
#endif
}
