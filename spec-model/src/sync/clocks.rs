//! Which calls have returned, under every conforming library, by the time another is entered.

use super::graph::{Event, Graph, Library, Node};
use crate::program::CallRef;
use foldhash::HashMap;
use smallvec::SmallVec;
use std::cell::OnceCell;

/// For each event and each rank, how many of its calls have returned before. The count of an event's
/// own rank may be too low, so that many events can share one clock.
struct Table {
    /// For each event, the number of its clock.
    numbers: Vec<u32>,
    /// The first is all zeros.
    clocks: Vec<Vec<u32>>,
}

/// What a clock is made of: other clocks, and calls of other ranks that have returned, each as its
/// rank and their count.
type Parts = (SmallVec<[u32; 2]>, SmallVec<[(u32, u32); 2]>);

/// Vector clocks over the weakest library's graph, worked out when they are first needed.
pub(crate) struct Clocks<'a> {
    graph: &'a Graph,
    /// `None` if they had no room.
    returned: OnceCell<Option<Table>>,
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
        let Some(table) = self.returned.get_or_init(|| self.compute()) else {
            return true;
        };
        let number = table.numbers[self.graph.entry(second) as usize];
        first.index < table.clocks[number as usize][first.rank as usize]
    }

    /// True only if each of `first` precedes each of `second`. It tells that without a look at each
    /// pair where a synchronizing call lies between them. Of few calls it says nothing.
    pub fn are_all_ordered(&self, first: &[CallRef], second: &[CallRef]) -> bool {
        const FEW: usize = 8;
        if first.len().min(second.len()) <= FEW || self.graph.knowledge().is_some() {
            return false;
        }
        let Some(table) = self.returned.get_or_init(|| self.compute()) else {
            return true;
        };
        let number = |&call| table.numbers[self.graph.entry(call) as usize];
        let mut numbers: Vec<u32> = second.iter().map(number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers.iter().all(|&number| {
            let clock = &table.clocks[number as usize];
            first
                .iter()
                .all(|call| call.index < clock[call.rank as usize])
        })
    }

    /// Whether they were needed and had no room. Then the answers of [`Clocks::precedes`] are void.
    pub fn overflowed(&self) -> bool {
        matches!(self.returned.get(), Some(None))
    }

    /// What the clock of an event is made of, given those of its causes.
    fn parts(&self, node: Node, numbers: &[u32]) -> Parts {
        // The rank of an event, and how many of its calls have returned with that event.
        let own = |node: Node| match self.graph.events.get(node) {
            Event::Enter(call) => Some((call.rank, call.index)),
            Event::Return(call) => Some((call.rank, call.index + 1)),
            Event::Hub(_) => None,
        };
        let rank = own(node).map(|(rank, _)| rank);
        let (mut clocks, mut calls) = Parts::default();
        for edge in self
            .graph
            .causes(node)
            .filter(|edge| edge.binds(Library::Weakest))
        {
            clocks.push(numbers[edge.from as usize]);
            calls.extend(own(edge.from).filter(|&(other, _)| Some(other) != rank));
        }
        clocks.retain(|number| *number > 0);
        clocks.sort_unstable();
        clocks.dedup();
        (clocks, calls)
    }

    fn compute(&self) -> Option<Table> {
        let ranks = self.graph.calls.len();
        let mut room = self.room;
        let mut numbers = vec![0; self.graph.events.len()];
        let mut clocks = vec![vec![0; ranks]];
        // The returns from one collective call mostly have the same parts.
        let mut known: HashMap<Parts, u32> = HashMap::default();
        for &node in self.graph.in_order() {
            let parts = self.parts(node, &numbers);
            numbers[node as usize] = match (&parts.0[..], &parts.1[..]) {
                ([], []) => 0,
                (&[only], []) => only,
                _ if known.contains_key(&parts) => known[&parts],
                (others, calls) => {
                    room = room.checked_sub((ranks * size_of::<u32>()) as u64)?;
                    let mut joined = vec![0; ranks];
                    for &other in others {
                        for (mine, &theirs) in joined.iter_mut().zip(&clocks[other as usize]) {
                            *mine = theirs.max(*mine);
                        }
                    }
                    for &(rank, count) in calls {
                        joined[rank as usize] = count.max(joined[rank as usize]);
                    }
                    clocks.push(joined);
                    *known.entry(parts).or_insert(clocks.len() as u32 - 1)
                }
            };
        }
        Some(Table { numbers, clocks })
    }
}

#[test]
fn the_clocks_agree_with_a_search_of_the_graph() {
    use super::graph::Link;
    let must = Link::Must(crate::standard::rules::SYNC_DATA_FLOW.number());
    let round = |index| Vec::from_iter((0..10).map(|rank| CallRef { rank, index }));
    let mut graph = Graph::new(10);
    // A broadcast, a shift, a local call, a barrier, a broadcast and a local call.
    for index in 0..6 {
        let calls = round(index);
        (0..10).for_each(|rank| graph.enter(rank));
        let all = graph.hub([].into(), 0);
        for (rank, &call) in calls.iter().enumerate() {
            graph.link(graph.entry(call), all, Link::Order);
            let awaited = match index {
                0 | 4 => graph.entry(calls[3]),
                1 => graph.entry(calls[(rank + 1) % 10]),
                3 => all,
                _ => graph.entry(call),
            };
            graph.link(awaited, graph.exit(call), must);
            graph.happen(graph.exit(call));
        }
    }
    let clocks = Clocks::new(&graph, u64::MAX);
    for second in (0..6).flat_map(round) {
        let past = graph.past([graph.entry(second)], Library::Weakest);
        for first in (0..6).flat_map(round) {
            assert_eq!(
                clocks.precedes(first, second),
                past[graph.exit(first) as usize]
            );
        }
    }
    for (first, second) in (0..6).flat_map(|a| (0..6).map(move |b| (a, b))) {
        let is_barrier_between = first < 3 && second > 3;
        assert_eq!(
            clocks.are_all_ordered(&round(first), &round(second)),
            is_barrier_between
        );
    }
}
