/* The callbacks of -fsanitize-coverage. They do nothing unless a worker asks for the edges that a
 * program reaches. An edge's number depends on its file's name and its place in that file, so it is
 * the same in every rank and launch. How often it was taken is not kept: that is a matter of timing
 * wherever a library polls. */
#define _GNU_SOURCE
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRESH = 1 << 16, MOST_FILES = 256 };

struct segment {
    uintptr_t start, size;
    uint32_t name;
};

/* What one thread has reached in its current program. */
struct recorder {
    const uint8_t *known; /* a bit for each edge that is of no more interest */
    uint8_t *seen;        /* likewise for those in `fresh` */
    uint32_t mask, previous, count, segment_count;
    struct segment latest, segments[MOST_FILES];
    uint32_t fresh[MOST_FRESH];
};

#define OF_THREAD __thread __attribute__((tls_model("initial-exec")))
static OF_THREAD struct recorder *own, *active;

static uint32_t mixed(uint32_t name, uintptr_t place)
{
    return ((uint64_t)name << 32 ^ place) * 0x9E3779B97F4A7C15u >> 32;
}

static inline void reach(struct recorder *recorder, uint32_t edge)
{
    edge &= recorder->mask;
    uint8_t bit = 1 << edge % 8;
    if (recorder->known[edge / 8] & bit || recorder->seen[edge / 8] & bit || recorder->count == MOST_FRESH)
        return;
    recorder->seen[edge / 8] |= bit;
    recorder->fresh[recorder->count++] = edge;
}

/* `wanted` comes with an address as its start. */
static int find_segment(struct dl_phdr_info *file, size_t size, void *wanted)
{
    struct segment *segment = wanted;
    for (int i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &file->dlpi_phdr[i];
        uintptr_t start = file->dlpi_addr + part->p_vaddr;
        if (part->p_type != PT_LOAD || segment->start - start >= part->p_memsz)
            continue;
        *segment = (struct segment){start, part->p_memsz, 0};
        for (const char *letter = basename(file->dlpi_name); *letter; letter++)
            segment->name = mixed(segment->name, segment->name + *letter);
        return 1;
    }
    return 0;
}

static struct segment segment_at(const void *address)
{
    struct segment segment = {(uintptr_t)address, 1, 0};
    dl_iterate_phdr(find_segment, &segment);
    return segment;
}

static void enter_segment(struct recorder *recorder, uintptr_t address)
{
    for (uint32_t i = 0; i < recorder->segment_count; i++) {
        recorder->latest = recorder->segments[i];
        if (address - recorder->latest.start < recorder->latest.size)
            return;
    }
    recorder->latest = segment_at((void *)address);
    if (recorder->segment_count < MOST_FILES)
        recorder->segments[recorder->segment_count++] = recorder->latest;
}

/* trace-pc tells of blocks, so an edge is a block with the one before it. */
void __sanitizer_cov_trace_pc(void)
{
    struct recorder *recorder = active;
    uintptr_t address = (uintptr_t)__builtin_return_address(0);
    if (!recorder)
        return;
    if (address - recorder->latest.start >= recorder->latest.size)
        enter_segment(recorder, address);
    uint32_t block = mixed(recorder->latest.name, address - recorder->latest.start);
    reach(recorder, block ^ recorder->previous);
    recorder->previous = block >> 1;
}

void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *end)
{
    if (start == end || *start)
        return;
    uint32_t name = segment_at(start).name;
    for (uint32_t *guard = start; guard < end; guard++)
        *guard = (name + (uint32_t)(guard - start)) | 1u << 31;
}

void __sanitizer_cov_trace_pc_guard(uint32_t *guard)
{
    if (active)
        reach(active, *guard);
}

/* With inline-8bit-counters and inline-bool-flag, a file counts by itself, for all threads. */
static struct segment counters[MOST_FILES];
static int counter_count;

void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end)
{
    for (int i = 0; i < counter_count; i++)
        if (counters[i].start == (uintptr_t)start)
            return;
    if (counter_count < MOST_FILES)
        counters[counter_count++] = (struct segment){(uintptr_t)start, end - start, segment_at(start).name};
}

void __sanitizer_cov_bool_flag_init(uint8_t *start, uint8_t *end)
{
    __sanitizer_cov_8bit_counters_init(start, end);
}

/* Open MPI unloads the components that it does not choose. */
static int is_loaded(const struct segment *counted)
{
    struct segment around = segment_at((void *)counted->start);
    return around.name == counted->name && counted->start + counted->size <= around.start + around.size;
}

/* `known` has `bytes` bytes, a power of two. */
void mpiref_edges_begin(const uint8_t *known, size_t bytes)
{
    if (!own && !(own = calloc(1, sizeof *own + bytes)))
        return;
    own->seen = (uint8_t *)(own + 1);
    while (own->count)
        own->seen[own->fresh[--own->count] / 8] = 0;
    own->known = known;
    own->mask = 8 * bytes - 1;
    own->previous = 0;
    for (int i = 0; i < counter_count; i++)
        if (is_loaded(&counters[i]))
            memset((void *)counters[i].start, 0, counters[i].size);
    active = own;
}

/* Gives the number of edges that were reached since then, and are not known. */
size_t mpiref_edges_end(const uint32_t **edges)
{
    if (!active)
        return 0;
    active = NULL;
    for (int i = 0; i < counter_count; i++)
        if (is_loaded(&counters[i]))
            for (uint32_t place = 0; place < counters[i].size; place++)
                if (((uint8_t *)counters[i].start)[place])
                    reach(own, counters[i].name + place);
    *edges = own->fresh;
    return own->count;
}

/* What else -fsanitize=fuzzer-no-link and trace-cmp call. */
OF_THREAD uintptr_t __sancov_lowest_stack;
#define IGNORE(name) void __sanitizer_cov_##name(void) {}
#define IGNORE_EACH_WIDTH(name) IGNORE(name##1) IGNORE(name##2) IGNORE(name##4) IGNORE(name##8)
IGNORE_EACH_WIDTH(trace_cmp)
IGNORE_EACH_WIDTH(trace_const_cmp)
IGNORE(trace_cmpf)
IGNORE(trace_cmpd)
IGNORE(trace_switch)
IGNORE(trace_div4)
IGNORE(trace_div8)
IGNORE(trace_gep)
IGNORE(trace_pc_indir)
IGNORE(pcs_init)
