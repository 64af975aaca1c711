//! Runs an event graph as the strongest library would: only obligatory steps are taken.
//!
//! A race is open when one of its ways is. The library then has to take some way, and this pass
//! takes the one of this execution, with whatever early returns that needs. A program that can
//! get stuck at all gets stuck in this pass over one of its executions, so no search of
//! interleavings is needed.

use super::graph::{Graph, Library, Node};

struct Pass<'a> {
    graph: &'a Graph,
    /// For each node, how many of its causes have not been reached.
    waits: Vec<u32>,
    reached: Vec<bool>,
}

impl Pass<'_> {
    /// Reaches these nodes, and each that then has all its causes.
    fn reach(&mut self, nodes: impl IntoIterator<Item = Node>) {
        let mut stack: Vec<Node> = nodes.into_iter().collect();
        while let Some(node) = stack.pop() {
            if std::mem::replace(&mut self.reached[node as usize], true) {
                continue;
            }
            for edge in self.graph.effects(node) {
                self.waits[edge.to as usize] -= 1;
                if self.waits[edge.to as usize] == 0 {
                    stack.push(edge.to);
                }
            }
        }
    }

    /// The event of a race that is posted and undecided, and has an open way.
    fn open_race(&self) -> Option<Node> {
        let reached = |node: Node| self.reached[node as usize];
        let pending = self
            .graph
            .races
            .iter()
            .filter(|race| reached(race.posted) && !reached(race.node));
        let mut open = pending.filter(|race| {
            race.ways
                .iter()
                .any(|&(opens, closes)| reached(opens) && !closes.is_some_and(reached))
        });
        open.next().map(|race| race.node)
    }
}

/// The nodes that have to be reached while `held` is not. `None` if this execution cannot come
/// about without `held`.
pub(crate) fn settle(graph: &Graph, held: Option<Node>) -> Option<Vec<bool>> {
    let mut waits = graph.waits(Library::Strongest);
    if let Some(node) = held {
        waits[node as usize] += 1;
    }
    let nodes = || graph.events.nodes();
    let free: Vec<Node> = nodes().filter(|&node| waits[node as usize] == 0).collect();
    let mut pass = Pass {
        graph,
        waits,
        reached: vec![false; graph.events.len()],
    };
    pass.reach(free);
    while let Some(node) = pass.open_race() {
        let needed = graph.past([node], Library::Weakest);
        if held.is_some_and(|held| needed[held as usize]) || !graph.has_happened(node) {
            return None;
        }
        pass.reach(nodes().filter(|&node| needed[node as usize]));
    }
    Some(pass.reached)
}
