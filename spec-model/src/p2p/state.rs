//! What the chapter keeps from one call to the next.

use super::history::History;
use super::mail::{Mail, Message, Receive, Serial};
use crate::machine::{ActivityId, Comm, Machine, Region};
use crate::program::CallRef;
use crate::sync::graph::Node;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct State {
    pub mail: Mail,
    pub history: History,
    /// The messages that matching probes have taken.
    pub reserved: BTreeMap<Serial, Rc<Message>>,
    /// What has been marked for cancellation, and is neither matched nor cancelled, each with the
    /// event of its marking.
    pub marked: BTreeMap<Serial, (Marked, Node)>,
    pub buffers: BTreeMap<Level, Attached>,
    /// What earlier executions have shown, and what this one has.
    pub foresight: Foresight,
    pub learned: Foresight,
}

#[derive(Clone)]
pub(super) enum Marked {
    Message(Rc<Message>),
    Receive(Rc<Receive>),
}

/// What a buffer for buffered sends is attached to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Process(usize),
    Comm(Comm),
}

pub(super) struct Attached {
    /// The memory, and the operation that has claimed it. `None` for `MPI_BUFFER_AUTOMATIC`.
    pub space: Option<(Region, ActivityId)>,
    /// The messages that may still be in it, oldest first, with the bytes that each takes.
    pub queue: VecDeque<(Range<u64>, Rc<Message>)>,
}

/// What the later calls of a program make a choice of that looks like none when it comes up. An
/// exploration that learns of such a thing starts again.
#[derive(Clone, Default)]
pub(crate) struct Foresight {
    /// The calls that start an operation which the program tries to cancel.
    pub(super) cancelled: BTreeSet<CallRef>,
    /// Some receive takes any tag.
    pub(super) has_any_tag: bool,
    /// Some `MPI_Startall` starts sends that only such a receive can tell the order of.
    pub(super) has_tagged_rivals: bool,
}

impl Foresight {
    pub(super) fn cancels(&self, start: CallRef) -> bool {
        self.cancelled.contains(&start)
    }

    pub(super) fn orders_all_tags(&self) -> bool {
        self.has_any_tag && self.has_tagged_rivals
    }

    /// Hands it to an execution that is about to start.
    pub fn inform(&self, m: &mut Machine) {
        m.p2p_mut().foresight = self.clone();
    }

    /// Takes in what an execution has shown, and says whether that changes any choice.
    pub fn learn(&mut self, m: &Machine) -> bool {
        let before = (self.cancelled.len(), self.orders_all_tags());
        let learned = &m.p2p().learned;
        self.cancelled.extend(&learned.cancelled);
        self.has_any_tag |= learned.has_any_tag;
        self.has_tagged_rivals |= learned.has_tagged_rivals;
        before != (self.cancelled.len(), self.orders_all_tags())
    }
}

impl Machine<'_> {
    pub(super) fn p2p(&self) -> &State {
        self.states.get()
    }

    pub(super) fn p2p_mut(&mut self) -> &mut State {
        self.states.get_mut()
    }

    /// Whether the events so far will be looked at again, once the execution has ended.
    pub(super) fn keeps_history(&self) -> bool {
        self.graph.is_whole()
    }

    /// Changes the history, if one is kept.
    pub(super) fn remember(&mut self, change: impl FnOnce(&mut History)) {
        if self.keeps_history() {
            change(&mut self.p2p_mut().history);
        } else {
            self.p2p_mut().history = History::default();
        }
    }
}
