//! C's operators, on values of which some are known only in part.

use super::value::Value;
use crate::machine::{Result, Stop};
use crate::program::address;
use crate::standard::constants::{self, MODE_NONE};
use crate::standard::rules::{self, Rule};
use crate::values::number::Number;
use std::cmp::Ordering;

/// True, false, or left open by this rule.
pub(super) type Truth = std::result::Result<bool, &'static Rule>;

impl From<Truth> for Value {
    fn from(truth: Truth) -> Value {
        truth.map_or_else(Value::open, Value::int)
    }
}

fn why_open(number: Number) -> Option<&'static Rule> {
    match number {
        Number::Int(_) | Number::Float(_) => None,
        Number::Nonzero => Some(rules::OP_LOGICAL),
        Number::Within(..) => Some(rules::REDUCE_ORDER),
        Number::Unspecified(rule) => Some(rule),
    }
}

pub(super) fn truth(value: &Value) -> Result<Truth> {
    match value {
        Value::Code(code) if constants::is_mode(*code) => Ok(Ok(true)),
        _ if value.number().is_some() => Ok(equal_leaves(value, &Value::int(0)).map(|zero| !zero)),
        _ => value.is_not("a condition"),
    }
}

/// Whether `holds` is true of the order of two numbers, whichever values they take.
fn compare(a: Number, b: Number, holds: fn(Ordering) -> bool) -> Truth {
    let range = |number| match number {
        Number::Int(value) => Ok((value as f64, value as f64)),
        Number::Float(value) => Ok((value, value)),
        Number::Within(low, high) => Ok((low, high)),
        open => Err(why_open(open).unwrap_or(rules::OP_VALUE)),
    };
    if let (Number::Int(a), Number::Int(b)) = (a, b) {
        return Ok(holds(a.cmp(&b)));
    }
    let a = range(a)?;
    let b = range(b)?;
    let possible = [
        (a.0 < b.1, Ordering::Less),
        (a.0 <= b.1 && b.0 <= a.1, Ordering::Equal),
        (a.1 > b.0, Ordering::Greater),
    ];
    let mut answers = possible
        .into_iter()
        .filter(|(possible, _)| *possible)
        .map(|(_, order)| holds(order));
    let first = answers.next().unwrap_or(false);
    if answers.all(|answer| answer == first) {
        Ok(first)
    } else {
        Err(rules::REDUCE_ORDER)
    }
}

/// A true result of a logical operation equals any true value.
pub(super) fn equal_leaves(a: &Value, b: &Value) -> Truth {
    use Number::*;
    match (a, b, a.number(), b.number()) {
        (Value::Chosen(a, _), Value::Chosen(b, _), ..) if a == b => Ok(true),
        (Value::Chosen(..), Value::Code(_), ..) | (Value::Code(_), Value::Chosen(..), ..) => {
            Ok(false)
        }
        (Value::Single(single), _, _, Some(Float(other)))
        | (_, Value::Single(single), Some(Float(other)), _) => Ok(*single == other as f32),
        (_, _, Some(Unspecified(rule)), _) | (_, _, _, Some(Unspecified(rule))) => Err(rule),
        (_, _, Some(Nonzero), Some(other)) | (_, _, Some(other), Some(Nonzero)) => {
            Ok(other != Int(0))
        }
        (_, _, Some(a), Some(b)) => compare(a, b, Ordering::is_eq),
        (Value::Code(a), Value::Code(b), ..) | (Value::Address(a), Value::Address(b), ..) => {
            Ok(a == b)
        }
        (Value::Text(a), Value::Text(b), ..) => Ok(a == b),
        (Value::Handle(a, _), Value::Handle(b, _), ..) => Ok(a == b),
        (Value::Special(a), Value::Special(b), ..) => Ok(a == b),
        _ => Ok(false),
    }
}

fn bounded(value: Option<i128>) -> Result<Value> {
    match value.filter(|value| value.unsigned_abs() < 1 << 100) {
        Some(value) => Ok(Value::int(value)),
        None => {
            Stop::input("the arithmetic overflows, divides by zero or shifts by a negative number")
        }
    }
}

pub(super) fn unary(sign: &str, value: &Value) -> Result<Value> {
    match (sign, value.number()) {
        ("!", _) => Ok(truth(value)?.map(|holds| !holds).into()),
        ("+", Some(_)) => Ok(value.clone()),
        ("-", Some(Number::Float(value))) => Ok(Value::Number(Number::Float(-value))),
        ("-", _) => binary("-", &Value::int(0), value),
        _ => binary("^", &Value::int(-1), value),
    }
}

fn integers(sign: &str, a: i128, b: i128) -> Result<Value> {
    let shift = u32::try_from(b).ok();
    bounded(match sign {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => a.checked_div(b),
        "%" => a.checked_rem(b),
        "<<" => shift.and_then(|by| a.checked_mul(2i128.checked_pow(by)?)),
        ">>" => shift.map(|by| a >> by.min(127)),
        "&" => Some(a & b),
        "|" => Some(a | b),
        _ => Some(a ^ b),
    })
}

fn modes(sign: &str, a: &Value, b: &Value) -> Option<Value> {
    let bits = |value: &Value| match *value {
        Value::Code(code) if constants::is_mode(code) => Some(code - MODE_NONE),
        Value::Number(Number::Int(0)) => Some(0),
        _ => None,
    };
    let bits = match sign {
        "|" | "+" => bits(a)? | bits(b)?,
        "&" => bits(a)? & bits(b)?,
        _ => return None,
    };
    Some(if bits == 0 {
        Value::int(0)
    } else {
        Value::Code(MODE_NONE + bits)
    })
}

/// Every operator of two operands but those for equality and logic.
pub(super) fn binary(sign: &str, a: &Value, b: &Value) -> Result<Value> {
    let (Some(x), Some(y)) = (a.number(), b.number()) else {
        return match (sign, a, b) {
            ("-", Value::Address(a), Value::Address(b))
                if address::split(*a).map(|a| a.0) == address::split(*b).map(|b| b.0) =>
            {
                Ok(Value::int(a - b))
            }
            ("+" | "-", Value::Address(at), Value::Number(Number::Int(bytes))) => {
                shifted(*at, if sign == "+" { *bytes } else { -bytes })
            }
            _ => modes(sign, a, b).map_or_else(
                || {
                    if a.number().is_some() { b } else { a }
                        .is_not(&format!("a number for `{sign}`"))
                },
                Ok,
            ),
        };
    };
    let order: fn(Ordering) -> bool = match sign {
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return arithmetic(sign, x, y),
    };
    Ok(compare(x, y, order).into())
}

fn arithmetic(sign: &str, a: Number, b: Number) -> Result<Value> {
    let (a, b) = match (a, b) {
        (Number::Int(a), Number::Int(b)) => return integers(sign, a, b),
        (Number::Int(a), Number::Float(b)) => (a as f64, b),
        (Number::Float(a), Number::Int(b)) => (a, b as f64),
        (Number::Float(a), Number::Float(b)) => (a, b),
        _ => {
            return Ok(Value::open(
                why_open(a).or(why_open(b)).unwrap_or(rules::OP_VALUE),
            ));
        }
    };
    Ok(Value::Number(Number::Float(match sign {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        _ => return Stop::input(format!("`{sign}` takes integers")),
    })))
}

/// An address, `bytes` further on.
pub(super) fn shifted(at: i64, bytes: i128) -> Result<Value> {
    match address::split(at).map(|(buffer, offset)| (buffer, i128::from(offset) + bytes)) {
        Some((buffer, offset)) if offset.abs() < (address::REACH / 2).into() => {
            Ok(Value::Address(address::of(buffer, offset as i64)))
        }
        _ => Stop::input("the address lies too far from its buffer"),
    }
}
