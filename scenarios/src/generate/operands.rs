//! Operands on which a predefined operation gives another result if it takes its type for another:
//! signed for unsigned, or a narrower or a wider one.

use super::features::Op;
use itertools::Itertools;

/// What a predefined operation works on. The numbers are bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Signed(u32),
    Unsigned(u32),
    Byte,
    Logical,
    Float(u32),
    /// Of two parts of so many bits.
    Complex(u32),
    /// A value and an index.
    Pair(&'static Number),
}

/// Pairs of operands, and a third that changes no result.
pub(super) struct Operands<T = String> {
    pairs: Vec<[T; 2]>,
    neutral: T,
}

impl<T> Operands<T> {
    fn map<U>(self, change: impl Fn(T) -> U) -> Operands<U> {
        Operands {
            pairs: self
                .pairs
                .into_iter()
                .map(|pair| pair.map(&change))
                .collect(),
            neutral: change(self.neutral),
        }
    }
}

fn integers(op: Op, bits: u32, is_signed: bool) -> Option<Operands<i128>> {
    let top = 1i128 << (bits - 1);
    // The lowest bit of the upper half.
    let half = 1i128 << (bits / 2);
    let (least, most) = if is_signed {
        (-top, top - 1)
    } else {
        (0, 2 * top - 1)
    };
    // Only the highest bit is set, and all bits are.
    let (high, ones) = if is_signed { (least, -1) } else { (top, most) };
    let (pairs, neutral) = match op {
        Op::Max | Op::Min => (
            vec![[high, 1], [top - 1, ones], [half, 1], [2, 3]],
            if op == Op::Max { least } else { most },
        ),
        Op::Sum if is_signed => (
            vec![[-1, 1], [half - 1, 1], [most - 1, 1], [least + 1, -1]],
            0,
        ),
        Op::Sum => (
            vec![[top - 1, 1], [half - 1, 1], [most - 1, 1], [top, half]],
            0,
        ),
        Op::Prod if is_signed => (
            vec![
                [-3, 5],
                [half - 1, half / 2],
                [-half / 2, half - 1],
                [-1, -1],
            ],
            1,
        ),
        Op::Prod => (
            vec![
                [top / 2 + 1, 3],
                [half - 1, half / 2],
                [half + 1, half - 1],
                [0, most],
            ],
            1,
        ),
        Op::Land | Op::Lor | Op::Lxor => (
            vec![
                [0, 0],
                [high, 1],
                [high, 0],
                [half, half],
                [1, 2],
                [0, half],
            ],
            i128::from(op == Op::Land),
        ),
        Op::Band | Op::Bor | Op::Bxor => (
            vec![
                [ones, top / 3],
                [high, top - 1],
                [top / 5, top / 3],
                [ones, high],
            ],
            if op == Op::Band { ones } else { 0 },
        ),
        _ => return None,
    };
    Some(Operands { pairs, neutral })
}

/// The step from 1 to the next number. The model knows no type more finely than `double`.
fn epsilon(bits: u32) -> f64 {
    match bits {
        16 => 1.0 / 1024.0,
        32 => f32::EPSILON.into(),
        _ => f64::EPSILON,
    }
}

fn floats(op: Op, bits: u32) -> Option<Operands<f64>> {
    let step = epsilon(bits);
    let (pairs, neutral) = match op {
        Op::Max | Op::Min => (
            vec![[1.0 + step, 1.0], [-2.0, -1.0], [0.5, -0.5]],
            if op == Op::Max { -100.0 } else { 100.0 },
        ),
        Op::Sum => (vec![[1.0, step], [-2.5, 0.25]], 0.0),
        Op::Prod => (vec![[1.0 + step, -2.0], [1.5, 2.5]], 1.0),
        _ => return None,
    };
    Some(Operands { pairs, neutral })
}

fn complex(op: Op, bits: u32) -> Option<Operands<[f64; 2]>> {
    let (pairs, neutral) = match op {
        Op::Sum => (vec![[[1.0, -2.5], [epsilon(bits), 0.25]]], [0.0, 0.0]),
        Op::Prod => (
            vec![[[1.0, 2.0], [3.0, -4.0]], [[1.5, 0.0], [0.0, 2.0]]],
            [1.0, 0.0],
        ),
        _ => return None,
    };
    Some(Operands { pairs, neutral })
}

/// The values of a maximum or a minimum with indices, and ties that the index has to break.
fn located(op: Op, value: Number) -> Option<Operands> {
    let plain = match op {
        Op::Maxloc => Op::Max,
        Op::Minloc => Op::Min,
        _ => return None,
    };
    let Operands { pairs, neutral } = Operands::of(plain, value)?;
    let indexed = pairs
        .iter()
        .map(|[a, b]| [format!("[{a}, 3]"), format!("[{b}, 70000]")]);
    let ties = [["[5, 65536]", "[5, 2]"], ["[5, -1]", "[5, 1]"]];
    Some(Operands {
        pairs: indexed
            .chain(ties.map(|pair| pair.map(String::from)))
            .collect(),
        neutral: format!("[{neutral}, 99999]"),
    })
}

impl Operands {
    /// `None` if the operation is not one for such numbers.
    pub fn of(op: Op, number: Number) -> Option<Operands> {
        let whole = |bits, is_signed| Some(integers(op, bits, is_signed)?.map(|it| it.to_string()));
        match number {
            // A literal has no more bits than this. A negative one fills those above it too.
            Number::Signed(bits) => whole(bits.min(64), true),
            Number::Unsigned(bits) => whole(bits, false),
            Number::Byte if matches!(op, Op::Band | Op::Bor | Op::Bxor) => whole(8, false),
            Number::Logical if matches!(op, Op::Land | Op::Lor | Op::Lxor) => {
                let truths = Operands {
                    pairs: vec![[1, 1], [0, 0], [1, 0], [0, 1]],
                    neutral: u8::from(op == Op::Land),
                };
                Some(truths.map(|it| it.to_string()))
            }
            Number::Byte | Number::Logical => None,
            Number::Float(bits) => Some(floats(op, bits)?.map(|it| format!("{it:?}"))),
            Number::Complex(bits) => Some(complex(op, bits)?.map(|it| format!("{it:?}"))),
            Number::Pair(value) => located(op, *value),
        }
    }

    /// So many values have each pair at each place among so many ranks.
    pub fn period(&self, ranks: usize) -> usize {
        self.pairs.len() * ranks
    }

    /// A list with a row for each pair.
    pub fn table(&self) -> String {
        let rows = self
            .pairs
            .iter()
            .map(|[a, b]| format!("[{a}, {b}, {}]", self.neutral));
        format!("[{}]", rows.format(", "))
    }

    /// The `j`th value at a rank. Two ranks have the operands of a pair, and all others the neutral one.
    pub fn value(&self, table: &str, ranks: usize) -> String {
        let len = self.pairs.len();
        format!(
            "{table}[j % {len}][min([(rank + j / {len}) % {}, 2])]",
            ranks.max(2)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An operation on the bits of two buffers, taken for numbers of one width and sign.
    fn apply(op: Op, a: &[u8], b: &[u8], bytes: usize, is_signed: bool) -> Vec<u8> {
        let read = |lane: &[u8]| {
            let fill = if is_signed && lane[bytes - 1] > 127 {
                255
            } else {
                0
            };
            i128::from_le_bytes(std::array::from_fn(|i| *lane.get(i).unwrap_or(&fill)))
        };
        let lanes = a.chunks(bytes).map(read).zip(b.chunks(bytes).map(read));
        let results = lanes.map(|(a, b)| match op {
            Op::Max => a.max(b),
            Op::Min => a.min(b),
            Op::Sum => a.wrapping_add(b),
            Op::Prod => a.wrapping_mul(b),
            Op::Land => (a != 0 && b != 0).into(),
            Op::Lor => (a != 0 || b != 0).into(),
            _ => ((a != 0) != (b != 0)).into(),
        });
        results
            .flat_map(|result| result.to_le_bytes().into_iter().take(bytes))
            .collect()
    }

    #[test]
    fn integer_operands_tell_the_sign_and_the_width_wherever_those_matter() {
        use Op::*;
        let types = [1, 2, 4, 8].into_iter().cartesian_product([true, false]);
        for ((bytes, is_signed), op) in
            types.cartesian_product([Max, Min, Sum, Prod, Land, Lor, Lxor])
        {
            let pairs = integers(op, 8 * bytes as u32, is_signed).unwrap().pairs;
            let [a, b] = [0, 1].map(|side| {
                let lanes = pairs.iter().map(|pair| pair[side].to_le_bytes());
                lanes
                    .flat_map(|lane| lane.into_iter().take(bytes))
                    .collect_vec()
            });
            // Any value but zero is true.
            let seen = |result: Vec<u8>| match op {
                Land | Lor | Lxor => result
                    .chunks(bytes)
                    .map(|lane| u8::from(lane.iter().any(|&it| it != 0)))
                    .collect(),
                _ => result,
            };
            let right = seen(apply(op, &a, &b, bytes, is_signed));
            let differs = |bytes, is_signed| seen(apply(op, &a, &b, bytes, is_signed)) != right;
            let case = format!("{op:?} on {bytes} bytes, signed: {is_signed}");
            assert!(
                !matches!(op, Max | Min) || differs(bytes, !is_signed),
                "{case}"
            );
            // An or of halves is the or of the whole.
            assert!(
                bytes == 1 || op == Lor || differs(bytes / 2, is_signed),
                "{case}"
            );
            // Unsigned sums carry into a neighbor only if they overflow, which has no defined result.
            assert!(
                op == Sum && !is_signed || differs(2 * bytes, is_signed),
                "{case}"
            );
        }
    }
}
