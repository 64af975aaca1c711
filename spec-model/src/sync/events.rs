//! The nodes of an event graph, in nine bytes each, with the order of each rank's own.

use crate::program::CallRef;

/// The number of an event.
pub(crate) type Node = u32;

/// The return from the call with this entry. The two are added together.
pub(crate) fn return_after(entry: Node) -> Node {
    entry + 1
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Enter(CallRef),
    Return(CallRef),
    /// Stands for several events at once, such as "all have entered". It has a number among the hubs.
    Hub(u32),
}

/// What a node is, and what its two fields hold.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// The call's rank, and the return before it.
    Enter,
    /// The call's index, and the entry after it.
    Return,
    /// The same for a return that has not happened in this execution.
    Pending,
    /// Its number, and how many of its causes have not come.
    Hub,
    /// The same for a hub that stands for the entries of the first so many ranks.
    Prefix,
}

/// Stands for the event before a rank's first, and after its last.
const NONE: Node = Node::MAX;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Events {
    kinds: Vec<Kind>,
    fields: Vec<(u32, u32)>,
}

impl Events {
    pub const BYTES: usize = size_of::<Kind>() + size_of::<(u32, u32)>();

    pub fn with_capacity(nodes: usize) -> Events {
        Events {
            kinds: Vec::with_capacity(nodes),
            fields: Vec::with_capacity(nodes),
        }
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub fn get(&self, node: Node) -> Event {
        let node = node as usize;
        let call = |entry: usize| CallRef {
            rank: self.fields[entry].0,
            index: self.fields[entry + 1].0,
        };
        match self.kinds[node] {
            Kind::Enter => Event::Enter(call(node)),
            Kind::Return | Kind::Pending => Event::Return(call(node - 1)),
            Kind::Hub | Kind::Prefix => Event::Hub(self.fields[node].0),
        }
    }

    /// How many causes of an event have not come in this execution.
    #[inline]
    pub fn missing(&self, node: Node) -> u32 {
        match self.kinds[node as usize] {
            Kind::Enter | Kind::Return => 0,
            Kind::Pending => 1,
            Kind::Hub | Kind::Prefix => self.fields[node as usize].1,
        }
    }

    /// The event of the same rank that comes just before another.
    #[inline]
    pub fn previous(&self, node: Node) -> Option<Node> {
        match self.kinds[node as usize] {
            Kind::Enter => Some(self.fields[node as usize].1).filter(|&it| it != NONE),
            Kind::Return | Kind::Pending => Some(node - 1),
            Kind::Hub | Kind::Prefix => None,
        }
    }

    /// The one that comes just after it.
    #[inline]
    pub fn next(&self, node: Node) -> Option<Node> {
        match self.kinds[node as usize] {
            Kind::Enter => Some(return_after(node)),
            Kind::Return | Kind::Pending => {
                Some(self.fields[node as usize].1).filter(|&it| it != NONE)
            }
            Kind::Hub | Kind::Prefix => None,
        }
    }

    fn add(&mut self, kind: Kind, fields: (u32, u32)) -> Node {
        self.kinds.push(kind);
        self.fields.push(fields);
        self.len() as Node - 1
    }

    pub fn add_hub(&mut self, number: u32, causes: u32) -> Node {
        self.add(Kind::Hub, (number, causes))
    }

    pub fn mark_as_prefix(&mut self, hub: Node) {
        self.kinds[hub as usize] = Kind::Prefix;
    }

    #[inline]
    pub fn is_prefix(&self, node: Node) -> bool {
        self.kinds[node as usize] == Kind::Prefix
    }

    /// Adds the entry into a call, which it gives, and the return. `last` is the rank's return before.
    pub fn add_call(&mut self, call: CallRef, last: Option<Node>) -> Node {
        let entry = self.add(Kind::Enter, (call.rank, last.unwrap_or(NONE)));
        self.add(Kind::Pending, (call.index, NONE));
        if let Some(last) = last {
            self.fields[last as usize].1 = entry;
        }
        entry
    }

    /// Takes back the call that has just been added.
    pub fn withdraw(&mut self, entry: Node) {
        if let Some(last) = self.previous(entry) {
            self.fields[last as usize].1 = NONE;
        }
        self.kinds.truncate(entry as usize);
        self.fields.truncate(entry as usize);
    }

    /// One of the causes of a hub has come.
    pub fn arrive(&mut self, hub: Node) {
        self.fields[hub as usize].1 -= 1;
    }

    pub fn happen(&mut self, exit: Node) {
        self.kinds[exit as usize] = Kind::Return;
    }
}

#[test]
fn events_come_back_as_they_were_added() {
    let [first, second] = [0, 1].map(|index| CallRef { rank: 7, index });
    let mut events = Events::default();
    events.add_call(first, None);
    events.add_hub(5, 2);
    events.add_call(second, Some(1));
    events.happen(1);
    events.arrive(2);
    let nodes = [0, 1, 2, 3, 4];
    let all = [
        Event::Enter(first),
        Event::Return(first),
        Event::Hub(5),
        Event::Enter(second),
        Event::Return(second),
    ];
    assert_eq!(nodes.map(|it| events.get(it)), all);
    assert_eq!(nodes.map(|it| events.missing(it)), [0, 0, 1, 0, 1]);
    assert_eq!(
        nodes.map(|it| events.next(it)),
        [Some(1), Some(3), None, Some(4), None]
    );
    assert_eq!(
        nodes.map(|it| events.previous(it)),
        [None, Some(0), None, Some(1), Some(3)]
    );
    events.withdraw(3);
    assert_eq!((events.len(), events.next(1)), (3, None));
}
