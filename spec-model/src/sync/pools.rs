//! Whether a program finishes in every order, from a graph that leaves the orders out.
//!
//! Suppose that the strongest library is stuck. This works out events that it has reached by then,
//! whichever orders it has chosen. If those are all events, it cannot be stuck.

use super::graph::{Graph, Library, Node};

/// Things that are handed out in an order of the library's choosing, one to each of as many takers:
/// messages to wildcard receives, or requests to calls of `MPI_Waitany`.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    /// In the order of one rank's calls: the event of asking, and that of being served.
    pub takers: Vec<(Node, Node)>,
    /// The event of being on offer, and that of being taken if anything waits for it.
    pub offers: Vec<(Node, Option<Node>)>,
}

/// In a stuck library, no pool has both a taker who waits and an offer that stands.
#[derive(Clone, Copy, PartialEq)]
enum Case {
    NoTakerWaits,
    NoOfferStands,
}

#[derive(Clone)]
struct Pass<'a> {
    graph: &'a Graph,
    /// For each node, how many of its causes have not been reached. Its pool counts as one.
    waits: Vec<u32>,
    /// Its pool no longer holds it back.
    released: Vec<bool>,
}

impl Pool {
    fn held(&self) -> impl Iterator<Item = Node> {
        let served = self.takers.iter().map(|&(_, served)| served);
        served.chain(self.offers.iter().filter_map(|&(_, taken)| taken))
    }
}

impl Pass<'_> {
    fn has_reached(&self, node: Node) -> bool {
        self.waits[node as usize] == 0
    }

    /// One cause of a node has come.
    fn count_down(&mut self, node: Node) {
        let mut stack = vec![node];
        while let Some(node) = stack.pop() {
            self.waits[node as usize] -= 1;
            if self.has_reached(node) {
                stack.extend(self.graph.effects(node).map(|edge| edge.to));
            }
        }
    }

    /// Says whether that is news.
    fn release(&mut self, node: Node) -> bool {
        let is_new = !std::mem::replace(&mut self.released[node as usize], true);
        if is_new {
            self.count_down(node);
        }
        is_new
    }

    /// The nth taker is served once n things are on offer. All are taken once the last taker asks.
    fn serve(&mut self, pool: &Pool, case: Option<Case>) -> bool {
        let mut moved = false;
        let offered = pool.offers.iter().filter(|it| self.has_reached(it.0));
        let offered = offered.count();
        for (place, &(asks, served)) in pool.takers.iter().enumerate() {
            if self.has_reached(asks) && (place < offered || case == Some(Case::NoTakerWaits)) {
                moved |= self.release(served);
            }
        }
        let all_ask = pool.takers.iter().all(|it| self.has_reached(it.0));
        if all_ask || case == Some(Case::NoOfferStands) {
            for &(offer, taken) in &pool.offers {
                if let Some(taken) = taken.filter(|_| self.has_reached(offer)) {
                    moved |= self.release(taken);
                }
            }
        }
        moved
    }

    /// Goes as far as it can, given a case of one pool.
    fn settle(&mut self, pools: &[Pool], given: Option<(usize, Case)>) {
        let mut moved = true;
        while std::mem::take(&mut moved) {
            for (number, pool) in pools.iter().enumerate() {
                let case = given.filter(|it| it.0 == number).map(|it| it.1);
                moved |= self.serve(pool, case);
            }
        }
    }

    /// Takes the steps that follow in both cases of a pool, and says whether there were any.
    fn split(&mut self, pools: &[Pool], number: usize) -> bool {
        let cases = [Case::NoTakerWaits, Case::NoOfferStands].map(|case| {
            let mut pass = self.clone();
            pass.settle(pools, Some((number, case)));
            pass
        });
        let mut moved = false;
        for node in pools.iter().flat_map(Pool::held) {
            if cases.iter().all(|pass| pass.released[node as usize]) {
                moved |= self.release(node);
            }
        }
        moved
    }
}

/// False if some order may deadlock, and also if this cannot tell.
pub(crate) fn always_finishes(graph: &Graph, pools: &[Pool]) -> bool {
    /// The most nodes that are copied in order to try cases.
    const EFFORT: usize = 1 << 28;
    let nodes = graph.events.len();
    let waits = graph.waits(Library::Strongest).into_iter();
    let mut pass = Pass {
        graph,
        // Each node waits for its start too.
        waits: waits.map(|waits| waits + 1).collect(),
        released: vec![false; nodes],
    };
    for node in pools.iter().flat_map(Pool::held) {
        pass.waits[node as usize] += 1;
    }
    for node in 0..nodes as Node {
        pass.count_down(node);
    }
    let mut effort = 0;
    loop {
        pass.settle(pools, None);
        let is_open = |pool: &Pool| pool.held().any(|node| !pass.has_reached(node));
        let open: Vec<_> = (0..pools.len()).filter(|&it| is_open(&pools[it])).collect();
        let helps = |&number: &usize| {
            effort += nodes;
            effort <= EFFORT && pass.split(pools, number)
        };
        if !open.iter().any(helps) {
            return pass.waits.iter().all(|&waits| waits == 0);
        }
    }
}
