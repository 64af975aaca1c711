//! Bytes as C values: statements that store them, and statements that check them.

mod literals;
mod patterns;
mod records;
mod shape;
mod view;

pub(crate) use literals::{double, number, value_size};
pub(crate) use shape::{cell, shape_of, uniform};
pub(crate) use view::{Verb, View};
