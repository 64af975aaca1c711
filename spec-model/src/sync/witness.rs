//! An order of events that a conforming library can produce.

use super::graph::{Event, Graph, Library, Link, Node};
use crate::program::CallRef;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Witness {
    pub steps: Vec<Step>,
    /// Calls that never return.
    pub stuck: Vec<CallRef>,
    /// The calls that the witness is about: the one that returns early and the one that comes
    /// late, or the two accesses of a race.
    pub marked: Vec<CallRef>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Enter(CallRef),
    /// With the calls of other ranks that it had to wait for.
    Return(CallRef, Vec<CallRef>),
}

/// More arrows into one return would hide the picture.
const ARROWS: usize = 8;

impl Witness {
    /// The `wanted` events, in an order that the weakest library allows.
    pub(crate) fn of(graph: &Graph, wanted: &[bool]) -> Witness {
        let order = graph
            .in_order()
            .iter()
            .copied()
            .filter(|&node| wanted[node as usize]);
        let step = |node: Node| match graph.events.get(node) {
            Event::Enter(call) => Some(Step::Enter(call)),
            Event::Return(call) => Some(Step::Return(call, awaited(graph, call))),
            Event::Hub(_) => None,
        };
        Witness {
            steps: order.filter_map(step).collect(),
            ..Witness::default()
        }
    }

    /// `early` returns, and only then does its partner enter `late`.
    pub(crate) fn early_return(graph: &Graph, early: CallRef, late: CallRef) -> Witness {
        let before = graph.past([graph.exit(early)], Library::Weakest);
        let mut after = graph.past([graph.entry(late)], Library::Weakest);
        for (after, before) in after.iter_mut().zip(&before) {
            *after &= !before;
        }
        let mut witness = Witness::of(graph, &before);
        witness.steps.extend(Witness::of(graph, &after).steps);
        witness.marked = vec![early, late];
        witness
    }

    /// Both calls are under way, and neither rank has heard more of the other than it must.
    pub(crate) fn concurrent(graph: &Graph, calls: [CallRef; 2]) -> Witness {
        if !graph.is_whole() {
            return Witness {
                steps: calls.map(Step::Enter).into(),
                marked: calls.into(),
                stuck: Vec::new(),
            };
        }
        let wanted = graph.past(calls.map(|call| graph.entry(call)), Library::Weakest);
        Witness {
            marked: calls.into(),
            ..Witness::of(graph, &wanted)
        }
    }
}

/// The calls of other ranks that a call has to wait for directly, or through a hub.
fn awaited(graph: &Graph, call: CallRef) -> Vec<CallRef> {
    let needed = graph
        .causes(graph.exit(call))
        .filter(|edge| matches!(edge.link, Link::Must(_)));
    let mut stack: Vec<Node> = needed.map(|edge| edge.from).take(ARROWS + 1).collect();
    let mut calls = Vec::new();
    while let Some(node) = stack.pop().filter(|_| calls.len() < ARROWS) {
        match graph.events.get(node) {
            Event::Enter(other) if other.rank != call.rank && !calls.contains(&other) => {
                calls.push(other)
            }
            Event::Hub(_) => {
                stack.extend(graph.causes(node).map(|edge| edge.from).take(ARROWS + 1))
            }
            _ => {}
        }
    }
    calls.sort();
    calls
}
