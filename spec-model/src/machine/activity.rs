//! Operations between their start and their completion (2.4.1).

use super::{Cited, Machine, Result, Seat};
use crate::program::CallRef;
use crate::program::allowed::Allowed;
use crate::standard::constants;
use crate::standard::rules::Rule;
use crate::sync::graph::{Link, Node};
use crate::sync::ledger::Ledger;
use crate::typemaps::Datatype;
use smallvec::SmallVec;
use std::any::Any;
use std::ops::{Index, IndexMut};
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

    /// Whether nobody asks about it once a call has completed it without a request.
    fn is_fleeting(&self) -> bool {
        false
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
    pub enabled_by: SmallVec<[(Node, &'static Rule); 2]>,
    /// Those that were cited when it started.
    pub rules: Cited,
    /// The call that completed it.
    pub end: Option<CallRef>,
}

/// The activities by their numbers, without the fleeting ones that have ended.
#[derive(Default)]
pub(super) struct Activities {
    all: Ledger<Option<Box<Activity>>>,
    /// How many have been removed since the list was last shortened.
    removed: usize,
}

impl Activities {
    /// How many there have been.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// How many numbers have not been retired.
    pub fn held(&self) -> usize {
        self.all.held()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ActivityId, &Activity)> {
        let all = self.all.iter();
        all.filter_map(|(id, activity)| Some((id, activity.as_deref()?)))
    }

    pub fn remove(&mut self, id: ActivityId) {
        const WORTH_SHORTENING: usize = 1 << 12;
        self.all[id] = None;
        self.removed += 1;
        if self.removed > WORTH_SHORTENING.max(self.held() / 2) {
            self.removed = 0;
            let oldest = self.iter().next().map_or(self.len(), |(id, _)| id);
            self.all.retire(oldest, |_, activity| activity.is_some());
        }
    }

    /// Drops all but those to keep.
    pub fn retire(&mut self, keep: impl Fn(ActivityId) -> bool) {
        self.all.retire(self.len(), |id, _| keep(id));
    }
}

impl Index<ActivityId> for Activities {
    type Output = Activity;

    fn index(&self, id: ActivityId) -> &Activity {
        self.all[id].as_ref().expect("the activity is still in use")
    }
}

impl IndexMut<ActivityId> for Activities {
    fn index_mut(&mut self, id: ActivityId) -> &mut Activity {
        self.all[id].as_mut().expect("the activity is still in use")
    }
}

impl Machine<'_> {
    /// Starts an operation in the current call. A library may wait for the events of `enabled_by`
    /// before it completes it.
    pub fn begin(
        &mut self,
        work: impl Work,
        enabled_by: impl IntoIterator<Item = (Node, &'static Rule)>,
    ) -> ActivityId {
        let rules = Cited::from_slice(&self.process().notes.rules);
        self.activities.all.push(Some(Box::new(Activity {
            work: Rc::new(work),
            start: self.here(),
            enabled_by: enabled_by.into_iter().collect(),
            rules,
            end: None,
        })));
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
                self.graph.link(node, exit, Link::May(rule.number()));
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
