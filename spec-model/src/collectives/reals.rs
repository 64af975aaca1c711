//! Arithmetic in each floating-point format, rounded as the hardware rounds it.

use rustc_apfloat::Float;
pub(super) use rustc_apfloat::ieee::{Half, Quad, X87DoubleExtended};

pub(super) trait Real: Copy + PartialOrd {
    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

/// Up to 16 bytes, little end first.
#[inline]
pub(super) fn raw(bytes: &[u8]) -> u128 {
    let mut all = [0; 16];
    all[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(all)
}

macro_rules! in_hardware {
    ($($format:ty),*) => {$(
        impl Real for $format {
            fn load(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the format has this size"))
            }
            fn store(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }
            fn plus(self, other: Self) -> Self { self + other }
            fn minus(self, other: Self) -> Self { self - other }
            fn times(self, other: Self) -> Self { self * other }
        }
    )*};
}

macro_rules! in_software {
    ($($format:ty),*) => {$(
        impl Real for $format {
            fn load(bytes: &[u8]) -> Self {
                Self::from_bits(raw(&bytes[..Self::BITS / 8]))
            }
            fn store(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_bits().to_le_bytes()[..bytes.len()]);
            }
            fn plus(self, other: Self) -> Self { (self + other).value }
            fn minus(self, other: Self) -> Self { (self - other).value }
            fn times(self, other: Self) -> Self { (self * other).value }
        }
    )*};
}

in_hardware!(f32, f64);
in_software!(Half, X87DoubleExtended, Quad);

/// Evaluates an expression in which a name stands for the format of a real type.
macro_rules! with_format {
    ($basic:expr, $platform:expr, $format:ident => $body:expr) => {{
        use crate::standard::platform::{Basic, LongDouble};
        match ($basic.twin(), $platform.long_double) {
            (Basic::Real2, _) => {
                type $format = super::reals::Half;
                $body
            }
            (Basic::Float, _) => {
                type $format = f32;
                $body
            }
            (Basic::Double, _) | (Basic::LongDouble, LongDouble::Double) => {
                type $format = f64;
                $body
            }
            (Basic::LongDouble, LongDouble::X87) => {
                type $format = super::reals::X87DoubleExtended;
                $body
            }
            _ => {
                type $format = super::reals::Quad;
                $body
            }
        }
    }};
}

pub(super) use with_format;
