//! What reaches a process in a collective. A dense exchange is one rule, and no list of pairs.

use crate::machine::{Machine, Region, Result};
use crate::typemaps::Signature;
use std::ops::Range;
use std::rc::Rc;

/// Some blocks, and where they go. Several are combined, or else lie side by side.
pub(crate) struct Transfer {
    pub from: Origins,
    pub into: Region,
    /// If they lie side by side, the items of `into` that each fills.
    pub shares: Option<Shares>,
}

/// Where a block comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    pub member: usize,
    /// Among the blocks that the member sends.
    pub block: usize,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Origins {
    /// One block of each of these members.
    Members {
        members: Range<usize>,
        block: usize,
    },
    Listed(Box<[Origin]>),
}

/// How the items of a region are divided into blocks that follow each other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shares {
    Equal {
        blocks: usize,
        each: u64,
    },
    /// Where each block starts, and where the last one ends. Not all are equal.
    Varying(Box<[u64]>),
}

impl Origins {
    pub fn len(&self) -> usize {
        match self {
            Origins::Members { members, .. } => members.len(),
            Origins::Listed(origins) => origins.len(),
        }
    }

    pub fn get(&self, place: usize) -> Origin {
        match self {
            Origins::Members { members, block } => Origin {
                member: members.start + place,
                block: *block,
            },
            Origins::Listed(origins) => origins[place],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Origin> {
        (0..self.len()).map(|place| self.get(place))
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.iter().map(|origin| origin.member)
    }

    /// The members, if they are given as a range.
    pub fn range(&self) -> Option<Range<usize>> {
        match self {
            Origins::Members { members, .. } => Some(members.clone()),
            Origins::Listed(_) => None,
        }
    }
}

impl Shares {
    pub fn of(counts: impl ExactSizeIterator<Item = u64> + Clone) -> Shares {
        let each = counts.clone().next().unwrap_or(0);
        if counts.clone().all(|count| count == each) {
            return Shares::Equal {
                blocks: counts.len(),
                each,
            };
        }
        let mut starts = Vec::with_capacity(counts.len() + 1);
        let mut start = 0u64;
        for count in counts.chain([0]) {
            starts.push(start);
            start = start.saturating_add(count);
        }
        Shares::Varying(starts.into())
    }

    /// How many blocks there are.
    pub fn len(&self) -> usize {
        match self {
            Shares::Equal { blocks, .. } => *blocks,
            Shares::Varying(starts) => starts.len() - 1,
        }
    }

    /// The items of the blocks before one.
    pub fn start(&self, block: usize) -> u64 {
        match self {
            Shares::Equal { each, .. } => each.saturating_mul(block as u64),
            Shares::Varying(starts) => starts[block],
        }
    }

    pub fn count(&self, block: usize) -> u64 {
        match self {
            Shares::Equal { each, .. } => *each,
            Shares::Varying(starts) => starts[block + 1] - starts[block],
        }
    }

    pub fn counts(&self) -> Vec<u64> {
        (0..self.len()).map(|block| self.count(block)).collect()
    }

    pub fn total(&self) -> u64 {
        self.start(self.len())
    }

    /// The memory that it takes besides its own.
    pub fn bytes(&self) -> u64 {
        match self {
            Shares::Equal { .. } => 0,
            Shares::Varying(starts) => size_of_val(&starts[..]) as u64,
        }
    }
}

/// Several blocks as one region, if each holds data and starts where the one before it ends. Blocks
/// that a call may be refused for stay apart, so that the refusal names the one at fault.
pub(crate) fn joined(m: &Machine, blocks: &[Region]) -> Option<(Region, Shares)> {
    let [first, _, ..] = blocks else {
        return None;
    };
    let mut end = first.at;
    let mut total = 0u64;
    for block in blocks {
        if block.at != end || block.bytes() == 0 || !Rc::ptr_eq(&block.datatype, &first.datatype) {
            return None;
        }
        end += block.count as i64 * block.datatype.extent();
        total = total.checked_add(block.count)?;
    }
    let all = whole(m, first, total)?;
    Some((all, Shares::of(blocks.iter().map(|block| block.count))))
}

/// The same for so many blocks that are like the first, and follow it.
pub(crate) fn repeated(m: &Machine, first: &Region, blocks: usize) -> Option<(Region, Shares)> {
    let each = first.count;
    let all = whole(m, first, each.checked_mul(blocks as u64)?)?;
    Some((all, Shares::Equal { blocks, each }))
}

/// So many items from the start of a block on, if they may be taken as one.
fn whole(m: &Machine, first: &Region, items: u64) -> Option<Region> {
    let all = first.items(0, items).ok()?;
    (m.fits_plainly(&all) && all.bytes() > 0).then_some(all)
}

impl Transfer {
    pub fn copy(Origin { member, block }: Origin, into: Region) -> Transfer {
        let members = member..member + 1;
        Transfer {
            from: Origins::Members { members, block },
            into,
            shares: None,
        }
    }

    /// The transfers that fill each of some blocks from its origin.
    pub fn filling(m: &Machine, from: Origins, blocks: Vec<Region>) -> Vec<Transfer> {
        if let Some((into, shares)) = joined(m, &blocks) {
            let shares = Some(shares);
            return vec![Transfer { from, into, shares }];
        }
        let copy = |(origin, into)| Transfer::copy(origin, into);
        from.iter().zip(blocks).map(copy).collect()
    }

    /// Where one of its blocks goes.
    pub fn place_of(&self, place: usize) -> Result<Region> {
        match &self.shares {
            Some(shares) => self.into.items(shares.start(place), shares.count(place)),
            None => Ok(self.into.clone()),
        }
    }

    /// What that block is received as.
    pub fn signature_of(&self, place: usize) -> Signature<'_> {
        let shares = self.shares.as_ref();
        Signature {
            count: shares.map_or(self.into.count, |shares| shares.count(place)),
            of: &self.into.datatype,
        }
    }
}

#[test]
fn shares_give_back_their_counts_and_the_sums_of_those() {
    for (counts, starts) in [
        ([2, 2, 2], [0, 2, 4]),
        ([3, 0, 1], [0, 3, 3]),
        ([1, 1, 5], [0, 1, 2]),
    ] {
        let shares = Shares::of(counts.into_iter());
        assert_eq!(shares.counts(), counts);
        assert_eq!([0, 1, 2].map(|block| shares.start(block)), starts);
        assert_eq!(shares.total(), counts.iter().sum());
    }
    let equal = Shares::Equal { blocks: 3, each: 2 };
    assert_eq!(Shares::of([2, 2, 2].into_iter()), equal);
}
