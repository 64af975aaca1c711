/* Calls whose answer mpiref has allowed to be given again without asking. That makes a loop of
 * polls, or of queries such as MPI_Type_size, about as quick as in any library. */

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

/* The oldest memo makes room, so what is repeated never depends on where the arguments point. */
struct memos {
    struct memo all[MEMOS];
    int count, next;
    word left, made;
};

/* Those of polls hold until the next call that is none, those of queries until mpiref says FORGET. */
static struct memos polls, queries;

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

static void forget(struct memos *memos)
{
    memos->count = memos->next = 0;
}

static void memorize(struct memos *memos, const struct memo *memo, word repeats)
{
    memos->left = repeats;
    if (repeats == 0 || memo->copies > MOST_COPIES) {
        forget(memos);
        return;
    }
    memos->all[memos->next] = *memo;
    memos->next = (memos->next + 1) % MEMOS;
    memos->count += memos->count < MEMOS;
}

/* Answers a call if it has the arguments of a memo, and they point to the same. */
static int repeat(struct memos *memos, word procedure, const word *words, word count)
{
    for (struct memo *memo = memos->all; memos->left > 0 && memo < memos->all + memos->count; memo++) {
        int is_same = memo->procedure == procedure;
        for (int i = 0; is_same && i < count; i++)
            is_same = memo->words[i] == words[i];
        for (int i = 0; is_same && i < memo->copies; i++) {
            struct run run = memo->copy[i].run;
            void *place = (void *)(intptr_t)run.start;
            if (memo->copy[i].writes)
                memcpy(place, memo->bytes + memo->copy[i].at, run.end - run.start);
            else
                is_same = !memcmp(place, memo->bytes + memo->copy[i].at, run.end - run.start);
        }
        if (is_same) {
            memos->left--;
            memos->made++;
            return 1;
        }
    }
    return 0;
}
