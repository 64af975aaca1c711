//! What C has and the language lacks. Where a statement cannot be read, a habit of C that shows in
//! it is a better thing to report than the token at which reading stopped.

use super::diagnostic::Fault;
use super::lexer::Lexeme;
use super::parser::{Input, is, look, text};

const LOOP: &str = "write `for k in 0..n { }`";

/// Words that a statement of C starts with: what is wrong, and what to do instead.
const OPENINGS: &[(&[&str], &str, &str)] = &[
    (
        &["do"],
        "the language has no such loop",
        "write `while e { }` or `for k in 0..n { }`; the MPI_Test calls poll until they succeed",
    ),
    (
        &["switch", "case"],
        "the language has no `switch`",
        "write `if e { } else if e { }`",
    ),
    (
        &["break", "continue", "return", "goto", "exit"],
        "the language has no jumps",
        "put what is to be skipped into an `if`",
    ),
    (
        &["printf", "fprintf", "puts", "fflush"],
        "a scenario prints nothing",
        "`mpiref ask` shows every result; state one with `expect x == [1, 2]`",
    ),
    (
        &["assert"],
        "the language has no `assert`",
        "write `expect x == [1, 2]`",
    ),
    (
        &["memset", "memcpy"],
        "the language has no functions on memory",
        "fill or copy a buffer with `x = 0` or `x = y`",
    ),
    (&["free"], "a buffer is never freed", "leave this out"),
    (
        &["struct", "typedef", "union", "enum"],
        "the language has no types of its own",
        "make an MPI datatype `t`, and declare a buffer of it: `t x[4]`",
    ),
    (
        &["const", "static", "extern", "volatile"],
        "a declaration has no qualifiers",
        "write `int x[4]` for a buffer, and `n = 3` for a value",
    ),
];

/// Words inside a statement.
const WORDS: &[(&[&str], &str, &str)] = &[
    (
        &["sizeof"],
        "the language has no `sizeof`",
        "write `n = MPI_Type_size(MPI_INT)` first, or `len(x)` for the length of a buffer",
    ),
    (
        &["malloc", "calloc"],
        "the language has no `malloc`",
        "the length of a buffer may be computed: `int x[2 * size]`",
    ),
];

const HANDLE_TYPES: &[&str] = &[
    "MPI_Comm",
    "MPI_Datatype",
    "MPI_Errhandler",
    "MPI_File",
    "MPI_Group",
    "MPI_Info",
    "MPI_Message",
    "MPI_Op",
    "MPI_Request",
    "MPI_Status",
];

fn fault(input: &Input, ahead: usize, message: &str, help: &str) -> Option<Fault> {
    Some(Fault::new(look(input, ahead).span, message).help(help.to_string()))
}

fn listed(input: &Input, ahead: usize, habits: &[(&[&str], &str, &str)]) -> Option<Fault> {
    let mut habits = habits.iter();
    let (_, message, help) =
        habits.find(|(words, ..)| words.iter().any(|word| is(input, ahead, word)))?;
    fault(input, ahead, message, help)
}

/// Whether the statement, without a block that it may have, has a token this far on.
fn goes_on(input: &Input, ahead: usize) -> bool {
    !matches!(
        look(input, ahead).kind,
        Lexeme::Newline | Lexeme::End | Lexeme::Sign(";" | "{" | "}")
    )
}

/// A habit that shows in how the statement starts.
fn in_opening(input: &Input) -> Option<Fault> {
    let first = text(input, look(input, 0).span);
    let is_word = |ahead| look(input, ahead).kind == Lexeme::Word;
    if is(input, 1, "=") {
        // Any word may be the name of a value.
        return None;
    }
    if is(input, 0, "for") && is(input, 1, "(") {
        return fault(
            input,
            1,
            "a loop has no round brackets and no three parts, as in C",
            LOOP,
        );
    }
    if HANDLE_TYPES
        .iter()
        .any(|name| name.eq_ignore_ascii_case(first))
    {
        let help = "a call names its outputs left of `=`, as in `c = MPI_Comm_dup(MPI_COMM_WORLD)`";
        return fault(input, 0, "handles and statuses are not declared", help);
    }
    if is_word(0)
        && is_word(1)
        && is(input, 2, "(")
        && !["if", "for", "while", "once", "expect"].contains(&first)
    {
        let help = "a scenario is the body of `main`, from after MPI_Init to before MPI_Finalize";
        return fault(
            input,
            1,
            "the language has no definitions of functions",
            help,
        );
    }
    if super::names::c_type(first).is_some() && is(input, 1, "*") {
        return fault(
            input,
            1,
            "the language has no pointers",
            "declare a buffer: `int x[2 * size]`",
        );
    }
    listed(input, 0, OPENINGS)
}

/// A habit that starts `ahead` tokens into the statement.
fn in_the_middle(input: &Input, ahead: usize) -> Option<Fault> {
    let touches = look(input, ahead).span.end == look(input, ahead + 1).span.start;
    let is_pair =
        |first, second| touches && is(input, ahead, first) && is(input, ahead + 1, second);
    let assigns = ["+", "-", "*", "/", "%", "|", "&", "^"]
        .iter()
        .any(|sign| is_pair(sign, "="));
    // Anywhere else two signs in a row are arithmetic.
    let is_outermost = ahead == 0 || !goes_on(input, ahead + 2);
    if assigns || is_outermost && (is_pair("+", "+") || is_pair("-", "-")) {
        return fault(
            input,
            ahead,
            "the language has no `++`, `+=` and their like",
            "write `n = n + 1`",
        );
    }
    let inside = text(input, look(input, ahead + 1).span);
    if is(input, ahead, "(")
        && super::names::c_type(inside).is_some()
        && !super::names::is_mpi(inside)
        && (is(input, ahead + 2, ")") || is(input, ahead + 2, "*"))
    {
        return fault(
            input,
            ahead,
            "the language has no casts",
            "a value takes the type of the buffer that it is stored in",
        );
    }
    listed(input, ahead, WORDS)
}

/// The habit of C in the statement that `input` stands before, if it has one. A block inside it is
/// not looked at.
pub(super) fn find(input: &Input) -> Option<Fault> {
    let mut tokens = (0..).take_while(|&ahead| goes_on(input, ahead));
    in_opening(input).or_else(|| tokens.find_map(|ahead| in_the_middle(input, ahead)))
}
