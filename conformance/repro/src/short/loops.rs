//! Rolls statements that repeat back into loops, and puts those of some ranks under an `if`.

use crate::syntax::{Axis, Code, Condition, Expr, Statement, c, outline};
use std::collections::{BTreeSet, HashMap};

/// The counters of loops that lie within each other.
const COUNTERS: [&str; 3] = ["k", "m", "n"];
/// The most statements in the body of a loop.
const LONGEST_BODY: usize = 48;
/// A loop has to save this many statements.
const LEAST_SAVING: usize = 3;
/// Fewer rounds may have no formula although more have one.
const FEW_ROUNDS: usize = 4;

/// A statement, and the ranks that run it.
#[derive(Clone)]
pub(super) struct Piece {
    ranks: Vec<u32>,
    statement: Statement,
    /// Those of the loops in it.
    counters: BTreeSet<&'static str>,
}

impl Piece {
    pub(super) fn new(ranks: Vec<u32>, statement: Statement) -> Piece {
        Piece {
            ranks,
            statement,
            counters: BTreeSet::new(),
        }
    }
}

pub(super) fn laid_out(pieces: Vec<Piece>, size: u32) -> Code {
    let everyone: Vec<_> = (0..size).collect();
    guarded(rolled(pieces, &[], size), &everyone, size)
}

/// The statements for a place that the ranks `here` reach.
fn guarded(pieces: Vec<Piece>, here: &[u32], size: u32) -> Code {
    let mut code = Code::new();
    for alike in pieces.chunk_by(|a, b| a.ranks == b.ranks) {
        let statements = alike.iter().map(|piece| piece.statement.clone());
        if alike[0].ranks == here {
            code.extend(statements);
        } else {
            let condition = Condition::new(&alike[0].ranks, size).alone();
            code.push(Statement::when(condition, statements.collect()));
        }
    }
    code
}

/// `outer` has the counters of the loops around the pieces.
fn rolled(mut pieces: Vec<Piece>, outer: &[&'static str], size: u32) -> Vec<Piece> {
    // Any two rounds have formulas, so many rounds are the best sign of a real loop, and go first.
    for least_rounds in [FEW_ROUNDS, 2] {
        let mut before = 0;
        while pieces.len() != before {
            before = pieces.len();
            pieces = rolled_once(&pieces, least_rounds, outer, size);
        }
    }
    pieces
}

fn rolled_once(
    pieces: &[Piece],
    least_rounds: usize,
    outer: &[&'static str],
    size: u32,
) -> Vec<Piece> {
    let outlines = outlines(pieces);
    let mut result = Vec::new();
    let mut start = 0;
    while start < pieces.len() {
        let rest = &pieces[start..];
        let loops = (1..=LONGEST_BODY.min(rest.len() / least_rounds))
            .filter_map(|period| Loop::longest(rest, &outlines[start..], period, outer))
            .filter(|found| found.rounds >= least_rounds);
        match loops.rev().max_by_key(|found| found.rounds) {
            Some(found) => {
                start += found.covered();
                result.push(found.piece(outer, size));
            }
            None => {
                start += 1;
                result.push(rest[0].clone());
            }
        }
    }
    result
}

/// A number for each piece. Only those with the same one can be rounds of one statement.
fn outlines(pieces: &[Piece]) -> Vec<usize> {
    let mut known = HashMap::new();
    let mut numbers = Vec::new();
    for piece in pieces {
        let next = known.len();
        let key = (&piece.ranks, outline(&piece.statement));
        numbers.push(*known.entry(key).or_insert(next));
    }
    numbers
}

struct Loop {
    counter: &'static str,
    rounds: usize,
    body: Vec<Piece>,
}

impl Loop {
    /// The one with the most rounds of `period` pieces, from the first piece on.
    fn longest(
        pieces: &[Piece],
        outlines: &[usize],
        period: usize,
        outer: &[&str],
    ) -> Option<Loop> {
        let is_used = |counter: &&str| {
            let mut inner = pieces[..period].iter().flat_map(|piece| &piece.counters);
            outer.contains(counter) || inner.any(|other| other == counter)
        };
        let counter = COUNTERS.into_iter().find(|counter| !is_used(counter))?;
        let with = |rounds: usize| {
            let covered = outlines.get(..rounds * period)?;
            (covered[period..] == covered[..covered.len() - period]).then_some(())?;
            Loop::new(&pieces[..covered.len()], period, counter)
        };
        // The rounds are doubled for as long as they fit, and then the step is halved.
        let mut best = (2..=FEW_ROUNDS).rev().find_map(with)?;
        while let Some(longer) = with(2 * best.rounds) {
            best = longer;
        }
        let mut step = best.rounds.next_power_of_two() / 2;
        while step > 0 {
            best = with(best.rounds + step).unwrap_or(best);
            step /= 2;
        }
        (best.covered() - period >= LEAST_SAVING).then_some(best)
    }

    fn new(pieces: &[Piece], period: usize, counter: &'static str) -> Option<Loop> {
        let shared = |first: usize| {
            let rounds = pieces[first..].iter().step_by(period);
            let own: Vec<_> = (0..).zip(rounds.map(|it| it.statement.clone())).collect();
            Some(Piece {
                statement: Axis::Round(counter).share(&own)?,
                ..pieces[first].clone()
            })
        };
        Some(Loop {
            counter,
            rounds: pieces.len() / period,
            body: (0..period).map(shared).collect::<Option<_>>()?,
        })
    }

    fn covered(&self) -> usize {
        self.rounds * self.body.len()
    }

    fn piece(self, outer: &[&'static str], size: u32) -> Piece {
        let counter = self.counter;
        let body = rolled(self.body, &[outer, &[counter]].concat(), size);
        let ranks: BTreeSet<_> = body.iter().flat_map(|it| it.ranks.clone()).collect();
        let ranks = Vec::from_iter(ranks);
        let inner = body.iter().flat_map(|piece| piece.counters.clone());
        Piece {
            counters: inner.chain([counter]).collect(),
            statement: Statement::Block {
                head: c![
                    format!("for (int {counter} = 0; {counter} < "),
                    Expr::int(self.rounds as u64),
                    format!("; {counter}++)")
                ],
                body: guarded(body, &ranks, size),
            },
            ranks,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{invoke, text_of};

    /// Each call is a function and its argument, at the one rank that there is.
    fn text(calls: impl IntoIterator<Item = (&'static str, i64)>) -> String {
        let piece = |(name, value)| Piece::new(vec![0], invoke(name, [Expr::int(value)]));
        text_of(&laid_out(calls.into_iter().map(piece).collect(), 1))
    }

    #[test]
    fn a_loop_ends_where_its_formula_does() {
        let calls = (0..37).map(|k| ("f", 8 * k + 3)).chain([("f", 0)]);
        let expected = "for (int k = 0; k < 37; k++)\n    f(8 * k + 3);\nf(0);\n";
        assert_eq!(text(calls), expected);
    }

    #[test]
    fn loops_nest_even_if_their_lengths_differ() {
        let round = |m: i64| {
            (0..5 + m)
                .map(|k| ("f", k % 2))
                .chain([("g", 1), ("h", -2)])
        };
        let expected = "for (int m = 0; m < 3; m++) {
    for (int k = 0; k < m + 5; k++)
        f(k % 2);
    g(1);
    h(-2);
}
";
        assert_eq!(text((0..3).flat_map(round)), expected);
    }

    #[test]
    fn statements_of_other_ranks_are_no_rounds() {
        let piece = |rank| Piece::new(vec![rank], invoke("f", []));
        let code = laid_out([0, 0, 1, 1].map(piece).into(), 2);
        assert_eq!(text_of(&code).matches("f();").count(), 4);
    }
}
