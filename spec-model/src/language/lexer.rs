//! Text into tokens.

use super::ast::Span;
use super::diagnostic::Fault;
use crate::settings::limits;
use winnow::ascii::{digit0, digit1, hex_digit1, till_line_ending};
use winnow::combinator::{alt, delimited, dispatch, fail, not, opt, peek, preceded, repeat};
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lexeme {
    Word,
    Int(i128),
    Float(f64),
    Text(String),
    Sign(&'static str),
    /// The end of a line, outside round and square brackets.
    Newline,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Lexeme,
    pub span: Span,
    pub line: u32,
}

fn number(input: &mut &str) -> Result<Lexeme, Fault> {
    let digits = input.bytes().take_while(u8::is_ascii_digit).count();
    // The usual case: a whole number that is followed by a blank or by punctuation.
    if let Some(b' ' | b',' | b']' | b')' | b'\n') = input.as_bytes().get(digits)
        && let Ok(value) = input[..digits].parse::<u64>()
    {
        *input = &input[digits..];
        return Ok(Lexeme::Int(value.into()));
    }
    let hex = preceded(alt(("0x", "0X")), hex_digit1)
        .verify_map(|digits| u64::from_str_radix(digits, 16).ok());
    let decimal = (
        digit1,
        opt(('.', not('.'), digit0)),
        opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1)),
    )
        .take();
    let decimal = decimal.verify_map(|text: &str| {
        if text.contains(['.', 'e', 'E']) {
            text.parse().ok().map(Lexeme::Float)
        } else {
            text.parse::<u64>()
                .ok()
                .map(|value| Lexeme::Int(value.into()))
        }
    });
    let kind = alt((hex.map(|value| Lexeme::Int(value.into())), decimal)).parse_next(input)?;
    not(one_of(|c: char| c.is_alphanumeric() || c == '_'))
        .parse_next(input)
        .map(|()| kind)
}

fn character(quote: char) -> impl FnMut(&mut &str) -> Result<char, Fault> {
    move |input| {
        let escape = alt((
            'n'.value('\n'),
            't'.value('\t'),
            '0'.value('\0'),
            one_of(['\\', '"', '\'']),
        ));
        alt((preceded('\\', escape), none_of([quote, '\\', '\n']))).parse_next(input)
    }
}

fn sign(input: &mut &str) -> Result<Lexeme, Fault> {
    macro_rules! longest {
        ($($sign:literal)*) => { $(if input.starts_with($sign) { $sign } else)* { return fail(input) } };
    }
    // The first that fits is taken, so a sign stands before any that it begins with.
    let sign = longest!(
        "," "(" ")" "[" "]" "==" "!=" "<=" ">=" "<<" ">>" "&&" "||" ".." "=" "{" "}" ";" ":" "?" "@"
        "." "+" "-" "*" "/" "%" "&" "|" "^" "~" "!" "<" ">"
    );
    *input = &input[sign.len()..];
    Ok(Lexeme::Sign(sign))
}

fn word(input: &mut &str) -> Result<(), Fault> {
    let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    *input = &input[input.bytes().take_while(is_inside).count()..];
    Ok(())
}

/// `None` for blanks and comments.
fn token(input: &mut &str) -> Result<Option<Lexeme>, Fault> {
    dispatch! {peek(any);
        '\n' => any.value(Some(Lexeme::Newline)),
        ' ' | '\t' | '\u{a0}' => any.value(None),
        '#' => till_line_ending.value(None),
        '/' => alt((("//", till_line_ending).value(None), sign.map(Some))),
        '0'..='9' => number.map(Some),
        '"' => delimited('"', repeat(0.., character('"')), '"').map(|text| Some(Lexeme::Text(text))),
        '\'' => delimited('\'', character('\''), '\'').map(|c| Some(Lexeme::Int(u32::from(c).into()))),
        'a'..='z' | 'A'..='Z' | '_' => word.value(Some(Lexeme::Word)),
        _ => sign.map(Some),
    }
    .parse_next(input)
}

/// What is wrong with the token that `rest` starts with.
fn misfit(first: char, rest: &str) -> String {
    let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let suffix = after_digits
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or("");
    let is_suffix_of_c = !suffix.is_empty() && suffix.chars().all(|c| "fFlLuU".contains(c));
    match first {
        '0'..='9' if is_suffix_of_c => {
            format!("a number takes no suffix as in C; leave off the `{suffix}`")
        }
        '0'..='9' => "this number is malformed, or has more than 64 bits".into(),
        '"' | '\'' => "this quotation is not closed on its line, or has an unknown escape".into(),
        '“' | '”' | '‘' | '’' => "a typographic quote; use a plain one".into(),
        '\0' => "a NUL byte; save the file as UTF-8".into(),
        _ => format!("unexpected character {first:?}"),
    }
}

/// A leading zero makes a number octal in C. Where that would change its value, nobody can tell
/// which was meant.
fn refuse_octal(digits: &str, decimal: i128, span: Span) -> Result<(), Fault> {
    if digits.starts_with('0')
        && let Ok(octal) = i128::from_str_radix(digits, 8)
        && octal != decimal
    {
        return Err(Fault::new(
            span,
            format!("with its leading zero, `{digits}` is octal in C"),
        )
        .help(format!("write {octal} or {decimal}, whichever is meant")));
    }
    Ok(())
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, Fault> {
    let mut input = text;
    let mut line = 1;
    let (mut tokens, mut open): (Vec<Token>, Vec<(&str, Span)>) =
        (Vec::with_capacity(text.len() / 2), Vec::new());
    let offset = |rest: &str| (text.len() - rest.len()) as u32;
    while let Some(first) = input.chars().next() {
        let start = offset(input);
        let fault = |_| {
            Fault::new(
                Span {
                    start,
                    end: start + first.len_utf8() as u32,
                },
                misfit(first, &text[start as usize..]),
            )
        };
        if input.starts_with("/*") {
            let span = Span {
                start,
                end: start + 2,
            };
            return Err(Fault::new(span, "the language has no `/* */` comments")
                .help("a comment starts with `#` or `//`, and ends with its line".to_string()));
        }
        let Some(kind) = token(&mut input).map_err(fault)? else {
            continue;
        };
        let span = Span {
            start,
            end: offset(input),
        };
        let ends_line = kind == Lexeme::Newline;
        match kind {
            Lexeme::Int(decimal) => refuse_octal(&text[span.range()], decimal, span)?,
            Lexeme::Sign("(" | "[" | "{") if open.len() == limits::NESTING => {
                return Err(Fault::new(
                    span,
                    format!("brackets are nested more than {} deep", limits::NESTING),
                ));
            }
            Lexeme::Sign(bracket @ ("(" | "[" | "{")) => open.push((bracket, span)),
            Lexeme::Sign(bracket @ (")" | "]" | "}")) => match open.pop() {
                Some((opening, _))
                    if matches!((opening, bracket), ("(", ")") | ("[", "]") | ("{", "}")) => {}
                Some((opening, span)) => {
                    return Err(Fault::new(
                        span,
                        format!(
                            "this `{opening}` is not closed before the `{bracket}` on line {line}"
                        ),
                    ));
                }
                None => return Err(Fault::new(span, format!("this `{bracket}` closes nothing"))),
            },
            _ => {}
        }
        if !ends_line || open.iter().all(|(bracket, _)| *bracket == "{") {
            tokens.push(Token { kind, span, line });
        }
        line += u32::from(ends_line);
    }
    if let Some((opening, span)) = open.pop() {
        return Err(Fault::new(
            span,
            format!("this `{opening}` is never closed"),
        ));
    }
    let end = text.trim_end().len() as u32;
    tokens.push(Token {
        kind: Lexeme::End,
        span: Span { start: end, end },
        line,
    });
    Ok(tokens)
}
