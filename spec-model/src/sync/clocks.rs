//! Which calls have returned, under every conforming library, by the time another is entered.

use super::graph::{Event, Graph, Library};
use crate::program::CallRef;
use std::cell::OnceCell;
use std::rc::Rc;

/// Vector clocks over the weakest library's graph, worked out when they are first needed.
pub(crate) struct Clocks<'a> {
    graph: &'a Graph,
    /// For each node and rank, how many of that rank's calls have returned before it. A node with
    /// one cause shares its clock, so a rank's own entry can lag.
    returned: OnceCell<Vec<Option<Rc<[u32]>>>>,
}

impl<'a> Clocks<'a> {
    pub fn new(graph: &'a Graph) -> Clocks<'a> {
        Clocks {
            graph,
            returned: OnceCell::new(),
        }
    }

    pub fn precedes(&self, first: CallRef, second: CallRef) -> bool {
        if first.rank == second.rank {
            return first.index < second.index;
        }
        let clock =
            &self.returned.get_or_init(|| self.compute())[self.graph.entry(second) as usize];
        clock
            .as_ref()
            .is_some_and(|clock| first.index < clock[first.rank as usize])
    }

    fn compute(&self) -> Vec<Option<Rc<[u32]>>> {
        let graph = self.graph;
        let mut clocks: Vec<Option<Rc<[u32]>>> = vec![None; graph.events.len()];
        let own = |node: u32| match graph.events[node as usize] {
            Event::Enter(call) => Some((call.rank as usize, call.index)),
            Event::Return(call) => Some((call.rank as usize, call.index + 1)),
            Event::Hub(_) => None,
        };
        for node in graph.in_order() {
            let causes: Vec<u32> = graph
                .causes(node)
                .filter(|edge| edge.binds(Library::Weakest))
                .map(|edge| edge.from)
                .collect();
            clocks[node as usize] = match causes[..] {
                [] => None,
                [only] if own(node).is_some() => clocks[only as usize].clone(),
                _ => {
                    let mut joined = vec![0; graph.calls.len()];
                    for cause in causes {
                        joined
                            .iter_mut()
                            .zip(clocks[cause as usize].iter().flat_map(|clock| clock.iter()))
                            .for_each(|(mine, &theirs)| *mine = theirs.max(*mine));
                        own(cause).inspect(|&(rank, count)| joined[rank] = joined[rank].max(count));
                    }
                    Some(joined.into())
                }
            };
        }
        clocks
    }
}
