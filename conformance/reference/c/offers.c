/* What mpiref first reads for a call, such as the data of a send, goes along unasked when the call is
 * made again with the same arguments. That saves a question and its answer. Until a handle is freed,
 * the same arguments describe the same memory, so nothing is read that the call does not pass. */

enum { OFFERS = 64, LARGEST_OFFER = 4096 };

static struct offer {
    word procedure, words[MOST_WORDS];
    struct run run;
} offers[OFFERS];

static struct offer *offer_for(const struct memo *call)
{
    uint64_t sum = call->procedure;
    for (word i = 0; i < call->count; i++)
        sum = (sum ^ call->words[i]) * 0x9E3779B97F4A7C15u;
    return &offers[(sum >> 32) % OFFERS];
}

static void note_first_read(const struct memo *call, struct run run)
{
    for (word i = 0; i < call->count && run.end - run.start <= LARGEST_OFFER; i++) {
        if (call->words[i] == run.start) {
            struct offer *offer = offer_for(call);
            offer->procedure = call->procedure;
            memcpy(offer->words, call->words, call->count * sizeof(word));
            offer->run = run;
            return;
        }
    }
}

/* It is empty if there is none. */
static struct run offered_run(const struct memo *call)
{
    const struct offer *offer = offer_for(call);
    int is_same = offer->procedure == call->procedure && !memcmp(offer->words, call->words, call->count * sizeof(word));
    return is_same ? offer->run : (struct run){0, 0};
}

static void forget_offers(void)
{
    for (int i = 0; i < OFFERS; i++)
        offers[i].run = (struct run){0, 0};
}
