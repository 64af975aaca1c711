//! A shortcut for filling a buffer from `[e for j in a..b]`: plain arithmetic is done for all `j`
//! at once, many times faster than element by element. Anything else, errors included, is left to
//! the general path.

use super::ast::{Expr, Name, Term};
use super::interpreter::Context;
use super::value::Value;
use crate::limits;
use crate::number::Number;
use crate::platform::{Basic, Class, Platform};
use crate::program::{Buffer, FILLER};
use std::ops::Range;

/// The values of an expression: one for each `j`, or one for all.
enum Column {
    Ints(Vec<i64>),
    Floats(Vec<f64>),
}

fn combine<T: Copy>(
    mut a: Vec<T>,
    mut b: Vec<T>,
    op: impl Fn(T, T) -> Option<T>,
) -> Option<Vec<T>> {
    match (&a[..], &b[..]) {
        (_, &[y]) => a
            .iter_mut()
            .try_for_each(|x| op(*x, y).map(|z| *x = z))
            .map(|()| a),
        (&[x], _) => b
            .iter_mut()
            .try_for_each(|y| op(x, *y).map(|z| *y = z))
            .map(|()| b),
        _ => a
            .iter_mut()
            .zip(b)
            .try_for_each(|(x, y)| op(*x, y).map(|z| *x = z))
            .map(|()| a),
    }
}

impl Column {
    fn floats(self) -> Vec<f64> {
        match self {
            Column::Ints(ints) => ints.into_iter().map(|int| int as f64).collect(),
            Column::Floats(floats) => floats,
        }
    }

    fn apply(self, sign: &str, other: Column) -> Option<Column> {
        let (a, b) = match (self, other) {
            (Column::Ints(a), Column::Ints(b)) => (a, b),
            (a, b) if sign == "+" => {
                return combine(a.floats(), b.floats(), |x, y| Some(x + y)).map(Column::Floats);
            }
            _ => return None,
        };
        let ints = match sign {
            "+" => combine(a, b, i64::checked_add),
            "-" => combine(a, b, i64::checked_sub),
            "*" => combine(a, b, i64::checked_mul),
            "/" => combine(a, b, i64::checked_div),
            "%" => combine(a, b, i64::checked_rem),
            "<<" => combine(a, b, |x, y| {
                x.checked_mul(2i64.checked_pow(y.try_into().ok()?)?)
            }),
            "<" => combine(a, b, |x, y| Some((x < y).into())),
            "==" => combine(a, b, |x, y| Some((x == y).into())),
            "!=" => combine(a, b, |x, y| Some((x != y).into())),
            _ => None,
        };
        ints.map(Column::Ints)
    }

    /// Writes each value into its element.
    fn store(
        self,
        basic: Basic,
        platform: &Platform,
        places: impl Iterator<Item = usize>,
        bytes: &mut [u8],
    ) -> Option<()> {
        let size = platform.size(basic) as usize;
        let put = |(at, raw): (usize, u128)| match (size, raw.to_le_bytes()) {
            // The usual sizes are copied without a call.
            (1, raw) => bytes[at] = raw[0],
            (4, raw) => bytes[at..at + 4].copy_from_slice(&raw[..4]),
            (8, raw) => bytes[at..at + 8].copy_from_slice(&raw[..8]),
            (_, raw) => bytes[at..at + size].copy_from_slice(&raw[..size]),
        };
        match self {
            _ if basic.class() == Class::Float => {
                places
                    .zip(
                        self.floats()
                            .iter()
                            .cycle()
                            .map(|&float| platform.encode_float(basic, float)),
                    )
                    .for_each(put);
            }
            Column::Ints(ints) => {
                let fitting = if basic == Basic::Bool {
                    0..2
                } else {
                    -1i128 << (8 * size - 1)..1 << (8 * size)
                };
                ints.iter()
                    .all(|&int| fitting.contains(&int.into()))
                    .then_some(())?;
                places
                    .zip(ints.iter().cycle().map(|&int| int as u128))
                    .for_each(put);
            }
            Column::Floats(_) => return None,
        }
        Some(())
    }
}

impl Context<'_, '_> {
    /// Also counts the operations that each `j` takes.
    fn column(&self, expr: &Expr, j: &(Name, Range<i64>), steps: &mut u64) -> Option<Column> {
        *steps += 1;
        match &expr.term {
            Term::Int(value) => Some(Column::Ints(vec![(*value).try_into().ok()?])),
            Term::Float(value) => Some(Column::Floats(vec![*value])),
            Term::Name(name) if *name == j.0 => Some(Column::Ints(j.1.clone().collect())),
            Term::Name(name) => match self.rank.variables[*name as usize] {
                Some(Value::Number(Number::Int(value))) => {
                    Some(Column::Ints(vec![value.try_into().ok()?]))
                }
                _ => None,
            },
            Term::Unary("-", operand) => match self.column(operand, j, steps)? {
                Column::Floats(floats) => Some(Column::Floats(
                    floats.into_iter().map(|float| -float).collect(),
                )),
                ints => Column::Ints(vec![0]).apply("-", ints),
            },
            Term::Chain(first, rest) => {
                let first = self.column(first, j, steps)?;
                rest.iter().try_fold(first, |left, (sign, right)| {
                    left.apply(sign, self.column(right, j, steps)?)
                })
            }
            Term::Index(parts) => self.looked_up(&parts[0], &parts[1], j, steps),
            _ => None,
        }
    }

    /// `[a, b, c][index]`, where the entries are all integers or all floats, and do not depend on `j`.
    fn looked_up(
        &self,
        table: &Expr,
        index: &Expr,
        j: &(Name, Range<i64>),
        steps: &mut u64,
    ) -> Option<Column> {
        fn select<T: Copy>(table: &[T], indices: Vec<i64>) -> Option<Vec<T>> {
            indices
                .into_iter()
                .map(|index| table.get(usize::try_from(index).ok()?).copied())
                .collect()
        }
        let (Term::List(items), Column::Ints(indices)) =
            (&table.term, self.column(index, j, steps)?)
        else {
            return None;
        };
        let (mut ints, mut floats) = (Vec::new(), Vec::new());
        for item in items {
            match self.column(item, j, steps)? {
                Column::Ints(one) if one.len() == 1 => ints.extend(one),
                Column::Floats(one) if one.len() == 1 => floats.extend(one),
                _ => return None,
            }
        }
        match (ints.is_empty(), floats.is_empty()) {
            (_, true) => select(&ints, indices).map(Column::Ints),
            (true, _) => select(&floats, indices).map(Column::Floats),
            _ => None,
        }
    }

    /// All the bytes of a buffer that is given `value`, with the filler in its holes, and the steps
    /// that this counts as.
    pub(super) fn filled(&self, buffer: &Buffer, value: &Expr) -> Option<(Vec<u8>, u64)> {
        let Term::Comprehension(item, range) = &value.term else {
            return None;
        };
        let (platform, len, mut steps) = (self.m.platform(), buffer.initial.len(), 0);
        let mut bound = |expr: &Expr| match self.column(expr, &(Name::MAX, 0..0), &mut steps)? {
            Column::Ints(one) => one.first().copied(),
            Column::Floats(_) => None,
        };
        let j = (range.name, bound(&range.from)?..bound(&range.to)?);
        let items = if let Term::List(items) = &item.term {
            &items[..]
        } else {
            std::slice::from_ref(&**item)
        };
        let scalars = buffer.count.saturating_mul(items.len() as u64 + 1);
        let fits = j.1.end.checked_sub(j.1.start) == Some(buffer.count as i64)
            && buffer.element.scalars() == items.len() as u64;
        // Elements that overlap would have to be written in order, and wide holes cost memory.
        let is_dense = (1..=64).contains(&buffer.element.extent)
            && len <= buffer.count * buffer.element.extent as u64;
        if !fits
            || !is_dense
            || !(2..=limits::LIST as u64).contains(&buffer.count)
            || scalars > limits::LIST as u64
        {
            return None;
        }
        let mut bytes = vec![FILLER; len as usize];
        for (item, (first, basic)) in items.iter().zip(buffer.scalars(0, platform)) {
            let places = (first as usize..)
                .step_by(buffer.element.extent as usize)
                .take(buffer.count as usize);
            self.column(item, &j, &mut steps)?
                .store(basic, platform, places, &mut bytes)?;
        }
        Some((bytes, steps * buffer.count))
    }
}
