//! Type matching (3.3.1, 5.1.11): signatures compared without writing them out.

use super::Datatype;
use crate::standard::platform::{Basic, Platform};
use crate::values::data::Data;
use std::fmt;
use std::ops::Range;

/// The type signature of `count` copies of a datatype.
#[derive(Clone, Copy)]
pub(crate) struct Signature<'a> {
    pub count: u64,
    pub of: &'a Datatype,
}

impl Signature<'_> {
    pub fn bytes(self) -> u64 {
        self.count * self.of.size
    }

    fn elements(self) -> u64 {
        self.count * self.of.elements
    }

    pub fn is_packed(self) -> bool {
        self.of.uniform == Some(Basic::Packed)
    }

    /// Visits the bytes of its entries without their holes, as runs of one basic type.
    pub fn for_each_run(self, platform: &Platform, mut visit: impl FnMut(Range<u64>, Basic)) {
        let mut runs = endless(self.of);
        let mut at = 0;
        while at < self.bytes()
            && let Some((basic, count)) = runs.next()
        {
            let len = count
                .saturating_mul(platform.size(basic))
                .min(self.bytes() - at);
            visit(at..at + len, basic);
            at += len;
        }
    }

    /// Makes a message of this signature a packed one (5.2).
    pub fn seal(self, message: &mut Data, platform: &Platform) {
        self.for_each_run(platform, |bytes, basic| {
            if basic != Basic::Packed {
                message.seal(bytes, basic);
            }
        });
    }

    pub fn matches(self, other: Signature) -> bool {
        self.bytes() == other.bytes() && self.agrees_with(other)
    }

    /// Whether the shorter of the two is a prefix of the other.
    pub fn agrees_with(self, other: Signature) -> bool {
        let shorter = self.elements().min(other.elements());
        if shorter == 0 || self.is_packed() || other.is_packed() {
            return true;
        }
        if let (Some(mine), Some(theirs)) = (self.of.uniform, other.of.uniform) {
            return mine == theirs;
        }
        // Periodic sequences that agree for the sum of their periods agree for ever.
        let mut left = shorter.min(self.of.elements + other.of.elements);
        let mut sequences = [endless(self.of), endless(other.of)];
        // For each, the basic type that it stands at, and how many of those are left.
        let mut heads = [(Basic::Byte, 0); 2];
        while left > 0 {
            for (head, sequence) in heads.iter_mut().zip(&mut sequences) {
                if let (_, 0) = head {
                    *head = sequence.next().expect("the sequence is endless");
                }
            }
            let [(mine, my_count), (theirs, their_count)] = &mut heads;
            if mine != theirs {
                return false;
            }
            let step = left.min(*my_count).min(*their_count);
            *my_count -= step;
            *their_count -= step;
            left -= step;
        }
        true
    }
}

/// The signature of a nonempty type, over and over.
pub(crate) fn endless(of: &Datatype) -> impl Iterator<Item = (Basic, u64)> {
    let one_run = of.uniform.is_some();
    of.signature()
        .iter()
        .cycle()
        .map(move |&(basic, count)| (basic, if one_run { u64::MAX } else { count }))
}

/// The number of basic elements in the first `bytes` of copies of a type, if they end on one.
pub(crate) fn elements_in(of: &Datatype, bytes: u64, platform: &Platform) -> Option<u64> {
    if bytes == 0 {
        return Some(0);
    }
    let mut elements = bytes.checked_div(of.size)? * of.elements;
    let mut left = bytes % of.size;
    for &(basic, count) in of.signature() {
        let taken = count.min(left / platform.size(basic));
        elements += taken;
        left -= taken * platform.size(basic);
        if taken < count {
            break;
        }
    }
    (left == 0).then_some(elements)
}

/// The bytes of the first `elements` basic elements of copies of a type, if it has that many.
pub(crate) fn bytes_of(of: &Datatype, elements: u64, platform: &Platform) -> Option<u64> {
    if elements == 0 {
        return Some(0);
    }
    let mut bytes = elements.checked_div(of.elements)?.checked_mul(of.size)?;
    let mut left = elements % of.elements;
    for &(basic, count) in of.signature() {
        bytes = bytes.checked_add(count.min(left) * platform.size(basic))?;
        left -= count.min(left);
    }
    Some(bytes)
}

impl fmt::Display for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 4;
        if self.bytes() == 0 {
            return write!(f, "nothing");
        }
        if let Some(basic) = self.of.uniform {
            return write!(f, "{} {}", self.elements(), basic.name());
        }
        let runs = self.of.signature();
        let shown: Vec<_> = runs
            .iter()
            .take(SHOWN)
            .map(|(basic, count)| format!("{count} {}", basic.name()))
            .collect();
        write!(
            f,
            "{} of ({}{})",
            self.count,
            shown.join(", "),
            if runs.len() > SHOWN { ", ..." } else { "" }
        )
    }
}
