//! Bytes of which some are not fixed by the standard.

use crate::standard::platform::{Basic, Platform};
use crate::standard::rules::Rule;
use crate::values::bytes::Bytes;
use crate::values::number::Number;
use std::collections::BTreeMap;
use std::ops::Range;

/// What is known of a range that is not exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loose {
    /// Anything, by this rule.
    Unspecified(&'static Rule),
    /// Anything: the bytes carry no part of a value.
    Padding,
    /// Values of this type in the library's packed form (5.2). Under it stand their plain bytes.
    Packed(Basic),
    /// One integer that is true.
    Nonzero,
    /// One floating-point number between two bounds.
    Within { basic: Basic, low: f64, high: f64 },
}

impl Loose {
    /// What is left to say of part of the range.
    fn cut(self) -> Loose {
        match self {
            Loose::Nonzero => Loose::Unspecified(crate::standard::rules::OP_LOGICAL),
            Loose::Within { .. } => Loose::Unspecified(crate::standard::rules::REDUCE_ORDER),
            whole => whole,
        }
    }
}

/// The contents of a buffer, a message or a file. Under a loose range, `bytes` has one value
/// that would do, or just what was there before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Data {
    pub bytes: Bytes,
    /// Disjoint ranges, by their start.
    loose: BTreeMap<u64, (u64, Loose)>,
}

/// What the standard says of a file at the end of a program.
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    Absent,
    Known(std::sync::Arc<Data>),
    /// Neither the bytes nor the size.
    Unspecified(&'static Rule),
}

impl From<Bytes> for Data {
    fn from(bytes: Bytes) -> Self {
        Data {
            bytes,
            loose: BTreeMap::new(),
        }
    }
}

impl Data {
    /// The memory that a range takes which is not exact, in a tree whose nodes are half full.
    pub(crate) const LOOSE_BYTES: u64 = 2 * size_of::<(u64, (u64, Loose))>() as u64;

    pub(crate) fn unspecified(len: u64, rule: &'static Rule) -> Data {
        let mut data = Data::from(Bytes::repeat(&[0], len));
        data.loosen(0..len, Loose::Unspecified(rule));
        data
    }

    pub(crate) fn len(&self) -> u64 {
        self.bytes.len()
    }

    /// A measure of its memory that is cheap to take. The difference between two is what it has
    /// grown by.
    pub(crate) fn held(&self) -> u64 {
        self.bytes.grown() + Data::LOOSE_BYTES * self.loose.len() as u64
    }

    /// The ranges that are not exact, in order.
    pub fn loose(&self) -> impl Iterator<Item = (Range<u64>, &Loose)> {
        self.loose
            .iter()
            .map(|(&start, (end, loose))| (start..*end, loose))
    }

    /// The loose ranges, clipped to `range`.
    pub(crate) fn loose_in(&self, range: Range<u64>) -> impl Iterator<Item = (Range<u64>, Loose)> {
        let Range {
            start: from,
            end: to,
        } = range;
        let before = self.loose.range(..from).next_back();
        before
            .into_iter()
            .chain(self.loose.range(from..to))
            .filter_map(move |(&start, &(end, loose))| {
                let part = start.max(from)..end.min(to);
                let whole = part == (start..end);
                (!part.is_empty()).then(|| (part, if whole { loose } else { loose.cut() }))
            })
    }

    /// The first byte at which two data allow different values, or at which only one of them ends.
    pub(crate) fn first_difference(&self, other: &Data) -> Option<u64> {
        let len = self.len().min(other.len());
        let mut cuts = vec![len];
        for (part, _) in self.loose_in(0..len).chain(other.loose_in(0..len)) {
            cuts.extend([part.start, part.end]);
        }
        cuts.sort_unstable();
        cuts.dedup();
        let is_open = |loose| {
            matches!(
                loose,
                Loose::Unspecified(_) | Loose::Padding | Loose::Packed(_)
            )
        };
        let mut start = 0;
        for end in cuts {
            let [mine, theirs] = [self, other].map(|data| data.loose_in(start..end).next());
            let difference = match (mine, theirs) {
                (None, None) => self.bytes.first_difference(&other.bytes, start..end),
                (Some((_, a)), Some((_, b))) if a == b || is_open(a) && is_open(b) => None,
                _ => Some(start),
            };
            if difference.is_some() {
                return difference;
            }
            start = end;
        }
        (self.len() != other.len()).then_some(len)
    }

    /// The first byte of `range` that `seen` has wrong.
    pub(crate) fn first_wrong(
        &self,
        platform: &Platform,
        seen: &Bytes,
        range: Range<u64>,
    ) -> Option<u64> {
        let mut at = range.start;
        for (part, loose) in self.loose_in(range.clone()) {
            let admitted = match loose {
                Loose::Unspecified(_) | Loose::Padding | Loose::Packed(_) => true,
                Loose::Nonzero => !seen.is_zero(part.clone()),
                Loose::Within { basic, low, high } => {
                    let number = platform.decode(basic, platform.read_raw(basic, seen, part.start));
                    matches!(number, Number::Float(value) if low <= value && value <= high)
                }
            };
            let wrong = self.bytes.first_difference(seen, at..part.start);
            if wrong.is_some() || !admitted {
                return wrong.or(Some(part.start));
            }
            at = part.end;
        }
        self.bytes.first_difference(seen, at..range.end)
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.loose.is_empty()
    }

    pub(crate) fn loosen(&mut self, range: Range<u64>, loose: Loose) {
        if !range.is_empty() {
            self.fix(range.clone());
            self.loose.insert(range.start, (range.end, loose));
        }
    }

    /// Takes what is exact within `range` for packed values of a type.
    pub(crate) fn seal(&mut self, range: Range<u64>, basic: Basic) {
        let loose: Vec<_> = self.loose_in(range.clone()).map(|(part, _)| part).collect();
        let mut start = range.start;
        for part in loose
            .into_iter()
            .chain(std::iter::once(range.end..range.end))
        {
            self.loosen(start..part.start, Loose::Packed(basic));
            start = part.end;
        }
    }

    /// The packed parts of `range`, each with the type of its values.
    pub(crate) fn sealed(&self, range: Range<u64>) -> Vec<(Range<u64>, Basic)> {
        let parts = self
            .loose_in(range)
            .filter_map(|(part, loose)| match loose {
                Loose::Packed(basic) => Some((part, basic)),
                _ => None,
            });
        parts.collect()
    }

    /// Takes what is packed within `range` for values of a type. Raw bytes stay as they are.
    pub(crate) fn unseal(&mut self, range: Range<u64>, basic: Basic) {
        for (part, packed) in self.sealed(range) {
            if packed == basic {
                self.fix(part);
            } else if !matches!(basic, Basic::Packed | Basic::Byte) {
                self.loosen(
                    part,
                    Loose::Unspecified(crate::standard::rules::PACK_SIGNATURE),
                );
            }
        }
    }

    /// Takes the bytes of `range` as exact.
    #[inline]
    fn fix(&mut self, range: Range<u64>) {
        let last = self.loose.last_key_value();
        if last.is_some_and(|(_, (end, _))| *end > range.start) {
            self.cut_out(range);
        }
    }

    fn cut_out(&mut self, range: Range<u64>) {
        while let Some((&start, &(end, loose))) = self.loose.range(..range.end).next_back() {
            if end <= range.start || range.is_empty() {
                break;
            }
            self.loose.remove(&start);
            for rest in [start..range.start, range.end..end]
                .into_iter()
                .filter(|r| !r.is_empty())
            {
                self.loose.insert(rest.start, (rest.end, loose.cut()));
            }
        }
    }

    fn take_loose(&mut self, at: u64, source: &Data, range: Range<u64>) {
        let shift = |position: u64| position - range.start + at;
        for (part, loose) in source.loose_in(range.clone()) {
            self.loose
                .insert(shift(part.start), (shift(part.end), loose));
        }
    }

    #[inline]
    pub(crate) fn append(&mut self, source: &Data, range: Range<u64>) {
        if !source.is_exact() {
            self.take_loose(self.len(), source, range.clone());
        }
        self.bytes.append(&source.bytes, range);
    }

    pub(crate) fn slice(&self, range: Range<u64>) -> Data {
        let mut part = Data::default();
        part.append(self, range);
        part
    }

    #[inline]
    pub(crate) fn write(&mut self, at: u64, source: &Data, range: Range<u64>) {
        self.fix(at..at + (range.end - range.start));
        if !source.is_exact() {
            self.take_loose(at, source, range.clone());
        }
        self.bytes.write(at, &source.bytes, range);
    }

    pub(crate) fn store(&mut self, at: u64, source: &Bytes, range: Range<u64>) {
        self.fix(at..at + (range.end - range.start));
        self.bytes.write(at, source, range);
    }

    /// Takes what is loose within `range` from `source`, which has the same length. What is
    /// packed stays so, since only the library could read it.
    pub(crate) fn settle(&mut self, source: &Bytes, range: Range<u64>) {
        if self.is_exact() {
            return;
        }
        if range == (0..self.len()) {
            self.loose.retain(|&start, (end, loose)| {
                let stays = matches!(loose, Loose::Packed(_));
                if !stays {
                    self.bytes.write(start, source, start..*end);
                }
                stays
            });
            return;
        }
        let open: Vec<_> = self.loose_in(range).collect();
        for (part, loose) in open {
            if !matches!(loose, Loose::Packed(_)) {
                self.store(part.start, source, part);
            }
        }
    }

    /// The same from its own bytes, for all of it.
    pub(crate) fn settle_as_it_is(&mut self) {
        (self.loose).retain(|_, (_, loose)| matches!(loose, Loose::Packed(_)));
    }

    /// Truncates, or extends with bytes that `rule` leaves unspecified.
    pub(crate) fn resize(&mut self, len: u64, rule: &'static Rule) {
        let old = self.len();
        if len < old {
            self.fix(len..old);
            self.bytes.truncate(len);
        } else {
            self.append(&Data::unspecified(len - old, rule), 0..len - old);
        }
    }
}
