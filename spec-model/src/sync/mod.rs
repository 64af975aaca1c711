//! Who waits for whom. The weakest conforming library gives *must*, the strongest *must not*, and
//! each is a pass over the event graphs of the executions.

mod adjacency;
pub(crate) mod clocks;
pub(crate) mod deadlock;
mod events;
pub(crate) mod graph;
mod knowledge;
pub(crate) mod ledger;
mod places;
pub(crate) mod pools;
mod rows;
mod strongest;
mod witness;

pub use deadlock::{Blocked, Deadlock};
pub use places::Places;
pub use rows::Row;
pub use witness::{Step, Witness};

use crate::program::CallRef;
use crate::standard::rules::Rule;
use graph::{Edge, Event, Graph, Library, Link, Node};
use std::collections::VecDeque;
use std::fmt;

/// Does one call wait until another has been entered?
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wait {
    Must,
    May,
    MustNot,
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Wait::Must => "must wait for",
            Wait::May => "may wait for",
            Wait::MustNot => "must not wait for",
        })
    }
}

/// How far each rank gets while one is kept just before a call, polling MPI.
#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    pub held: CallRef,
    /// How many of its calls each rank has to return from.
    pub at_least: Vec<u32>,
    /// How many it can return from.
    pub at_most: Vec<u32>,
    /// The ranks for which the two differ.
    pub may_leave: Vec<u32>,
}

impl Hold {
    pub fn wait(&self, call: CallRef) -> Wait {
        let rank = call.rank as usize;
        if call.index >= self.at_most[rank] {
            Wait::Must
        } else if call.index < self.at_least[rank] {
            Wait::MustNot
        } else {
            Wait::May
        }
    }
}

/// One step of the reason why a call must wait: `call` returns only after `after` is entered.
#[derive(Clone, Copy, Debug)]
pub struct Reason {
    pub call: CallRef,
    pub after: CallRef,
    pub rule: &'static Rule,
}

/// The event graphs of a program's executions, and what they say of some of its calls.
pub(crate) struct Waits<'a> {
    graphs: &'a [Graph],
    /// For each rank, the calls that it has to return from when none is held.
    lengths: Vec<u32>,
    /// For each graph, the nodes that can bear on the calls of interest.
    relevant: Vec<Option<Vec<bool>>>,
}

impl<'a> Waits<'a> {
    /// Answers hold for all calls, or more cheaply for those of `interest` only.
    pub fn new(graphs: &'a [Graph], lengths: Vec<u32>, interest: Option<&[CallRef]>) -> Waits<'a> {
        let relevant = |graph: &Graph| {
            let exits = interest?
                .iter()
                .filter(|&&call| graph.has(call))
                .map(|&call| graph.exit(call));
            Some(graph.past(exits, Library::Strongest))
        };
        Waits {
            graphs,
            lengths,
            relevant: graphs.iter().map(relevant).collect(),
        }
    }

    /// Over all executions, the weakest library gets furthest and the strongest least far.
    pub fn hold(&self, held: CallRef) -> Hold {
        let mut at_least = self.lengths.clone();
        let mut at_most = vec![0; self.lengths.len()];
        for (graph, relevant) in self.graphs.iter().zip(&self.relevant) {
            let node = graph.has(held).then(|| graph.entry(held));
            let relevant = relevant.as_deref();
            for (most, returned) in
                at_most
                    .iter_mut()
                    .zip(unblocked(graph, node, Library::Weakest, relevant))
            {
                *most = returned.max(*most);
            }
            let strongest = if graph.is_settled() {
                unblocked(graph, node, Library::Strongest, relevant)
            } else if let Some(reached) = strongest::settle(graph, node) {
                graph.returned(|node| reached[node as usize])
            } else {
                continue;
            };
            for (least, returned) in at_least.iter_mut().zip(strongest) {
                *least = returned.min(*least);
            }
        }
        for (least, &most) in at_least.iter_mut().zip(&at_most) {
            *least = most.min(*least);
        }
        let may_leave = (0..at_most.len())
            .filter(|&rank| at_least[rank] < at_most[rank])
            .map(|rank| rank as u32)
            .collect();
        Hold {
            held,
            at_least,
            at_most,
            may_leave,
        }
    }

    /// In a program that may deadlock, no rank has to get past the call that it may be stuck in.
    pub fn within(mut self, deadlock: Option<&Deadlock>) -> Self {
        for stuck in deadlock.iter().flat_map(|deadlock| &deadlock.witness.stuck) {
            self.lengths[stuck.rank as usize] = stuck.index;
        }
        self
    }

    /// An execution in which `call` returns before `other` is entered.
    pub fn early_return(&self, call: CallRef, other: CallRef) -> Option<Witness> {
        let shows = |graph: &&Graph| {
            graph.has(call)
                && graph.has(other)
                && graph.has_happened(graph.exit(call))
                && !graph.past([graph.exit(call)], Library::Weakest)[graph.entry(other) as usize]
        };
        self.graphs
            .iter()
            .find(shows)
            .map(|graph| Witness::early_return(graph, call, other))
    }

    /// The shortest chain of waits from the entry into `other` to the return of `call`.
    pub fn reasons(&self, call: CallRef, other: CallRef, library: Library) -> Vec<Reason> {
        let graphs = self
            .graphs
            .iter()
            .filter(|graph| graph.has(call) && graph.has(other));
        graphs
            .filter_map(|graph| chain(graph, graph.entry(other), graph.exit(call), library))
            .next()
            .unwrap_or_default()
    }
}

/// How many calls of each rank do not depend on `held`.
fn unblocked(
    graph: &Graph,
    held: Option<Node>,
    library: Library,
    relevant: Option<&[bool]>,
) -> Vec<u32> {
    let mut blocked = vec![false; graph.events.len()];
    let mut returned = graph.returned(|node| graph.has_happened(node));
    let mut stack: Vec<Node> = held.into_iter().collect();
    while let Some(node) = stack.pop() {
        for edge in graph.effects(node).filter(|edge| edge.binds(library)) {
            let to = edge.to as usize;
            if relevant.is_none_or(|relevant| relevant[to])
                && !std::mem::replace(&mut blocked[to], true)
            {
                stack.push(edge.to);
                if let Event::Return(call) = graph.events.get(edge.to) {
                    let count = &mut returned[call.rank as usize];
                    *count = call.index.min(*count);
                }
            }
        }
    }
    returned
}

/// The entries behind a prefix that a search has not found before, from the lowest rank up.
fn new_entries(graph: &Graph, prefix: Node, onward: &mut [Node]) -> Vec<Node> {
    let mut entries = Vec::new();
    let mut next = Some(prefix);
    while let Some(prefix) = next.take() {
        for Edge { from, .. } in graph.causes(prefix) {
            if onward[from as usize] == 0 {
                onward[from as usize] = prefix + 1;
                if graph.events.is_prefix(from) {
                    next = Some(from);
                } else {
                    entries.push(from);
                }
            }
        }
    }
    entries.reverse();
    entries
}

/// The waits along a path from one event to another, if there is a path.
fn chain(graph: &Graph, from: Node, to: Node, library: Library) -> Option<Vec<Reason>> {
    // Searching backward with program order first finds the chain with the fewest waits.
    // For each node that has been found, one more than the next on the way; else 0.
    let mut onward: Vec<Node> = vec![0; graph.events.len()];
    let mut queue = VecDeque::from([to]);
    while let Some(node) = queue.pop_front().filter(|_| onward[from as usize] == 0) {
        for edge in graph.causes(node).filter(|edge| edge.binds(library)) {
            if onward[edge.from as usize] == 0 {
                onward[edge.from as usize] = node + 1;
                match edge.link {
                    Link::Order => queue.push_front(edge.from),
                    _ if graph.events.is_prefix(edge.from) => {
                        queue.extend(new_entries(graph, edge.from, &mut onward));
                    }
                    _ => queue.push_back(edge.from),
                }
            }
        }
    }
    let mut reasons = Vec::new();
    let mut node = from;
    let mut after = None;
    while node != to {
        let mut edges = graph.causes(onward[node as usize].checked_sub(1)?);
        let edge = edges.find(|edge| edge.from == node && edge.binds(library))?;
        if let Event::Enter(call) = graph.events.get(node) {
            after = Some(call);
        }
        if let (Link::Must(rule) | Link::May(rule), Event::Return(call), Some(after)) =
            (edge.link, graph.events.get(edge.to), after)
        {
            reasons.push(Reason {
                call,
                after,
                rule: rule.get(),
            });
        }
        node = edge.to;
    }
    reasons.reverse();
    Some(reasons)
}
