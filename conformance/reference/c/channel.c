/* The way to mpiref. A message is its kind, a length, and so many words or bytes. */

/* What mpiref can still read when the process has died. */
struct slate {
    int32_t pid, is_copying, has_forked;
};

static struct slate own_slate;
static volatile struct slate *slate = &own_slate;
static int channel = -1;

static word get_word(void)
{
    word value;
    get(&value, sizeof value);
    return value;
}

static void put_head(word kind, word len)
{
    put((word[]){kind, len}, 2 * sizeof(word));
}

static void put_words(word kind, const word *words, word count)
{
    put_head(kind, count);
    put(words, count * sizeof(word));
}

/* A program that is started without mpiexec is one rank, and starts its own mpiref. */
static int start_server(void)
{
    Dl_info library;
    char path[PATH_MAX], number[16];
    int ends[2];
    if (!dladdr((void *)start_server, &library) || socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
        leave("cannot start mpiref");
    int folder = strrchr(library.dli_fname, '/') - library.dli_fname;
    snprintf(path, sizeof path, "%.*s/../bin/mpiexec", folder, library.dli_fname);
    snprintf(number, sizeof number, "%d", ends[1]);
    pid_t child = fork();
    if (child == 0) {
        /* It is a grandchild, so that the program's own wait() does not meet it. */
        close(ends[0]);
        if (fork() == 0)
            execl(path, path, "--serve", number, (char *)NULL);
        _exit(0);
    }
    waitpid(child, NULL, 0);
    close(ends[1]);
    return ends[0];
}

static void after_fork(void)
{
    is_child = 1;
    close(channel);
}

/* mpiexec gives "SOCKET OFFSET FILE": the socket's number, and where the slate lies. */
static void attach(void)
{
    const char *given = getenv(RANK_VARIABLE);
    int offset, file_at;
    if (given && sscanf(given, "%d %d %n", &channel, &offset, &file_at) == 2) {
        int file = open(given + file_at, O_RDWR);
        char *slates = mmap(NULL, offset + sizeof *slate, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        if (slates == MAP_FAILED)
            leave("the run that started this process is over");
        close(file);
        slate = (struct slate *)(slates + offset);
        is_child = !__sync_bool_compare_and_swap(&slate->pid, 0, getpid());
        unsetenv(RANK_VARIABLE);
    } else {
        channel = start_server();
    }
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    pthread_atfork(NULL, NULL, after_fork);
    /* Lines then come out in the order of the ranks' turns. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!is_child)
        open_mailbox(channel);
}
