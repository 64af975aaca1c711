/* A call: the rank sends its arguments as words, and does as mpiref says until it may go on. */

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static int has_read_clock;

static void put_text(const char *text)
{
    size_t len = strnlen(text, LONGEST_TEXT);
    put_head(BYTES, len);
    put(text, len);
}

static void copy_runs(const struct run *runs, word count, int writes, struct memo *memo)
{
    word len = 0;
    for (word i = 0; i < count; i++)
        len += runs[i].end - runs[i].start;
    if (!writes)
        put_head(BYTES, len);
    for (word i = 0; i < count; i++) {
        void *place = (void *)(intptr_t)runs[i].start;
        if (writes)
            get(place, runs[i].end - runs[i].start);
        else
            put(place, runs[i].end - runs[i].start);
        memorize_copy(memo, runs[i], writes);
    }
}

static void copy(word kind, word count, struct memo *memo)
{
    struct run few[4], *runs = few;
    if (count <= 4)
        get(few, count * sizeof *few);
    else
        runs = get_runs(count);
    copy_runs(runs, count, kind == WRITE, memo);
    if (kind == FIRST_READ && count == 1)
        note_first_read(memo, *runs);
    if (runs != few)
        free(runs);
}

/* Large blocks are for datatypes whose entries may lie far apart, so they take no memory until used. */
enum { LARGE = 1 << 28 };

static void allocate(word len)
{
    void *block = len < LARGE ? malloc(len + !len)
                              : mmap(NULL, len, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    put_words(WORDS, (word[]){block == MAP_FAILED ? 0 : (intptr_t)block}, 1);
}

static void deallocate(void *block, word len)
{
    if (len < LARGE)
        free(block);
    else
        munmap(block, len);
}

/* No function that MPI calls has more than six parameters, and each is an integer or a pointer. */
static void call_back(word count)
{
    typedef int function(word, word, word, word, word, word);
    word args[6] = {0}, reply[1 + 6][4] = {{0}};
    function *target = (function *)(intptr_t)get_word();
    for (word i = 0; i < count; i++) {
        int is_word = get_word();
        args[i] = get_word();
        get(reply[1 + i], sizeof reply[0]);
        if (!is_word)
            args[i] = (intptr_t)reply[1 + i];
    }
    reply[0][0] = target(args[0], args[1], args[2], args[3], args[4], args[5]);
    put_words(RETURNED, reply[0], 4 * (1 + count));
}

/* Gives the address within its file of some code, and the file's name. */
static int locate_in(struct dl_phdr_info *file, size_t size, void *code)
{
    (void)size;
    word address = *(word *)code - file->dlpi_addr;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum; part++) {
        if (part->p_type == PT_LOAD && (uint64_t)address - part->p_vaddr < part->p_memsz) {
            char *path = realpath(*file->dlpi_name ? file->dlpi_name : "/proc/self/exe", NULL);
            put_words(WORDS, &address, 1);
            put_text(path ? path : "");
            free(path);
            return 1;
        }
    }
    return 0;
}

static void locate(word code)
{
    if (!dl_iterate_phdr(locate_in, &code)) {
        put_words(WORDS, &code, 1);
        put_text("");
    }
}

static int obey(struct memo *memo)
{
    char directory[PATH_MAX];
    for (;;) {
        word kind = get_word(), value = get_word();
        int is_copy = kind == FIRST_READ || kind == READ || kind == WRITE;
        slate->is_copying = is_copy || kind == TEXT || kind == GUARD || kind == LIFT;
        if (!is_copy && kind != REMEMBER && kind != RESUME)
            memo->copies = MOST_COPIES + 1;
        switch (kind) {
        case FIRST_READ:
        case READ:
        case WRITE: copy(kind, value, memo); break;
        case TEXT: put_text((char *)(intptr_t)value); break;
        case DIRECTORY: put_text(getcwd(directory, sizeof directory) ? directory : ""); break;
        case GUARD: set_guard(); break;
        case LIFT: lift_guard(value); break;
        case ALLOCATE: allocate(value); break;
        case DEALLOCATE: deallocate((void *)(intptr_t)value, get_word()); break;
        case CALL_BACK: call_back(value); break;
        case LOCATE: locate(value); break;
        case REMEMBER: memorize(&queries, memo, value); break;
        case FORGET:
            forget(&queries);
            forget_offers();
            break;
        case RESUME:
            memorize(&polls, memo, get_word());
            flush();
            return value;
        }
        slate->is_copying = 0;
    }
}

static int begin(void)
{
    int program_errno = errno;
    pthread_mutex_lock(&lock);
    if (channel < 0)
        attach();
    if (is_child) {
        slate->has_forked = 1;
        leave("a second process of one rank calls MPI");
    }
    return program_errno;
}

static void end(int program_errno)
{
    pthread_mutex_unlock(&lock);
    errno = program_errno;
}

static int call(word procedure, void *caller, word count, const word *words)
{
    int program_errno = begin(), code = 0;
    if (!repeat(&queries, procedure, words, count) && !repeat(&polls, procedure, words, count)) {
        struct memo memo;
        memo.procedure = procedure;
        memo.count = count;
        memo.copies = memo.used = 0;
        memcpy(memo.words, words, count * sizeof(word));
        struct run offered = offered_run(&memo);
        put_head(CALL, 6 + count);
        put((word[]){procedure, (intptr_t)caller, polls.made, has_read_clock, offered.start, offered.end}, 6 * sizeof(word));
        put(words, count * sizeof(word));
        if (offered.start < offered.end) {
            /* If the memory has gone, mpiref has to know of the call. */
            flush();
            slate->is_copying = 1;
            copy_runs(&offered, 1, 0, &memo);
            slate->is_copying = 0;
        }
        polls.made = has_read_clock = 0;
        code = obey(&memo);
    }
    end(program_errno);
    return code;
}

void mpiref_touch(const void *place, size_t len, int writes, void *caller)
{
    struct run touched = {(intptr_t)place, (intptr_t)place + len};
    if (is_child || len == 0 || pthread_mutex_trylock(&lock))
        return;
    if (is_guarded(touched, writes)) {
        struct memo memo = {.copies = MOST_COPIES + 1};
        int program_errno = errno;
        put_words(TOUCHES, (word[]){touched.start, touched.end, writes, (intptr_t)caller}, 4);
        obey(&memo);
        errno = program_errno;
    }
    pthread_mutex_unlock(&lock);
}
