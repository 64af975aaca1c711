//! The messages and the receives of a whole execution, for the races among them.

use super::mail::{Message, Receive, Serial};
use crate::machine::Comm;
use crate::sync::graph::{Graph, Link, Race};
use std::collections::BTreeMap;
use std::rc::Rc;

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

    /// Tells the graph which other messages each open receive could have taken.
    pub fn add_races(&self, graph: &mut Graph) {
        let mut finders: BTreeMap<Serial, Vec<&Receive>> = BTreeMap::new();
        for receive in self.receives.values().filter(|it| !it.waives_order) {
            if let Some(message) = receive.message.get().filter(|it| !it.waives_order) {
                finders.entry(message.serial).or_default().push(receive);
            }
        }
        for open in self.receives.values().filter(|receive| receive.is_open()) {
            let mut ways = Vec::new();
            let messages = self.messages.get(&open.envelope.comm).into_iter().flatten();
            for message in messages.filter(|message| open.fits(message)) {
                ways.push((graph.entry(message.call), Some(message.taken.get())));
                // A later receive found this message only because the open one was matched by then.
                for later in finders.get(&message.serial).into_iter().flatten() {
                    if later.serial > open.serial {
                        graph.link(open.matched, later.matched, Link::Order);
                    }
                }
            }
            graph.races.push(Race {
                node: open.matched,
                posted: graph.entry(open.call),
                ways,
            });
        }
    }
}
