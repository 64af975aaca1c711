//! Assignments that give an array its values: loops where they follow a rule.

use super::cells::{Cells, Member, read};
use super::loops::Piece;
use crate::syntax::{Expr, Statement, Sum, c, grouped, invoke, list};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::Platform;
use std::ops::Range;

/// A rule has to hold for this many values to be written as a loop.
const LOOP_FROM: usize = 3;
/// Values that take more assignments than this are copied from a list.
const MOST_ASSIGNMENTS: usize = 6;
/// The most rules that may take turns.
const LONGEST_STRIDE: usize = 4;
/// A repeat of more entries than this is not unfolded.
const LONG_REPEAT: u64 = 1024;
/// The most values that are searched for rules, and the most in a list.
const MOST_VALUES: u64 = 1 << 20;
const LONGEST_LIST: usize = 4096;

/// Where an assignment stores.
#[derive(Clone, PartialEq)]
struct Target {
    first: u64,
    count: u64,
    /// The entries from one that it stores into to the next.
    stride: u64,
    selector: &'static str,
}

#[derive(Clone, PartialEq)]
enum Values {
    /// For several entries, it may depend on `i`, which counts them.
    Formula(Expr),
    List(Vec<Expr>),
}

#[derive(Clone)]
pub(super) struct Fill {
    target: Target,
    values: Values,
}

impl Fill {
    pub(super) fn is_zero(&self) -> bool {
        self.values == Values::Formula(Expr::int(0))
    }

    pub(super) fn is_loop(&self) -> bool {
        self.target.count > 1 && !self.is_list()
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.values, Values::List(_))
    }

    fn formula(first: u64, count: u64, selector: &'static str, formula: Expr) -> Fill {
        Fill {
            target: Target {
                first,
                count,
                stride: 1,
                selector,
            },
            values: Values::Formula(formula),
        }
    }
}

/// How many of the values, from the first on, grow by one step, and their formula.
fn progression(values: &[Expr]) -> (usize, Expr) {
    let start = values[0].as_int();
    let (Some(start), Some(second)) = (start, values.get(1).and_then(Expr::as_int)) else {
        let equal = values.iter().take_while(|value| **value == values[0]);
        return (equal.count(), values[0].clone());
    };
    let step = second - start;
    let fits = |(i, value): &(i64, &Expr)| value.as_int() == Some(start + step * i);
    let len = (0..).zip(values).take_while(fits).count();
    (len, Sum::new(start).plus(step, "i").into())
}

/// A formula such as `(i + 3) % 7 + 1` for all values, of which there are to be `count`.
fn remainders(values: &[Expr], count: u64) -> Option<Expr> {
    let numbers: Vec<_> = values.iter().map(Expr::as_int).collect::<Option<_>>()?;
    let low = *numbers.iter().min()?;
    let modulus = numbers.iter().max()? - low + 1;
    let start = numbers[0] - low;
    let step = (numbers.get(1)? - numbers[0]).rem_euclid(modulus);
    let fits = |(i, value): (i64, &i64)| *value == low + (start + step * i) % modulus;
    let stays_an_int = (step * count as i64 + start) < i32::MAX.into();
    let dividend = match Sum::new(start).plus(step, "i").to_string() {
        plain if plain == "i" => plain,
        sum => format!("({sum})"),
    };
    (numbers.len() > LOOP_FROM && stays_an_int && (0..).zip(&numbers).all(fits))
        .then(|| Sum::new(low).plus(1, &format!("{dividend} % {modulus}")))
        .map(Expr::from)
}

fn rule(values: &[Expr], count: u64) -> Option<Expr> {
    match progression(values) {
        (len, formula) if len == values.len() => Some(formula),
        _ => remainders(values, count),
    }
}

/// A loop for each of several rules that take turns, as those for the parts of complex numbers do.
fn interleaved(
    values: &[Expr],
    first: u64,
    stride: usize,
    selector: &'static str,
) -> Option<Vec<Fill>> {
    let column = |start: usize| {
        let own: Vec<_> = values[start..].iter().step_by(stride).cloned().collect();
        let count = own.len() as u64;
        let formula = rule(&own, count).filter(|_| own.len() > LOOP_FROM)?;
        let mut fill = Fill::formula(first + start as u64, count, selector, formula);
        fill.target.stride = stride as u64;
        Some(fill)
    };
    (0..stride).map(column).collect()
}

/// For the entries of an array from `first` on. `None` if they are too many to list.
pub(super) fn of_values(values: &[Expr], first: u64, selector: &'static str) -> Option<Vec<Fill>> {
    let count = values.len() as u64;
    if values.len() >= LOOP_FROM
        && let Some(formula) = rule(values, count)
    {
        return Some(vec![Fill::formula(first, count, selector, formula)]);
    }
    let mut fills = Vec::new();
    let mut done = 0;
    while done < values.len() {
        let (len, formula) = match progression(&values[done..]) {
            (len @ LOOP_FROM.., formula) => (len, formula),
            _ => (1, values[done].clone()),
        };
        let start = first + done as u64;
        fills.push(Fill::formula(start, len as u64, selector, formula));
        done += len;
    }
    if fills.iter().filter(|fill| !fill.is_zero()).count() <= MOST_ASSIGNMENTS {
        return Some(fills);
    }
    let mut strides = 2..=LONGEST_STRIDE;
    if let Some(fills) = strides.find_map(|stride| interleaved(values, first, stride, selector)) {
        return Some(fills);
    }
    let listed = Fill {
        target: Target {
            first,
            count,
            stride: 1,
            selector,
        },
        values: Values::List(values.to_vec()),
    };
    (selector.is_empty() && values.len() <= LONGEST_LIST).then(|| vec![listed])
}

/// For `bytes` that belong at `origin` of an array. `None` if they hold only part of a value.
pub(super) fn of_bytes(
    cells: &Cells,
    origin: u64,
    bytes: &Bytes,
    platform: &Platform,
) -> Option<Vec<Fill>> {
    let mut fills = Vec::new();
    for edge in [origin, origin + bytes.len()] {
        let cut = |(_, member): (u64, Member)| member.offset != edge % cells.extent;
        if cells.at(edge, platform).is_some_and(cut) {
            return None;
        }
    }
    for member in &cells.members {
        // The entries whose member lies within some of the bytes.
        let within = |range: Range<u64>| {
            let size = platform.size(member.basic);
            let first = (origin + range.start).saturating_sub(member.offset);
            let end = (origin + range.end + cells.extent).saturating_sub(member.offset + size);
            first.div_ceil(cells.extent)..end / cells.extent
        };
        let values = |entries: Range<u64>| {
            let at = |entry| entry * cells.extent + member.offset - origin;
            let value = |entry| read(member.basic, bytes, at(entry), platform);
            let is_few = entries.end.saturating_sub(entries.start) <= MOST_VALUES;
            is_few.then(|| entries.map(value).collect::<Vec<_>>())
        };
        let unfolded = |entries: Range<u64>| {
            of_values(&values(entries.clone())?, entries.start, member.selector)
        };
        let all = within(0..bytes.len());
        let mut done = all.start;
        for (piece, pattern) in bytes.pieces() {
            // A rule that holds for three periods holds for all.
            let Range { start, end } = within(piece);
            let sample = 3 * pattern.len() as u64;
            if end > start + sample.max(LONG_REPEAT)
                && let Some(formula) = rule(&values(start..start + sample)?, end - start)
            {
                fills.extend(unfolded(done..start)?);
                fills.push(Fill::formula(start, end - start, member.selector, formula));
                done = end;
            }
        }
        fills.extend(unfolded(done..all.end)?);
    }
    Some(fills)
}

/// The statements for each rank's fills of one array. Ranks share those that store alike.
pub(super) fn pieces(name: &str, ty: &str, own: &[(u32, Vec<Fill>)], size: u32) -> Vec<Piece> {
    let shape = |fill: &Fill| {
        let list = fill.is_list().then(|| fill.values.clone());
        (fill.target.clone(), list)
    };
    let shapes = (0..).zip(own).map(|(index, (_, fills))| {
        let shapes: Vec<_> = fills.iter().map(shape).collect();
        (index, shapes)
    });
    let mut pieces = Vec::new();
    for (indices, shapes) in grouped(shapes) {
        let alike: Vec<_> = indices.iter().map(|&index| &own[index as usize]).collect();
        for (i, (target, listed)) in shapes.into_iter().enumerate() {
            let formulas = alike
                .iter()
                .filter_map(|(rank, fills)| match &fills[i].values {
                    Values::Formula(formula) => Some((*rank, formula.clone())),
                    Values::List(_) => None,
                });
            let statement = match listed {
                Some(Values::List(values)) => target.copy(name, ty, values),
                _ => target.assign(name, Expr::by_rank(formulas.collect(), size)),
            };
            let ranks = alike.iter().map(|(rank, _)| *rank);
            pieces.push(Piece::new(ranks.collect(), statement));
        }
    }
    pieces
}

impl Target {
    fn assign(&self, name: &str, value: Expr) -> Statement {
        let to = |index: Expr| {
            Statement::Simple(c![name, "[", index, "]", self.selector, " = ", &value])
        };
        if self.count == 1 {
            return to(Expr::int(self.first));
        }
        let is_small = Expr::int(self.first + self.count * self.stride)
            .as_int()
            .is_some();
        let ty = if is_small { "int" } else { "long long" };
        let index = Sum::new(self.first as i64)
            .plus(self.stride as i64, "i")
            .into();
        Statement::Block {
            head: c!["for (", ty, " i = 0; i < ", Expr::int(self.count), "; i++)"],
            body: vec![to(index)],
        }
    }

    fn copy(&self, name: &str, ty: &str, values: Vec<Expr>) -> Statement {
        let args = [
            c!["&", name, "[", Expr::int(self.first), "]"],
            c![format!("({ty}[]){{"), list(values), "}"],
            format!("{} * sizeof *{name}", self.count).into(),
        ];
        invoke("memcpy", args)
    }
}

#[cfg(test)]
mod tests {
    use super::super::loops::laid_out;
    use super::*;
    use crate::syntax::text_of;
    use mpiref_spec_model::Settings;
    use mpiref_spec_model::platform::Basic;

    fn text(own: &[(u32, Vec<Fill>)]) -> String {
        let size = own.len() as u32;
        text_of(&laid_out(pieces("x", "int", own, size), size))
    }

    fn fills(values: impl IntoIterator<Item = i64>) -> Vec<Fill> {
        let values: Vec<_> = values.into_iter().map(Expr::int).collect();
        of_values(&values, 0, "").unwrap()
    }

    #[test]
    fn values_that_follow_a_rule_become_a_loop() {
        let own = [0, 1].map(|rank| (rank as u32, fills((1..9).map(|i| 100 * rank + i))));
        let ramp = "for (int i = 0; i < 8; i++)\n    x[i] = 100 * rank + i + 1;\n";
        assert_eq!(text(&own), ramp);
        let teeth = fills((0..20).map(|i| (2 * i + 3) % 7 - 1));
        assert!(text(&[(0, teeth)]).ends_with("x[i] = (2 * i + 3) % 7 - 1;\n"));
    }

    #[test]
    fn rules_may_take_turns() {
        let pairs = text(&[(0, fills((0..20).flat_map(|i| [i + 1, i % 3 - 1])))]);
        assert!(pairs.contains("x[2 * i] = i + 1;") && pairs.contains("x[2 * i + 1] = i % 3 - 1;"));
    }

    #[test]
    fn values_that_follow_none_are_listed() {
        let listed = text(&[(0, fills([3, 1, 4, 1, 5, 9, 2, 6, 5]))]);
        assert!(listed.contains("(int[]){3, 1, 4, 1, 5, 9, 2, 6, 5}, 9 * sizeof *x"));
    }

    #[test]
    fn a_long_repeat_is_not_unfolded() {
        let platform = Settings::default().platform;
        let cells = Cells::plain(Basic::Int, &platform);
        let bytes = Bytes::repeat(&7i32.to_le_bytes(), 1 << 34);
        let fills = of_bytes(&cells, 0, &bytes, &platform).unwrap();
        let expected = "for (long long i = 0; i < 4294967296; i++)\n    x[i] = 7;\n";
        assert_eq!(text(&[(0, fills)]), expected);
    }
}
