//! Bytes as C values: statements that store them, and statements that check them.

use super::records::Records;
use super::text::{Code, Part, invoke};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Class, LongDouble, Platform};
use mpiref_spec_model::program::FILLER;
use mpiref_spec_model::{Data, Loose};
use std::ops::Range;

/// A pattern is written as a loop if it goes on for at least this many values.
const LOOP_FROM: usize = 24;

/// A stretch of memory that is seen as an array of one real type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Field {
    pub bytes: Range<u64>,
    pub basic: Basic,
}

/// The C type that shows a basic type's values, filler included.
pub(super) fn cell(basic: Basic) -> Basic {
    match basic.class() {
        Class::Logical | Class::Byte | Class::Packed => Basic::UnsignedChar,
        _ => basic.component().unwrap_or(basic),
    }
}

/// Memory that a C pointer names.
pub(super) struct View<'a> {
    pub name: &'a str,
    /// What the pointer points to.
    pub basic: Basic,
    pub fields: Vec<Field>,
    /// A better way to see the whole of it.
    pub records: Option<Records>,
    pub platform: &'a Platform,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    /// Store into memory that holds this byte throughout.
    Fill(u8),
    Store,
    Check,
}

impl View<'_> {
    fn pointer(&self, basic: Basic, at: u64) -> Part {
        let (name, size) = (self.name, self.platform.size(basic));
        match at {
            _ if basic != self.basic || !at.is_multiple_of(size) => {
                format!("AT({}, {name}, {at})", basic.c_type())
            }
            0 => name.into(),
            _ => format!("&{name}[{}]", at / size),
        }
        .into()
    }

    fn element(&self, basic: Basic, at: u64) -> Part {
        let pointer = self.pointer(basic, at).to_string();
        pointer
            .strip_prefix('&')
            .map_or_else(|| format!("{pointer}[0]"), String::from)
            .into()
    }

    /// Statements that put `bytes` at `start`.
    pub(super) fn store(&self, verb: Verb, start: u64, bytes: &Bytes) -> Code {
        let is_whole = self
            .fields
            .last()
            .is_some_and(|it| it.bytes.end == bytes.len());
        if let Some(records) = self.records.as_ref().filter(|_| is_whole) {
            return records.store(self, verb, bytes);
        }
        let mut code = Code::new();
        for field in &self.fields {
            let range = field.bytes.start.max(start)..field.bytes.end.min(start + bytes.len());
            let size = self.platform.size(field.basic);
            let is_whole = |at: u64| (at - field.bytes.start).is_multiple_of(size);
            if !range.is_empty() {
                let basic = if is_whole(range.start) && is_whole(range.end) {
                    field.basic
                } else {
                    Basic::UnsignedChar
                };
                self.exact(&mut code, verb, basic, range, bytes, start);
            }
        }
        code
    }

    /// Statements that check everything that `data` fixes.
    pub(super) fn check(&self, data: &Data) -> Code {
        let loose: Vec<_> = data.loose().map(|(range, loose)| (range, *loose)).collect();
        match &self.records {
            Some(records) => records.check(self, &data.bytes, &loose),
            None => self.check_bytes(&data.bytes, &loose),
        }
    }

    pub(super) fn check_bytes(&self, data: &Bytes, loose: &[(Range<u64>, Loose)]) -> Code {
        let mut code = Code::new();
        for Field { bytes, basic } in &self.fields {
            let (size, mut next) = (self.platform.size(*basic), bytes.start);
            for (range, loose) in loose
                .iter()
                .filter(|(range, _)| range.start < bytes.end && range.end > bytes.start)
                .cloned()
            {
                let inside = range.start.max(bytes.start) - bytes.start;
                if inside % size >= self.value_size(*basic)
                    && range.end <= bytes.start + inside.next_multiple_of(size)
                {
                    continue;
                }
                let start = bytes.start + inside / size * size;
                self.exact(&mut code, Verb::Check, *basic, next..start, data, 0);
                next =
                    bytes.start + (range.end.min(bytes.end) - bytes.start).next_multiple_of(size);
                match loose {
                    Loose::Nonzero if range == (start..start + size) => {
                        invoke(&mut code, "EXPECT_TRUE", [self.element(*basic, start)]);
                    }
                    Loose::Within { basic, low, high } => {
                        let bounds = [low, high].map(double);
                        invoke(
                            &mut code,
                            "EXPECT_WITHIN",
                            [self.element(basic, range.start)].into_iter().chain(bounds),
                        );
                    }
                    _ => {}
                }
            }
            self.exact(&mut code, Verb::Check, *basic, next..bytes.end, data, 0);
        }
        code
    }

    /// `bytes` begins at `origin`. A long repeat is never written out.
    fn exact(
        &self,
        code: &mut Code,
        verb: Verb,
        basic: Basic,
        range: Range<u64>,
        bytes: &Bytes,
        origin: u64,
    ) {
        const LONG: u64 = 1 << 16;
        let (size, mut at) = (self.platform.size(basic), range.start);
        let read = |range: Range<u64>| {
            let mut raw = vec![0; range.end.saturating_sub(range.start) as usize];
            bytes.read(range.start - origin, &mut raw);
            raw
        };
        for (piece, pattern) in bytes.pieces() {
            let start = range.start
                + (piece.start + origin)
                    .saturating_sub(range.start)
                    .next_multiple_of(size);
            let count = (piece.end + origin).min(range.end).saturating_sub(start) / size;
            let period = (1..=size)
                .map(|n| n * pattern.len() as u64)
                .find(|len| len % size == 0)
                .unwrap_or(size);
            if count * size < LONG.max(2 * period) {
                continue;
            }
            self.plain(code, verb, basic, at, &read(at..start));
            let cycle = read(start..start + period);
            // A hole of gigabytes in a file would take minutes to read.
            let is_hole =
                count > 1 << 28 && cycle.iter().all(|&byte| byte == 0) && self.name == "bytes";
            if !is_hole && !is_idle(verb, &cycle) {
                let values = self.values(basic, &cycle);
                let shortest = (1..values.len()).find(|&n| {
                    values.len().is_multiple_of(n) && values[n..] == values[..values.len() - n]
                });
                let pointer = self.pointer(basic, start);
                let value = cycle_of(&pointer, &values[..shortest.unwrap_or(values.len())]);
                invoke(
                    code,
                    &format!("{}_EACH", verb.name()),
                    [pointer, Part::int(count.into()), value],
                );
            }
            at = start + count * size;
        }
        if at < range.end {
            self.plain(code, verb, basic, at, &read(at..range.end));
        }
    }

    fn plain(&self, code: &mut Code, verb: Verb, basic: Basic, start: u64, raw: &[u8]) {
        /// A macro's argument is copied several times, which compilers feel.
        const LONGEST_LIST: usize = 256;
        if raw.is_empty() || is_idle(verb, raw) {
            return;
        }
        let (values, size) = (self.values(basic, raw), self.platform.size(basic) as usize);
        let pointer = |i: usize| self.pointer(basic, start + (i * size) as u64);
        let list = |code: &mut Code, range: Range<usize>| {
            for first in range.clone().step_by(LONGEST_LIST) {
                let values = &values[first..range.end.min(first + LONGEST_LIST)];
                invoke(
                    code,
                    verb.name(),
                    [pointer(first)].into_iter().chain(values.iter().cloned()),
                );
            }
        };
        let (mut listed, mut i) = (0, 0);
        while i < values.len() {
            let Some((len, period)) = pattern(&values[i..]) else {
                i += 1;
                continue;
            };
            list(code, listed..i);
            if !is_idle(verb, &raw[i * size..(i + len) * size]) {
                code.extend([
                    format!("{}_EACH(", verb.name()).into(),
                    pointer(i),
                    ", ".into(),
                    Part::Int(len as i64),
                    ", ".into(),
                ]);
                code.extend(progression(&pointer(i), &values[i..i + 2 * period]));
                code.push(");\n".into());
            }
            i += len;
            listed = i;
        }
        list(code, listed..values.len());
    }

    fn value_size(&self, basic: Basic) -> u64 {
        match (basic, self.platform.long_double) {
            (Basic::LongDouble, LongDouble::X87) => 10,
            _ => self.platform.size(basic),
        }
    }

    fn values(&self, basic: Basic, raw: &[u8]) -> Vec<Part> {
        let cells = raw.chunks_exact(self.platform.size(basic) as usize);
        cells
            .map(|cell| self.literal(basic, &cell[..self.value_size(basic) as usize]))
            .collect()
    }

    fn literal(&self, basic: Basic, bytes: &[u8]) -> Part {
        if bytes.iter().all(|&byte| byte == FILLER) {
            return "unset".into();
        }
        let raw = bytes
            .iter()
            .rev()
            .fold(0, |raw, &byte| raw << 8 | u128::from(byte));
        let spare = 128 - 8 * bytes.len();
        match (basic.class(), bytes.len()) {
            (Class::Float, 4) => match f32::from_bits(raw as u32) {
                x if x.fract() == 0.0 && x.abs() < 1e6 || !x.is_finite() => double(x.into()),
                x => format!("{x:?}f").into(),
            },
            (Class::Float, 8) => double(f64::from_bits(raw as u64)),
            (Class::Float, 10) => long_double(raw >> 64, raw & u128::from(u64::MAX), 63),
            (Class::Float, _) => {
                let hidden = u128::from(raw >> 112 & 0x7fff != 0) << 112;
                long_double(raw >> 112, raw & ((1 << 112) - 1) | hidden, 112)
            }
            _ if basic.is_signed() => Part::int((raw << spare) as i128 >> spare),
            _ => Part::int(raw as i128),
        }
    }
}

impl Verb {
    fn name(self) -> &'static str {
        if self == Verb::Check { "EXPECT" } else { "SET" }
    }
}

fn is_idle(verb: Verb, raw: &[u8]) -> bool {
    matches!(verb, Verb::Fill(there) if raw.iter().all(|&byte| byte == there))
}

fn double(x: f64) -> Part {
    match x {
        _ if x.is_nan() => "NAN".into(),
        _ if x.is_infinite() => if x > 0.0 { "INFINITY" } else { "-INFINITY" }.into(),
        _ if x.fract() == 0.0 && x.abs() < 1e6 && x.to_bits() != (-0f64).to_bits() => {
            Part::Int(x as i64)
        }
        _ => format!("{x:?}").into(),
    }
}

/// `top` holds the sign and the exponent; `mantissa` has its point before bit `point`.
fn long_double(top: u128, mantissa: u128, point: i32) -> Part {
    let (sign, biased) = (
        if top & 0x8000 == 0 { 1.0 } else { -1.0 },
        (top & 0x7fff) as i32,
    );
    let exponent = biased.max(1) - 16383 - point;
    if biased == 0x7fff {
        double(if mantissa == 1 << point {
            sign * f64::INFINITY
        } else {
            f64::NAN
        })
    } else if mantissa == 0 {
        double(sign * 0.0)
    } else if mantissa as f64 as u128 == mantissa && exponent.abs() < 900 {
        double(sign * mantissa as f64 * 2f64.powi(exponent))
    } else {
        format!(
            "{}{mantissa:#x}p{exponent}L",
            if sign < 0.0 { "-" } else { "" }
        )
        .into()
    }
}

/// What is added to a value to get the next of its kind; 0 for equal values of any sort.
fn step(from: &Part, to: &Part) -> Option<i64> {
    match (from, to) {
        (Part::Int(from), Part::Int(to)) => Some(to - from),
        _ => (from == to).then_some(0),
    }
}

/// The length and the period of the longest start of `values` in which each place of the period
/// grows by a step of its own.
fn pattern(values: &[Part]) -> Option<(usize, usize)> {
    const LONGEST_CYCLE: usize = 1024;
    let again = values
        .iter()
        .take(LONGEST_CYCLE)
        .skip(1)
        .position(|value| *value == values[0]);
    let fit = |period: usize| {
        let steps = |i: usize| step(&values[i], values.get(i + period)?);
        let fitting =
            (0..values.len()).take_while(|&i| steps(i).is_some() && steps(i) == steps(i % period));
        Some((fitting.count() + period, period))
            .filter(|(len, _)| *len >= LOOP_FROM.max(3 * period))
    };
    let periods = (1..=8).chain(again.map(|i| i + 1));
    periods
        .filter_map(fit)
        .max_by_key(|(len, period)| (*len, usize::MAX - period))
}

fn cycle_of(pointer: &Part, values: &[Part]) -> Part {
    let list: Vec<_> = values.iter().map(Part::to_string).collect();
    match values {
        [only] => only.clone(),
        _ => format!("LIST({pointer}, {})[i % {}]", list.join(", "), values.len()).into(),
    }
}

/// An expression in `i`, from the first two periods of a [`pattern`].
fn progression(pointer: &Part, values: &[Part]) -> Code {
    let (first, second) = values.split_at(values.len() / 2);
    let steps: Vec<_> = first
        .iter()
        .zip(second)
        .map(|(a, b)| step(a, b).unwrap_or(0))
        .collect();
    let list: Vec<_> = steps.iter().map(i64::to_string).collect();
    let growth = match (&steps[..], first.len()) {
        _ if steps.iter().all(|&step| step == 0) => String::new(),
        ([1], _) => " + i".into(),
        ([step], _) => format!(" + {step} * i"),
        (_, period) => format!(
            " + ((int[]){{{}}})[i % {period}] * (i / {period})",
            list.join(", ")
        ),
    };
    vec![cycle_of(pointer, first), growth.into()]
}
