/* The memory that a rank shares with mpiref: a ring of bytes in each direction. Whoever waits for the
 * other lingers for a moment, and then sleeps on their socket. src/mailbox.rs is the other end. */

/* Only its owner writes to a side, except that whoever wakes the owner clears `wants`. */
struct side {
    /* The bytes that it has put into its ring so far, and taken from the other. */
    _Alignas(64) uint64_t written;
    uint64_t taken;
    /* What it sleeps for, if it does. */
    _Alignas(64) uint32_t wants;
    /* The core that it is on while it attends to the other side, or -1. */
    int32_t core;
    _Alignas(64) char ring[ROOM];
};

static struct {
    struct side rank, mpiref;
} *mailbox;

static int bell = -1;
static uint64_t written, taken;

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)

/* When mpiref has ended the run, the socket is closed. */
static void leave_for_socket(int error)
{
    int is_over = error == 0 || error == EPIPE || error == ECONNRESET;
    leave(is_over ? NULL : "the program has closed the socket of its MPI library");
}

/* The greeting is the only message on the socket, and carries the memory. */
static void open_mailbox(int socket)
{
    int memory = memfd_create("mpiref", MFD_CLOEXEC);
    if (memory < 0 || ftruncate(memory, sizeof *mailbox) ||
        (mailbox = mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0)) == MAP_FAILED)
        leave("cannot make the memory that a rank shares with mpiref");
    word greeting[] = {HELLO, 2, FINGERPRINT, getpid()};
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof memory)] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){greeting, sizeof greeting},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *head = CMSG_FIRSTHDR(&message);
    *head = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof memory), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(head), &memory, sizeof memory);
    if (sendmsg(socket, &message, MSG_NOSIGNAL) < 0)
        leave_for_socket(errno);
    close(memory);
    bell = socket;
}

/* Lets mpiref see what has been written and taken. */
static void flush(void)
{
    uint32_t news = (mailbox->rank.written != written ? DATA : 0) | (mailbox->rank.taken != taken ? SPACE : 0);
    if (!news)
        return;
    STORE(mailbox->rank.written, written);
    STORE(mailbox->rank.taken, taken);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (LOAD(mailbox->mpiref.wants) & news && __atomic_exchange_n(&mailbox->mpiref.wants, 0, __ATOMIC_SEQ_CST))
        while (send(bell, "", 1, MSG_NOSIGNAL) < 0)
            if (errno != EINTR)
                leave_for_socket(errno);
}

/* The bytes of DATA or of SPACE that there are. */
static size_t available(uint32_t what)
{
    return what == DATA ? LOAD(mailbox->mpiref.written) - taken : ROOM - (written - LOAD(mailbox->mpiref.taken));
}

static word nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * (word)1000000000 + now.tv_nsec;
}

/* Has the kernel move this thread to another of its cores, if it has one. It keeps all of them. */
static void leave_core(int core)
{
    cpu_set_t all, others;
    if (sched_getaffinity(0, sizeof all, &all))
        return;
    others = all;
    CPU_CLR(core, &others);
    if (!sched_setaffinity(0, sizeof others, &others))
        sched_setaffinity(0, sizeof all, &all);
}

/* src/lingering.rs explains this. */
static void linger(uint32_t what)
{
    static word credit, next_move;
    if (credit < 0) {
        credit += ALLOWANCE;
        return;
    }
    word start = nanoseconds(), spent = 0;
    while (!available(what) && spent < LINGER) {
        int core = sched_getcpu(), other = LOAD(mailbox->mpiref.core);
        if (mailbox->rank.core != core)
            STORE(mailbox->rank.core, core);
        if (other == core && start > next_move) {
            leave_core(core);
            next_move = start + STAY;
        }
        if (other < 0 || other == core || spent > SPIN)
            sched_yield();
        spent = nanoseconds() - start;
    }
    credit += spent < LINGER ? SAVING : -(spent < MOST_CREDIT ? spent : MOST_CREDIT);
    if (credit > MOST_CREDIT)
        credit = MOST_CREDIT;
}

static void await(uint32_t what)
{
    char rings[16];
    flush();
    linger(what);
    while (!available(what)) {
        STORE(mailbox->rank.wants, what);
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
        ssize_t got = available(what) ? 1 : recv(bell, rings, sizeof rings, 0);
        if ((got == 0 || (got < 0 && errno != EINTR)) && !available(what))
            leave_for_socket(got == 0 ? 0 : errno);
        STORE(mailbox->rank.wants, 0);
    }
}

/* How many of `len` bytes can be copied in one piece at a place of a ring. It waits for at least one. */
static size_t piece_at(uint64_t place, uint32_t what, size_t len)
{
    size_t part;
    while (!(part = available(what)))
        await(what);
    if (part > ROOM - place % ROOM)
        part = ROOM - place % ROOM;
    return part < len ? part : len;
}

/* The program's memory is copied by memcpy, which AddressSanitizer checks. */
static void put(const void *from, size_t len)
{
    while (len > 0) {
        size_t part = piece_at(written, SPACE, len);
        memcpy(mailbox->rank.ring + written % ROOM, from, part);
        written += part;
        from = (const char *)from + part;
        len -= part;
    }
}

static void get(void *into, size_t len)
{
    while (len > 0) {
        size_t part = piece_at(taken, DATA, len);
        memcpy(into, mailbox->mpiref.ring + taken % ROOM, part);
        taken += part;
        into = (char *)into + part;
        len -= part;
    }
}
