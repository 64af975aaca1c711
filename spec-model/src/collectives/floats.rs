//! Floating-point reductions, which a library may evaluate in any order (6.9.1).
//!
//! A result is exact if every order gives the same. Otherwise it is a range: for a few operands
//! the least and the greatest over all orders, and beyond that a bound on the rounding error.

use crate::standard::platform::Basic;
use crate::standard::rules;
use crate::values::number::Number;
use half::f16;

const NO_VALUE: Number = Number::Unspecified(rules::OP_VALUE);
/// Trying all orders of `n` operands takes `3^n` steps.
const ALL_ORDERS: usize = 5;

#[derive(Clone, Copy)]
pub(super) enum Precision {
    Half,
    Single,
    Double,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub precision: Precision,
    /// Steps may keep more digits than the model's own arithmetic in this format.
    pub wider: bool,
}

fn range(number: &Number) -> Option<(f64, f64)> {
    match *number {
        Number::Float(x) if !x.is_nan() => Some((x, x)),
        Number::Within(low, high) => Some((low, high)),
        _ => None,
    }
}

fn finite_range(number: &Number) -> Option<(f64, f64)> {
    range(number).filter(|(low, high)| low.is_finite() && high.is_finite())
}

fn finite_ranges(numbers: &[Number]) -> Option<Vec<(f64, f64)>> {
    numbers.iter().map(finite_range).collect()
}

fn points(numbers: &[Number]) -> Option<Vec<f64>> {
    finite_ranges(numbers)?
        .into_iter()
        .map(|(low, high)| (low == high).then_some(low))
        .collect()
}

/// The sign of a zero depends on the order, so a zero is a range too.
fn between(low: f64, high: f64) -> Number {
    if low == high && low != 0.0 {
        Number::Float(low)
    } else {
        Number::Within(low, high)
    }
}

/// The value of the lowest bit that is set, or infinity for zero.
fn lowest_bit(x: f64) -> f64 {
    let magnitude = x.abs();
    let bits = x.abs().to_bits();
    match bits << 12 {
        _ if bits == 0 => f64::INFINITY,
        0 => magnitude,
        _ => magnitude - f64::from_bits(bits & (bits - 1)),
    }
}

pub(super) fn extreme(numbers: &[Number], pick: fn(f64, f64) -> f64) -> Number {
    let ranges: Option<Vec<_>> = numbers.iter().map(range).collect();
    let best = ranges.and_then(|ranges| {
        ranges
            .into_iter()
            .reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
    });
    best.map_or(NO_VALUE, |(low, high)| between(low, high))
}

/// What the bounds of a sum need to know of its terms.
#[derive(Clone)]
pub(super) struct Terms {
    count: usize,
    /// The sums of their lower and upper bounds, and of their magnitudes.
    low: f64,
    high: f64,
    reach: f64,
    /// Each is a multiple of this.
    unit: f64,
    are_finite: bool,
    are_points: bool,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms {
            count: 0,
            low: 0.0,
            high: 0.0,
            reach: 0.0,
            unit: f64::INFINITY,
            are_finite: true,
            are_points: true,
        }
    }
}

impl Terms {
    pub fn add(&mut self, number: &Number) {
        let Some((low, high)) = finite_range(number) else {
            self.are_finite = false;
            return;
        };
        self.count += 1;
        self.low += low;
        self.high += high;
        self.reach += low.abs().max(high.abs());
        self.unit = self.unit.min(lowest_bit(low));
        self.are_points &= low == high;
    }
}

impl Format {
    pub fn of(basic: Basic, wider: bool) -> Format {
        Format {
            precision: match basic.twin() {
                Basic::Real2 => Precision::Half,
                Basic::Float => Precision::Single,
                _ => Precision::Double,
            },
            wider: wider || matches!(basic, Basic::LongDouble | Basic::Real16),
        }
    }

    fn epsilon(self) -> f64 {
        match self.precision {
            Precision::Half => f16::EPSILON.to_f64(),
            Precision::Single => f32::EPSILON.into(),
            Precision::Double => f64::EPSILON,
        }
    }

    /// Magnitudes that neither overflow nor lose digits, with room for rounding.
    fn is_normal(self, x: f64) -> bool {
        let (least, most) = match self.precision {
            Precision::Half => (f16::MIN_POSITIVE.to_f64(), f16::MAX.to_f64()),
            Precision::Single => (f32::MIN_POSITIVE.into(), f32::MAX.into()),
            Precision::Double => (f64::MIN_POSITIVE, f64::MAX),
        };
        least / self.epsilon() <= x && x <= most / 2.0
    }

    fn round(self, x: f64) -> f64 {
        match self.precision {
            Precision::Half => f16::from_f64(x).to_f64(),
            Precision::Single => (x as f32).into(),
            Precision::Double => x,
        }
    }

    /// Whether every whole number of units up to `units` has a representation.
    fn holds(self, units: f64) -> bool {
        units < 2.0 / self.epsilon()
    }

    pub fn sum(self, numbers: &[Number]) -> Number {
        let mut terms = Terms::default();
        numbers.iter().for_each(|number| terms.add(number));
        if numbers.len() > ALL_ORDERS || self.wider {
            return self.long_sum(&terms);
        }
        self.sure_sum(&terms).unwrap_or_else(|| {
            finite_ranges(numbers).map_or(NO_VALUE, |ranges| self.sum_in_all_orders(&ranges))
        })
    }

    /// The sum, if the order makes no difference to it.
    fn sure_sum(self, terms: &Terms) -> Option<Number> {
        if !terms.are_finite || !self.is_normal(terms.reach.max(1.0)) {
            return Some(NO_VALUE);
        }
        (terms.are_points && self.holds(terms.reach / terms.unit))
            .then(|| between(terms.low, terms.high))
    }

    /// The sum of too many terms to try all orders.
    pub fn long_sum(self, terms: &Terms) -> Number {
        // Each addition is off by at most half an epsilon of the reach, here and in the library.
        let error = terms.count as f64 * self.epsilon() * terms.reach;
        self.sure_sum(terms)
            .unwrap_or(Number::Within(terms.low - error, terms.high + error))
    }

    /// Rounding is monotonic, so the extremes of a sum come from the extremes of its two parts.
    fn sum_in_all_orders(self, ranges: &[(f64, f64)]) -> Number {
        let mut sums = [(f64::INFINITY, f64::NEG_INFINITY); 1 << ALL_ORDERS];
        let all = (1usize << ranges.len()) - 1;
        for set in 1..=all {
            if set.is_power_of_two() {
                sums[set] = ranges[set.trailing_zeros() as usize];
            }
            let parts = std::iter::successors(Some(set), |part| {
                Some((part - 1) & set).filter(|&part| part > set ^ part)
            });
            for part in parts.skip(1) {
                let a = sums[part];
                let b = sums[set ^ part];
                sums[set] = (
                    sums[set].0.min(self.round(a.0 + b.0)),
                    sums[set].1.max(self.round(a.1 + b.1)),
                );
            }
        }
        between(sums[all].0, sums[all].1)
    }

    /// Whether no partial product of these magnitudes leaves the normal range.
    fn multiplies_safely(self, magnitudes: impl Iterator<Item = f64> + Clone) -> bool {
        let nonzero = magnitudes.filter(|&x| x != 0.0);
        [f64::min, f64::max]
            .into_iter()
            .all(|side| self.is_normal(nonzero.clone().map(|x| side(x, 1.0)).product()))
    }

    pub fn product(self, numbers: &[Number]) -> Number {
        let Some(factors) = points(numbers)
            .filter(|factors| self.multiplies_safely(factors.iter().map(|x| x.abs())))
        else {
            return NO_VALUE;
        };
        let product: f64 = factors.iter().product();
        if self.holds(factors.iter().map(|&x| x.abs() / lowest_bit(x)).product())
            || factors.len() == 2 && !self.wider
        {
            return between(self.round(product), self.round(product));
        }
        let error = 2.0 * factors.len() as f64 * self.epsilon() * product.abs();
        Number::Within(product - error, product + error)
    }

    pub fn complex_product(self, real: &[Number], imaginary: &[Number]) -> [Number; 2] {
        let (Some(real), Some(imaginary)) = (points(real), points(imaginary)) else {
            return [NO_VALUE; 2];
        };
        let factors = || real.iter().copied().zip(imaginary.iter().copied());
        let norms = factors().map(|(a, b)| a.abs() + b.abs());
        let units = factors().map(|(a, b)| lowest_bit(a).min(lowest_bit(b)));
        if !self.multiplies_safely(norms.clone()) {
            return [NO_VALUE; 2];
        }
        let (a, b) = factors().fold((1.0, 0.0), |(a, b), (c, d)| (a * c - b * d, a * d + b * c));
        let exact = self.holds(
            norms
                .clone()
                .zip(units)
                .map(|(norm, unit)| norm / unit)
                .product(),
        );
        let error = if exact {
            0.0
        } else {
            4.0 * real.len() as f64 * self.epsilon() * norms.product::<f64>()
        };
        [a, b].map(|part| between(part - error, part + error))
    }
}
