//! Tokens into statements.

use super::ast::*;
use super::claims::expectation;
use super::diagnostic::Fault;
use super::expressions::{expression, list, operand, range};
use super::habits;
use super::lexer::{Lexeme, Token};
use super::names;
use crate::procedures::Procedure;
use crate::program::Site;
use crate::settings::limits;
use crate::standard::constants::Named;
use foldhash::{HashMap, HashMapExt};
use winnow::combinator::opt;
use winnow::prelude::*;
use winnow::stream::{Stateful, Stream, TokenSlice};
use winnow::token::any;

pub(super) type Input<'a> = Stateful<TokenSlice<'a, Token>, State<'a>>;
pub(super) type Parsed<T> = Result<T, Fault>;

#[derive(Debug)]
pub(super) struct State<'a> {
    text: &'a str,
    pub ast: Ast,
    numbers: HashMap<&'a str, Name>,
    /// The token taken last.
    pub last: Span,
    pub depth: usize,
    pub saw_file: bool,
}

const KEYWORDS: &[&str] = &["if", "else", "for", "in", "expect", "ranks"];

/// The token `ahead` places on, or the last.
pub(super) fn look<'a>(input: &Input<'a>, ahead: usize) -> &'a Token {
    let rest: &'a [Token] = input.input.peek_finish();
    &rest[ahead.min(rest.len() - 1)]
}

pub(super) fn text<'a>(input: &Input<'a>, span: Span) -> &'a str {
    &input.state.text[span.range()]
}

/// Whether a token is this sign or word.
#[inline]
pub(super) fn is(input: &Input, ahead: usize, wanted: &str) -> bool {
    let token = look(input, ahead);
    match token.kind {
        Lexeme::Sign(sign) => sign == wanted,
        Lexeme::Word => input.state.text.as_bytes()[token.span.range()] == *wanted.as_bytes(),
        _ => false,
    }
}

pub(super) fn advance<'a>(input: &mut Input<'a>) -> &'a Token {
    let token = look(input, 0);
    let taken: Parsed<Option<&Token>> =
        opt(any.verify(|token: &&Token| token.kind != Lexeme::End)).parse_next(input);
    if let Ok(Some(token)) = taken {
        input.state.last = token.span;
    }
    token
}

#[inline]
pub(super) fn take(input: &mut Input, wanted: &str) -> bool {
    is(input, 0, wanted) && advance(input).kind != Lexeme::End
}

pub(super) fn unexpected(input: &Input, expected: &str) -> Fault {
    let token = look(input, 0);
    let (found, span) = match token.kind {
        Lexeme::Newline | Lexeme::End => (
            "the end of the line".into(),
            Span {
                end: token.span.start,
                ..token.span
            },
        ),
        Lexeme::Text(_) => ("a string".into(), token.span),
        _ => (format!("`{}`", text(input, token.span)), token.span),
    };
    Fault::new(span, format!("expected {expected}, found {found}"))
}

pub(super) fn need(input: &mut Input, wanted: &str) -> Parsed<()> {
    if take(input, wanted) {
        Ok(())
    } else {
        Err(unexpected(input, &format!("`{wanted}`")))
    }
}

pub(super) fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let token = look(input, 0);
    if token.kind != Lexeme::Word || KEYWORDS.contains(&text(input, token.span)) {
        return Err(unexpected(input, "a name"));
    }
    advance(input);
    Ok(text(input, token.span))
}

pub(super) fn intern<'a>(input: &mut Input<'a>, word: &'a str) -> Name {
    let State { ast, numbers, .. } = &mut input.state;
    *numbers.entry(word).or_insert_with(|| {
        ast.names.push(word.into());
        ast.names.len() as Name - 1
    })
}

/// A name that is about to get a value.
pub(super) fn variable(input: &mut Input) -> Parsed<Name> {
    let word = word(input)?;
    if names::is_mpi(word) || ["rank", "size", "NULL"].contains(&word) {
        return Err(Fault::new(
            input.state.last,
            format!("`{word}` is predefined or reserved, and cannot be given a value"),
        ));
    }
    Ok(intern(input, word))
}

pub(super) fn parse(text: &str, tokens: &[Token]) -> Parsed<Ast> {
    let state = State {
        text,
        ast: Ast::default(),
        numbers: HashMap::with_capacity(28),
        last: Span::default(),
        depth: 0,
        saw_file: false,
    };
    let mut input = Stateful {
        input: TokenSlice::new(tokens),
        state,
    };
    for name in ["rank", "size"] {
        intern(&mut input, name);
    }
    let body = statements(&mut input, true)?;
    let ast = Ast {
        body,
        ..input.state.ast
    };
    if ast.sizes.is_empty() {
        let first = tokens
            .iter()
            .find(|token| token.kind != Lexeme::Newline)
            .map_or(Span::default(), |token| token.span);
        return Err(
            Fault::new(first, "the scenario does not say how many ranks run it")
                .help("start with a line such as `ranks 4`".to_string()),
        );
    }
    let references = ast
        .expectations
        .iter()
        .flat_map(|expectation| match &expectation.claim {
            Claim::Waits(first, _, second) => vec![first, second],
            Claim::Fails(only, _) => vec![only],
            _ => Vec::new(),
        });
    let labels: std::collections::HashSet<&str> = ast
        .sites
        .iter()
        .filter_map(|site| site.label.as_deref())
        .collect();
    if let Some(Reference { span, label, .. }) = references
        .into_iter()
        .find(|reference| !labels.contains(&*reference.label))
    {
        return Err(Fault::new(*span, format!("no call is labelled `{label}`"))
            .help(names::nearest(label, labels)));
    }
    Ok(ast)
}

fn statements<'a>(input: &mut Input<'a>, outermost: bool) -> Parsed<Vec<Statement>> {
    let mut body = Vec::new();
    let ends = |input: &Input| matches!(look(input, 0).kind, Lexeme::End | Lexeme::Sign("}"));
    let separates =
        |input: &Input| matches!(look(input, 0).kind, Lexeme::Newline | Lexeme::Sign(";"));
    while !ends(input) {
        if separates(input) {
            advance(input);
            continue;
        }
        let start = input.input.checkpoint();
        let habit_or = |input: &mut Input<'a>, fault: Fault| {
            input.input.reset(&start);
            habits::find(input).unwrap_or(fault)
        };
        if outermost && take(input, "ranks") {
            sizes(input)?;
        } else {
            let Token { span, line, .. } = *look(input, 0);
            let action = action(input).map_err(|fault| habit_or(input, fault))?;
            body.push(Statement {
                span: span.to(input.state.last),
                line,
                action,
            });
        }
        if !ends(input) && !separates(input) && text(input, input.state.last) != "}" {
            let fault = unexpected(input, "the end of the statement");
            return Err(habit_or(input, fault));
        }
    }
    Ok(body)
}

fn sizes(input: &mut Input) -> Parsed<()> {
    if !input.state.ast.sizes.is_empty() {
        return Err(
            Fault::new(input.state.last, "there is a `ranks` line already")
                .help("list several sizes as in `ranks 1, 2, 5`".to_string()),
        );
    }
    loop {
        let Token {
            kind: Lexeme::Int(size),
            span,
            ..
        } = *look(input, 0)
        else {
            return Err(unexpected(input, "a number of ranks"));
        };
        let sizes = &mut input.state.ast.sizes;
        if !(1..=limits::ASKED_RANKS.into()).contains(&size) || sizes.len() == limits::SIZES {
            return Err(Fault::new(
                span,
                format!(
                    "a scenario takes up to {} sizes, each from 1 to {} ranks",
                    limits::SIZES,
                    limits::ASKED_RANKS
                ),
            ));
        }
        if !sizes.contains(&(size as u32)) {
            sizes.push(size as u32);
        }
        advance(input);
        if !take(input, ",") {
            return Ok(());
        }
    }
}

fn block(input: &mut Input) -> Parsed<Vec<Statement>> {
    while look(input, 0).kind == Lexeme::Newline {
        advance(input);
    }
    need(input, "{").map_err(|fault| {
        fault.help("the body stands in braces, even if it is one statement".to_string())
    })?;
    let body = statements(input, false)?;
    need(input, "}").map(|()| body)
}

fn action(input: &mut Input) -> Parsed<Action> {
    if take(input, "if") {
        return conditional(input);
    }
    if take(input, "for") {
        return Ok(Action::For(Box::new(range(input)?), block(input)?));
    }
    if starts_while(input) {
        advance(input);
        return repetition(input);
    }
    if is(input, 0, "expect") {
        return expectation(input);
    }
    if look(input, 0).kind != Lexeme::Word || KEYWORDS.iter().any(|keyword| is(input, 0, keyword)) {
        return Err(unexpected(input, "a statement"));
    }
    if is(input, 0, "file") && is(input, 1, "(") {
        advance(input);
        let name = operand(input)?;
        return need(input, "=").and_then(|()| {
            Ok(Action::File {
                name,
                value: expression(input)?,
            })
        });
    }
    if look(input, 1).kind == Lexeme::Word && !starts_single_poll(input) {
        return declaration(input);
    }
    let label = if is(input, 1, ":") {
        Some(word(input)?.to_string())
    } else {
        None
    };
    take(input, ":");
    let mut targets = Vec::new();
    while !is(input, 1, "(") && !starts_single_poll(input) {
        let start = look(input, 0).span;
        let name = variable(input)?;
        let index = if take(input, "[") {
            Some(expression(input).and_then(|index| need(input, "]").map(|()| index))?)
        } else {
            None
        };
        targets.push(Target {
            span: start.to(input.state.last),
            name,
            index,
        });
        if !take(input, ",") {
            need(input, "=")?;
            break;
        }
    }
    if starts_single_poll(input) {
        advance(input);
        return call(input, label, targets, true);
    }
    let callee = text(input, look(input, 0).span);
    if is(input, 1, "(")
        && look(input, 0).kind == Lexeme::Word
        && (targets.is_empty() || names::is_mpi(callee))
    {
        return call(input, label, targets, false);
    }
    match targets.pop() {
        Some(target) if targets.is_empty() && label.is_none() => {
            Ok(Action::Assign(target, expression(input)?))
        }
        _ => Err(unexpected(input, "a call of an MPI procedure")),
    }
}

/// `while` and `once` are no reserved words, so a value, a label or a datatype may be called so.
fn starts_while(input: &Input) -> bool {
    let mut line = (1..).take_while(|&ahead| {
        !matches!(
            look(input, ahead).kind,
            Lexeme::Newline | Lexeme::End | Lexeme::Sign(";" | "=" | "}")
        )
    });
    let has_block = line.any(|ahead| is(input, ahead, "{"));
    let gives_name = ["=", ":", ",", "["].iter().any(|sign| is(input, 1, sign));
    let declares = look(input, 1).kind == Lexeme::Word && is(input, 2, "[");
    is(input, 0, "while") && (has_block && !is(input, 1, ":") || !gives_name && !declares)
}

fn starts_single_poll(input: &Input) -> bool {
    is(input, 0, "once") && look(input, 1).kind == Lexeme::Word && is(input, 2, "(")
}

fn repetition(input: &mut Input) -> Parsed<Action> {
    let condition = expression(input)?;
    let mut body = block(input)?;
    // A loop that does nothing but poll until it succeeds is one call that does so.
    if let [
        Statement {
            action: Action::Call(call),
            ..
        },
    ] = &mut body[..]
        && flag_of(call).is_some_and(|flag| tests_for_zero(&condition, flag))
    {
        call.polls_once = false;
    }
    Ok(Action::While(condition, body))
}

/// The name that gets the output by which a poll tells its success.
fn flag_of(call: &CallStatement) -> Option<Name> {
    let before = &call.procedure.params[..call.procedure.polled()?];
    let target = call
        .targets
        .get(before.iter().filter(|param| param.is_result()).count())?;
    target.index.is_none().then_some(target.name)
}

/// Whether a condition is `!name` or `name == 0`.
fn tests_for_zero(condition: &Expr, name: Name) -> bool {
    let is_name = |expr: &Expr| matches!(expr.term, Term::Name(own) if own == name);
    match &condition.term {
        Term::Unary("!", operand) => is_name(operand),
        Term::Chain(first, rest) => {
            is_name(first)
                && matches!(
                    rest[..],
                    [(
                        "==",
                        Expr {
                            term: Term::Int(0),
                            ..
                        }
                    )]
                )
        }
        _ => false,
    }
}

fn conditional(input: &mut Input) -> Parsed<Action> {
    let mut arms = vec![(Some(expression(input)?), block(input)?)];
    loop {
        let blank = (0..)
            .take_while(|&ahead| look(input, ahead).kind == Lexeme::Newline)
            .count();
        if !is(input, blank, "else")
            || arms
                .last()
                .is_some_and(|(condition, _)| condition.is_none())
        {
            return Ok(Action::If(arms));
        }
        for _ in 0..=blank {
            _ = advance(input);
        }
        arms.push((
            if take(input, "if") {
                Some(expression(input)?)
            } else {
                None
            },
            block(input)?,
        ));
    }
}

fn declaration(input: &mut Input) -> Parsed<Action> {
    let start = look(input, 0).span;
    let mut words = Vec::new();
    while look(input, 0).kind == Lexeme::Word && look(input, 1).kind == Lexeme::Word {
        words.push(word(input)?);
    }
    let span = start.to(input.state.last);
    let term = match (names::c_type(&words.join(" ")), &words[..]) {
        (Some(basic), _) => Term::Constant(Constant::Handle(Named::Basic(basic))),
        (None, [only]) => super::expressions::named(input, only, span)?,
        _ => {
            return Err(Fault::new(
                span,
                "this is no C type that MPI has a datatype for",
            ));
        }
    };
    let name = variable(input)?;
    if !take(input, "[") {
        return Err(unexpected(input, "`[`").help(
            "a buffer has a length, as in `int x[1]`; a plain value needs no type: `n = 3`"
                .to_string(),
        ));
    }
    let len = if is(input, 0, "]") {
        None
    } else {
        Some(expression(input)?)
    };
    need(input, "]")?;
    let value = if take(input, "=") {
        Some(expression(input)?)
    } else {
        None
    };
    if len.is_none() && value.is_none() {
        return Err(unexpected(
            input,
            "`=` and the values that give the buffer its length",
        ));
    }
    Ok(Action::Declare {
        element: Expr { span, term },
        name,
        len,
        value,
    })
}

fn call(
    input: &mut Input,
    label: Option<String>,
    targets: Vec<Target>,
    polls_once: bool,
) -> Parsed<Action> {
    let line = look(input, 0).line;
    let name = word(input)?;
    let start = input.state.last;
    let Some(procedure) = Procedure::named(name) else {
        return Err(names::no_procedure(name, start));
    };
    if let Some(reason) = procedure.live_only() {
        return Err(
            Fault::new(start, format!("a scenario cannot call `{name}`")).help(reason.to_string()),
        );
    }
    if polls_once && procedure.polled().is_none() {
        return Err(Fault::new(
            start,
            format!("`once` goes with a call that polls, and `{name}` does not"),
        ));
    }
    need(input, "(")?;
    let args = list(input, ")")?;
    let span = start.to(input.state.last);
    let count = |keep: fn(&crate::procedures::Param) -> bool| {
        procedure.params.iter().filter(|param| keep(param)).count()
    };
    let inputs = count(|param| param.is_input());
    let results = count(|param| param.is_result());
    let signature = || format!("the call is `{}`", procedure.signature());
    if args.len() != inputs {
        return Err(Fault::new(
            span,
            format!(
                "{} takes {inputs} arguments, not {}",
                procedure.name,
                args.len()
            ),
        )
        .help(signature()));
    }
    if let Some(extra) = targets.get(results) {
        return Err(Fault::new(
            extra.span,
            format!(
                "{} has {results} results, not {}",
                procedure.name,
                targets.len()
            ),
        )
        .help(signature()));
    }
    let ast = &mut input.state.ast;
    ast.sites.push(Site { line, label });
    ast.calls.push(span);
    Ok(Action::Call(CallStatement {
        site: ast.sites.len() as u32 - 1,
        targets,
        procedure,
        args,
        polls_once,
    }))
}
