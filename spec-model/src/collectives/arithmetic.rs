//! The values that a reduction may give, element by element (6.9.2, 6.9.4, 6.9.5).

use super::floats::Format;
use crate::machine::{Machine, Op, Result, Stop};
use crate::standard::constants::{Callback, Operation};
use crate::standard::platform::{Basic, Class, Platform};
use crate::standard::{readings, rules};
use crate::typemaps::{Recipe, Signature, endless};
use crate::values::data::Data;
use crate::values::number::Number;

pub(super) const NO_VALUE: Number = Number::Unspecified(rules::OP_VALUE);

/// Reduces operands in the given order. Each is a message and where the vector starts in it.
pub(crate) fn combine(
    m: &mut Machine,
    op: Op,
    vector: Signature,
    operands: &[(&Data, u64)],
) -> Result<Data> {
    let len = vector.bytes();
    let logical = matches!(
        op,
        Op::Predefined(Operation::Land | Operation::Lor | Operation::Lxor)
    );
    let whole = match (op, operands) {
        (
            Op::User {
                function: Callback::First,
                ..
            },
            [first, ..],
        ) => Some(first),
        (
            Op::User {
                function: Callback::Last,
                ..
            },
            [.., last],
        ) => Some(last),
        (_, [only]) if !logical => Some(only),
        _ => None,
    };
    if let Some(&(data, at)) = whole.or(operands.first().filter(|_| len == 0)) {
        return Ok(data.slice(at..at + len));
    }
    let result = by_elements(m, op, vector, operands)?;
    cite_order(m, vector, &result);
    Ok(result)
}

fn is_real(vector: Signature) -> bool {
    let mut runs = vector.of.signature().iter();
    runs.any(|(basic, _)| matches!(basic.class(), Class::Float | Class::Complex))
}

/// A result in floating point that is not exact rests on the freedom of order.
pub(super) fn cite_order(m: &mut Machine, vector: Signature, result: &Data) {
    m.cite_if(!result.is_exact() && is_real(vector), rules::REDUCE_ORDER);
}

pub(super) fn by_elements(
    m: &mut Machine,
    op: Op,
    vector: Signature,
    operands: &[(&Data, u64)],
) -> Result<Data> {
    let len = vector.bytes();
    let wider = is_real(vector) && m.reads_as(readings::WIDER_PRECISION);
    let mut reducer = Reducer {
        op,
        platform: m.platform(),
        wider,
        operands,
        values: Vec::new(),
        result: Data::default(),
    };
    let mut runs = endless(vector.of);
    while reducer.result.len() < len {
        let left = len - reducer.result.len();
        if let (Op::Predefined(Operation::Maxloc | Operation::Minloc), Recipe::Pair(value, index)) =
            (op, &vector.of.recipe)
        {
            m.spend(32 * operands.len() as u64)?;
            reducer.located(*value, *index);
        } else if let Some((basic, count)) = runs.next() {
            reducer.run(
                m,
                basic,
                count.saturating_mul(m.platform().size(basic)).min(left),
            )?;
        }
    }
    Ok(reducer.result)
}

/// How far a sum of integers can go in some order: the sums of its negative and its positive terms.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    below: i128,
    above: i128,
}

impl Reach {
    pub fn with(self, term: i128) -> Option<Reach> {
        Some(Reach {
            below: self.below.checked_add(term.min(0))?,
            above: self.above.checked_add(term.max(0))?,
        })
    }

    pub fn sum_within(self, least: i128, most: i128) -> Option<i128> {
        (least <= self.below && self.above <= most).then_some(self.below + self.above)
    }
}

struct Reducer<'a> {
    op: Op,
    platform: &'a Platform,
    wider: bool,
    operands: &'a [(&'a Data, u64)],
    /// One element of each operand.
    values: Vec<Number>,
    result: Data,
}

impl Reducer<'_> {
    /// Loads the elements that stand `ahead` bytes past the end of the result so far.
    fn load(&mut self, basic: Basic, ahead: u64) {
        let offset = self.result.len() + ahead;
        self.values.clear();
        self.values.extend(
            self.operands
                .iter()
                .map(|&(data, at)| self.platform.read(basic, data, at + offset)),
        );
    }

    /// The period and the length of the stretch ahead, if every operand repeats in it.
    fn repeats(&self, size: u64) -> Option<(u64, u64)> {
        let gcd = |mut a: u64, mut b: u64| {
            while b > 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        self.operands
            .iter()
            .try_fold((size, u64::MAX), |(period, len), &(data, at)| {
                let at = at + self.result.len();
                let (end, own) = data.bytes.repeat_at(at).filter(|_| data.is_exact())?;
                Some((
                    (period / gcd(period, own)).checked_mul(own)?,
                    len.min(end - at),
                ))
            })
    }

    /// Reduces `len` bytes of one basic type.
    fn run(&mut self, m: &mut Machine, basic: Basic, len: u64) -> Result<()> {
        const STRETCH: u64 = 1 << 12;
        let size = self.platform.size(basic);
        let end = self.result.len() + len;
        while self.result.len() < end {
            let start = self.result.len();
            let repeats = self
                .repeats(size)
                .map(|(period, len)| (period, len.min(end - start) / size * size));
            let repeats = repeats.filter(|&(period, len)| len / 2 > period.max(STRETCH));
            let step = repeats
                .map_or(STRETCH * size, |(period, _)| period)
                .min(end - start);
            m.spend(step / size * (size + 8 * self.operands.len() as u64))?;
            for _ in 0..step / size {
                self.element(basic)?;
            }
            if let Some((period, len)) =
                repeats.filter(|_| self.result.loose_in(start..start + step).next().is_none())
            {
                let pattern = self.result.slice(start..start + period).bytes.to_vec();
                self.result.bytes.push_repeat(&pattern, len - period);
            }
        }
        Ok(())
    }

    fn element(&mut self, basic: Basic) -> Result<()> {
        let real = basic.component().unwrap_or(basic);
        if real != basic && self.op == Op::Predefined(Operation::Prod) {
            self.load(real, 0);
            let parts = std::mem::take(&mut self.values);
            self.load(real, self.platform.size(real));
            let product = self.format(real).complex_product(&parts, &self.values);
            for part in product.into_iter() {
                self.platform.push(real, part, &mut self.result);
            }
            return Ok(());
        }
        for _ in 0..if real == basic { 1 } else { 2 } {
            self.load(real, 0);
            let number = match self
                .values
                .iter()
                .find(|value| matches!(value, Number::Unspecified(_)))
            {
                Some(&unspecified) => unspecified,
                None if real.class() == Class::Float => self.float(real),
                None => self.integer(real)?,
            };
            self.platform.push(real, number, &mut self.result);
        }
        Ok(())
    }

    fn format(&self, basic: Basic) -> Format {
        Format::of(basic, self.wider)
    }

    fn float(&self, basic: Basic) -> Number {
        match self.op {
            Op::Predefined(Operation::Sum)
            | Op::User {
                function: Callback::Add,
                ..
            } => self.format(basic).sum(&self.values),
            Op::Predefined(Operation::Prod) => self.format(basic).product(&self.values),
            Op::Predefined(Operation::Max) => super::floats::extreme(&self.values, f64::max),
            Op::Predefined(Operation::Min) => super::floats::extreme(&self.values, f64::min),
            _ => NO_VALUE,
        }
    }

    fn integer(&self, basic: Basic) -> Result<Number> {
        use Operation::*;
        let (least, most) = self.platform.int_range(basic);
        if let Op::Predefined(operation @ (Land | Lor | Lxor)) = self.op {
            let trues = self
                .values
                .iter()
                .filter(|&&value| value != Number::Int(0))
                .count();
            let holds = match operation {
                Land => trues == self.values.len(),
                Lor => trues > 0,
                _ => trues % 2 == 1,
            };
            return Ok(if holds && basic.twin() != Basic::Bool {
                Number::Nonzero
            } else {
                Number::Int(holds.into())
            });
        }
        if self.values.contains(&Number::Nonzero) {
            return Ok(Number::Unspecified(rules::OP_LOGICAL));
        }
        let values = || {
            self.values.iter().filter_map(|value| {
                if let Number::Int(value) = value {
                    Some(*value)
                } else {
                    None
                }
            })
        };
        let value = match self.op {
            // A value is promised only if no order of evaluation can overflow.
            Op::Predefined(Sum) => values()
                .try_fold(Reach::default(), Reach::with)
                .and_then(|reach| reach.sum_within(least, most)),
            Op::Predefined(Prod) => {
                let reach = values().try_fold(1i128, |reach, value| {
                    reach.checked_mul(value.checked_abs()?.max(1))
                });
                reach
                    .filter(|&reach| reach <= most)
                    .map(|_| values().product())
            }
            Op::Predefined(Max) => values().max(),
            Op::Predefined(Min) => values().min(),
            Op::Predefined(Band) => values().reduce(|a, b| a & b),
            Op::Predefined(Bor) => values().reduce(|a, b| a | b),
            Op::Predefined(Bxor) => values().reduce(|a, b| a ^ b),
            Op::User {
                function: Callback::Add,
                ..
            } => Some(values().sum()),
            Op::User {
                function: Callback::Compose,
                ..
            } => values().reduce(|a, b| compose(a, b, 4 * self.platform.size(basic))),
            Op::User {
                function: Callback::Digits,
                ..
            } => {
                let append = |a: i128, b: i128| {
                    10i128
                        .checked_pow(b.checked_ilog10()? + 1)?
                        .checked_mul(a)?
                        .checked_add(b)
                };
                let Some(value) = values().try_fold(0, append).filter(|&value| value <= most)
                else {
                    return Stop::input(format!(
                        "`digits` takes positive values whose result fits in {}",
                        basic.c_type()
                    ));
                };
                Some(value)
            }
            _ => None,
        };
        Ok(value.map_or(NO_VALUE, Number::Int))
    }

    /// One pair of `MPI_MAXLOC` or `MPI_MINLOC`.
    fn located(&mut self, value: Basic, index: Basic) {
        self.load(index, self.platform.size(value));
        let indices = std::mem::take(&mut self.values);
        self.load(value, 0);
        // Flipping all bits turns the order round.
        let flip = if self.op == Op::Predefined(Operation::Maxloc) {
            -1
        } else {
            0
        };
        // Doubles order as their sign and magnitude bits do.
        let key = |number: Number| match number {
            Number::Int(value) => Some(value),
            Number::Float(x) if !x.is_nan() => {
                Some(x.signum() as i128 * i128::from(x.abs().to_bits()))
            }
            Number::Within(0.0, 0.0) => Some(0),
            _ => None,
        };
        let keyed = self
            .values
            .iter()
            .zip(&indices)
            .map(|(&value, &index)| Some(((key(value)? ^ flip, key(index)?), [value, index])));
        let best = keyed
            .collect::<Option<Vec<_>>>()
            .and_then(|pairs| pairs.into_iter().min_by_key(|(key, _)| *key));
        let [best, place] = best.map_or([NO_VALUE; 2], |(_, pair)| pair);
        self.platform.push(
            value,
            if best == Number::Float(0.0) {
                Number::Within(0.0, 0.0)
            } else {
                best
            },
            &mut self.result,
        );
        self.platform.push(index, place, &mut self.result);
    }
}

/// See [`Callback::Compose`]. Each half has `half` bits.
fn compose(a: i128, b: i128, half: u64) -> i128 {
    let low = (1 << half) - 1;
    let factor = b >> half & low;
    (((a >> half & low) * factor) & low) << half | ((a & low) * factor + (b & low)) & low
}
