//! The one value that a reduction has in a live run: its operands combined in one legal order.

use super::reals::{self, Real};
use crate::machine::{Machine, Op, Passed, Region, Result, Stop, Upcall};
use crate::program::Handle;
use crate::standard::constants::{Callback, Kind, Operation};
use crate::standard::platform::{Basic, Class, Platform};
use crate::typemaps::{Datatype, Recipe};
use crate::values::bytes::Bytes;
use crate::values::data::Data;
use std::borrow::Cow;
use std::cmp::Ordering;

/// Which order of evaluation an operation takes (6.9.1).
#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    /// The operand that comes first, if the operation commutes. The others follow in a circle.
    first: usize,
    /// The last two operands are combined first.
    from_right: bool,
}

impl Order {
    pub fn of(m: &mut Machine, operands: usize) -> Order {
        Order {
            first: m.chooser.vary(operands.max(1)),
            from_right: m.chooser.vary(2) == 1,
        }
    }
}

/// Combines operands, each a message and where a vector like `vector` starts in it. `passed` is
/// the handle of its datatype.
pub(super) fn combine(
    m: &mut Machine,
    op: Op,
    (vector, passed): (&Region, Handle),
    operands: &[(&Data, u64)],
    order: Order,
) -> Result<Data> {
    let len = vector.bytes();
    let mut operands = operands.to_vec();
    if !matches!(op, Op::User { commute: false, .. }) && !operands.is_empty() {
        let first = order.first % operands.len();
        operands.rotate_left(first);
    }
    if order.from_right {
        operands.reverse();
    }
    let Some((&(data, at), rest)) = operands.split_first() else {
        return Ok(Data::default());
    };
    if rest.is_empty() || len == 0 {
        return Ok(data.slice(at..at + len));
    }
    match op {
        Op::Predefined(operation) => {
            let mut result = plain(data, at, len).into_owned();
            for &(data, at) in rest {
                let operand = plain(data, at, len);
                apply(
                    operation,
                    &vector.datatype,
                    m.platform(),
                    &operand,
                    &mut result,
                );
            }
            Ok(Bytes::from(result).into())
        }
        Op::User {
            function: Callback::Foreign(function),
            ..
        } => call_function(m, function, (vector, passed), &operands, order.from_right),
        Op::User { .. } => unreachable!("a live program has functions of its own"),
    }
}

fn plain(data: &Data, at: u64, len: u64) -> Cow<'_, [u8]> {
    match data.bytes.plain(at..at + len) {
        Some(bytes) => bytes.into(),
        None => data.slice(at..at + len).bytes.to_vec().into(),
    }
}

/// 6.9.5: has the current rank run the program's function, which sets `inout` to `in ∘ inout`, on
/// two buffers of the library's.
fn call_function(
    m: &mut Machine,
    function: i64,
    (vector, passed): (&Region, Handle),
    operands: &[(&Data, u64)],
    from_right: bool,
) -> Result<Data> {
    let span = vector.moved_to(0).span().expect("the vector has data");
    // The function may copy whole elements, and with them the padding after the last entry.
    let (lb, extent) = (vector.datatype.lb(), vector.datatype.extent());
    let start = span.start.min(lb).div_euclid(64) * 64;
    let end = span.end.max(lb + vector.count as i64 * extent);
    let allocate = || match m.allocate((end - start) as u64)? {
        Some(address) => Ok(address),
        None => Stop::input("the datatype of the reduction spans more memory than the process has"),
    };
    let buffers = [allocate()?, allocate()?];
    let [mut result, mut next] = buffers.map(|address| vector.moved_to(address - start));
    let datatype = m.handle_for(&vector.datatype, passed);
    let len = vector.bytes();
    let (data, at) = operands[0];
    m.unpack(&result, data, at..at + len)?;
    for &(data, at) in &operands[1..] {
        m.unpack(&next, data, at..at + len)?;
        if !from_right {
            std::mem::swap(&mut result, &mut next);
        }
        let args = vec![
            Passed::Word(next.at),
            Passed::Word(result.at),
            Passed::WordAt(vector.count as i64),
            Passed::HandleAt(Kind::Datatype, datatype),
        ];
        m.call_now(&Upcall { function, args })?;
    }
    let data = m.packed(&result)?;
    for address in buffers {
        m.deallocate(address)?;
    }
    Ok(data)
}

/// 6.9.2, 6.9.4: combines `operand` into `result`. All predefined operations commute.
fn apply(
    op: Operation,
    datatype: &Datatype,
    platform: &Platform,
    operand: &[u8],
    result: &mut [u8],
) {
    let size = datatype.size as usize;
    let elements = result
        .chunks_exact_mut(size)
        .zip(operand.chunks_exact(size));
    match datatype.recipe {
        Recipe::Pair(value, index) => {
            let split = platform.size(value) as usize;
            for (result, operand) in elements {
                let by_value = compare(value, platform, &operand[..split], &result[..split]);
                let wins = match by_value {
                    Ordering::Equal => {
                        compare(index, platform, &operand[split..], &result[split..]).is_lt()
                    }
                    _ => by_value.is_gt() == (op == Operation::Maxloc),
                };
                if wins {
                    result.copy_from_slice(operand);
                }
            }
        }
        _ => {
            let basic = datatype.uniform.expect("the datatype is predefined").twin();
            let real = basic.component().unwrap_or(basic);
            if real.class() == Class::Float {
                let is_complex = real != basic;
                reals::with_format!(real, platform, R => floats::<R>(op, is_complex, elements));
            } else {
                integers(op, size, basic.is_signed(), operand, result);
            }
        }
    }
}

fn compare(basic: Basic, platform: &Platform, a: &[u8], b: &[u8]) -> Ordering {
    let basic = basic.twin();
    if basic.class() != Class::Float {
        return load(a, basic.is_signed()).cmp(&load(b, basic.is_signed()));
    }
    let order = reals::with_format!(basic, platform, R => R::load(a).partial_cmp(&R::load(b)));
    order.unwrap_or(Ordering::Less)
}

#[inline]
fn load(bytes: &[u8], is_signed: bool) -> i128 {
    let raw = reals::raw(bytes);
    let spare = 128 - 8 * bytes.len();
    if is_signed {
        (raw << spare) as i128 >> spare
    } else {
        raw as i128
    }
}

/// What overflows wraps around.
fn integers(op: Operation, size: usize, is_signed: bool, operand: &[u8], result: &mut [u8]) {
    macro_rules! combine_as {
        ($int:ty) => {{
            let (operand, _) = operand.as_chunks();
            let (result, _) = result.as_chunks_mut();
            for (result, operand) in result.iter_mut().zip(operand) {
                let a = <$int>::from_le_bytes(*operand);
                let b = <$int>::from_le_bytes(*result);
                let value = match op {
                    Operation::Max | Operation::Maxloc => a.max(b),
                    Operation::Min | Operation::Minloc => a.min(b),
                    Operation::Sum => a.wrapping_add(b),
                    Operation::Prod => a.wrapping_mul(b),
                    Operation::Land => (a != 0 && b != 0).into(),
                    Operation::Lor => (a != 0 || b != 0).into(),
                    Operation::Lxor => ((a != 0) != (b != 0)).into(),
                    Operation::Band => a & b,
                    Operation::Bor => a | b,
                    Operation::Bxor => a ^ b,
                };
                *result = value.to_le_bytes();
            }
        }};
    }
    match (size, is_signed) {
        (1, true) => combine_as!(i8),
        (1, false) => combine_as!(u8),
        (2, true) => combine_as!(i16),
        (2, false) => combine_as!(u16),
        (4, true) => combine_as!(i32),
        (4, false) => combine_as!(u32),
        (8, true) => combine_as!(i64),
        (8, false) => combine_as!(u64),
        _ => combine_as!(i128),
    }
}

fn floats<'a, R: Real>(
    op: Operation,
    is_complex: bool,
    elements: impl Iterator<Item = (&'a mut [u8], &'a [u8])>,
) {
    for (result, operand) in elements {
        if is_complex {
            let (real, imaginary) = result.split_at_mut(operand.len() / 2);
            let [a, b] = [&operand[..real.len()], &operand[real.len()..]].map(R::load);
            let [c, d] = [&*real, &*imaginary].map(R::load);
            if op == Operation::Prod {
                a.times(c).minus(b.times(d)).store(real);
                a.times(d).plus(b.times(c)).store(imaginary);
            } else {
                a.plus(c).store(real);
                b.plus(d).store(imaginary);
            }
            continue;
        }
        let a = R::load(operand);
        let b = R::load(result);
        let value = match op {
            Operation::Sum => a.plus(b),
            Operation::Prod => a.times(b),
            Operation::Max if a > b => a,
            Operation::Min if a < b => a,
            _ => b,
        };
        value.store(result);
    }
}
