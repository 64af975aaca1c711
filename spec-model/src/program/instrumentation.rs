//! What the model has concluded that a real run of a program needs. It is no part of the program.

use super::{CallRef, Displacement, ElementRun, Layout, address};
use crate::standard::platform::{Basic, Platform};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instrumentation {
    /// By rank and call.
    pub ranks: Vec<Vec<Instruments>>,
}

/// What one call needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instruments {
    /// The buffers whose contents are recorded when the call returns.
    pub watch: Vec<u32>,
    /// The standard requires or allows an error here, and the program goes on after it.
    pub may_fail: bool,
    /// The layout of the `datatype` argument, where a callback will have to walk it.
    pub layout: Option<PlacedLayout>,
}

impl Instrumentation {
    pub fn of(&self, call: CallRef) -> &Instruments {
        &self.ranks[call.rank as usize][call.index as usize]
    }

    /// Takes in what another execution of the same program needs.
    pub(crate) fn merge(&mut self, other: Instrumentation) {
        self.ranks.resize(other.ranks.len(), Vec::new());
        for (ours, theirs) in self.ranks.iter_mut().zip(other.ranks) {
            for (index, new) in theirs.into_iter().enumerate() {
                let Some(known) = ours.get_mut(index) else {
                    ours.push(new);
                    continue;
                };
                known.may_fail |= new.may_fail;
                if known.watch.is_empty() {
                    known.watch = new.watch;
                }
            }
        }
    }
}

/// The type map of a call's data, whose entries may lie at absolute addresses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedLayout {
    pub runs: Vec<PlacedRun>,
    /// 0 for a type that spans several buffers. Its extent depends on where they lie, and a
    /// correct call takes no second copy of it.
    pub extent: i64,
}

/// `count` adjacent elements of one basic type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedRun {
    pub start: Displacement,
    pub basic: Basic,
    pub count: u64,
}

impl PlacedLayout {
    /// The layout of a predefined type.
    pub fn basic(basic: Basic, platform: &Platform) -> Self {
        let only = PlacedRun {
            start: Displacement::Bytes(0),
            basic,
            count: 1,
        };
        PlacedLayout {
            runs: vec![only],
            extent: platform.size(basic) as i64,
        }
    }

    pub(crate) fn new(layout: Layout) -> Self {
        let place = |run: &ElementRun| PlacedRun {
            start: Displacement::from_code(run.offset),
            basic: run.basic,
            count: run.count,
        };
        let spans_buffers = layout.extent.abs() >= address::REACH;
        PlacedLayout {
            runs: layout.runs.iter().map(place).collect(),
            extent: if spans_buffers { 0 } else { layout.extent },
        }
    }
}
