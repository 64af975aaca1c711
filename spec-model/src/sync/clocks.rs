//! Which calls have returned, under every conforming library, by the time another is entered.

use super::graph::{Event, Graph, Library};
use crate::program::CallRef;
use std::cell::OnceCell;
use std::rc::Rc;

/// For each rank, how many of its calls have returned before an event; `None` is all zeros. An
/// event with one cause shares the clock of that cause, so the count of its own rank may be too low.
type Clock = Option<Rc<[u32]>>;

/// Vector clocks over the weakest library's graph, worked out when they are first needed.
pub(crate) struct Clocks<'a> {
    graph: &'a Graph,
    /// One for each node, or `None` if they had no room.
    returned: OnceCell<Option<Vec<Clock>>>,
    /// The bytes that the clocks may take.
    room: u64,
}

impl<'a> Clocks<'a> {
    pub fn new(graph: &'a Graph, room: u64) -> Clocks<'a> {
        Clocks {
            graph,
            room,
            returned: OnceCell::new(),
        }
    }

    /// Whether `first` has returned by the time `second` is entered.
    pub fn precedes(&self, first: CallRef, second: CallRef) -> bool {
        if first.rank == second.rank {
            return first.index < second.index;
        }
        if let Some(knowledge) = self.graph.knowledge() {
            return knowledge.precedes(first, second);
        }
        let Some(clocks) = self.returned.get_or_init(|| self.compute()) else {
            return true;
        };
        clocks[self.graph.entry(second) as usize]
            .as_ref()
            .is_some_and(|clock| first.index < clock[first.rank as usize])
    }

    /// Whether they were needed and had no room. Then the answers of [`Clocks::precedes`] are void.
    pub fn overflowed(&self) -> bool {
        matches!(self.returned.get(), Some(None))
    }

    fn compute(&self) -> Option<Vec<Clock>> {
        let graph = self.graph;
        let mut room = self.room;
        let mut clocks: Vec<Clock> = vec![None; graph.events.len()];
        // The rank of an event, and how many of its calls have returned with that event.
        let own = |node: u32| match graph.events[node as usize] {
            Event::Enter(call) => Some((call.rank as usize, call.index)),
            Event::Return(call) => Some((call.rank as usize, call.index + 1)),
            Event::Hub(_) => None,
        };
        for &node in graph.in_order() {
            let causes: Vec<u32> = graph
                .causes(node)
                .filter(|edge| edge.binds(Library::Weakest))
                .map(|edge| edge.from)
                .collect();
            clocks[node as usize] = match causes[..] {
                [] => None,
                [only] if own(node).is_some() => clocks[only as usize].clone(),
                _ => {
                    room = room.checked_sub((graph.calls.len() * size_of::<u32>()) as u64)?;
                    let mut joined = vec![0; graph.calls.len()];
                    for cause in causes {
                        for (mine, &theirs) in joined
                            .iter_mut()
                            .zip(clocks[cause as usize].iter().flat_map(|clock| clock.iter()))
                        {
                            *mine = theirs.max(*mine);
                        }
                        if let Some((rank, count)) = own(cause) {
                            joined[rank] = joined[rank].max(count);
                        }
                    }
                    Some(joined.into())
                }
            };
        }
        Some(clocks)
    }
}
