/* The helpers of a reproducer. Each part starts with the names that it defines, and is printed
 * only if the program, or a part further down, uses one of them. */
//: give_up
static void give_up(int signal_number)
{
    if (signal_number)
        fprintf(stderr, "rank %d %s in or after line %d; expected it to finish\n", rank,
                signal_number == SIGALRM ? "hangs" : "crashes", line);
    signal(SIGALRM, SIG_DFL);
    alarm(5);
    usleep(300000); /* a launcher may drop the output of a job that aborts */
    MPI_Abort(MPI_COMM_WORLD, 1);
}
//: CHECK
#define CHECK(call) (line = __LINE__, succeed(call))
static void succeed(int code)
{
    char text[MPI_MAX_ERROR_STRING];
    int length;
    if (code == MPI_SUCCESS)
        return;
    MPI_Error_string(code, text, &length);
    fprintf(stderr, "rank %d, line %d: expected MPI_SUCCESS, got: %s\n", rank, line, text);
    give_up(0);
}
//: error_class
static int error_class(int code)
{
    MPI_Error_class(code, &code);
    return code;
}
//: compare
static FILE *complaints;
static void compare(int at, const char *what, long long i, long double got, long double low,
                    long double high)
{
    char index[40] = "", upper[60] = "";
    if ((got >= low && got <= high) || (isnan(got) && isnan(low)) || wrong++ >= 5)
        return;
    if (i >= 0)
        sprintf(index, "element %lld of ", i);
    if (high > low)
        sprintf(upper, " to %.20Lg", high);
    fprintf(complaints ? complaints : stderr, "rank %d, line %d: %s%s is %.20Lg, expected %.20Lg%s\n",
            rank, at, index, what, got, low, upper);
}
//: EXPECT_EQ
#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)
//: EXPECT_TRUE
#define EXPECT_TRUE(condition) compare(__LINE__, #condition, -1, (condition) != 0, 1, 1)
//: EXPECT_WITHIN
#define EXPECT_WITHIN(x, low, high) compare(__LINE__, #x, -1, x, low, high)
//: either or_else no_other all_agree
/* Where the standard allows several outcomes, one of them has to hold. Each bit stands for a
 * way in which the whole program may run, and an outcome names the ways that lead to it. */
static unsigned long long possible = -1, matched, current;
static int wrong_before;
static char *complaint_text;
static size_t complaint_length;
static void either(unsigned long long ways)
{
    complaints = open_memstream(&complaint_text, &complaint_length);
    wrong_before = wrong, wrong = 0, matched = 0, current = ways;
}
static void or_else(unsigned long long ways)
{
    matched |= wrong ? 0 : current, wrong = 0, current = ways;
}
static void no_other(void)
{
    or_else(0);
    fclose(complaints);
    if (!matched)
        fprintf(stderr, "rank %d: none of the allowed outcomes came:\n%s", rank, complaint_text);
    free(complaint_text);
    complaints = NULL, wrong = wrong_before + !matched, possible &= matched ? matched : possible;
}
static void all_agree(void)
{
    MPI_Allreduce(MPI_IN_PLACE, &possible, 1, MPI_UNSIGNED_LONG_LONG, MPI_BAND, MPI_COMM_WORLD);
    if (!possible && wrong++ == 0 && rank == 0)
        fprintf(stderr, "each result is allowed alone; expected one execution to give them all\n");
    possible = -1;
}
//: filled FILLER MARGIN
/* A buffer starts out as filler, with more of it on both sides. */
enum { FILLER = 0xA5, MARGIN = 256 };
static inline void *filled(size_t bytes)
{
    char *memory = malloc(bytes + 2 * MARGIN);
    return (char *)memset(memory, FILLER, bytes + 2 * MARGIN) + MARGIN;
}
//: FOR_EACH
/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)
//: LIST
#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})
//: SET
#define SET(x, ...) \
    FOR_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), (x)[i] = LIST(x, __VA_ARGS__)[i])
//: SET_EACH
#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))
//: EXPECT_EACH
#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })
//: EXPECT
#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])
//: AT
#define AT(type, base, bytes) ((type *)((char *)(base) + (bytes)))
//: gathered
/* One member of `count` records, as an array. */
static void *gathered(const unsigned char *first, size_t size, size_t extent, size_t count)
{
    unsigned char *array = malloc(size * count);
    for (size_t i = 0; i < count; i++)
        memcpy(array + i * size, first + i * extent, size);
    return array;
}
//: IN_MEMBER
#define IN_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; free(member), member = NULL)
//: SET_MEMBER
#define SET_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; put_back(member, __VA_ARGS__), member = NULL)
static void put_back(void *array, unsigned char *first, size_t size, size_t extent, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(first + i * extent, (char *)array + i * size, size);
    free(array);
}
//: EXPECT_MARGINS
#define EXPECT_MARGINS(x, bytes) do { \
        EXPECT_EACH((unsigned char *)x - MARGIN, MARGIN, FILLER); \
        EXPECT_EACH((unsigned char *)x + bytes, MARGIN, FILLER); \
    } while (0)
//: address
static MPI_Aint address(const void *place)
{
    MPI_Aint result;
    MPI_Get_address(place, &result);
    return result;
}
//: hints
#define hints(...) info_from((const char *[]){__VA_ARGS__, NULL})
static MPI_Info info_from(const char **pairs)
{
    MPI_Info info;
    MPI_Info_create(&info);
    for (; pairs[0]; pairs += 2)
        MPI_Info_set(info, pairs[0], pairs[1]);
    return info;
}
//: unweighted
/* Some compilers warn of the constant itself. */
static int *volatile unweighted;
//: no_weights
static int *volatile no_weights;
//: members
/* A group's members as ranks of MPI_COMM_WORLD, then -1. */
static int *members(MPI_Group group)
{
    static int list[RANKS + 1];
    MPI_Group world;
    int size;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_size(group, &size);
    memset(list, -1, sizeof list);
    for (int i = 0; i < size && i <= RANKS; i++)
        MPI_Group_translate_ranks(group, 1, &i, world, &list[i]);
    MPI_Group_free(&world);
    return list;
}
//: local_group remote_group
static int *group_of(MPI_Comm comm, int (*ask)(MPI_Comm, MPI_Group *))
{
    MPI_Group group;
    if (comm == MPI_COMM_NULL)
        return members(MPI_GROUP_EMPTY);
    CHECK(ask(comm, &group));
    int *list = members(group);
    MPI_Group_free(&group);
    return list;
}
#define local_group(comm) group_of(comm, MPI_Comm_group)
#define remote_group(comm) group_of(comm, MPI_Comm_remote_group)
//: rank_in
static int rank_in(MPI_Comm comm)
{
    int result = -1;
    if (comm != MPI_COMM_NULL)
        CHECK(MPI_Comm_rank(comm, &result));
    return result;
}
//: enter_directory leave_directory
/* The files go in a new directory below the current one. */
static char directory[32];
static void enter_directory(void)
{
    if (rank == 0 && !mkdtemp(strcpy(directory, "repro-XXXXXX")))
        abort();
    MPI_Bcast(directory, sizeof directory, MPI_CHAR, 0, MPI_COMM_WORLD);
    if (chdir(directory))
        abort();
}
static void leave_directory(void)
{
    if (chdir("..") == 0 && rank == 0)
        rmdir(directory);
}
//: file_size
/* The size of a file, or -1 if there is none. */
static long long file_size(const char *name)
{
    struct stat status;
    return stat(name, &status) ? -1 : status.st_size;
}
//: new_file
static void *new_file(const char *name, long long size)
{
    int file = open(name, O_RDWR | O_CREAT, 0666);
    if (ftruncate(file, size))
        abort();
    void *bytes = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return bytes;
}
//: contents
static void *contents(const char *name)
{
    int file = open(name, O_RDONLY);
    void *bytes = mmap(NULL, file_size(name) + 1, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    return bytes;
}
//: hold tell drain tokens
/* One rank is held back, polling MPI. The others tell it when they have returned from a call
 * that must wait for it, or from one that must not. */
enum { MUST_WAIT, MUST_NOT_WAIT };
static MPI_Comm tokens;
static int tokens_taken;
static inline void tell(int held, int kind)
{
    MPI_Request request;
    MPI_Isend(NULL, 0, MPI_BYTE, held, kind, tokens, &request);
    MPI_Request_free(&request);
}
static void hold(int must_not_wait)
{
    MPI_Status status;
    int arrived;
    for (double start = MPI_Wtime(); MPI_Wtime() - start < (must_not_wait ? 5 : 0.5); usleep(100)) {
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, tokens, &arrived, &status);
        if (!arrived)
            continue;
        MPI_Recv(NULL, 0, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, tokens, &status);
        tokens_taken++;
        if (status.MPI_TAG == MUST_NOT_WAIT)
            must_not_wait--;
        else if (wrong++ < 5)
            fprintf(stderr, "rank %d returned while rank %d was held; expected it to wait\n",
                    status.MPI_SOURCE, rank);
    }
    if (must_not_wait && wrong++ < 5)
        fprintf(stderr, "%d ranks waited while rank %d was held; expected them to return\n",
                must_not_wait, rank);
}
static void drain(int count)
{
    for (; tokens_taken < count; tokens_taken++)
        MPI_Recv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, tokens, MPI_STATUS_IGNORE);
    tokens_taken = 0;
}
