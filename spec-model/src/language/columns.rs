//! A shortcut for filling a buffer from `[e for j in a..b]`: plain arithmetic is done for all `j`
//! at once, many times faster than element by element. Anything else, errors included, is left to
//! the general path.

use super::ast::{Expr, Name, Term};
use super::interpreter::Scope;
use super::value::Value;
use crate::program::{Buffer, FILLER};
use crate::settings::limits;
use crate::standard::platform::{Basic, Class, Platform};
use crate::values::number::Number;
use smallvec::{SmallVec, smallvec};
use std::ops::Range;
use std::slice::ChunksMut;

type Values<T> = SmallVec<[T; 6]>;

/// The values of an expression: one for each `j`, or one for all.
enum Column {
    Ints(Values<i64>),
    Floats(Values<f64>),
}

fn combine<T: Copy>(
    mut a: Values<T>,
    mut b: Values<T>,
    op: impl Fn(T, T) -> Option<T>,
) -> Option<Values<T>> {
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
            .zip(&b)
            .try_for_each(|(x, y)| op(*x, *y).map(|z| *x = z))
            .map(|()| a),
    }
}

impl Column {
    fn floats(self) -> Values<f64> {
        match self {
            Column::Ints(ints) => ints.iter().map(|&int| int as f64).collect(),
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

    /// Writes each value at the start of its element.
    fn store(self, basic: Basic, platform: &Platform, elements: ChunksMut<u8>) -> Option<()> {
        let size = platform.size(basic) as usize;
        match (self, basic.twin()) {
            (column, Basic::Float) => put(elements, size, &column.floats(), |x| {
                (x as f32).to_bits().into()
            }),
            (column, Basic::Double) => {
                put(elements, size, &column.floats(), |x| x.to_bits().into())
            }
            (column, _) if basic.class() == Class::Float => {
                put(elements, size, &column.floats(), |x| {
                    platform.encode_float(basic, x)
                })
            }
            (Column::Ints(ints), _) => {
                let fits = |value: i64| {
                    if basic.twin() == Basic::Bool {
                        (0..2).contains(&value)
                    } else {
                        platform.has_room_for(basic, value.into())
                    }
                };
                let least = *ints.iter().min()?;
                let most = *ints.iter().max()?;
                (fits(least) && fits(most)).then_some(())?;
                put(elements, size, &ints, |int| int as u128)
            }
            (Column::Floats(_), _) => None,
        }
    }
}

/// Each size has a loop of its own, in which a copy is one instruction.
fn put<T: Copy>(
    elements: ChunksMut<u8>,
    size: usize,
    values: &[T],
    raw: impl Fn(T) -> u128,
) -> Option<()> {
    fn sized<const SIZE: usize>(elements: ChunksMut<u8>, raw: impl Fn(usize) -> u128) {
        for (j, element) in elements.enumerate() {
            element[..SIZE].copy_from_slice(&raw(j).to_le_bytes()[..SIZE]);
        }
    }
    let raw = |j: usize| raw(values[j.min(values.len() - 1)]);
    match size {
        1 => sized::<1>(elements, raw),
        2 => sized::<2>(elements, raw),
        4 => sized::<4>(elements, raw),
        8 => sized::<8>(elements, raw),
        16 => sized::<16>(elements, raw),
        _ => return None,
    }
    Some(())
}

impl Scope<'_, '_> {
    /// Also counts the operations that each `j` takes.
    fn column(&self, expr: &Expr, j: &(Name, Range<i64>), steps: &mut u64) -> Option<Column> {
        *steps += 1;
        match &expr.term {
            Term::Int(value) => Some(Column::Ints(smallvec![(*value).try_into().ok()?])),
            Term::Float(value) => Some(Column::Floats(smallvec![*value])),
            Term::Name(name) if *name == j.0 => Some(Column::Ints(j.1.clone().collect())),
            Term::Name(name) => match self.rank.variables[*name as usize] {
                Some(Value::Number(Number::Int(value))) => {
                    Some(Column::Ints(smallvec![value.try_into().ok()?]))
                }
                _ => None,
            },
            Term::Unary("-", operand) => match self.column(operand, j, steps)? {
                Column::Floats(floats) => Some(Column::Floats(
                    floats.into_iter().map(|float| -float).collect(),
                )),
                ints => Column::Ints(smallvec![0]).apply("-", ints),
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
        fn select<T: Copy>(table: &[T], indices: Values<i64>) -> Option<Values<T>> {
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
        let mut ints = Values::new();
        let mut floats = Values::new();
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
        let platform = self.m.platform();
        let len = buffer.initial.len();
        let mut steps = 0;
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
            || !(1..=limits::LIST as u64).contains(&buffer.count)
            || scalars > limits::LIST as u64
        {
            return None;
        }
        let mut bytes = vec![FILLER; len as usize];
        for (item, (first, basic)) in items.iter().zip(buffer.scalars(0, platform)) {
            let extent = buffer.element.extent as usize;
            let end = (first as usize + buffer.count as usize * extent).min(len as usize);
            let elements = bytes[first as usize..end].chunks_mut(extent);
            self.column(item, &j, &mut steps)?
                .store(basic, platform, elements)?;
        }
        Some((bytes, steps * buffer.count))
    }
}
