//! Helpers that fill and check buffers.

use super::checks::COMPARE;
use crate::syntax::Helper;

pub(crate) static FILLED: Helper = Helper::new(
    "filled",
    &[],
    r"
/* A buffer starts out as filler, with more of it on both sides. */
enum { FILLER = 0xA5, MARGIN = 256 };
static inline void *filled(size_t bytes)
{
    char *memory = malloc(bytes + 2 * MARGIN);
    return (char *)memset(memory, FILLER, bytes + 2 * MARGIN) + MARGIN;
}
",
);

static FOR_EACH: Helper = Helper::new(
    "FOR_EACH",
    &[],
    r"
/* Among the values, `unset` is the filler. */
#define FOR_EACH(x, n, statement) do { \
        __typeof__(*(x)) unset; \
        memset(&unset, 0xA5, sizeof unset); \
        for (long long i = 0; i < (long long)(n); i++) statement; \
    } while (0)
",
);

pub(crate) static LIST: Helper = Helper::new(
    "LIST",
    &[],
    r"
#define LIST(x, ...) ((__typeof__(*(x))[]){__VA_ARGS__})
",
);

pub(crate) static SET: Helper = Helper::new(
    "SET",
    &[&FOR_EACH, &LIST],
    r"
#define SET(x, ...) \
    FOR_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), (x)[i] = LIST(x, __VA_ARGS__)[i])
",
);

pub(crate) static SET_EACH: Helper = Helper::new(
    "SET_EACH",
    &[&FOR_EACH],
    r"
#define SET_EACH(x, n, value) FOR_EACH(x, n, (x)[i] = (value))
",
);

pub(crate) static EXPECT_EACH: Helper = Helper::new(
    "EXPECT_EACH",
    &[&COMPARE, &FOR_EACH],
    r"
#define EXPECT_EACH(x, n, value) FOR_EACH(x, n, { \
        __typeof__(*(x)) want = (value); \
        if ((x)[i] != want) compare(__LINE__, #x, i, (x)[i], want, want); })
",
);

pub(crate) static EXPECT: Helper = Helper::new(
    "EXPECT",
    &[&LIST, &EXPECT_EACH],
    r"
#define EXPECT(x, ...) \
    EXPECT_EACH(x, sizeof LIST(x, __VA_ARGS__) / sizeof *(x), LIST(x, __VA_ARGS__)[i])
",
);

pub(crate) static AT: Helper = Helper::new(
    "AT",
    &[],
    r"
#define AT(type, base, bytes) ((type *)((char *)(base) + (bytes)))
",
);

static GATHERED: Helper = Helper::new(
    "gathered",
    &[],
    r"
/* One member of `count` records, as an array. */
static void *gathered(const unsigned char *first, size_t size, size_t extent, size_t count)
{
    unsigned char *array = malloc(size * count);
    for (size_t i = 0; i < count; i++)
        memcpy(array + i * size, first + i * extent, size);
    return array;
}
",
);

pub(crate) static IN_MEMBER: Helper = Helper::new(
    "IN_MEMBER",
    &[&GATHERED],
    r"
#define IN_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; free(member), member = NULL)
",
);

pub(crate) static SET_MEMBER: Helper = Helper::new(
    "SET_MEMBER",
    &[&GATHERED],
    r"
#define SET_MEMBER(type, ...) \
    for (type *member = gathered(__VA_ARGS__); member; put_back(member, __VA_ARGS__), member = NULL)
static void put_back(void *array, unsigned char *first, size_t size, size_t extent, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(first + i * extent, (char *)array + i * size, size);
    free(array);
}
",
);

pub(crate) static EXPECT_MARGINS: Helper = Helper::new(
    "EXPECT_MARGINS",
    &[&FILLED, &EXPECT_EACH],
    r"
#define EXPECT_MARGINS(x, bytes) do { \
        EXPECT_EACH((unsigned char *)x - MARGIN, MARGIN, FILLER); \
        EXPECT_EACH((unsigned char *)x + bytes, MARGIN, FILLER); \
    } while (0)
",
);

pub(crate) static ADDRESS: Helper = Helper::new(
    "address",
    &[],
    r"
static MPI_Aint address(const void *place)
{
    MPI_Aint result;
    MPI_Get_address(place, &result);
    return result;
}
",
);
