//! A set of scenarios, in under three characters each.
//!
//! An index is a set of 28-bit hashes. It is stored sorted, as Rice-coded gaps. What was
//! put in is always found. Among 10,000, something else is mistaken for one of them about
//! once in 27,000 times.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

use crate::stable_hash;

const HASH_BITS: u32 = 28;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Index(BTreeSet<u32>);

/// FNV-1a of a scenario's id and a text: its source, so that a rewritten scenario counts as a new
/// one, or its cause. This is part of the stored format.
fn hash(id: &str, text: &str) -> u32 {
    let text = text.bytes().filter(|&byte| byte != b'\r');
    let bytes = id.bytes().chain([0]).chain(text).chain([0; 8]);
    (stable_hash(bytes) >> (64 - HASH_BITS)) as u32
}

/// How many low bits of each gap are stored as they are: the logarithm of the mean gap.
fn low_bits(count: usize) -> u32 {
    HASH_BITS.saturating_sub(count.max(1).ilog2() + 1)
}

impl Index {
    pub(super) fn insert(&mut self, id: &str, text: &str) {
        self.0.insert(hash(id, text));
    }

    pub(super) fn remove(&mut self, id: &str, text: &str) {
        self.0.remove(&hash(id, text));
    }

    pub(super) fn contains(&self, id: &str, text: &str) -> bool {
        self.0.contains(&hash(id, text))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn encode(&self) -> String {
        let low = low_bits(self.len());
        let mut bits = Vec::new();
        let mut previous = 0;
        for &hash in &self.0 {
            let gap = hash - previous;
            bits.extend(std::iter::repeat_n(1_u8, (gap >> low) as usize));
            bits.push(0);
            bits.extend((0..low).map(|bit| (gap >> bit) as u8 & 1));
            previous = hash;
        }
        let byte = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
        BASE64.encode(bits.chunks(8).map(byte).collect::<Vec<u8>>())
    }

    pub(super) fn decode(count: usize, text: &str) -> Option<Self> {
        let low = low_bits(count);
        let bytes = BASE64.decode(text).ok()?;
        let mut bits = bytes
            .iter()
            .flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
        let mut hashes = BTreeSet::new();
        let mut hash = 0_u32;
        for _ in 0..count {
            while bits.next()? == 1 {
                hash = hash.checked_add(1 << low)?;
            }
            for bit in 0..low {
                hash = hash.checked_add(u32::from(bits.next()?) << bit)?;
            }
            hashes.insert(hash);
        }
        (hashes.len() == count && hash >> HASH_BITS == 0 && bits.count() < 8)
            .then_some(Self(hashes))
    }
}
