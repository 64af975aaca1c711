//! The values of basic types, and their bytes.

use crate::standard::platform::{Basic, Class, LongDouble, Platform};
use crate::standard::rules::{self, Rule};
use crate::values::data::{Data, Loose};

/// What is known of one element of a real type. A complex element is two of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Int(i128),
    Float(f64),
    /// Some true integer.
    Nonzero,
    Within(f64, f64),
    Unspecified(&'static Rule),
}

/// The bytes that carry the value of an x87 `long double`.
pub(crate) const X87_BYTES: u64 = 10;

impl Platform {
    /// The bytes of a real type, without padding.
    pub(crate) fn value_size(&self, basic: Basic) -> u64 {
        if basic == Basic::LongDouble && self.long_double == LongDouble::X87 {
            X87_BYTES
        } else {
            self.size(basic)
        }
    }

    pub(crate) fn int_range(&self, basic: Basic) -> (i128, i128) {
        let spare = 128 - 8 * self.size(basic);
        match basic.class() {
            Class::Logical => (0, 1),
            _ if basic.is_signed() => (i128::MIN >> spare, i128::MAX >> spare),
            _ => (0, (u128::MAX >> spare) as i128),
        }
    }

    /// Whether an integer fits in the bytes of a type, with a sign or without.
    pub(crate) fn has_room_for(&self, basic: Basic, value: i128) -> bool {
        let spare = 128 - 8 * self.size(basic);
        i128::MIN >> spare <= value && (value < 0 || value as u128 <= u128::MAX >> spare)
    }

    /// The value of a real type whose bytes, little end first, are `raw`.
    #[inline]
    pub(crate) fn decode(&self, basic: Basic, raw: u128) -> Number {
        let float = match (basic.twin(), self.long_double) {
            (Basic::Real2, _) => half::f16::from_bits(raw as u16).to_f64(),
            (Basic::Float, _) => f32::from_bits(raw as u32).into(),
            (Basic::Double, _) | (Basic::LongDouble, LongDouble::Double) => {
                f64::from_bits(raw as u64)
            }
            (Basic::LongDouble, LongDouble::X87) => from_quad(x87_to_quad(raw)),
            (Basic::LongDouble, LongDouble::Quad) | (Basic::Real16, _) => from_quad(raw),
            _ => {
                let spare = 128 - 8 * self.size(basic);
                let signed = (raw << spare) as i128 >> spare;
                return Number::Int(if basic.is_signed() {
                    signed
                } else {
                    raw as i128
                });
            }
        };
        Number::Float(float)
    }

    pub(crate) fn encode_float(&self, basic: Basic, value: f64) -> u128 {
        match (basic.twin(), self.long_double) {
            (Basic::Real2, _) => half::f16::from_f64(value).to_bits().into(),
            (Basic::Float, _) => (value as f32).to_bits().into(),
            (Basic::LongDouble, LongDouble::X87) => quad_to_x87(to_quad(value)),
            (Basic::LongDouble, LongDouble::Quad) | (Basic::Real16, _) => to_quad(value),
            _ => value.to_bits().into(),
        }
    }

    #[inline]
    pub(crate) fn read_raw(
        &self,
        basic: Basic,
        data: &crate::values::bytes::Bytes,
        at: u64,
    ) -> u128 {
        let mut raw = [0; 16];
        let size = self.value_size(basic);
        // A copy of a fixed length takes no call.
        if let Some(ahead) = data.plain(at..at + 16) {
            raw.copy_from_slice(ahead);
            return u128::from_le_bytes(raw) & u128::MAX >> (128 - 8 * size);
        }
        data.read(at, &mut raw[..size as usize]);
        u128::from_le_bytes(raw)
    }

    /// The element of a real type that stands at `at`.
    #[inline]
    pub(crate) fn read(&self, basic: Basic, data: &Data, at: u64) -> Number {
        let raw = self.read_raw(basic, &data.bytes, at);
        let range = at..at + self.value_size(basic);
        let loose = if data.is_exact() {
            None
        } else {
            data.loose_in(range.clone()).next()
        };
        match loose {
            None => match self.decode(basic, raw) {
                // The model computes in double, so it knows a finer long double only so far.
                Number::Float(x)
                    if x.is_finite()
                        && matches!(basic, Basic::LongDouble | Basic::Real16)
                        && self.encode_float(basic, x) != raw =>
                {
                    Number::Within(x.next_down(), x.next_up())
                }
                number => number,
            },
            Some((part, Loose::Nonzero)) if part == range && basic.class() != Class::Float => {
                Number::Nonzero
            }
            Some((
                _,
                Loose::Within {
                    basic: of,
                    low,
                    high,
                },
            )) if of.twin() == basic.twin() => Number::Within(low, high),
            Some((_, Loose::Unspecified(rule))) => Number::Unspecified(rule),
            Some((_, Loose::Packed(_))) => Number::Unspecified(rules::PACK),
            Some(_) => Number::Unspecified(rules::TYPE_VARIABLE),
        }
    }

    /// Appends an element of a real type. An integer is cut to the type's width.
    pub(crate) fn push(&self, basic: Basic, number: Number, data: &mut Data) {
        let (raw, loose) = match number {
            Number::Int(value) if basic.class() == Class::Float => {
                (self.encode_float(basic, value as f64), None)
            }
            Number::Int(value) => (value as u128, None),
            Number::Float(value) => (self.encode_float(basic, value), None),
            Number::Nonzero => (1, Some(Loose::Nonzero)),
            Number::Within(low, high) => (
                self.encode_float(basic, low / 2.0 + high / 2.0),
                Some(Loose::Within {
                    basic: basic.twin(),
                    low,
                    high,
                }),
            ),
            Number::Unspecified(rule) => (0, Some(Loose::Unspecified(rule))),
        };
        let at = data.len();
        data.bytes
            .push(&raw.to_le_bytes()[..self.size(basic) as usize]);
        if let Some(loose) = loose {
            data.loosen(at..at + self.value_size(basic), loose);
        }
    }
}

const QUAD_FRACTION: u32 = 112;
const QUAD_BIAS: i32 = 16383;
const QUAD_TOP: u128 = 0x7fff;

/// IEEE binary128, which holds every double exactly.
fn to_quad(value: f64) -> u128 {
    let bits = value.to_bits();
    let sign = u128::from(bits >> 63);
    let exponent = (bits >> 52 & 0x7ff) as i32;
    let fraction = u128::from(bits << 12 >> 12);
    let (exponent, fraction) = match (exponent, fraction) {
        (0, 0) => (0, 0),
        (0, _) => {
            let top = fraction.ilog2();
            (
                (top as i32 - 1074 + QUAD_BIAS) as u128,
                (fraction ^ (1 << top)) << (QUAD_FRACTION - top),
            )
        }
        (0x7ff, _) => (QUAD_TOP, fraction << 60),
        _ => ((exponent - 1023 + QUAD_BIAS) as u128, fraction << 60),
    };
    sign << 127 | exponent << QUAD_FRACTION | fraction
}

fn from_quad(raw: u128) -> f64 {
    let exponent = raw >> QUAD_FRACTION & QUAD_TOP;
    let fraction = raw << 16 >> 16;
    let magnitude = match (exponent, fraction) {
        (0, _) => 0.0,
        (QUAD_TOP, 0) => f64::INFINITY,
        (QUAD_TOP, _) => f64::NAN,
        _ => {
            let mantissa = (fraction | 1 << QUAD_FRACTION) as f64 / (1u128 << QUAD_FRACTION) as f64;
            let power = exponent as i32 - QUAD_BIAS;
            mantissa * 2f64.powi(power / 2) * 2f64.powi(power - power / 2)
        }
    };
    if raw >> 127 == 1 {
        -magnitude
    } else {
        magnitude
    }
}

/// The x87 format has the sign and exponent of binary128, and spells out the leading bit.
pub(crate) fn x87_to_quad(raw: u128) -> u128 {
    (raw >> 64 & 0xffff) << QUAD_FRACTION | u128::from(raw as u64 & u64::MAX >> 1) << 49
}

pub(crate) fn quad_to_x87(raw: u128) -> u128 {
    let leading = u128::from(raw >> QUAD_FRACTION & QUAD_TOP != 0);
    (raw >> QUAD_FRACTION) << 64 | leading << 63 | raw << 16 >> 65
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_doubles_have_their_published_bits() {
        assert_eq!(to_quad(1.5), 0x3fff_8000 << 96);
        assert_eq!(quad_to_x87(to_quad(-2.0)), 0xc000_8000_0000_0000_0000);
        for value in [
            0.0,
            0.1,
            -7e300,
            f64::MIN_POSITIVE,
            5e-324,
            f64::MAX,
            f64::INFINITY,
        ] {
            assert_eq!(from_quad(x87_to_quad(quad_to_x87(to_quad(value)))), value);
        }
    }
}
