/* Linked into a program that was compiled with -fsanitize=thread, in place of that sanitizer's
 * library. The compiler then reports each load and store, and so the very line that uses a buffer
 * in flight is known. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

extern size_t mpiref_guards;
void mpiref_touch(const void *place, size_t len, int writes, void *caller);

#define TOUCH(place, len, writes) \
    if (mpiref_guards) \
        mpiref_touch(place, len, writes, __builtin_return_address(0))

#define HOOKS(len) \
    void __tsan_read##len(void *place) { TOUCH(place, len, 0); } \
    void __tsan_write##len(void *place) { TOUCH(place, len, 1); } \
    void __tsan_unaligned_read##len(void *place) { TOUCH(place, len, 0); } \
    void __tsan_unaligned_write##len(void *place) { TOUCH(place, len, 1); }

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __tsan_read_range(void *place, size_t len) { TOUCH(place, len, 0); }
void __tsan_write_range(void *place, size_t len) { TOUCH(place, len, 1); }
void __tsan_init(void) {}
void __tsan_func_entry(void *caller) { (void)caller; }
void __tsan_func_exit(void) {}
void __tsan_vptr_read(void **place) { (void)place; }
void __tsan_vptr_update(void **place, void *value) { (void)place, (void)value; }

/* The linker's --wrap leads the program's calls of these here. */
void *__real_memmove(void *to, const void *from, size_t len);
void *__real_memset(void *to, int byte, size_t len);

#define COPY(name) \
    void *name(void *to, const void *from, size_t len) \
    { \
        TOUCH(from, len, 0); \
        TOUCH(to, len, 1); \
        return __real_memmove(to, from, len); \
    }

#define FILL(name) \
    void *name(void *to, int byte, size_t len) \
    { \
        TOUCH(to, len, 1); \
        return __real_memset(to, byte, len); \
    }

COPY(__wrap_memcpy)
COPY(__wrap_memmove)
COPY(__tsan_memcpy)
COPY(__tsan_memmove)
FILL(__wrap_memset)
FILL(__tsan_memset)

#ifdef __cplusplus
}
#endif
