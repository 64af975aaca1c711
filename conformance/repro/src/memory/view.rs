//! Statements that store into, or check, the memory behind one C pointer.

use super::literals::{double, literals, value_size};
use super::patterns::{Pattern, cycle, shortest_cycle};
use super::shape::{Field, Records};
use crate::helpers::{AT, EXPECT, EXPECT_EACH, EXPECT_TRUE, EXPECT_WITHIN, SET, SET_EACH};
use crate::syntax::{Code, Expr, Helper, c, call, invoke, list};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::{Data, Loose};
use std::ops::Range;

/// A repeat of this many bytes is written as a loop without being unfolded first.
const LONG_REPEAT: u64 = 1 << 16;
/// This many zeros in a file go unchecked, since they would take minutes to read.
const LONG_HOLE: u64 = 1 << 28;
/// The most values in one macro call. A macro copies its argument several times, which slows
/// compilers down.
const LONGEST_LIST: usize = 256;

pub(crate) struct View<'a> {
    pub name: Expr,
    /// What the pointer points to.
    pub basic: Basic,
    pub fields: Vec<Field>,
    /// A better way to see the whole of it.
    pub records: Option<Records>,
    pub is_file: bool,
    pub platform: &'a Platform,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verb {
    /// Store into memory that holds this byte throughout.
    Fill(u8),
    Store,
    Check,
}

impl Verb {
    fn of_list(self) -> &'static Helper {
        if self == Verb::Check { &EXPECT } else { &SET }
    }

    fn of_formula(self) -> &'static Helper {
        if self == Verb::Check {
            &EXPECT_EACH
        } else {
            &SET_EACH
        }
    }

    fn changes_nothing(self, bytes: &[u8]) -> bool {
        matches!(self, Verb::Fill(there) if bytes.iter().all(|&byte| byte == there))
    }
}

/// Bytes that belong at `origin` of a view.
#[derive(Clone, Copy)]
struct Placed<'a> {
    bytes: &'a Bytes,
    origin: u64,
}

impl Placed<'_> {
    fn read(&self, range: Range<u64>) -> Vec<u8> {
        let mut raw = vec![0; range.end.saturating_sub(range.start) as usize];
        self.bytes.read(range.start - self.origin, &mut raw);
        raw
    }
}

impl<'a> View<'a> {
    /// `len` bytes of one type.
    pub(crate) fn array(name: Expr, basic: Basic, len: u64, platform: &'a Platform) -> Self {
        let fields = vec![Field {
            bytes: 0..len,
            basic,
        }];
        View {
            name,
            basic,
            fields,
            records: None,
            is_file: false,
            platform,
        }
    }

    /// The index of the value at a byte, if the pointer's own type reaches it.
    fn index(&self, basic: Basic, at: u64) -> Option<u64> {
        let size = self.platform.size(basic);
        (basic == self.basic && at.is_multiple_of(size)).then_some(at / size)
    }

    fn pointer(&self, basic: Basic, at: u64) -> Expr {
        match self.index(basic, at) {
            Some(0) => self.name.clone(),
            Some(_) => c!["&", self.element(basic, at)],
            None => call(
                &AT,
                [
                    basic.c_type().into(),
                    self.name.clone(),
                    at.to_string().into(),
                ],
            ),
        }
    }

    fn element(&self, basic: Basic, at: u64) -> Expr {
        match self.index(basic, at) {
            Some(index) => c![&self.name, format!("[{index}]")],
            None => c![self.pointer(basic, at), "[0]"],
        }
    }

    /// Statements that put `bytes` at `origin`.
    pub(crate) fn store(&self, verb: Verb, origin: u64, bytes: &Bytes) -> Code {
        let len = self.fields.last().map(|field| field.bytes.end);
        if let Some(records) = &self.records
            && len == Some(bytes.len())
        {
            return records.store(self, verb, bytes);
        }
        let mut code = Code::new();
        for field in &self.fields {
            let range = field.bytes.start.max(origin)..field.bytes.end.min(origin + bytes.len());
            if range.is_empty() {
                continue;
            }
            let size = self.platform.size(field.basic);
            let is_boundary = |at: u64| (at - field.bytes.start).is_multiple_of(size);
            let basic = if is_boundary(range.start) && is_boundary(range.end) {
                field.basic
            } else {
                Basic::UnsignedChar
            };
            code.extend(self.exact(verb, basic, range, Placed { bytes, origin }));
        }
        code
    }

    /// Statements that check everything that `data` fixes.
    pub(crate) fn check(&self, data: &Data) -> Code {
        let loose: Vec<_> = data.loose().map(|(range, loose)| (range, *loose)).collect();
        match &self.records {
            Some(records) => records.check(self, &data.bytes, &loose),
            None => self.check_bytes(&data.bytes, &loose),
        }
    }

    /// `loose` has the stretches that need not equal `bytes`, in order.
    pub(super) fn check_bytes(&self, bytes: &Bytes, loose: &[(Range<u64>, Loose)]) -> Code {
        let placed = Placed { bytes, origin: 0 };
        let mut code = Code::new();
        for Field {
            bytes: field,
            basic,
        } in &self.fields
        {
            let size = self.platform.size(*basic);
            let mut checked_to = field.start;
            for (range, loose) in loose {
                if range.start >= field.end || range.end <= field.start {
                    continue;
                }
                let inside = range.start.max(field.start) - field.start;
                let is_padding = inside % size >= value_size(*basic, self.platform)
                    && range.end <= field.start + inside.next_multiple_of(size);
                if is_padding {
                    continue;
                }
                let start = field.start + inside / size * size;
                code.extend(self.exact(Verb::Check, *basic, checked_to..start, placed));
                checked_to =
                    field.start + (range.end.min(field.end) - field.start).next_multiple_of(size);
                match *loose {
                    Loose::Nonzero if *range == (start..start + size) => {
                        code.push(invoke(&EXPECT_TRUE, [self.element(*basic, start)]));
                    }
                    Loose::Within { basic, low, high } => {
                        let args = [self.element(basic, range.start), double(low), double(high)];
                        code.push(invoke(&EXPECT_WITHIN, args));
                    }
                    _ => {}
                }
            }
            code.extend(self.exact(Verb::Check, *basic, checked_to..field.end, placed));
        }
        code
    }

    /// Statements for a range of known values. A long repeat is never unfolded.
    fn exact(&self, verb: Verb, basic: Basic, range: Range<u64>, placed: Placed) -> Code {
        let size = self.platform.size(basic);
        let mut code = Code::new();
        let mut done_to = range.start;
        for (piece, pattern) in placed.bytes.pieces() {
            let skipped = (piece.start + placed.origin).saturating_sub(range.start);
            let start = range.start + skipped.next_multiple_of(size);
            let count = (piece.end + placed.origin)
                .min(range.end)
                .saturating_sub(start)
                / size;
            // The fewest bytes that are whole values and whole patterns.
            let mut multiples = (1..=size).map(|n| n * pattern.len() as u64);
            let period = multiples.find(|len| len % size == 0).unwrap_or(size);
            if count * size < LONG_REPEAT.max(2 * period) {
                continue;
            }
            code.extend(self.unfolded(verb, basic, done_to, &placed.read(done_to..start)));
            let repeated = placed.read(start..start + period);
            let is_hole =
                self.is_file && count > LONG_HOLE && repeated.iter().all(|&byte| byte == 0);
            if !is_hole && !verb.changes_nothing(&repeated) {
                let values = literals(basic, &repeated, self.platform);
                let pointer = self.pointer(basic, start);
                let value = cycle(&pointer, shortest_cycle(&values));
                code.push(invoke(
                    verb.of_formula(),
                    [pointer, Expr::int(count), value],
                ));
            }
            done_to = start + count * size;
        }
        if done_to < range.end {
            code.extend(self.unfolded(verb, basic, done_to, &placed.read(done_to..range.end)));
        }
        code
    }

    /// Statements for the bytes at `start`: loops where they follow a pattern, and lists elsewhere.
    fn unfolded(&self, verb: Verb, basic: Basic, start: u64, bytes: &[u8]) -> Code {
        let mut code = Code::new();
        if bytes.is_empty() || verb.changes_nothing(bytes) {
            return code;
        }
        let values = literals(basic, bytes, self.platform);
        let size = self.platform.size(basic) as usize;
        let pointer = |i: usize| self.pointer(basic, start + (i * size) as u64);
        let lists = |range: Range<usize>| {
            let chunks = values[range.clone()].chunks(LONGEST_LIST);
            let placed = range.step_by(LONGEST_LIST).zip(chunks);
            placed.map(|(i, chunk)| invoke(verb.of_list(), [pointer(i), list(chunk.to_vec())]))
        };
        let mut done_to = 0;
        let mut i = 0;
        while i < values.len() {
            let Some(pattern) = Pattern::starting(&values[i..]) else {
                i += 1;
                continue;
            };
            code.extend(lists(done_to..i));
            if !verb.changes_nothing(&bytes[i * size..(i + pattern.len) * size]) {
                let formula = pattern.formula(&pointer(i), &values[i..]);
                code.push(invoke(
                    verb.of_formula(),
                    [pointer(i), Expr::int(pattern.len as u64), formula],
                ));
            }
            i += pattern.len;
            done_to = i;
        }
        code.extend(lists(done_to..values.len()));
        code
    }
}
