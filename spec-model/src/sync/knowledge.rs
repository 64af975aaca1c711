//! What each rank of a live run is sure to have heard of the others, under the weakest library.
//!
//! These are vector clocks that are kept up as the events come, so they need no graph. Old events
//! are dropped. One that is asked for all the same counts as having heard of everything up to its
//! retirement, which may hide a race but never makes one up.

use super::graph::{Node, return_after};
use super::ledger::Ledger;
use crate::program::CallRef;
use foldhash::HashSet;
use std::sync::Arc;

/// For each rank, how many of its entries and returns have come before. The count of an event's
/// own rank may be too low, so that events can share a clock.
type Clock = Arc<[u32]>;

/// Stands for the entry into a call that has been dropped.
const DROPPED: Node = Node::MAX - 1;

#[derive(Debug)]
enum Known {
    /// The `count`th entry or return of a rank.
    Event { rank: u32, count: u32, clock: Clock },
    Hub {
        /// The call that was entered last when it was made.
        maker: CallRef,
        ranks: Arc<[u32]>,
        missing: u32,
        causes: Vec<Node>,
        /// Their clocks joined, once all have come.
        clock: Option<Clock>,
    },
}

#[derive(Debug)]
pub(crate) struct Knowledge {
    nodes: Ledger<Known>,
    /// For each rank, the entry node of each call.
    calls: Vec<Ledger<Node>>,
    latest: CallRef,
    /// What dropped events count as having heard.
    horizon: Clock,
    /// The nodes and the calls that there were at the last retirement. The next drops them.
    old_nodes: usize,
    old_calls: Vec<usize>,
}

/// Makes `mine` at least `theirs`, without a copy where one covers the other.
fn join(mine: &mut Clock, theirs: &Clock) {
    if Arc::ptr_eq(mine, theirs) || mine.iter().zip(&**theirs).all(|(a, b)| a >= b) {
        return;
    }
    if mine.iter().zip(&**theirs).all(|(a, b)| a <= b) {
        *mine = theirs.clone();
        return;
    }
    for (a, &b) in Arc::make_mut(mine).iter_mut().zip(&**theirs) {
        *a = b.max(*a);
    }
}

impl Knowledge {
    pub fn new(ranks: usize) -> Knowledge {
        Knowledge {
            nodes: Ledger::default(),
            calls: (0..ranks).map(|_| Ledger::default()).collect(),
            latest: CallRef { rank: 0, index: 0 },
            horizon: vec![0; ranks].into(),
            old_nodes: 0,
            old_calls: vec![0; ranks],
        }
    }

    /// How many nodes there have been.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// What a rank has heard by now.
    fn current(&self, rank: usize) -> Option<&Clock> {
        let calls = &self.calls[rank];
        let entry = calls.get(calls.len().checked_sub(1)?)?;
        match self.nodes.get(return_after(*entry) as usize)? {
            Known::Event { clock, .. } => Some(clock),
            Known::Hub { .. } => None,
        }
    }

    pub fn enter(&mut self, rank: usize) {
        let clock = self.current(rank).unwrap_or(&self.horizon).clone();
        let index = self.calls[rank].len() as u32;
        let rank = rank as u32;
        self.latest = CallRef { rank, index };
        self.calls[rank as usize].push(self.nodes.len() as Node);
        for count in [2 * index + 1, 2 * index + 2] {
            let clock = clock.clone();
            self.nodes.push(Known::Event { rank, count, clock });
        }
    }

    /// Takes back the call that has just been entered.
    pub fn withdraw(&mut self, rank: usize) {
        self.calls[rank].pop();
        self.nodes.pop();
        self.nodes.pop();
    }

    pub fn hub(&mut self, ranks: Arc<[u32]>, causes: usize) -> Node {
        self.nodes.push(Known::Hub {
            maker: self.latest,
            ranks,
            missing: causes as u32,
            causes: Vec::new(),
            clock: None,
        });
        self.nodes.len() as Node - 1
    }

    pub fn await_ranks(&mut self, hub: Node, awaited: Arc<[u32]>) {
        if let Some(Known::Hub { ranks, .. }) = self.nodes.get_mut(hub as usize) {
            *ranks = awaited;
        }
    }

    pub fn entry(&self, call: CallRef) -> Node {
        let entry = self.calls[call.rank as usize].get(call.index as usize);
        entry.copied().unwrap_or(DROPPED)
    }

    /// Adds a node, and all that has to come before it, to a clock.
    fn hear(&mut self, node: Node, into: &mut Clock) {
        match self.nodes.get(node as usize) {
            None => join(into, &self.horizon),
            Some(Known::Event { rank, count, clock }) => {
                join(into, clock);
                if into[*rank as usize] < *count {
                    Arc::make_mut(into)[*rank as usize] = *count;
                }
            }
            Some(Known::Hub {
                clock: Some(clock), ..
            }) => join(into, clock),
            Some(Known::Hub { causes, .. }) => {
                let causes = causes.clone();
                let mut joined: Clock = vec![0; into.len()].into();
                for &cause in &causes {
                    self.hear(cause, &mut joined);
                }
                join(into, &joined);
                let is_final = causes.iter().all(|&cause| self.has_happened(cause));
                if let Known::Hub {
                    missing: 0, clock, ..
                } = &mut self.nodes[node as usize]
                {
                    *clock = is_final.then_some(joined);
                }
            }
        }
    }

    /// Every library lets `from` come before `to`.
    pub fn link(&mut self, from: Node, to: Node) {
        match self.nodes.get_mut(to as usize) {
            None => {}
            Some(Known::Hub { causes, clock, .. }) => {
                causes.push(from);
                *clock = None;
            }
            Some(Known::Event { clock, .. }) => {
                let mut heard = clock.clone();
                self.hear(from, &mut heard);
                if let Known::Event { clock, .. } = &mut self.nodes[to as usize] {
                    *clock = heard;
                }
            }
        }
    }

    /// One of the causes of a hub has come.
    pub fn arrive(&mut self, hub: Node) {
        if let Some(Known::Hub { missing, .. }) = self.nodes.get_mut(hub as usize) {
            *missing -= 1;
        }
    }

    /// Whether all causes of a hub have come.
    pub fn has_happened(&self, hub: Node) -> bool {
        !matches!(
            self.nodes.get(hub as usize),
            Some(Known::Hub { missing: 1.., .. })
        )
    }

    /// The ranks that a hub still waits for.
    pub fn absent(&self, hub: Node) -> Vec<u32> {
        let Some(Known::Hub {
            ranks,
            missing,
            causes,
            ..
        }) = self.nodes.get(hub as usize)
        else {
            return Vec::new();
        };
        if *missing == 0 {
            return causes
                .iter()
                .flat_map(|&cause| self.absent(cause))
                .collect();
        }
        let came: HashSet<u32> = causes
            .iter()
            .filter_map(|&cause| match self.nodes.get(cause as usize)? {
                Known::Event { rank, .. } => Some(*rank),
                Known::Hub { .. } => None,
            })
            .collect();
        let absent = ranks.iter().filter(|rank| !came.contains(rank));
        absent.copied().collect()
    }

    /// Whether a rank has heard of an entry or a return by now.
    pub fn has_heard(&self, listener: usize, event: Node) -> bool {
        match self.nodes.get(event as usize) {
            Some(Known::Event { rank, count, .. }) if *rank as usize != listener => self
                .current(listener)
                .is_some_and(|clock| clock[*rank as usize] >= *count),
            Some(Known::Hub { causes, .. }) => {
                self.has_happened(event)
                    && causes.iter().all(|&cause| self.has_heard(listener, cause))
            }
            _ => true,
        }
    }

    /// Whether `first` has returned by the time that another rank enters `second`.
    pub fn precedes(&self, first: CallRef, second: CallRef) -> bool {
        let clock = match self.nodes.get(self.entry(second) as usize) {
            Some(Known::Event { clock, .. }) => clock,
            _ => &self.horizon,
        };
        clock[first.rank as usize] >= 2 * first.index + 2
    }

    /// The calls that made the hubs which have not happened, such as the sends of pending messages.
    pub fn pending_calls(&self) -> impl Iterator<Item = CallRef> {
        self.nodes.iter().filter_map(|(_, known)| match known {
            Known::Hub {
                maker,
                missing: 1..,
                ..
            } => Some(*maker),
            _ => None,
        })
    }

    /// Drops what was there at the last retirement, except for these calls and for pending hubs.
    pub fn retire(&mut self, kept: &HashSet<CallRef>) {
        self.horizon = self.old_calls.iter().map(|&n| 2 * n as u32).collect();
        for (rank, calls) in self.calls.iter_mut().enumerate() {
            calls.retire(self.old_calls[rank], |index, _| {
                kept.contains(&CallRef {
                    rank: rank as u32,
                    index: index as u32,
                })
            });
            self.old_calls[rank] = calls.len();
        }
        self.nodes.retire(self.old_nodes, |_, known| match known {
            Known::Event { rank, count, .. } => kept.contains(&CallRef {
                rank: *rank,
                index: (count - 1) / 2,
            }),
            Known::Hub { missing, .. } => *missing > 0,
        });
        self.old_nodes = self.nodes.len();
    }
}
