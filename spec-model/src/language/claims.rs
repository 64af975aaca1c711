//! Tokens into `expect` statements.

use super::ast::*;
use super::diagnostic::Fault;
use super::expressions::{expression, operand};
use super::lexer::{Lexeme, Token};
use super::names;
use super::parser::{Input, Parsed, State, advance, is, look, need, take, text, unexpected};
use crate::standard::constants::ERROR_CLASSES;
use crate::standard::readings;
use crate::standard::rules::{self, Rule};
use crate::sync::Wait;

/// A name that may hold dots and hyphens, looked up among `known`.
fn identifier<T: Copy>(
    input: &mut Input,
    what: &str,
    known: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Parsed<T> {
    if look(input, 0).kind != Lexeme::Word {
        return Err(unexpected(input, &format!("the name of a {what}")));
    }
    let start = advance(input).span;
    while look(input, 0).span.start == input.state.last.end
        && matches!(
            look(input, 0).kind,
            Lexeme::Word | Lexeme::Int(_) | Lexeme::Sign("." | "-")
        )
    {
        advance(input);
    }
    let span = start.to(input.state.last);
    let id = text(input, span);
    let found = known
        .clone()
        .find(|(name, _)| name.eq_ignore_ascii_case(id))
        .map(|(_, item)| item);
    found.ok_or_else(|| {
        if crate::standard::names::standard_has(id) && names::constant(id).is_none() {
            return names::no_constant(id, span);
        }
        Fault::new(span, format!("there is no {what} `{id}`"))
            .help(names::nearest(id, known.map(|(name, _)| name)))
    })
}

fn rule(input: &mut Input) -> Parsed<&'static Rule> {
    let known = rules::all().iter().map(|&rule| (rule.id, rule));
    identifier(input, "rule", known)
}

fn answer(input: &mut Input) -> Parsed<String> {
    let Lexeme::Text(words) = look(input, 0).kind.clone() else {
        return Err(unexpected(input, "an answer in quotes, such as \"Yes\""));
    };
    advance(input);
    Ok(words)
}

fn reference(input: &mut Input, subject: Expr) -> Parsed<Reference> {
    let (label, round) = match subject.term {
        Term::Index(parts) => {
            let [label, round] = *parts;
            (label.span, Some(round))
        }
        _ => (subject.span, None),
    };
    let rank = if take(input, "@") {
        Some(operand(input)?)
    } else {
        None
    };
    Ok(Reference {
        span: subject.span.to(input.state.last),
        label: text(input, label).into(),
        round,
        rank,
    })
}

fn claim(input: &mut Input) -> Parsed<Claim> {
    if take(input, "erroneous") {
        let named =
            look(input, 0).kind == Lexeme::Word && !is(input, 0, "under") && !is(input, 0, "means");
        return named.then(|| rule(input)).transpose().map(Claim::Erroneous);
    }
    if is(input, 0, "may") && is(input, 1, "deadlock") {
        for _ in 0..2 {
            _ = advance(input);
        }
        return Ok(Claim::MayDeadlock);
    }
    let subject = expression(input)?;
    if take(input, "unspecified") {
        return Ok(Claim::Unspecified(subject));
    }
    if take(input, "one") {
        return need(input, "of").and_then(|()| Ok(Claim::OneOf(subject, expression(input)?)));
    }
    if !["@", "fails", "must", "may"]
        .iter()
        .any(|next| is(input, 0, next))
    {
        return Ok(Claim::Holds(subject));
    }
    let first = reference(input, subject)?;
    if take(input, "fails") {
        let classes = ERROR_CLASSES.iter().map(|&class| (class, class));
        return Ok(Claim::Fails(
            first,
            take(input, "with")
                .then(|| identifier(input, "class of error", classes))
                .transpose()?,
        ));
    }
    let wait = if take(input, "may") {
        Wait::May
    } else if !take(input, "must") {
        return Err(unexpected(
            input,
            "`must wait for`, `may wait for`, `must not wait for` or `fails`",
        ));
    } else if take(input, "not") {
        Wait::MustNot
    } else {
        Wait::Must
    };
    need(input, "wait")?;
    need(input, "for")?;
    let second = expression(input).and_then(|subject| reference(input, subject))?;
    if let Some(bare) = [&first, &second]
        .into_iter()
        .find(|reference| reference.rank.is_none())
    {
        return Err(
            Fault::new(bare.span, "say at which rank").help(format!("write `{}@0`", bare.label))
        );
    }
    Ok(Claim::Waits(first, wait, second))
}

pub(super) fn expectation(input: &mut Input) -> Parsed<Action> {
    let Token { span, line, .. } = *advance(input);
    input.state.saw_file = false;
    let claim = claim(input)?;
    let known = readings::all()
        .iter()
        .map(|&reading| (reading.name, reading));
    let under = take(input, "under")
        .then(|| identifier(input, "reading", known))
        .transpose()?;
    let span = span.to(input.state.last);
    let means = take(input, "means").then(|| answer(input)).transpose()?;
    let by = (means.is_some() && take(input, "by"))
        .then(|| rule(input))
        .transpose()?;
    let State { ast, saw_file, .. } = &mut input.state;
    ast.expectations.push(Expectation {
        span,
        line,
        claim,
        under,
        means,
        by,
        at_end: *saw_file,
    });
    Ok(Action::Expect(ast.expectations.len() - 1))
}
