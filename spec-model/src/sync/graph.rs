//! The event graph of one execution: entries into calls, returns, and what each return waits for.

use super::adjacency::Adjacency;
use super::events::Events;
use super::knowledge::Knowledge;
use crate::program::CallRef;
use crate::settings::growth;
use crate::standard::rules::RuleNumber;
use foldhash::HashSet;
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

pub(crate) use super::events::{Event, Node, return_after};

/// A live run stops adding to its graph at this many events.
pub(crate) const LIVE_EVENTS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    /// Program order, or part of a hub.
    Order,
    /// Every conforming library waits.
    Must(RuleNumber),
    /// A conforming library can wait.
    May(RuleNumber),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub from: Node,
    pub to: Node,
    pub link: Link,
}

/// Which library the graph stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Library {
    /// Returns as early as the standard allows.
    Weakest,
    /// Blocks wherever it may.
    Strongest,
}

impl Edge {
    fn in_order(from: Node, to: Node) -> Edge {
        Edge {
            from,
            to,
            link: Link::Order,
        }
    }

    pub fn binds(&self, library: Library) -> bool {
        library == Library::Strongest || !matches!(self.link, Link::May(_))
    }
}

/// A place where this execution took one of several ways: a wildcard match, or the request that
/// `MPI_Waitany` picked. The call is not stuck as long as some other way is open.
#[derive(Debug)]
pub(crate) struct Race {
    /// The event that any of the ways brings about.
    pub node: Node,
    /// From this event on, a way can be taken.
    pub posted: Node,
    /// Each way opens with its first node and, if there is a second, closes with that.
    pub ways: Arc<[(Node, Option<Node>)]>,
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub events: Events,
    /// All but those of program order, which the events have.
    edges: Vec<Edge>,
    /// For each hub, the ranks that have to come, to tell who is missing if it never happens.
    hubs: Vec<Arc<[u32]>>,
    /// For each rank, the entry node of each call.
    pub calls: Vec<Vec<Node>>,
    pub races: Vec<Race>,
    /// How many ranks the hubs list, in lists that no communicator shares. It counts as memory.
    listed: usize,
    /// In a live run, what is known of the events without a search, and after the graph has gone.
    knowledge: Option<Knowledge>,
    has_gone: bool,
    indexes: OnceLock<Box<Indexes>>,
}

/// What searches work out, each when it is first needed. A change of the graph drops them.
#[derive(Debug, Default)]
struct Indexes {
    forward: OnceLock<Adjacency>,
    backward: OnceLock<Adjacency>,
    weakest_order: OnceLock<Vec<Node>>,
    schedule: OnceLock<Schedule>,
}

/// The events that the strongest library reaches by obligatory steps, in an order in which it could.
#[derive(Debug)]
pub(super) struct Schedule {
    pub order: Vec<Node>,
    turns: Vec<u32>,
}

impl Schedule {
    /// The place of an event in that order.
    pub fn turn(&self, node: Node) -> usize {
        self.turns[node as usize] as usize
    }
}

impl Graph {
    pub fn new(ranks: usize) -> Graph {
        Graph {
            events: Events::with_capacity(128),
            edges: Vec::with_capacity(128),
            calls: vec![Vec::new(); ranks],
            ..Graph::default()
        }
    }

    pub fn for_live_run(ranks: usize) -> Graph {
        Graph {
            knowledge: Some(Knowledge::new(ranks)),
            ..Graph::new(ranks)
        }
    }

    /// Whether it has all events. Once a long live run has dropped them, it cannot be searched.
    pub fn is_whole(&self) -> bool {
        !self.has_gone
    }

    /// How many events there have been.
    pub fn len(&self) -> usize {
        self.knowledge
            .as_ref()
            .map_or(self.events.len(), Knowledge::len)
    }

    pub(super) fn knowledge(&self) -> Option<&Knowledge> {
        self.knowledge.as_ref()
    }

    /// The knowledge, where nothing else is left.
    fn remains(&self) -> Option<&Knowledge> {
        self.knowledge.as_ref().filter(|_| self.has_gone)
    }

    /// The calls that others still have to meet, such as the sends of pending messages.
    pub fn pending_calls(&self) -> impl Iterator<Item = CallRef> {
        self.knowledge.iter().flat_map(Knowledge::pending_calls)
    }

    /// In a live run, the ranks that a hub still waits for.
    pub fn absent(&self, hub: Node) -> Vec<u32> {
        self.knowledge
            .as_ref()
            .map_or(Vec::new(), |knowledge| knowledge.absent(hub))
    }

    /// Lets a live run drop its old events, except for those of some calls.
    pub fn retire(&mut self, kept: &HashSet<CallRef>) {
        self.races.clear();
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.retire(kept);
        }
    }

    /// Whether an event comes before the latest call of a rank, under every library.
    pub fn has_heard(&self, call: CallRef, event: Node) -> bool {
        match &self.knowledge {
            Some(knowledge) => knowledge.has_heard(call.rank as usize, event),
            None => self.past([self.exit(call)], Library::Weakest)[event as usize],
        }
    }

    /// Whether two graphs give the same answers for the same reasons.
    pub fn is_same(&self, other: &Graph) -> bool {
        (&self.edges, &self.events) == (&other.edges, &other.events)
            && self.races.is_empty()
            && other.races.is_empty()
    }

    fn indexes(&self) -> &Indexes {
        self.indexes.get_or_init(Box::default)
    }

    fn forget_indexes(&mut self) {
        self.indexes.take();
    }

    /// Adds an event that happens once so many `causes` have arrived.
    pub fn hub(&mut self, ranks: Arc<[u32]>, causes: usize) -> Node {
        if let Some(knowledge) = &mut self.knowledge {
            let hub = knowledge.hub(ranks.clone(), causes);
            if self.has_gone {
                return hub;
            }
        }
        if Arc::strong_count(&ranks) == 1 {
            self.listed += ranks.len();
        }
        self.hubs.push(ranks);
        self.forget_indexes();
        self.events
            .add_hub(self.hubs.len() as u32 - 1, causes as u32)
    }

    /// Adds a *prefix*: a hub for "all up to the `last` have entered", where `rest` is that event for
    /// those before it. An edge from a prefix stands for one from each of the entries, and searches
    /// find what they would find with those.
    pub fn prefix(&mut self, rest: Node, last: Node) -> Node {
        let hub = self.hub(Arc::default(), 0);
        self.events.mark_as_prefix(hub);
        self.link(rest, hub, Link::Order);
        self.link(last, hub, Link::Order);
        hub
    }

    /// Says which ranks a hub waits for, once that is known.
    pub fn await_ranks(&mut self, hub: Node, ranks: Arc<[u32]>) {
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.await_ranks(hub, ranks.clone());
        }
        if self.is_whole()
            && let Event::Hub(number) = self.events.get(hub)
        {
            self.hubs[number as usize] = ranks;
        }
    }

    /// The ranks that have to come for a hub to happen. Another event has none.
    pub fn ranks_of(&self, node: Node) -> &[u32] {
        match self.events.get(node) {
            Event::Hub(number) => &self.hubs[number as usize],
            _ => &[],
        }
    }

    /// The memory that it takes, with the indexes that a search adds.
    pub fn bytes(&self) -> u64 {
        let index = size_of::<u32>();
        let nodes = self.events.len() * (Events::BYTES + 4 * index);
        let edges = self.edges.len() * (size_of::<Edge>() + 2 * index);
        (nodes + edges + size_of_val(&self.hubs[..]) + self.listed * index) as u64
    }

    pub fn link(&mut self, from: Node, to: Node, link: Link) {
        let edge = Edge { from, to, link };
        if let Some(knowledge) = self
            .knowledge
            .as_mut()
            .filter(|_| edge.binds(Library::Weakest))
        {
            knowledge.link(from, to);
        }
        if self.is_whole() {
            debug_assert!(!matches!(self.events.get(to), Event::Enter(_)));
            self.forget_indexes();
            self.edges.push(edge);
        }
    }

    /// One of the causes of a hub has come.
    pub fn arrive(&mut self, from: Node, hub: Node) {
        self.link(from, hub, Link::Order);
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.arrive(hub);
        }
        if self.is_whole() {
            self.events.arrive(hub);
        }
    }

    /// A call has returned in this execution.
    pub fn happen(&mut self, exit: Node) {
        if self.is_whole() {
            self.forget_indexes();
            self.events.happen(exit);
        }
    }

    /// Whether all causes of an event have come in this execution.
    pub fn has_happened(&self, node: Node) -> bool {
        match self.remains() {
            Some(knowledge) => knowledge.has_happened(node),
            None => self.events.missing(node) == 0,
        }
    }

    /// Whether every event has happened, and in no race: the graph is then all there is to know.
    pub fn is_settled(&self) -> bool {
        self.races.is_empty()
            && self
                .events
                .nodes()
                .all(|node| self.events.missing(node) == 0)
    }

    /// Adds the entry into a rank's next call, and the return from it.
    pub fn enter(&mut self, rank: usize) {
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.enter(rank);
            if self.events.len() >= LIVE_EVENTS {
                *self = Graph {
                    knowledge: self.knowledge.take(),
                    has_gone: true,
                    ..Graph::default()
                };
            }
            if self.has_gone {
                return;
            }
        }
        let call = CallRef {
            rank: rank as u32,
            index: self.calls[rank].len() as u32,
        };
        let last = self.calls[rank].last().copied().map(return_after);
        let entry = self.events.add_call(call, last);
        self.forget_indexes();
        let ranks = self.calls.len();
        growth::push(&mut self.calls[rank], entry, ranks);
    }

    /// Takes back a call that has just been entered, if nothing has been added since.
    pub fn withdraw(&mut self, call: CallRef) -> bool {
        let entry = self.entry(call);
        if return_after(entry) as usize + 1 != self.len() {
            return false;
        }
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.withdraw(call.rank as usize);
        }
        if self.is_whole() {
            self.forget_indexes();
            self.events.withdraw(entry);
            self.calls[call.rank as usize].pop();
            while self
                .edges
                .pop_if(|edge| edge.from.max(edge.to) >= entry)
                .is_some()
            {}
        }
        true
    }

    pub fn entry(&self, call: CallRef) -> Node {
        match self.remains() {
            Some(knowledge) => knowledge.entry(call),
            None => self.calls[call.rank as usize][call.index as usize],
        }
    }

    pub fn exit(&self, call: CallRef) -> Node {
        return_after(self.entry(call))
    }

    pub fn has(&self, call: CallRef) -> bool {
        self.calls
            .get(call.rank as usize)
            .is_some_and(|calls| (call.index as usize) < calls.len())
    }

    /// The places in `edges` of those from a node.
    #[inline]
    fn edges_from(&self, node: Node) -> impl Iterator<Item = usize> {
        let sort = || Adjacency::new(self.events.len(), self.edges.iter().map(|edge| edge.from));
        self.indexes().forward.get_or_init(sort).of(node)
    }

    /// The edges from a node: that of program order, then the others as they were added.
    #[inline]
    pub fn effects(&self, node: Node) -> impl Iterator<Item = Edge> {
        let own = self
            .events
            .next(node)
            .map(|next| Edge::in_order(node, next));
        own.into_iter()
            .chain(self.edges_from(node).map(|index| self.edges[index]))
    }

    /// The edges to a node, in the same order.
    #[inline]
    pub fn causes(&self, node: Node) -> impl Iterator<Item = Edge> {
        let sort = || Adjacency::new(self.events.len(), self.edges.iter().map(|edge| edge.to));
        let others = self.indexes().backward.get_or_init(sort).of(node);
        let own = self
            .events
            .previous(node)
            .map(|last| Edge::in_order(last, node));
        own.into_iter().chain(others.map(|index| self.edges[index]))
    }

    /// For each hub at which calls meet, the calls whose entries lead straight to it.
    pub fn meetings(&self) -> impl Iterator<Item = Vec<CallRef>> {
        let entered = |edge: Edge| match self.events.get(edge.from) {
            Event::Enter(call) => Some(call),
            _ => None,
        };
        let nodes = self.events.nodes();
        nodes
            .filter(|&node| matches!(self.events.get(node), Event::Hub(_)))
            .filter(|&hub| !self.events.is_prefix(hub))
            .map(move |hub| self.causes(hub).filter_map(entered).collect())
    }

    /// Marks `nodes` and all that has to happen before them.
    pub fn past(&self, nodes: impl IntoIterator<Item = Node>, library: Library) -> Vec<bool> {
        let mut marked = vec![false; self.events.len()];
        let mut stack: Vec<Node> = nodes.into_iter().collect();
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut marked[node as usize], true) {
                stack.extend(
                    self.causes(node)
                        .filter(|e| e.binds(library) && !marked[e.from as usize])
                        .map(|e| e.from),
                );
            }
        }
        marked
    }

    /// The nodes that the weakest library reaches, in an order in which it could.
    pub fn in_order(&self) -> &[Node] {
        (self.indexes().weakest_order).get_or_init(|| self.order_of(Library::Weakest))
    }

    pub(super) fn schedule(&self) -> &Schedule {
        self.indexes().schedule.get_or_init(|| {
            let order = self.order_of(Library::Strongest);
            let mut turns = vec![0; self.events.len()];
            for (turn, &node) in (0..).zip(&order) {
                turns[node as usize] = turn;
            }
            Schedule { order, turns }
        })
    }

    /// For each node, how many causes a library waits for, with those that have not come.
    pub fn waits(&self, library: Library) -> Vec<u32> {
        let own = |node| u32::from(self.events.previous(node).is_some());
        let nodes = self.events.nodes();
        let mut waits: Vec<u32> = nodes
            .map(|node| self.events.missing(node) + own(node))
            .collect();
        for edge in self.edges.iter().filter(|edge| edge.binds(library)) {
            waits[edge.to as usize] += 1;
        }
        waits
    }

    /// Whether the strongest library reaches every event, with no race to decide.
    pub(super) fn always_finishes(&self) -> bool {
        self.races.is_empty() && self.schedule().order.len() == self.events.len()
    }

    fn order_of(&self, library: Library) -> Vec<Node> {
        let mut waits = self.waits(library);
        let mut order = Vec::with_capacity(waits.len());
        order.extend((0..waits.len() as Node).filter(|&n| waits[n as usize] == 0));
        let mut count_down = |node: Node, order: &mut Vec<Node>| {
            waits[node as usize] -= 1;
            if waits[node as usize] == 0 {
                order.push(node);
            }
            waits[node as usize] == 0
        };
        let mut reached = SmallVec::<[Node; 1]>::new();
        let mut edges = Vec::with_capacity(16);
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            next += 1;
            if self.events.is_prefix(node) {
                continue;
            }
            if let Some(own) = self.events.next(node) {
                count_down(own, &mut order);
            }
            // A prefix takes no turn of its own: its edges count as those of the entry that completes it.
            reached.push(node);
            while let Some(node) = reached.pop() {
                for index in self.edges_from(node) {
                    let to = self.edges[index].to;
                    if !self.events.is_prefix(to) {
                        edges.push(index);
                    } else if count_down(to, &mut order) {
                        reached.push(to);
                    }
                }
            }
            edges.sort_unstable();
            for edge in edges.drain(..).map(|index| self.edges[index]) {
                if edge.binds(library) {
                    count_down(edge.to, &mut order);
                }
            }
        }
        order
    }

    /// For each rank, how many of its calls have returned among the `reached` nodes.
    pub fn returned(&self, reached: impl Fn(Node) -> bool) -> Vec<u32> {
        self.calls
            .iter()
            .map(|calls| calls.partition_point(|&entry| reached(return_after(entry))) as u32)
            .collect()
    }
}

#[test]
fn program_order_is_among_the_edges_although_it_is_not_stored() {
    let mut graph = Graph::new(2);
    // Rank 0 gets the events 0, 1, 4 and 5, and rank 1 the events 2 and 3.
    for rank in [0, 1, 0] {
        graph.enter(rank);
    }
    let rule = crate::standard::rules::SYNC_MAY;
    graph.link(2, 5, Link::May(rule.number()));
    let effects = |node| Vec::from_iter(graph.effects(node).map(|edge| edge.to));
    let causes = |node| Vec::from_iter(graph.causes(node).map(|edge| edge.from));
    let nodes = [0, 1, 2, 3, 4, 5];
    assert_eq!(
        nodes.map(effects),
        [&[1][..], &[4], &[3, 5], &[], &[5], &[]]
    );
    assert_eq!(nodes.map(causes), [&[][..], &[0], &[], &[2], &[1], &[4, 2]]);
    for exit in [1, 3, 5] {
        graph.happen(exit);
    }
    assert_eq!(graph.waits(Library::Weakest), [0, 1, 0, 1, 1, 1]);
    assert_eq!(graph.waits(Library::Strongest), [0, 1, 0, 1, 1, 2]);
}
