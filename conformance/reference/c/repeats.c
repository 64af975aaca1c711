/* Calls whose answer mpiref has allowed to be given again without asking. That makes a loop of
 * polls about as quick as in any library. */

enum { MOST_WORDS = 16, MOST_COPIES = 8, MOST_BYTES = 256, MEMOS = 32 };

/* A call, with what was read and written for it. */
struct memo {
    word procedure, count, words[MOST_WORDS];
    /* More than MOST_COPIES if the call has taken anything else. */
    int copies, used;
    struct {
        struct run run;
        int writes, at;
    } copy[MOST_COPIES];
    char bytes[MOST_BYTES];
};

static struct memo memos[MEMOS];
static int memo_count;
static word repeats_left, repeats_made;

static void memorize_copy(struct memo *memo, struct run run, int writes)
{
    word len = run.end - run.start;
    if (memo->copies >= MOST_COPIES || len > MOST_BYTES - memo->used) {
        memo->copies = MOST_COPIES + 1;
        return;
    }
    memo->copy[memo->copies].run = run;
    memo->copy[memo->copies].writes = writes;
    memo->copy[memo->copies++].at = memo->used;
    memcpy(memo->bytes + memo->used, (void *)(intptr_t)run.start, len);
    memo->used += len;
}

static void memorize(const struct memo *memo, word repeats)
{
    static int next;
    repeats_left = repeats;
    if (repeats == 0 || memo->copies > MOST_COPIES) {
        memo_count = next = 0;
        return;
    }
    memos[next] = *memo;
    next = (next + 1) % MEMOS;
    memo_count += memo_count < MEMOS;
}

/* Answers a call if it has the arguments of a memo, and they point to the same. */
static int repeat(word procedure, const word *words, word count)
{
    for (struct memo *memo = memos; repeats_left > 0 && memo < memos + memo_count; memo++) {
        int is_same = memo->procedure == procedure && !memcmp(memo->words, words, count * sizeof(word));
        for (int i = 0; is_same && i < memo->copies; i++) {
            struct run run = memo->copy[i].run;
            void *place = (void *)(intptr_t)run.start;
            if (memo->copy[i].writes)
                memcpy(place, memo->bytes + memo->copy[i].at, run.end - run.start);
            else
                is_same = !memcmp(place, memo->bytes + memo->copy[i].at, run.end - run.start);
        }
        if (is_same) {
            repeats_left--;
            repeats_made++;
            return 1;
        }
    }
    return 0;
}
