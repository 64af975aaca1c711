//! C literals for the bytes of a value.

use crate::syntax::Expr;
use mpiref_spec_model::platform::{Basic, Class, LongDouble, Platform};
use mpiref_spec_model::program::FILLER;

/// The bytes of a type that hold its value. The rest is padding.
pub(crate) fn value_size(basic: Basic, platform: &Platform) -> u64 {
    match (basic, platform.long_double) {
        (Basic::LongDouble, LongDouble::X87) => 10,
        _ => platform.size(basic),
    }
}

/// A literal for each value of an array.
pub(super) fn literals(basic: Basic, array: &[u8], platform: &Platform) -> Vec<Expr> {
    let used = value_size(basic, platform) as usize;
    let cells = array.chunks_exact(platform.size(basic) as usize);
    cells.map(|cell| literal(basic, &cell[..used])).collect()
}

fn literal(basic: Basic, bytes: &[u8]) -> Expr {
    if bytes.iter().all(|&byte| byte == FILLER) {
        return "unset".into();
    }
    number(basic, bytes)
}

/// `bytes` are those of one value, without its padding.
pub(crate) fn number(basic: Basic, bytes: &[u8]) -> Expr {
    let mut padded = [0; 16];
    padded[..bytes.len()].copy_from_slice(bytes);
    let bits = u128::from_le_bytes(padded);
    match (basic.class(), bytes.len()) {
        (Class::Float, 4) => float(f32::from_bits(bits as u32)),
        (Class::Float, 8) => double(f64::from_bits(bits as u64)),
        // The x87 format stores the leading bit of its mantissa, and binary128 does not.
        (Class::Float, 10) => long_double(bits >> 64, bits & u128::from(u64::MAX), 63),
        (Class::Float, _) => {
            let leading = u128::from(bits >> 112 & EXPONENT != 0) << 112;
            long_double(bits >> 112, bits & ((1 << 112) - 1) | leading, 112)
        }
        _ if basic.is_signed() => {
            let spare = 128 - 8 * bytes.len();
            Expr::int((bits << spare) as i128 >> spare)
        }
        _ => Expr::int(bits as i128),
    }
}

fn is_small_integer(x: f64) -> bool {
    x.fract() == 0.0 && x.abs() < 1e6
}

fn float(x: f32) -> Expr {
    if is_small_integer(x.into()) || !x.is_finite() {
        double(x.into())
    } else {
        format!("{x:?}f").into()
    }
}

pub(crate) fn double(x: f64) -> Expr {
    let is_minus_zero = x == 0.0 && x.is_sign_negative();
    if x.is_nan() {
        "NAN".into()
    } else if x == f64::INFINITY {
        "INFINITY".into()
    } else if x == f64::NEG_INFINITY {
        "-INFINITY".into()
    } else if is_small_integer(x) && !is_minus_zero {
        Expr::int(x as i64)
    } else {
        format!("{x:?}").into()
    }
}

/// Both long formats have a sign bit above 15 bits of exponent.
const SIGN: u128 = 0x8000;
const EXPONENT: u128 = 0x7fff;
const BIAS: i32 = 16383;

/// `top` holds the sign and the exponent; `mantissa` has its leading bit at `point`.
fn long_double(top: u128, mantissa: u128, point: i32) -> Expr {
    let is_negative = top & SIGN != 0;
    let sign = if is_negative { -1.0 } else { 1.0 };
    let exponent = (top & EXPONENT).max(1) as i32 - BIAS - point;
    let fits_a_double = mantissa as f64 as u128 == mantissa && exponent.abs() < 900;
    if top & EXPONENT == EXPONENT && mantissa == 1 << point {
        double(sign * f64::INFINITY)
    } else if top & EXPONENT == EXPONENT {
        double(f64::NAN)
    } else if mantissa == 0 {
        double(sign * 0.0)
    } else if fits_a_double {
        double(sign * mantissa as f64 * 2f64.powi(exponent))
    } else {
        let minus = if is_negative { "-" } else { "" };
        format!("{minus}{mantissa:#x}p{exponent}L").into()
    }
}
