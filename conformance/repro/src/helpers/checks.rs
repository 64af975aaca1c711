//! Helpers that compare, complain and give up.

use crate::syntax::Helper;

pub(crate) static GIVE_UP: Helper = Helper::new(
    "give_up",
    &[],
    r#"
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
"#,
);

pub(crate) static CHECK: Helper = Helper::new(
    "CHECK",
    &[&GIVE_UP],
    r#"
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
"#,
);

pub(crate) static ERROR_CLASS: Helper = Helper::new(
    "error_class",
    &[],
    r"
static int error_class(int code)
{
    MPI_Error_class(code, &code);
    return code;
}
",
);

pub(super) static COMPARE: Helper = Helper::new(
    "compare",
    &[],
    r#"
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
"#,
);

pub(crate) static EXPECT_EQ: Helper = Helper::new(
    "EXPECT_EQ",
    &[&COMPARE],
    r"
#define EXPECT_EQ(x, want) compare(__LINE__, #x, -1, x, want, want)
",
);

pub(crate) static EXPECT_TRUE: Helper = Helper::new(
    "EXPECT_TRUE",
    &[&COMPARE],
    r"
#define EXPECT_TRUE(condition) compare(__LINE__, #condition, -1, (condition) != 0, 1, 1)
",
);

pub(crate) static EXPECT_WITHIN: Helper = Helper::new(
    "EXPECT_WITHIN",
    &[&COMPARE],
    r"
#define EXPECT_WITHIN(x, low, high) compare(__LINE__, #x, -1, x, low, high)
",
);

pub(crate) static EITHER: Helper = Helper::new(
    "either",
    &[&COMPARE],
    r"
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
",
);

pub(crate) static OR_ELSE: Helper = Helper::new(
    "or_else",
    &[&EITHER],
    r"
static void or_else(unsigned long long ways)
{
    matched |= wrong ? 0 : current, wrong = 0, current = ways;
}
",
);

pub(crate) static NO_OTHER: Helper = Helper::new(
    "no_other",
    &[&OR_ELSE],
    r#"
static void no_other(void)
{
    or_else(0);
    fclose(complaints);
    if (!matched)
        fprintf(stderr, "rank %d: none of the allowed outcomes came:\n%s", rank, complaint_text);
    free(complaint_text);
    complaints = NULL, wrong = wrong_before + !matched, possible &= matched ? matched : possible;
}
"#,
);

pub(crate) static ALL_AGREE: Helper = Helper::new(
    "all_agree",
    &[&EITHER],
    r#"
static void all_agree(void)
{
    MPI_Allreduce(MPI_IN_PLACE, &possible, 1, MPI_UNSIGNED_LONG_LONG, MPI_BAND, MPI_COMM_WORLD);
    if (!possible && wrong++ == 0 && rank == 0)
        fprintf(stderr, "each result is allowed alone; expected one execution to give them all\n");
    possible = -1;
}
"#,
);
