//! Bytes as the elements of a Fortran array, and the stretches in which those follow a rule.

use anyhow::{Result, ensure};
use mpiref_spec_model::platform::{Basic, Class, Platform};
use std::ops::Range;

/// The most values in one statement, and the fewest that get one for following a rule.
const LONGEST_LIST: usize = 32;
const SHORTEST_RULE: usize = 8;
const LONGEST_PERIOD: usize = 4096;
/// More would not fit into a reproducer.
const MOST_STRETCHES: usize = 20_000;

/// The type of an array's elements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    pub width: usize,
    pub is_real: bool,
}

pub(super) enum Rule {
    /// Literals: one for all elements, or one for each.
    Values(Vec<String>),
    /// An expression in `i`, the index.
    Formula(String),
    /// Each element is like the one so many before it.
    Repeat(usize),
}

impl Cell {
    pub(super) const BYTE: Cell = Cell {
        width: 1,
        is_real: false,
    };

    /// Bytes stand for the types that not every Fortran has.
    pub(super) fn of(basic: Basic, platform: &Platform) -> Cell {
        let basic = basic.component().unwrap_or(basic);
        let width = platform.size(basic) as usize;
        match (basic.class() == Class::Float, width) {
            (is_real @ true, 4 | 8) | (is_real @ false, 2 | 4 | 8) => Cell { width, is_real },
            _ => Cell::BYTE,
        }
    }

    pub(super) fn type_name(self) -> String {
        match (self.is_real, self.width) {
            (true, 4) => "real".into(),
            (true, _) => "double precision".into(),
            (false, 4) => "integer".into(),
            (false, width) => format!("integer(c_int{}_t)", 8 * width),
        }
    }

    /// The bits of each element, with the sign of an integer.
    pub(super) fn elements(self, bytes: &[u8]) -> Vec<i64> {
        let element = |bytes: &[u8]| {
            let mut word = [0; 8];
            word[8 - self.width..].copy_from_slice(bytes);
            i64::from_le_bytes(word) >> (64 - 8 * self.width)
        };
        bytes.chunks_exact(self.width).map(element).collect()
    }

    fn real(self, bits: i64) -> Option<f64> {
        self.is_real.then(|| match self.width {
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits as u64),
        })
    }

    /// Whether it compares equal to itself.
    pub(super) fn is_comparable(self, bits: i64) -> bool {
        !self.real(bits).is_some_and(f64::is_nan)
    }

    /// Its value, if that is an integer which a formula can give in any type.
    fn small(self, bits: i64) -> Option<i64> {
        const LIMIT: i64 = 1 << 24;
        let value = match self.real(bits) {
            Some(real) if real.fract() != 0.0 || real == 0.0 && bits != 0 => return None,
            Some(real) => real as i64,
            None => bits,
        };
        (-LIMIT..LIMIT).contains(&value).then_some(value)
    }

    pub(super) fn literal(self, bits: i64) -> String {
        let Some(real) = self.real(bits) else {
            return integer(bits);
        };
        match (self.small(bits), self.width) {
            (Some(value), _) => value.to_string(),
            (_, 4) if (real as f32).is_normal() => format!("{:e}", real as f32),
            (_, 4) => format!("transfer(int({}), 0.0)", integer(bits)),
            _ => double(real),
        }
    }

    /// `[a, b, c]` of this type.
    pub(super) fn list(self, literals: &[String]) -> String {
        let is_default = |it: &String| it.parse::<i32>().is_ok();
        if literals.iter().all(is_default) {
            format!("[{}]", literals.join(", "))
        } else {
            format!("[{} :: {}]", self.type_name(), literals.join(", "))
        }
    }

    /// The longest stretch at `start` that follows a rule. `first` is the index of `all[0]`.
    fn rule_at(self, all: &[i64], start: usize, first: usize) -> (usize, Rule) {
        let rest = &all[start..];
        let same = rest.iter().take_while(|it| **it == rest[0]).count();
        let mut best = (same, Rule::Values(vec![self.literal(rest[0])]));
        if let [a, b, ..] = rest
            && let Some((a, b)) = self.small(*a).zip(self.small(*b))
        {
            let values = rest.iter().zip(0..);
            let fitting = values.take_while(|(it, k)| self.small(**it) == Some(a + k * (b - a)));
            let len = fitting.count();
            if len > best.0 {
                let index = match first + start {
                    0 => "i".into(),
                    index => format!("(i - {index})"),
                };
                let sign = if b < a { '-' } else { '+' };
                best = (
                    len,
                    Rule::Formula(format!("{a} {sign} {} * {index}", (b - a).abs())),
                );
            }
        }
        for period in 2..=start.min(LONGEST_PERIOD) {
            // Only one that goes further than the best so far is worth following.
            if rest
                .get(best.0)
                .is_some_and(|next| *next == all[start + best.0 - period])
            {
                let pairs = rest.iter().zip(&all[start - period..]);
                let len = pairs.take_while(|(a, b)| a == b).count();
                if len > best.0 {
                    best = (len, Rule::Repeat(period));
                }
            }
        }
        best
    }

    /// Divides elements up, the first of which has the index `first`.
    pub(super) fn stretches(self, all: &[i64], first: usize) -> Result<Vec<(Range<usize>, Rule)>> {
        let mut stretches: Vec<(Range<usize>, Rule)> = Vec::new();
        let mut start = 0;
        while start < all.len() {
            ensure!(stretches.len() < MOST_STRETCHES, "its data follows no rule");
            let (len, rule) = self.rule_at(all, start, first);
            let is_constant = len == all.len() && matches!(rule, Rule::Values(_));
            if len >= SHORTEST_RULE || is_constant {
                stretches.push((first + start..first + start + len, rule));
                start += len;
                continue;
            }
            let literal = self.literal(all[start]);
            match stretches.last_mut() {
                Some((range, Rule::Values(list)))
                    if list.len() == range.len() && list.len() < LONGEST_LIST =>
                {
                    list.push(literal);
                    range.end += 1;
                }
                _ => stretches.push((
                    first + start..first + start + 1,
                    Rule::Values(vec![literal]),
                )),
            }
            start += 1;
        }
        Ok(stretches)
    }
}

/// A literal of the default kind if that holds it, or else of 64 bits.
pub(super) fn integer(value: i64) -> String {
    match value {
        i64::MIN => "ibset(0_c_int64_t, 63)".into(),
        _ if value.abs() <= i32::MAX.into() => value.to_string(),
        _ => format!("{value}_c_int64_t"),
    }
}

pub(super) fn double(value: f64) -> String {
    if value.is_normal() || value.to_bits() == 0 {
        format!("{value:e}").replace('e', "d")
    } else {
        format!(
            "transfer(int({}, c_int64_t), 0d0)",
            integer(value.to_bits() as i64)
        )
    }
}
