//! How many elements a block has.

use super::script::Script;
use crate::generate::features::{Counts, Element, Size};

impl Size {
    /// Whether this rank describes this side by a count of an empty type.
    pub(super) fn is_empty_type(self, rank: usize, sends: bool) -> bool {
        match self {
            Size::Empty => true,
            Size::EmptyAtEven => rank.is_multiple_of(2),
            Size::EmptyAtOdd => rank % 2 == 1,
            Size::EmptySend => sends,
            Size::EmptyRecv => !sends,
            _ => false,
        }
    }

    /// The elements of a usual block: a multiple of `granule`, near a length at which libraries
    /// change their algorithm.
    pub(super) fn block(self, s: &mut Script, element: Element, granule: u64) -> u64 {
        let near = |bytes: u64| {
            bytes / element.bytes() as u64 + [0, 1, 1, 2, 9, 37][s.roll([30], 6)]
                - s.roll([31], 2) as u64
        };
        let elements = match self {
            _ if self.is_nothing() => return 0,
            _ if s.variation % 2 == 1 => 2,
            Size::Few => granule * (2 + s.roll([30], 4) as u64),
            Size::Dozens => 13 + s.roll([30], 60) as u64,
            Size::Kib2 => near(2048 << s.roll([32], 2)),
            Size::Kib12 => near([8192, 12288, 16384, 32768][s.roll([32], 4)]),
            Size::Kib64 => near(65536),
            Size::Mib => near((1 << 20) / s.ranks().div_ceil(2) as u64),
            _ => 1,
        };
        let block = elements
            .min(s.step().limit.into())
            .max(1)
            .next_multiple_of(granule);
        s.note_block(block);
        block
    }
}

impl Counts {
    /// How many usual blocks go from one rank to another; `edge` tells apart several between them.
    pub(super) fn factor(self, s: &Script, from: usize, to: usize, edge: usize) -> u64 {
        let special = s.roll([33], s.ranks());
        match self {
            Counts::Equal => 1,
            Counts::Ragged => 1 + s.roll([34, from, to, edge], 3) as u64,
            Counts::Sparse | Counts::SparseEmpty => [0, 0, 1, 2][s.roll([34, from, to, edge], 4)],
            Counts::OneSilent => u64::from(from != special && to != special),
            Counts::OnlyOne => u64::from(from == special),
        }
    }
}

pub(super) fn common_multiple(a: u64, b: u64) -> u64 {
    (1..=b)
        .map(|times| a * times)
        .find(|multiple| multiple % b == 0)
        .unwrap_or(a * b)
}
