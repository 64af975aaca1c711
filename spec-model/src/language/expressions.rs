//! Tokens into expressions, with C's precedences.

use super::ast::*;
use super::diagnostic::Fault;
use super::lexer::Lexeme;
use super::names;
use super::parser::{
    Input, Parsed, advance, intern, is, look, need, take, unexpected, variable, word,
};
use crate::procedures::Procedure;
use crate::program::Arg;
use crate::settings::limits;

fn precedence(sign: &str) -> Option<u8> {
    Some(match sign {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | "<=" | ">" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => return None,
    })
}

fn deepen(input: &mut Input) -> Parsed<()> {
    input.state.depth += 1;
    if input.state.depth > limits::NESTING {
        return Err(Fault::new(
            look(input, 0).span,
            format!(
                "the expression is nested more than {} deep",
                limits::NESTING
            ),
        ));
    }
    Ok(())
}

/// Parses something that stands inside something else.
fn nested<'a, T>(
    input: &mut Input<'a>,
    parse: impl FnOnce(&mut Input<'a>) -> Parsed<T>,
) -> Parsed<T> {
    let depth = input.state.depth;
    let parsed = deepen(input).and_then(|()| parse(input));
    input.state.depth = depth;
    parsed
}

fn since(input: &Input, start: Span, term: Term) -> Expr {
    Expr {
        span: start.to(input.state.last),
        term,
    }
}

pub(super) fn expression(input: &mut Input) -> Parsed<Expr> {
    nested(input, |input| {
        let condition = binary(input, 1)?;
        if !take(input, "?") {
            return Ok(condition);
        }
        let start = condition.span;
        let yes = expression(input)?;
        need(input, ":")?;
        let parts = Box::new([condition, yes, expression(input)?]);
        Ok(since(input, start, Term::Conditional(parts)))
    })
}

fn operator(input: &Input) -> Option<(&'static str, u8)> {
    let Lexeme::Sign(sign) = look(input, 0).kind else {
        return None;
    };
    Some((sign, precedence(sign)?))
}

fn binary(input: &mut Input, weakest: u8) -> Parsed<Expr> {
    let mut left = unary(input)?;
    while let Some((_, level)) = operator(input).filter(|&(_, level)| level >= weakest) {
        let mut rest = Vec::new();
        while let Some((sign, _)) = operator(input).filter(|&(_, own)| own == level) {
            advance(input);
            rest.push((sign, nested(input, |input| binary(input, level + 1))?));
        }
        left = since(input, left.span, Term::Chain(Box::new(left), rest));
    }
    Ok(left)
}

fn unary(input: &mut Input) -> Parsed<Expr> {
    if let Lexeme::Sign(sign @ ("-" | "+" | "!" | "~" | "&")) = look(input, 0).kind {
        let start = advance(input).span;
        let operand = Box::new(nested(input, unary)?);
        return Ok(since(input, start, Term::Unary(sign, operand)));
    }
    let mut expr = operand(input)?;
    loop {
        let start = expr.span;
        let term = if take(input, "[") {
            let index = expression(input)?;
            need(input, "]")?;
            Term::Index(Box::new([expr, index]))
        } else if take(input, ".") {
            let field = match word(input)?.to_ascii_uppercase().as_str() {
                "MPI_SOURCE" => Field::Source,
                "MPI_TAG" => Field::Tag,
                _ => {
                    return Err(Fault::new(
                        input.state.last,
                        "a status has the fields MPI_SOURCE and MPI_TAG",
                    ));
                }
            };
            Term::Field(Box::new(expr), field)
        } else {
            return Ok(expr);
        };
        deepen(input)?;
        expr = since(input, start, term);
    }
}

/// Expressions with commas between them, up to a closing bracket.
pub(super) fn list(input: &mut Input, closing: &str) -> Parsed<Vec<Expr>> {
    let mut items = Vec::new();
    while !take(input, closing) {
        items.push(expression(input)?);
        if !take(input, ",") && !is(input, 0, closing) {
            return Err(unexpected(input, &format!("`,` or `{closing}`")));
        }
    }
    Ok(items)
}

/// `k in a..b`.
pub(super) fn range(input: &mut Input) -> Parsed<Range> {
    let name = variable(input)?;
    need(input, "in")?;
    let from = expression(input)?;
    need(input, "..")?;
    Ok(Range {
        name,
        from,
        to: expression(input)?,
    })
}

pub(super) fn named<'a>(input: &mut Input<'a>, word: &'a str, span: Span) -> Parsed<Term> {
    match word {
        "NULL" => Ok(Term::Constant(Constant::Special(Arg::Null))),
        _ if !names::is_mpi(word) => Ok(Term::Name(intern(input, word))),
        _ => names::constant(word)
            .map(Term::Constant)
            .ok_or_else(|| names::no_constant(word, span)),
    }
}

fn function(input: &mut Input, name: &str, span: Span) -> Parsed<Term> {
    let function = match name {
        "min" => Function::Min,
        "max" => Function::Max,
        "sum" => Function::Sum,
        "len" => Function::Len,
        "file" => Function::File,
        _ if names::is_mpi(name) && Procedure::named(name).is_none() => {
            return Err(names::no_procedure(name, span));
        }
        _ if names::is_mpi(name) => {
            return Err(Fault::new(span, "a call is a statement of its own")
                .help(format!("write `x = {name}(...)` first")));
        }
        _ => {
            return Err(Fault::new(span, format!("there is no function `{name}`"))
                .help("there are `min`, `max`, `sum` and `len`".to_string()));
        }
    };
    input.state.saw_file |= function == Function::File;
    let args = list(input, ")")?;
    if args.is_empty() || args.len() > 1 && matches!(function, Function::Len | Function::File) {
        return Err(Fault::new(
            span.to(input.state.last),
            format!("`{name}` cannot take {} arguments", args.len()),
        ));
    }
    Ok(Term::Function(function, args))
}

fn square(input: &mut Input) -> Parsed<Term> {
    if take(input, "]") {
        return Ok(Term::List(Vec::new()));
    }
    let first = expression(input)?;
    if take(input, "for") {
        let range = Box::new(range(input)?);
        return need(input, "]").map(|()| Term::Comprehension(Box::new(first), range));
    }
    if !take(input, ",") && !is(input, 0, "]") {
        return Err(unexpected(input, "`,` or `]`"));
    }
    Ok(Term::List(
        std::iter::once(first).chain(list(input, "]")?).collect(),
    ))
}

fn info(input: &mut Input) -> Parsed<Term> {
    let opening = input.state.last;
    let mut hints = Vec::new();
    while !take(input, "}") {
        if look(input, 0).kind == Lexeme::Newline || is(input, 0, ",") {
            advance(input);
            continue;
        }
        let key = expression(input)?;
        if is(input, 0, ",") || is(input, 0, "}") {
            let help = "write `[1, 2]`; braces hold hints, as in {\"cb_nodes\": \"2\"}";
            return Err(Fault::new(
                opening,
                "a list stands in square brackets, not in braces as in C",
            )
            .help(help.to_string()));
        }
        need(input, ":")?;
        hints.push((key, expression(input)?));
    }
    Ok(Term::Info(hints))
}

pub(super) fn operand(input: &mut Input) -> Parsed<Expr> {
    let token = look(input, 0);
    let term = match &token.kind {
        Lexeme::Word => {
            let name = word(input).map_err(|_| unexpected(input, "a value"))?;
            if take(input, "(") {
                function(input, name, token.span)?
            } else {
                named(input, name, token.span)?
            }
        }
        Lexeme::Int(_) | Lexeme::Float(_) | Lexeme::Text(_) | Lexeme::Sign("(" | "[" | "{") => {
            match &advance(input).kind {
                Lexeme::Int(value) => Term::Int(*value),
                Lexeme::Float(value) => Term::Float(*value),
                Lexeme::Text(text) => Term::Text(text.as_str().into()),
                Lexeme::Sign("[") => square(input)?,
                Lexeme::Sign("{") => info(input)?,
                _ => expression(input).and_then(|inner| need(input, ")").map(|()| inner.term))?,
            }
        }
        _ => return Err(unexpected(input, "a value")),
    };
    Ok(since(input, token.span, term))
}
