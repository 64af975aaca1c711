//! One piece of C for several that differ only in integers, which formulas then give.

use super::expr::{Expr, SMALL, Token};
use super::statement::{Statement, tokens};
use super::sum::Sum;
use std::slice;

/// What the pieces go by.
#[derive(Clone, Copy)]
pub(crate) enum Axis {
    Rank,
    /// The rounds of a loop, with the name of its counter.
    Round(&'static str),
}

/// What follows a loop's counter in a term, and the term's value in a round.
type Rhythm = (&'static str, fn(i64) -> i64);

const STEADY: Rhythm = ("", |k| k);
const RHYTHMS: [Rhythm; 6] = [
    STEADY,
    (" % 2", |k| k % 2),
    (" / 2", |k| k / 2),
    (" / 2 % 2", |k| k / 2 % 2),
    (" % 3", |k| k % 3),
    (" % 4", |k| k % 4),
];
/// Fewer rounds show no rhythm.
const ROUNDS_FOR_A_RHYTHM: usize = 4;

/// The base and the slope of a line through all points.
fn line_through(points: &[(i64, i64)]) -> Option<(i64, i64)> {
    let (x0, y0) = points[0];
    let (x1, y1) = points.iter().find(|(x, _)| *x != x0)?;
    let slope = (y1 - y0) / (x1 - x0);
    let base = y0 - slope * x0;
    let fits = |&(x, y): &(i64, i64)| y == base + slope * x;
    (base.abs() < SMALL && points.iter().all(fits)).then_some((base, slope))
}

impl Axis {
    /// One that gives each rank or round its own.
    pub(crate) fn share<T: Shared>(self, own: &[(u32, T)]) -> Option<T> {
        if own.is_empty() {
            return None;
        }
        let borrowed: Vec<_> = own.iter().map(|(at, value)| (*at, value)).collect();
        T::shared(self, &borrowed)
    }

    /// One sum for several that differ in their constants.
    fn sum(self, sums: &[(u32, Sum)]) -> Option<Sum> {
        let terms = &sums[0].1.terms;
        if sums.iter().any(|(_, sum)| sum.terms != *terms) {
            return None;
        }
        let (variable, rhythms) = match self {
            Axis::Round(counter) if sums.len() >= ROUNDS_FOR_A_RHYTHM => (counter, &RHYTHMS[..]),
            Axis::Round(counter) => (counter, &[STEADY][..]),
            Axis::Rank => ("rank", &[STEADY][..]),
        };
        rhythms.iter().find_map(|(suffix, value)| {
            let point = |(at, sum): &(u32, Sum)| (value(i64::from(*at)), sum.constant);
            let (constant, slope) = line_through(&sums.iter().map(point).collect::<Vec<_>>())?;
            // Any two values lie on a line, so two ranks get a formula only if it is a natural one.
            let is_natural = matches!(self, Axis::Round(_))
                || sums.len() > 2
                || slope.abs() == 1
                || slope % 10 == 0;
            let terms = terms.clone();
            is_natural.then(|| Sum { terms, constant }.plus(slope, &format!("{variable}{suffix}")))
        })
    }
}

pub(crate) trait Shared: Sized {
    /// There is at least one in `own`.
    fn shared(axis: Axis, own: &[(u32, &Self)]) -> Option<Self>;
}

/// One part of each value, if each has that part.
fn parts<'a, T, P>(
    own: &[(u32, &'a T)],
    part: impl Fn(&'a T) -> Option<P>,
) -> Option<Vec<(u32, P)>> {
    own.iter()
        .map(|&(at, whole)| Some((at, part(whole)?)))
        .collect()
}

impl Shared for Token {
    fn shared(axis: Axis, own: &[(u32, &Token)]) -> Option<Token> {
        let first = own[0].1;
        if own.iter().all(|(_, token)| *token == first) {
            return Some(first.clone());
        }
        if let Token::ByRank { size, .. } = *first {
            let all = parts(own, |token| match token {
                Token::ByRank { values, .. } => Some(values),
                _ => None,
            })?;
            let values = Vec::shared(axis, &all)?;
            return Some(Token::ByRank { values, size });
        }
        let sums = parts(own, |token| match token {
            Token::Int(value) => Some(Sum::new(*value)),
            Token::Sum(sum) => Some(sum.clone()),
            _ => None,
        })?;
        axis.sum(&sums).map(Token::Sum)
    }
}

/// One rank's value in a [`Token::ByRank`].
impl Shared for (u32, Expr) {
    fn shared(axis: Axis, own: &[(u32, &Self)]) -> Option<Self> {
        let rank = own[0].1.0;
        let values = parts(own, |(other, value)| (*other == rank).then_some(value))?;
        Some((rank, Expr::shared(axis, &values)?))
    }
}

impl<T: Shared> Shared for Vec<T> {
    fn shared(axis: Axis, own: &[(u32, &Vec<T>)]) -> Option<Vec<T>> {
        let len = own[0].1.len();
        if own.iter().any(|(_, row)| row.len() != len) {
            return None;
        }
        (0..len)
            .map(|i| T::shared(axis, &parts(own, |row| row.get(i))?))
            .collect()
    }
}

impl Shared for Expr {
    fn shared(axis: Axis, own: &[(u32, &Expr)]) -> Option<Expr> {
        Vec::shared(axis, &parts(own, |expr| Some(&expr.0))?).map(Expr)
    }
}

impl Shared for Statement {
    fn shared(axis: Axis, own: &[(u32, &Statement)]) -> Option<Statement> {
        match own[0].1 {
            Statement::Simple(_) => {
                let exprs = parts(own, |statement| match statement {
                    Statement::Simple(expr) => Some(expr),
                    _ => None,
                })?;
                Expr::shared(axis, &exprs).map(Statement::Simple)
            }
            Statement::Block { .. } => {
                let blocks = parts(own, |statement| match statement {
                    Statement::Block { head, body } => Some((head, body)),
                    _ => None,
                })?;
                let (heads, bodies): (Vec<_>, Vec<_>) = blocks
                    .into_iter()
                    .map(|(at, (head, body))| ((at, head), (at, body)))
                    .unzip();
                Some(Statement::Block {
                    head: Expr::shared(axis, &heads)?,
                    body: Vec::shared(axis, &bodies)?,
                })
            }
            first => own
                .iter()
                .all(|(_, other)| *other == first)
                .then(|| first.clone()),
        }
    }
}

/// A statement without its integers. Only statements with one outline can be shared.
pub(crate) fn outline(statement: &Statement) -> String {
    fn of(token: &Token) -> String {
        match token {
            Token::Int(_) | Token::Sum(_) => "#".into(),
            Token::ByRank { values, .. } => {
                let tokens = values.iter().flat_map(|(_, value)| &value.0);
                tokens.map(of).collect()
            }
            other => other.text(),
        }
    }
    let all = tokens(slice::from_ref(statement));
    all.into_iter().map(of).collect()
}
