//! Operations between their start and their completion (2.4.1), and the calls that wait for them.

use super::{Args, Footprint, Machine, Object, Result, Seat, Written};
use crate::allowed::Allowed;
use crate::constants;
use crate::data::Loose;
use crate::datatypes::Datatype;
use crate::observation::Output;
use crate::procedures::Form;
use crate::program::{Arg, CallRef, Handle};
use crate::readings;
use crate::rules::{self, Rule};
use crate::sync::graph::{Link, Node, Race};
use std::any::Any;
use std::rc::Rc;

pub(crate) type ActivityId = usize;

/// What is particular to one kind of operation.
pub(crate) trait Work: Any {
    /// Whether it has to complete by now or, if `early`, whether it can.
    fn is_ready(&self, m: &Machine, early: bool) -> bool;
    /// Completes it, within the call that the current rank is in.
    fn finish(&self, m: &mut Machine) -> Result<Done>;
    /// The collective operation that it is part of.
    fn seat(&self) -> Option<Seat> {
        None
    }
    /// Refuses the current rank's call, which waits for it for ever, if that is the rank's own fault.
    fn never_completes(&self, _: &Machine) -> Result<()> {
        Ok(())
    }
}

/// A persistent request's operation.
pub(crate) trait Restart: Any {
    fn start(self: Rc<Self>, m: &mut Machine) -> Result<ActivityId>;
}

#[derive(Default)]
pub(crate) struct Done {
    pub status: Option<Status>,
    /// The outputs that are not handles.
    pub values: Vec<Allowed>,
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
    /// Rules that the amount rests on.
    pub rule: Option<&'static Rule>,
}

impl Status {
    pub fn empty(source: i64) -> Status {
        Status {
            source: Some(source),
            tag: Some(constants::ANY_TAG),
            bytes: Some(0),
            ..Status::default()
        }
    }
}

#[derive(Clone)]
pub(crate) struct Request {
    pub persistent: Option<Rc<dyn Restart>>,
    pub active: Option<ActivityId>,
}

pub(super) struct Activity {
    pub work: Rc<dyn Work>,
    pub start: CallRef,
    /// What the strongest library waits for.
    enabled: Vec<(Node, &'static Rule)>,
    /// Those that were cited when it started.
    rules: Vec<&'static Rule>,
    /// The call that completed it.
    pub end: Option<CallRef>,
}

/// How a call goes on after its meaning has been applied.
pub(crate) enum Flow {
    Return(Done),
    Await(Waiting),
}

impl Flow {
    pub fn done() -> Flow {
        Flow::Return(Done::default())
    }

    pub fn values(values: impl Into<Vec<Allowed>>) -> Flow {
        Flow::Return(Done {
            values: values.into(),
            ..Done::default()
        })
    }

    /// The call returns when these operations have completed, with the last status among them.
    pub fn blocking(args: &Args, activities: impl IntoIterator<Item = ActivityId>) -> Flow {
        let entries = activities
            .into_iter()
            .map(|id| Entry {
                activity: Some(id),
                request: None,
            })
            .collect();
        Flow::Await(Waiting {
            until: Until::Own,
            entries,
            statuses: args.statuses(),
        })
    }
}

pub(crate) struct Waiting {
    pub until: Until,
    pub entries: Vec<Entry>,
    pub statuses: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    /// The call's own operations are complete.
    Own,
    All,
    Any,
    Some,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub activity: Option<ActivityId>,
    pub request: Option<u32>,
}

impl Machine<'_> {
    /// Starts an operation in the current call.
    pub fn begin(&mut self, work: Rc<dyn Work>, enabled: Vec<(Node, &'static Rule)>) -> ActivityId {
        let rules = self.process().notes.rules.clone();
        self.activities.push(Activity {
            work,
            start: self.here(),
            enabled,
            rules,
            end: None,
        });
        self.activities.len() - 1
    }

    pub fn work<T: Work>(&self, activity: ActivityId) -> Option<Rc<T>> {
        (self.activities[activity].work.clone() as Rc<dyn Any>)
            .downcast()
            .ok()
    }

    /// The calls that started and completed an operation.
    pub fn span(&self, activity: ActivityId) -> (CallRef, Option<CallRef>) {
        (
            self.activities[activity].start,
            self.activities[activity].end,
        )
    }

    /// Records these buffers when the current call returns.
    pub fn watch(&mut self, buffers: &[u32]) {
        let watch = &mut self.process().notes.watch;
        watch.extend(buffers);
        watch.sort_unstable();
        watch.dedup();
    }

    /// Watches the buffers of the request that a slot holds or has held.
    pub fn watch_request(&mut self, slot: u32) {
        let buffers = self
            .process()
            .requests
            .get(&slot)
            .map(|(_, buffers)| buffers.clone())
            .unwrap_or_default();
        self.watch(&buffers);
    }

    pub fn put_request(&mut self, args: &Args, request: Request, buffers: &[u32]) {
        let slot = args.slot("request");
        self.put(slot, Object::Request(request));
        self.lend_arrays(slot);
        self.note_objects(args, slot);
        let here = self.here();
        self.process().requests.insert(slot, (here, buffers.into()));
    }

    /// Notes the datatypes and the operation that the persistent request in a slot was made with.
    fn note_objects(&mut self, args: &Args, request: u32) {
        if !matches!(self.object(request), Object::Request(made) if made.persistent.is_some()) {
            return;
        }
        let mut slots = Vec::new();
        for handle in args.call.args.iter().flat_map(Arg::handles) {
            if let Handle::Slot(slot) = *handle
                && matches!(self.object(slot), Object::Datatype { .. } | Object::Op(_))
            {
                slots.push(slot);
            }
        }
        self.process().made_with.insert(request, slots);
    }

    /// Under one reading, a persistent request cannot be started once one of those is freed.
    pub fn require_objects(&self, request: u32) -> Result<()> {
        let mut slots = self.processes[self.rank].made_with[&request].iter();
        let is_freed = slots.any(|&slot| matches!(self.object(slot), Object::Null));
        self.require(
            !(is_freed && self.reads_as(readings::INACTIVE_NEEDS_OBJECTS)),
            rules::HANDLE_VALID,
            || "a datatype or the operation of the request has been freed",
        )
    }

    /// Waits for an operation that the call has started, or hands out a request for it.
    pub fn launch(
        &mut self,
        args: &Args,
        activity: ActivityId,
        footprint: Option<Rc<Footprint>>,
    ) -> Result<Flow> {
        let buffers = footprint
            .as_ref()
            .map_or(&[][..], |footprint| &footprint.buffers)
            .to_vec();
        if let Some(footprint) = footprint {
            let rule = if args.has("fh") {
                rules::FILE_BUFFER_IN_FLIGHT
            } else {
                rules::BUFFER_IN_FLIGHT
            };
            self.claim(activity, footprint, rule)?;
        }
        if args.procedure.form == Form::Nonblocking {
            self.cited.insert(rules::SYNC_LOCAL);
            self.put_request(
                args,
                Request {
                    persistent: None,
                    active: Some(activity),
                },
                &buffers,
            );
            return Ok(Flow::done());
        }
        self.watch(&buffers);
        Ok(Flow::blocking(args, [activity]))
    }

    /// Notes that the current call can be held until an operation is enabled.
    pub(super) fn may_wait(&mut self, activity: ActivityId) {
        let exit = self.entry() + 1;
        for &(node, rule) in &self.activities[activity].enabled {
            self.graph.link(node, exit, Link::May(rule));
        }
    }

    pub(super) fn is_ready(&self, entry: &Entry, early: bool) -> bool {
        entry
            .activity
            .is_none_or(|id| self.activities[id].work.is_ready(self, early))
    }

    fn complete(&mut self, entry: Entry) -> Result<Done> {
        let Some(id) = entry.activity else {
            return Ok(Done {
                status: Some(Status::empty(constants::ANY_SOURCE)),
                ..Done::default()
            });
        };
        let rules = std::mem::take(&mut self.activities[id].rules);
        rules.iter().for_each(|rule| self.cite(rule));
        let already = self.process().notes.written.len();
        let done = self.activities[id].work.clone().finish(self)?;
        self.activities[id].end = Some(self.here());
        let start = self.activities[id].start;
        let process = self.process();
        let call = entry
            .request
            .and_then(|slot| process.requests.get(&slot))
            .map_or(start, |(call, _)| *call);
        process.notes.written[already..]
            .iter_mut()
            .for_each(|written| written.call = call);
        let released: Vec<_> = process
            .memory
            .claims
            .extract_if(.., |claim| claim.owner == id)
            .collect();
        for claim in released {
            claim.footprint.twice.iter().for_each(|range| {
                process
                    .memory
                    .loosen(range, Loose::Unspecified(rules::WRITE_ONCE));
            });
            process.notes.written.push(Written {
                footprint: claim.footprint,
                call,
                rules: rules.clone(),
            });
        }
        if let Some(slot) = entry.request {
            self.cite(rules::REQUEST_COMPLETE);
            let left = match self.object(slot) {
                Object::Request(Request {
                    persistent: Some(operation),
                    ..
                }) => Object::Request(Request {
                    persistent: Some(operation.clone()),
                    active: None,
                }),
                _ => Object::Null,
            };
            self.put(slot, left);
        }
        Ok(done)
    }

    /// Completes everything that the call waits for.
    pub(super) fn complete_all(&mut self, waiting: Waiting) -> Result<Done> {
        let mut all = Done::default();
        for (index, &entry) in waiting.entries.iter().enumerate() {
            let done = self.complete(entry)?;
            all.values.extend(done.values);
            let slot = waiting.statuses.get(if waiting.until == Until::Own {
                0
            } else {
                index
            });
            if let (Some(&slot), Some(status)) = (slot, done.status) {
                self.put(slot, Object::Status(status));
            }
        }
        Ok(all)
    }

    /// The entries of an any or some call that can complete.
    pub(super) fn candidates(&self, waiting: &Waiting) -> Vec<usize> {
        let ready = |&index: &usize| {
            waiting.entries[index].activity.is_some()
                && self.is_ready(&waiting.entries[index], true)
        };
        (0..waiting.entries.len()).filter(ready).collect()
    }

    /// The entries that a real library completed in an any or some call, if they can complete.
    pub(super) fn observed_picks(&self, call: CallRef, waiting: &Waiting) -> Option<Vec<usize>> {
        let picks = match (self.observed(call, 1)?, self.observed(call, 2)?) {
            (&Output::Int(count), Output::Ints(indices)) => {
                indices.get(..usize::try_from(count).ok()?)?.to_vec()
            }
            (&Output::Int(index), _) => vec![index],
            _ => return None,
        };
        let mut left = self.candidates(waiting);
        let take =
            |pick: i64| Some(left.remove(left.iter().position(|&index| index as i64 == pick)?));
        picks
            .into_iter()
            .map(take)
            .collect::<Option<Vec<_>>>()
            .filter(|picks| !picks.is_empty())
    }

    /// Completes some entries of an any or some call, starting with `first`.
    pub(super) fn complete_picked(&mut self, waiting: Waiting, first: usize) -> Result<Done> {
        let picks = self
            .observed_picks(self.here(), &waiting)
            .unwrap_or_else(|| {
                let (mut picks, mut others) = (vec![first], self.candidates(&waiting));
                others.retain(|&index| index != first);
                while waiting.until == Until::Some
                    && !others.is_empty()
                    && self.choices.choose(2) == 0
                {
                    picks.push(self.choices.take(&mut others));
                }
                picks
            });
        let ways = waiting
            .entries
            .iter()
            .filter_map(|entry| entry.activity)
            .map(|id| (self.enabled_node(id), None))
            .collect();
        self.graph.races.push(Race {
            node: self.entry() + 1,
            posted: self.entry(),
            ways,
        });
        for (position, &index) in picks.iter().enumerate() {
            let entry = waiting.entries[index];
            entry.activity.inspect(|&id| self.may_wait(id));
            let status = self.complete(entry)?.status.unwrap_or_default();
            self.put(waiting.statuses[position], Object::Status(status));
        }
        let values = match waiting.until {
            Until::Any => vec![Allowed::index(picks[0])],
            _ => vec![
                Allowed::index(picks.len()),
                Allowed::array(
                    picks.iter().map(|&index| index as i64),
                    waiting.entries.len(),
                ),
            ],
        };
        Ok(Done {
            values,
            ..Done::default()
        })
    }

    /// One node for all that the strongest library waits for.
    fn enabled_node(&mut self, activity: ActivityId) -> Node {
        let hub = self.graph.hub([].into(), 0);
        self.graph.link(self.entry(), hub, Link::Order);
        self.activities[activity]
            .enabled
            .iter()
            .for_each(|&(node, _)| self.graph.link(node, hub, Link::Order));
        hub
    }
}
