//! Whether some conforming library never finishes an execution (6.14), and who waits for whom then.

use super::graph::{Event, Graph, Link, Node};
use super::strongest::settle;
use super::witness::Witness;
use crate::program::CallRef;
use crate::standard::rules::{self, Rule};

#[derive(Clone, Debug)]
pub struct Deadlock {
    /// Each call waits for the rank of the next. The last waits for that of the first or, if
    /// there is no cycle, for a rank that has finished.
    pub chain: Vec<Blocked>,
    pub cycle: bool,
    pub witness: Witness,
}

#[derive(Clone, Copy, Debug)]
pub struct Blocked {
    pub call: CallRef,
    pub waits_for: u32,
    /// The call that it needs there, if that rank ever makes one.
    pub needs: Option<CallRef>,
    pub rule: &'static Rule,
}

/// Runs the strongest library, and follows the waits from the first rank that it leaves stuck.
pub(crate) fn find(graph: &Graph) -> Option<Deadlock> {
    if graph.always_finishes() {
        return None;
    }
    let reached = settle(graph, None)?;
    let returned = graph.returned(|node| reached[node as usize]);
    let stuck_at = |rank: u32| {
        Some(CallRef {
            rank,
            index: returned[rank as usize],
        })
        .filter(|&call| graph.has(call))
    };
    let stuck: Vec<CallRef> = (0..returned.len() as u32).filter_map(stuck_at).collect();
    let mut chain: Vec<Blocked> = Vec::new();
    let mut places = std::collections::HashMap::new();
    let mut next = Some(*stuck.first()?);
    while let Some(call) = next {
        if let Some(start) = places.insert(call.rank, chain.len()) {
            chain.drain(..start);
            break;
        }
        let blocked = blame(graph, &reached, call, |rank| stuck_at(rank).is_some());
        chain.push(blocked);
        next = stuck_at(blocked.waits_for);
    }
    let mut witness = Witness::of(graph, &reached);
    witness.stuck = stuck;
    Some(Deadlock {
        chain,
        cycle: next.is_some(),
        witness,
    })
}

/// Follows what a call waits for, through hubs, to another rank.
fn blame(
    graph: &Graph,
    reached: &[bool],
    call: CallRef,
    is_stuck: impl Fn(u32) -> bool,
) -> Blocked {
    let mut blocked = Blocked {
        call,
        waits_for: call.rank,
        needs: None,
        rule: rules::DEADLOCK,
    };
    let mut node: Node = graph.exit(call);
    loop {
        let causes = graph
            .causes(node)
            .filter(|edge| !reached[edge.from as usize]);
        let Some(edge) = causes.min_by_key(|edge| matches!(edge.link, Link::May(_))) else {
            break;
        };
        if let Link::Must(rule) | Link::May(rule) = edge.link {
            blocked.rule = rule.get();
        }
        node = edge.from;
        if let Event::Enter(other) | Event::Return(other) = graph.events.get(node) {
            return Blocked {
                waits_for: other.rank,
                needs: Some(other),
                ..blocked
            };
        }
    }
    if let Event::Hub(_) = graph.events.get(node) {
        let mut came = vec![false; graph.calls.len()];
        for edge in graph.causes(node) {
            if let Event::Enter(other) = graph.events.get(edge.from) {
                came[other.rank as usize] = true;
            }
        }
        let absent = graph
            .ranks_of(node)
            .iter()
            .copied()
            .filter(|&rank| !came[rank as usize]);
        blocked.waits_for = absent
            .min_by_key(|&rank| (rank == call.rank, !is_stuck(rank)))
            .unwrap_or(call.rank);
    }
    blocked
}
