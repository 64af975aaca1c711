//! The messages and the receives of a whole execution, for the races among them.

use super::mail::{Message, Receive, Serial};
use crate::machine::Comm;
use crate::sync::graph::{Graph, Link, Race};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct History {
    /// By the receiver's handle to the communicator.
    pub messages: BTreeMap<Comm, Vec<Rc<Message>>>,
    pub receives: BTreeMap<Serial, Rc<Receive>>,
}

impl History {
    pub fn add_message(&mut self, message: &Rc<Message>) {
        let others = self.messages.entry(message.to).or_default();
        others.push(message.clone());
    }

    pub fn add_receive(&mut self, receive: &Rc<Receive>) {
        self.receives.insert(receive.serial, receive.clone());
    }

    /// A probe has returned without a message, so it waited for none.
    pub fn forget(&mut self, probe: &Receive) {
        self.receives.remove(&probe.serial);
    }

    /// Tells the graph which other messages each open receive could have taken. Those with one
    /// envelope share their ways, or a loop would cost the square of its rounds.
    pub fn add_races(&self, graph: &mut Graph) {
        let mut by_comm: BTreeMap<Comm, Vec<&Receive>> = BTreeMap::new();
        if self.receives.values().any(|receive| receive.is_open()) {
            for receive in self.receives.values() {
                (by_comm.entry(receive.envelope.comm).or_default()).push(receive);
            }
        }
        let mut by_envelope = BTreeMap::new();
        for open in self.receives.values().filter(|receive| receive.is_open()) {
            let comm = open.envelope.comm;
            let ways = by_envelope.entry(open.envelope).or_insert_with(|| {
                order_matches(graph, open, &by_comm[&comm]);
                let messages = self.messages.get(&comm).into_iter().flatten();
                (messages.filter(|message| open.fits(message)))
                    .map(|message| (graph.entry(message.call), Some(message.taken.get())))
                    .collect::<Arc<_>>()
            });
            graph.races.push(Race {
                node: open.matched,
                posted: graph.entry(open.call),
                ways: ways.clone(),
            });
        }
    }
}

/// A later receive finds a message that fits an open one only because that was matched by then
/// (3.5). This links the open receives that are like `first`, of all those of a communicator in their order.
fn order_matches(graph: &mut Graph, first: &Receive, receives: &[&Receive]) {
    let mut earlier = Vec::new();
    for receive in &receives[receives.partition_point(|it| it.serial < first.serial)..] {
        let is_alike = receive.is_open() && receive.envelope == first.envelope;
        let found = receive.message.get().filter(|it| !it.waives_order);
        if !receive.waives_order && found.is_some_and(|message| first.fits(message)) {
            for &matched in &earlier {
                graph.link(matched, receive.matched, Link::Order);
            }
            // What follows this one follows them.
            if is_alike {
                earlier.clear();
            }
        }
        if is_alike {
            earlier.push(receive.matched);
        }
    }
}
