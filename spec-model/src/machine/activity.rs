//! Operations between their start and their completion (2.4.1).

use super::{Machine, Result, Seat};
use crate::program::CallRef;
use crate::program::allowed::Allowed;
use crate::standard::constants;
use crate::standard::rules::Rule;
use crate::sync::graph::{Link, Node};
use crate::typemaps::Datatype;
use std::any::Any;
use std::rc::Rc;

pub(crate) type ActivityId = usize;

/// How strong the reason is for an operation to complete.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Urge {
    /// Every library has to complete it by now.
    Must,
    /// Some library can, as when it buffers a message or leaves a collective early.
    Can,
}

/// What is particular to one kind of operation.
pub(crate) trait Work: Any {
    /// Whether it must complete by now, or whether it can.
    fn is_ready(&self, m: &Machine, urge: Urge) -> bool;

    /// Whether its process knows it to be complete, so that a poll cannot miss it.
    fn is_complete(&self, _: &Machine) -> bool {
        false
    }

    /// The poll that started it has returned without it.
    fn abandon(&self, _: &mut Machine) {}

    /// Its request is done with.
    fn retire(&self, _: &mut Machine) -> Result<()> {
        Ok(())
    }

    /// Completes it, within the call that the current rank is in.
    fn finish(&self, m: &mut Machine) -> Result<Done>;

    /// The collective operation that it is part of.
    fn seat(&self) -> Option<Seat> {
        None
    }

    /// All those that it looks at.
    fn seats(&self) -> Vec<Seat> {
        self.seat().into_iter().collect()
    }

    /// Refuses the current rank's call, which waits for it for ever, if that is the rank's own fault.
    fn never_completes(&self, _: &Machine) -> Result<()> {
        Ok(())
    }

    /// If its request has been freed: an event by which it is sure to be done with its buffer.
    fn done_by(&self, _: &Machine) -> Option<Node> {
        None
    }
}

/// What a completed operation gives.
#[derive(Default)]
pub(crate) struct Done {
    pub status: Option<Status>,
    /// The outputs that are not handles.
    pub values: Vec<Allowed>,
}

impl Done {
    pub fn with(status: Status) -> Done {
        Done {
            status: Some(status),
            values: Vec::new(),
        }
    }

    pub fn giving(values: impl Into<Vec<Allowed>>) -> Done {
        Done {
            status: None,
            values: values.into(),
        }
    }
}

/// A field is `None` where the standard does not define it.
#[derive(Clone, Default)]
pub(crate) struct Status {
    pub source: Option<i64>,
    pub tag: Option<i64>,
    /// The bytes transferred.
    pub bytes: Option<u64>,
    /// What they were received, read or written as.
    pub datatype: Option<Rc<Datatype>>,
    pub error: Option<i64>,
    pub cancelled: Option<bool>,
    /// A rule that the amount rests on.
    pub rule: Option<&'static Rule>,
}

impl Status {
    /// The status of a null request (3.7.3), or of a receive from `MPI_PROC_NULL` (3.10).
    pub fn empty(source: i64) -> Status {
        Status {
            source: Some(source),
            tag: Some(constants::ANY_TAG),
            bytes: Some(0),
            error: (source == constants::ANY_SOURCE).then_some(constants::SUCCESS),
            cancelled: Some(false),
            ..Status::default()
        }
    }
}

pub(super) struct Activity {
    pub work: Rc<dyn Work>,
    pub start: CallRef,
    /// What a library may wait for before it completes the operation, and by which rule.
    pub enabled_by: Vec<(Node, &'static Rule)>,
    /// Those that were cited when it started.
    pub rules: Vec<&'static Rule>,
    /// The call that completed it.
    pub end: Option<CallRef>,
}

impl Machine<'_> {
    /// Starts an operation in the current call. A library may wait for the events of `enabled_by`
    /// before it completes it.
    pub fn begin(&mut self, work: impl Work, enabled_by: Vec<(Node, &'static Rule)>) -> ActivityId {
        let rules = self.process().notes.rules.clone();
        self.activities.push(Activity {
            work: Rc::new(work),
            start: self.here(),
            enabled_by,
            rules,
            end: None,
        });
        self.activities.len() - 1
    }

    pub fn work<T: Work>(&self, activity: ActivityId) -> Option<Rc<T>> {
        let work: Rc<dyn Any> = self.activities[activity].work.clone();
        work.downcast().ok()
    }

    /// The call that started an operation.
    pub fn start_of(&self, activity: ActivityId) -> CallRef {
        self.activities[activity].start
    }

    /// The call that completed it.
    pub fn end_of(&self, activity: ActivityId) -> Option<CallRef> {
        self.activities[activity].end
    }

    /// Notes that the current call can be held until an operation is enabled.
    pub(super) fn may_wait(&mut self, activity: ActivityId) {
        let exit = self.exit();
        for &(node, rule) in &self.activities[activity].enabled_by {
            if !self.is_made_local() && !self.is_erased(rule) {
                self.graph.link(node, exit, Link::May(rule));
            }
        }
    }

    /// One event for "the current call has been entered, and the operation is enabled".
    pub(super) fn enabling(&mut self, activity: ActivityId) -> Node {
        let hub = self.graph.hub([].into(), 0);
        self.graph.link(self.entry(), hub, Link::Order);
        for &(node, _) in &self.activities[activity].enabled_by {
            self.graph.link(node, hub, Link::Order);
        }
        hub
    }
}
