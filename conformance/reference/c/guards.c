/* Guards on memory that the program has lent to an operation. What the operation will write is
 * spoilt until its guard is lifted, and by then nothing may have changed. */

struct run {
    word start, end;
};

struct guard {
    word number, is_readable, only_watches;
    /* The runs that have to be kept come first, then the spoilt ones. Each list is sorted. */
    word kept, spoilt;
    struct run *runs, span;
    uint64_t sum;
};

static struct guard *guards;
static size_t guard_room;

/* A program with the hooks of watch.c calls mpiref_touch while this is not 0. */
size_t mpiref_guards;

static struct run *get_runs(word count)
{
    struct run *runs = malloc(count * sizeof *runs + 1);
    if (!runs)
        leave("the process has no memory left");
    get(runs, count * sizeof *runs);
    return runs;
}

/* Spoils runs or, a second time, restores them. With a mask of 0 it only reads. Gives a hash of
 * what they held before or, if `after`, afterwards. */
static uint64_t mask_runs(const struct run *runs, word count, uint64_t mask, int after)
{
    uint64_t sum = 0, piece[512];
    for (const struct run *run = runs; run < runs + count; run++) {
        for (word at = run->start; at < run->end; at += sizeof piece) {
            size_t len = run->end - at < (word)sizeof piece ? (size_t)(run->end - at) : sizeof piece;
            size_t words = (len + 7) / 8;
            piece[words - 1] = 0;
            memcpy(piece, (void *)(intptr_t)at, len);
            for (size_t i = 0; i < words; i++) {
                uint64_t old = piece[i];
                piece[i] ^= i == len / 8 ? mask >> (64 - len % 8 * 8) : mask;
                sum = (sum ^ (after ? piece[i] : old)) * 0x9E3779B97F4A7C15u;
                sum ^= sum >> 29;
            }
            if (mask)
                memcpy((void *)(intptr_t)at, piece, len);
        }
    }
    return sum;
}

static uint64_t mask_guard(const struct guard *guard, int after)
{
    if (guard->only_watches)
        return 0;
    return mask_runs(guard->runs, guard->kept, 0, after) * 31 +
           mask_runs(guard->runs + guard->kept, guard->spoilt, 0x5A5A5A5A5A5A5A5Au, after);
}

static void set_guard(void)
{
    struct guard guard;
    get(&guard, 5 * sizeof(word));
    guard.runs = get_runs(guard.kept + guard.spoilt);
    guard.span = guard.runs[0];
    for (word i = 1; i < guard.kept + guard.spoilt; i++) {
        if (guard.runs[i].start < guard.span.start)
            guard.span.start = guard.runs[i].start;
        if (guard.runs[i].end > guard.span.end)
            guard.span.end = guard.runs[i].end;
    }
    guard.sum = mask_guard(&guard, 1);
    if (mpiref_guards == guard_room) {
        guard_room = 2 * guard_room + 16;
        if (!(guards = realloc(guards, guard_room * sizeof *guards)))
            leave("the process has no memory left");
    }
    guards[mpiref_guards++] = guard;
}

/* The first that is spoilt ends the run. More could fill the ring while mpiref is still writing. */
static void lift_guard(word number)
{
    static int spoilt;
    for (size_t i = 0; i < mpiref_guards; i++) {
        if (guards[i].number != number)
            continue;
        if (mask_guard(&guards[i], 0) != guards[i].sum && !spoilt++)
            put_words(SPOILT, &number, 1);
        free(guards[i].runs);
        memmove(&guards[i], &guards[i + 1], (--mpiref_guards - i) * sizeof *guards);
        return;
    }
}

static int meets(const struct run *runs, word count, struct run touched)
{
    word low = 0, high = count;
    while (low < high) {
        word middle = (low + high) / 2;
        if (runs[middle].end <= touched.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && runs[low].start < touched.end;
}

/* Only the newest guards are looked at, since this runs at each load and store. */
static int is_guarded(struct run touched, int writes)
{
    enum { WATCHED = 64 };
    for (size_t i = mpiref_guards > WATCHED ? mpiref_guards - WATCHED : 0; i < mpiref_guards; i++) {
        const struct guard *guard = &guards[i];
        if (touched.end <= guard->span.start || guard->span.end <= touched.start)
            continue;
        if (meets(guard->runs + guard->kept, guard->spoilt, touched) ||
            ((writes || !guard->is_readable) && meets(guard->runs, guard->kept, touched)))
            return 1;
    }
    return 0;
}
