//! A byte string kept as stretches, so that gigabytes of one pattern cost a few words.

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

/// Repeats up to this length are written out, and a write into a longer one writes out this much.
const WINDOW: u64 = 1 << 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bytes {
    /// Nonempty, adjacent and in order.
    pieces: SmallVec<[Piece; 1]>,
    /// See [`Bytes::grown`].
    #[serde(skip)]
    grown: u64,
}

/// The bytes `start..end`: `pattern` as often as it takes. Plain data is a pattern that fits once.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Piece {
    start: u64,
    end: u64,
    #[serde(with = "serde_bytes")]
    pattern: Vec<u8>,
}

/// Part of a piece: `len` bytes of `pattern`, from `phase` on and round again.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    pattern: &'a [u8],
    phase: usize,
    len: u64,
}

impl<'a> Stretch<'a> {
    fn plain(self) -> Option<&'a [u8]> {
        self.pattern.get(self.phase..self.phase + self.len as usize)
    }

    fn bytes(self) -> impl Iterator<Item = u8> + 'a {
        let first = self.pattern[self.phase..].iter();
        first
            .chain(self.pattern.iter().cycle())
            .copied()
            .take(self.len as usize)
    }

    fn copy_to(self, out: &mut [u8]) {
        if let Some(plain) = self.plain() {
            return out.copy_from_slice(plain);
        }
        let mut done = self.pattern.len().min(out.len());
        for (to, from) in out[..done].iter_mut().zip(self.bytes()) {
            *to = from;
        }
        while done < out.len() {
            let step = done.min(out.len() - done);
            out.copy_within(..step, done);
            done += step;
        }
    }

    fn piece(self, start: u64) -> Piece {
        let kept = if self.len <= WINDOW {
            self.len
        } else {
            self.len.min(self.pattern.len() as u64)
        };
        let kept = Stretch { len: kept, ..self };
        let pattern = match (kept.plain(), self.pattern) {
            (Some(plain), _) => plain.to_vec(),
            (_, &[byte]) => vec![byte; kept.len as usize],
            _ => {
                let mut pattern = vec![0; kept.len as usize];
                kept.copy_to(&mut pattern);
                pattern
            }
        };
        Piece {
            start,
            end: start + self.len,
            pattern,
        }
    }
}

impl Piece {
    fn is_plain(&self) -> bool {
        self.pattern.len() as u64 == self.end - self.start
    }

    fn stretch(&self, range: Range<u64>) -> Stretch<'_> {
        let skip = range.start - self.start;
        let period = self.pattern.len() as u64;
        let phase = if skip < period { skip } else { skip % period } as usize;
        Stretch {
            pattern: &self.pattern,
            phase,
            len: range.end - range.start,
        }
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(pattern: Vec<u8>) -> Self {
        let end = pattern.len() as u64;
        Bytes {
            pieces: if end == 0 {
                smallvec![]
            } else {
                smallvec![Piece {
                    start: 0,
                    end,
                    pattern,
                }]
            },
            grown: 0,
        }
    }
}

impl Bytes {
    /// `len` bytes of `pattern`, over and over.
    pub fn repeat(pattern: &[u8], len: u64) -> Self {
        let mut bytes = Bytes::default();
        bytes.push_repeat(pattern, len);
        bytes
    }

    /// Copies memory, keeping long stretches that repeat within 64 bytes as stretches.
    pub fn compress(memory: &[u8]) -> Self {
        const PERIOD: usize = 64;
        let window = WINDOW as usize;
        if memory.len() <= window {
            return memory.to_vec().into();
        }
        let mut bytes = Bytes::default();
        let mut rest = memory;
        while !rest.is_empty() {
            let head = &rest[..window.min(rest.len())];
            let periodic = head.len() == window && head[PERIOD..] == head[..window - PERIOD];
            let same = if periodic {
                rest.chunks(window).take_while(|c| *c == head).count()
            } else {
                1
            };
            if same > 1 {
                bytes.push_repeat(&head[..PERIOD], (same * window) as u64);
            } else {
                bytes.push(head);
            }
            rest = &rest[same * head.len()..];
        }
        bytes
    }

    pub fn len(&self) -> u64 {
        self.pieces.last().map_or(0, |piece| piece.end)
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// How many bytes are really held.
    pub fn weight(&self) -> u64 {
        self.pieces
            .iter()
            .map(|piece| piece.pattern.len() as u64)
            .sum()
    }

    /// How many bytes its changes have added to what is held. Unlike the weight, this costs
    /// nothing to ask after each change.
    pub(crate) fn grown(&self) -> u64 {
        self.grown
    }

    /// Each range with the pattern that fills it, once or repeatedly.
    pub fn pieces(&self) -> impl Iterator<Item = (Range<u64>, &[u8])> {
        self.pieces
            .iter()
            .map(|piece| (piece.start..piece.end, &piece.pattern[..]))
    }

    /// A range as it stands in memory, if the string is one piece that is written out, as most are.
    #[inline]
    pub(crate) fn plain(&self, range: Range<u64>) -> Option<&[u8]> {
        match &self.pieces[..] {
            [only] => only.pattern.get(range.start as usize..range.end as usize),
            _ => None,
        }
    }

    #[inline]
    fn plain_mut(&mut self, range: Range<u64>) -> Option<&mut [u8]> {
        match &mut self.pieces[..] {
            [only] if only.is_plain() => only
                .pattern
                .get_mut(range.start as usize..range.end as usize),
            _ => None,
        }
    }

    fn index(&self, at: u64) -> usize {
        self.pieces.partition_point(|piece| piece.end <= at)
    }

    fn stretches(&self, range: Range<u64>) -> impl Iterator<Item = Stretch<'_>> {
        debug_assert!(range.is_empty() || range.end <= self.len());
        let Range { start, end } = range;
        let touched = self.pieces[self.index(start)..].iter();
        touched
            .take_while(move |piece| piece.start < end && start < end)
            .map(move |piece| piece.stretch(piece.start.max(start)..piece.end.min(end)))
    }

    /// Where the stretch that holds `at` ends, and its period, if it is a repeat.
    pub(crate) fn repeat_at(&self, at: u64) -> Option<(u64, u64)> {
        let piece = self
            .pieces
            .get(self.index(at))
            .filter(|piece| !piece.is_plain())?;
        Some((piece.end, piece.pattern.len() as u64))
    }

    /// Fills `out` with the bytes from `at` on.
    pub fn read(&self, at: u64, mut out: &mut [u8]) {
        for stretch in self.stretches(at..at + out.len() as u64) {
            let (head, tail) = out.split_at_mut(stretch.len as usize);
            stretch.copy_to(head);
            out = tail;
        }
    }

    /// Whether some memory holds just these bytes.
    pub fn is_in(&self, memory: &[u8]) -> bool {
        match self.plain(0..self.len()) {
            Some(plain) => plain == memory,
            None => *self == Bytes::compress(memory),
        }
    }

    pub fn to_vec(&self) -> Vec<u8> {
        let mut out = vec![0; self.len() as usize];
        self.read(0, &mut out);
        out
    }

    #[inline]
    pub fn push(&mut self, plain: &[u8]) {
        match self.pieces.last_mut() {
            Some(last) if last.is_plain() => {
                last.pattern.extend_from_slice(plain);
                last.end += plain.len() as u64;
                self.grown += plain.len() as u64;
            }
            _ => self.push_repeat(plain, plain.len() as u64),
        }
    }

    /// Makes room for more bytes that are written out, if the last ones are.
    pub(crate) fn reserve(&mut self, more: u64) {
        if let Some(last) = self.pieces.last_mut().filter(|last| last.is_plain()) {
            last.pattern.reserve(more.min(WINDOW) as usize);
        }
    }

    pub fn push_repeat(&mut self, pattern: &[u8], len: u64) {
        if len > 0 {
            self.push_stretch(Stretch {
                pattern,
                phase: 0,
                len,
            });
        }
    }

    fn push_stretch(&mut self, stretch: Stretch) {
        match (self.pieces.last_mut(), stretch.plain()) {
            (Some(last), Some(plain)) if last.is_plain() => self.push(plain),
            _ => {
                let piece = stretch.piece(self.len());
                self.grown += piece.pattern.len() as u64;
                self.pieces.push(piece);
            }
        }
    }

    #[inline]
    pub fn append(&mut self, source: &Bytes, range: Range<u64>) {
        match source.plain(range.clone()) {
            Some(plain) => self.push(plain),
            None => {
                for stretch in source.stretches(range) {
                    self.push_stretch(stretch);
                }
            }
        }
    }

    pub fn truncate(&mut self, len: u64) {
        let kept = self.split(len);
        self.pieces.truncate(kept);
    }

    /// Makes a piece start at `at`, and returns its index.
    fn split(&mut self, at: u64) -> usize {
        let index = self.index(at);
        let Some(piece) = self.pieces.get(index).filter(|piece| piece.start < at) else {
            return index;
        };
        let head = piece.stretch(piece.start..at).piece(piece.start);
        let tail = piece.stretch(at..piece.end).piece(at);
        self.grown +=
            (head.pattern.len() + tail.pattern.len()).saturating_sub(piece.pattern.len()) as u64;
        self.pieces[index] = head;
        self.pieces.insert(index + 1, tail);
        index + 1
    }

    /// Overwrites the bytes from `at` on with `range` of `source`.
    #[inline]
    pub fn write(&mut self, at: u64, source: &Bytes, range: Range<u64>) {
        let place = at..at + (range.end - range.start);
        match (self.plain_mut(place), source.plain(range.clone())) {
            (Some(to), Some(from)) => to.copy_from_slice(from),
            _ => self.write_stretches(at, source, range),
        }
    }

    fn write_stretches(&mut self, mut at: u64, source: &Bytes, range: Range<u64>) {
        for stretch in source.stretches(range) {
            if stretch.len <= WINDOW || stretch.plain().is_some() && self.repeat_at(at).is_none() {
                self.write_in_place(at, stretch);
            } else {
                let first = self.split(at);
                let last = self.split(at + stretch.len);
                let new = stretch.piece(at);
                let old: usize = self.pieces[first..last]
                    .iter()
                    .map(|piece| piece.pattern.len())
                    .sum();
                self.grown += new.pattern.len().saturating_sub(old) as u64;
                self.pieces[first] = new;
                self.pieces.drain(first + 1..last);
            }
            at += stretch.len;
        }
    }

    fn write_in_place(&mut self, mut at: u64, mut stretch: Stretch) {
        while stretch.len > 0 {
            let mut index = self.index(at);
            if !self.pieces[index].is_plain() {
                let window = at - at % WINDOW;
                let piece = &self.pieces[index];
                let start = window.max(piece.start);
                let end = (window + WINDOW).min(piece.end);
                index = self.split(start);
                self.split(end);
            }
            let piece = &mut self.pieces[index];
            let len = stretch.len.min(piece.end - at);
            let skip = (at - piece.start) as usize;
            Stretch { len, ..stretch }.copy_to(&mut piece.pattern[skip..skip + len as usize]);
            at += len;
            stretch.len -= len;
            stretch.phase = (stretch.phase + len as usize) % stretch.pattern.len();
        }
    }

    pub(crate) fn is_zero(&self, range: Range<u64>) -> bool {
        self.stretches(range)
            .flat_map(Stretch::bytes)
            .all(|byte| byte == 0)
    }

    /// The first offset in `range` at which two strings differ. Both must cover the range.
    pub fn first_difference(&self, other: &Bytes, range: Range<u64>) -> Option<u64> {
        let plain = self.plain(range.clone());
        if plain.is_some() && plain == other.plain(range.clone()) {
            return None;
        }
        let mut at = range.start;
        for mine in self.stretches(range) {
            let mut phase = mine.phase;
            for theirs in other.stretches(at..at + mine.len) {
                let part = Stretch {
                    phase,
                    len: theirs.len,
                    ..mine
                };
                if part.plain().is_none() || part.plain() != theirs.plain() {
                    // Periodic strings that agree for the sum of their periods agree for ever.
                    let enough = mine.pattern.len() + theirs.pattern.len();
                    let mut pairs = part.bytes().zip(theirs.bytes()).take(enough);
                    if let Some(offset) = pairs.position(|(a, b)| a != b) {
                        return Some(at + offset as u64);
                    }
                }
                at += theirs.len;
                phase = (phase + theirs.len as usize) % mine.pattern.len();
            }
        }
        None
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Bytes) -> bool {
        self.len() == other.len() && self.first_difference(other, 0..self.len()).is_none()
    }
}

impl Eq for Bytes {}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
            #![proptest_config(ProptestConfig {
                cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
            })]

            #[test]
            fn writes_agree_with_a_flat_vector(
                writes in prop::collection::vec(
                    (0..200_000usize, prop_oneof![1..40usize, 60_000..200_000usize],
                     prop::collection::vec(any::<u8>(), 1..7), any::<bool>()),
                    1..8,
                )
            ) {
                let mut flat = [1, 2, 3].repeat(140_000);
                let mut stretches = Bytes::repeat(&[1, 2, 3], flat.len() as u64);
                for (at, len, pattern, plain) in writes {
                    let new: Vec<u8> = pattern.iter().copied().cycle().take(len + 1).collect();
                    let source = if plain { new.clone().into() } else { Bytes::repeat(&pattern, len as u64 + 1) };
                    let before = stretches.clone();
    let old = flat.clone();
                    flat[at..at + len].copy_from_slice(&new[1..]);
                    stretches.write(at as u64, &source, 1..len as u64 + 1);
                    let changed = flat.iter().zip(&old).position(|(a, b)| a != b);
                    prop_assert_eq!(stretches.first_difference(&before, 0..stretches.len()), changed.map(|i| i as u64));
                }
                prop_assert!(stretches.to_vec() == flat);
                prop_assert!(Bytes::compress(&flat).to_vec() == flat);
            }

            #[test]
            fn short_strings_agree_with_a_flat_vector(
                mut flat in prop::collection::vec(0..3u8, 20),
                new in prop::collection::vec(0..3u8, 20),
                (at, from, len) in (0..10usize, 0..10usize, 0..10usize),
            ) {
                let old = Bytes::from(flat.clone());
    let source = Bytes::from(new.clone());
                let mut bytes = old.clone();
    let range = from as u64..(from + len) as u64;
                bytes.write(at as u64, &source, range.clone());
                bytes.append(&source, range);
                let changed = (0..len).find(|i| flat[at + i] != new[from + i]);
                prop_assert_eq!(bytes.first_difference(&old, 0..20), changed.map(|i| (at + i) as u64));
                flat[at..at + len].copy_from_slice(&new[from..from + len]);
                flat.extend(&new[from..from + len]);
                prop_assert_eq!(bytes.to_vec(), flat);
            }
        }

    #[test]
    fn a_store_into_gigabytes_stays_small() {
        let mut huge = Bytes::repeat(&[7], 1 << 33);
        huge.write(1 << 32, &vec![9].into(), 0..1);
        assert!(huge.weight() < 2 * WINDOW);
        assert_eq!(
            huge.first_difference(&Bytes::repeat(&[7], 1 << 33), 0..1 << 33),
            Some(1 << 32)
        );
    }
}
