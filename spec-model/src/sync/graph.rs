//! The event graph of one execution: entries into calls, returns, and what each return waits for.

use super::knowledge::Knowledge;
use crate::program::CallRef;
use crate::standard::rules::Rule;
use foldhash::HashSet;
use std::sync::{Arc, OnceLock};

/// An index into [`Graph::events`].
pub(crate) type Node = u32;

/// A live run stops adding to its graph at this many events.
pub(crate) const LIVE_EVENTS: usize = 1 << 18;

/// The return from the call with this entry. The two are added together.
pub(crate) fn return_after(entry: Node) -> Node {
    entry + 1
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Enter(CallRef),
    Return(CallRef),
    /// Stands for several events at once, such as "all have entered". It lists the ranks that
    /// have to come, to tell who is missing if it never happens.
    Hub(Arc<[u32]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    /// Program order, or part of a hub.
    Order,
    /// Every conforming library waits.
    Must(&'static Rule),
    /// A conforming library can wait.
    May(&'static Rule),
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
    pub ways: Vec<(Node, Option<Node>)>,
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub events: Vec<Event>,
    /// For each node, how many of its causes have not come in this execution.
    pub missing: Vec<u32>,
    pub edges: Vec<Edge>,
    /// For each rank, the entry node of each call.
    pub calls: Vec<Vec<Node>>,
    pub races: Vec<Race>,
    /// How many ranks the hubs list, in lists that no communicator shares. It counts as memory.
    listed: usize,
    /// In a live run, what is known of the events without a search, and after the graph has gone.
    knowledge: Option<Knowledge>,
    has_gone: bool,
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

/// The edges of each node, as indices into [`Graph::edges`].
#[derive(Debug)]
struct Adjacency {
    /// Those of node `n` are `edges[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Adjacency {
    /// Sorts the edges by the node that `key` gives, by counting.
    fn new(graph: &Graph, key: fn(&Edge) -> Node) -> Adjacency {
        let mut starts = vec![0u32; graph.events.len() + 1];
        for edge in &graph.edges {
            starts[key(edge) as usize + 1] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut next = starts.clone();
        let mut edges = vec![0; graph.edges.len()];
        for (index, edge) in graph.edges.iter().enumerate() {
            let place = &mut next[key(edge) as usize];
            edges[*place as usize] = index as u32;
            *place += 1;
        }
        Adjacency { starts, edges }
    }

    fn of<'a>(&'a self, graph: &'a Graph, node: Node) -> impl Iterator<Item = &'a Edge> {
        let range = self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize;
        self.edges[range]
            .iter()
            .map(|&index| &graph.edges[index as usize])
    }
}

impl Graph {
    pub fn new(ranks: usize) -> Graph {
        Graph {
            events: Vec::with_capacity(128),
            missing: Vec::with_capacity(128),
            edges: Vec::with_capacity(192),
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
        (&self.edges, &self.missing, &self.calls) == (&other.edges, &other.missing, &other.calls)
            && self.races.is_empty()
            && other.races.is_empty()
    }

    fn forget_adjacency(&mut self) {
        self.forward.take();
        self.backward.take();
        self.weakest_order.take();
        self.schedule.take();
    }

    fn add(&mut self, event: Event, missing: usize) -> Node {
        self.forget_adjacency();
        self.events.push(event);
        self.missing.push(missing as u32);
        self.events.len() as Node - 1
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
        self.add(Event::Hub(ranks), causes)
    }

    /// Says which ranks a hub waits for, once that is known.
    pub fn await_ranks(&mut self, hub: Node, ranks: Arc<[u32]>) {
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.await_ranks(hub, ranks.clone());
        }
        if self.is_whole() {
            self.events[hub as usize] = Event::Hub(ranks);
        }
    }

    /// The memory that it takes, with the indexes that a search adds.
    pub fn bytes(&self) -> u64 {
        let index = size_of::<u32>();
        let nodes = self.events.len() * (size_of::<Event>() + 3 * index);
        let edges = self.edges.len() * (size_of::<Edge>() + 2 * index);
        (nodes + edges + self.listed * index) as u64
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
            self.forget_adjacency();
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
            self.missing[hub as usize] -= 1;
        }
    }

    /// A call has returned in this execution.
    pub fn happen(&mut self, exit: Node) {
        if self.is_whole() {
            self.forget_adjacency();
            self.missing[exit as usize] = 0;
        }
    }

    /// Whether all causes of an event have come in this execution.
    pub fn has_happened(&self, node: Node) -> bool {
        match self.remains() {
            Some(knowledge) => knowledge.has_happened(node),
            None => self.missing[node as usize] == 0,
        }
    }

    /// Whether every event has happened, and in no race: the graph is then all there is to know.
    pub fn is_settled(&self) -> bool {
        self.races.is_empty() && self.missing.iter().all(|&missing| missing == 0)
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
        let entry = self.add(Event::Enter(call), 0);
        self.add(Event::Return(call), 1);
        let in_order = |from, to| Edge {
            from,
            to,
            link: Link::Order,
        };
        if let Some(&previous) = self.calls[rank].last() {
            self.edges.push(in_order(return_after(previous), entry));
        }
        self.edges.push(in_order(entry, return_after(entry)));
        self.calls[rank].push(entry);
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
            self.forget_adjacency();
            self.events.truncate(entry as usize);
            self.missing.truncate(entry as usize);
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

    pub fn effects(&self, node: Node) -> impl Iterator<Item = &Edge> {
        self.forward
            .get_or_init(|| Adjacency::new(self, |edge| edge.from))
            .of(self, node)
    }

    pub fn causes(&self, node: Node) -> impl Iterator<Item = &Edge> {
        self.backward
            .get_or_init(|| Adjacency::new(self, |edge| edge.to))
            .of(self, node)
    }

    /// For each hub, the calls whose entries lead straight to it.
    pub fn meetings(&self) -> impl Iterator<Item = Vec<CallRef>> {
        let entered = |edge: &Edge| match self.events[edge.from as usize] {
            Event::Enter(call) => Some(call),
            _ => None,
        };
        let hubs = (0..).zip(&self.events);
        hubs.filter(|(_, event)| matches!(event, Event::Hub(_)))
            .map(move |(hub, _)| self.causes(hub).filter_map(entered).collect())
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
        (self.weakest_order).get_or_init(|| self.order_of(Library::Weakest))
    }

    pub(super) fn schedule(&self) -> &Schedule {
        self.schedule.get_or_init(|| {
            let order = self.order_of(Library::Strongest);
            let mut turns = vec![0; self.events.len()];
            for (turn, &node) in (0..).zip(&order) {
                turns[node as usize] = turn;
            }
            Schedule { order, turns }
        })
    }

    fn order_of(&self, library: Library) -> Vec<Node> {
        let mut waits = self.missing.clone();
        for e in self.edges.iter().filter(|e| e.binds(library)) {
            waits[e.to as usize] += 1;
        }
        let mut order: Vec<Node> = (0..self.events.len() as Node)
            .filter(|&n| waits[n as usize] == 0)
            .collect();
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            next += 1;
            for edge in self.effects(node).filter(|e| e.binds(library)) {
                waits[edge.to as usize] -= 1;
                if waits[edge.to as usize] == 0 {
                    order.push(edge.to);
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
