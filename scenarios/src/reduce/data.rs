//! The buffers of a draft: making them shorter, and writing their values.

use super::draft::{Buffer, Draft, Value};
use super::terms::Term;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::FILLER;
use std::ops::Range;

/// Of a longer list only the first value is written. If the rest matter, that candidate passes.
const LONGEST_LIST: u64 = 1 << 17;
/// A longer buffer with plain values has the same throughout.
const LONGEST_COUNT: u64 = 1 << 12;

fn part(bytes: &Bytes, range: Range<u64>) -> Bytes {
    let mut part = Bytes::default();
    part.append(bytes, range);
    part
}

impl Draft {
    /// With only some bytes of a buffer.
    fn narrowed(&self, index: usize, range: Range<u64>) -> Draft {
        let mut draft = self.clone();
        let buffer = &mut draft.buffers[index];
        buffer.bytes = range.end - range.start;
        buffer.contents = buffer.contents.as_ref().map(|it| part(it, range.clone()));
        for call in &mut draft.calls {
            for store in call.stores.iter_mut().filter(|it| it.buffer == index) {
                let end = store.at + store.bytes.len();
                let [from, to] = [range.start, range.end].map(|at| at.clamp(store.at, end));
                store.bytes = part(&store.bytes, from - store.at..to - store.at);
                store.at = from.saturating_sub(range.start);
            }
            call.stores.retain(|store| !store.bytes.is_empty());
            for entry in call.inputs.iter_mut().flat_map(Value::entries_mut) {
                if let Value::Address { buffer, offset } = entry
                    && *buffer == index
                {
                    *offset -= range.start as i64;
                }
            }
        }
        draft
    }

    pub fn truncated(&self, index: usize, bytes: u64) -> Draft {
        self.narrowed(index, 0..bytes)
    }

    /// Without the elements of `size` bytes that lie before every address in a buffer.
    pub fn without_lead(&self, index: usize, size: u64) -> Draft {
        let inputs = self.calls.iter().flat_map(|call| &call.inputs);
        let offsets = inputs.flat_map(Value::entries).filter_map(|it| match it {
            Value::Address { buffer, offset } if *buffer == index => Some(*offset),
            _ => None,
        });
        let bytes = self.buffers[index].bytes;
        let lead = offsets.min().unwrap_or(0).clamp(0, bytes as i64) as u64;
        self.narrowed(index, lead / size * size..bytes)
    }

    /// The type that a buffer is declared with: its own, unless values of that cannot be written.
    pub fn declared_type(&self, index: usize) -> Basic {
        let buffer = &self.buffers[index];
        let mut stores = self.calls.iter().flat_map(|call| &call.stores);
        let is_plain = buffer.contents.as_ref().is_none_or(is_unset);
        if buffer.basic.twin().has_literals() {
            buffer.basic.twin()
        } else if is_plain && !stores.any(|store| store.buffer == index) {
            buffer.basic
        } else {
            Basic::UnsignedChar
        }
    }
}

fn is_unset(bytes: &Bytes) -> bool {
    let mut patterns = bytes.pieces().map(|(_, pattern)| pattern);
    patterns.all(|pattern| pattern.iter().all(|&byte| byte == FILLER))
}

/// One number if all values are the same, and else their list.
pub(super) fn values(bytes: &Bytes, basic: Basic, platform: &Platform) -> Term {
    let size = platform.size(basic);
    let value = |index: u64| Term::number(platform.literal(basic, bytes, index * size));
    let count = bytes.len() / size;
    if count > LONGEST_LIST || (1..count).all(|index| value(index) == value(0)) {
        return value(0);
    }
    Term::List((0..count).map(value).collect())
}

impl Buffer {
    /// What it starts with, unless that is the filler.
    pub fn initial(&self, basic: Basic, platform: &Platform) -> Option<Term> {
        let size = platform.size(basic);
        let count = self.bytes / size;
        match &self.contents {
            _ if count == 0 => None,
            Some(bytes) if is_unset(bytes) => None,
            Some(bytes) => Some(values(bytes, basic, platform)),
            None if count == 1 || count > LONGEST_COUNT || !basic.has_literals() => {
                Some(Term::Int(i64::from(self.rank % 100) + 1))
            }
            None if size == 1 => Some(Term::Word(format!(
                "[(10 * rank + j) % 100 for j in 0..{count}]"
            ))),
            None => Some(Term::Word(format!("[10 * rank + j for j in 0..{count}]"))),
        }
    }
}
