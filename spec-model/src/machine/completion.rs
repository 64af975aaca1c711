//! Calls that wait for operations, and what happens when those complete (3.7.3, 3.7.5).

use super::args::StatusArg;
use super::{ActivityId, Done, Machine, Object, Request, Result, Status, Urge, Work, Written};
use crate::procedures::{Fact, Until};
use crate::program::CallRef;
use crate::program::allowed::Allowed;
use crate::standard::constants::{ANY_SOURCE, Kind, SUCCESS, UNDEFINED};
use crate::standard::rules::{self, Rule};
use crate::sync::graph::Race;
use crate::values::data::Loose;
use smallvec::SmallVec;
use std::any::Any;
use std::rc::Rc;

/// How a call goes on after its meaning has been applied.
pub(crate) enum Flow {
    Return(Done),
    Await(Waiting),
}

impl Flow {
    pub fn done() -> Flow {
        Flow::Return(Done::default())
    }

    /// The call returns at once, with these outputs besides its handles.
    pub fn values(values: impl Into<Vec<Allowed>>) -> Flow {
        Flow::Return(Done::giving(values))
    }

    /// The call returns when these operations of its own have completed, with the last status
    /// among them.
    pub fn blocking(activities: impl IntoIterator<Item = ActivityId>) -> Flow {
        let entry = |activity| Entry {
            activity: Some(activity),
            request: None,
        };
        Flow::Await(Waiting {
            until: Until::All,
            entries: activities.into_iter().map(entry).collect(),
        })
    }
}

pub(crate) struct Waiting {
    pub until: Until,
    pub entries: SmallVec<[Entry; 1]>,
}

/// One of the things that a call waits for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Entry {
    /// `None` for a request that is null or inactive.
    pub activity: Option<ActivityId>,
    /// The slot of the request, if there is one.
    pub request: Option<u32>,
}

impl Waiting {
    pub fn activities(&self) -> impl Iterator<Item = ActivityId> {
        self.entries.iter().filter_map(|entry| entry.activity)
    }
}

/// An operation that has completed, and whose request is still active (3.7.6).
pub(crate) struct Completed {
    status: Option<Status>,
    work: Rc<dyn Work>,
}

impl Completed {
    /// What it was.
    pub fn work<T: Work>(&self) -> Option<Rc<T>> {
        let work: Rc<dyn Any> = self.work.clone();
        work.downcast().ok()
    }
}

impl Work for Completed {
    fn is_ready(&self, _: &Machine, _: Urge) -> bool {
        true
    }

    fn is_complete(&self, _: &Machine) -> bool {
        true
    }

    fn finish(&self, _: &mut Machine) -> Result<Done> {
        Ok(Done {
            status: self.status.clone(),
            values: Vec::new(),
        })
    }
}

impl Machine<'_> {
    /// Whether the call that a rank waits in is a single poll that may find nothing.
    pub(super) fn may_miss(&self, rank: usize, waiting: &Waiting) -> bool {
        let is_complete = |activity: ActivityId| self.activities[activity].work.is_complete(self);
        self.processes[rank].current.polls_once
            && match waiting.until {
                Until::All => !waiting.activities().all(is_complete),
                Until::Any | Until::Some => !waiting.activities().any(is_complete),
            }
    }

    /// Lets an operation complete whatever the other processes do.
    pub fn enable(&mut self, activity: ActivityId) {
        self.activities[activity].enabled_by.clear();
    }

    fn is_ready(&self, entry: &Entry, urge: Urge) -> bool {
        entry
            .activity
            .is_none_or(|id| self.activities[id].work.is_ready(self, urge))
    }

    pub(super) fn are_all_ready(&self, waiting: &Waiting, urge: Urge) -> bool {
        // The last to start is the likeliest not to be ready.
        waiting
            .entries
            .iter()
            .rev()
            .all(|entry| self.is_ready(entry, urge))
    }

    /// The places of the active entries that can complete.
    pub(super) fn candidates(&self, waiting: &Waiting) -> Vec<usize> {
        let can = |&place: &usize| {
            let entry = &waiting.entries[place];
            entry.activity.is_some() && self.is_ready(entry, Urge::Can)
        };
        (0..waiting.entries.len()).filter(can).collect()
    }

    /// Gives an operation's memory back to the program, and notes it as written by `call`.
    fn give_back(&mut self, activity: ActivityId, call: CallRef, rules: &[&'static Rule]) {
        let process = self.process();
        let mut claims = std::mem::take(&mut process.memory.claims);
        for claim in claims.extract_if(.., |claim| claim.owner == activity) {
            for range in &claim.footprint.twice {
                process
                    .memory
                    .loosen(range, Loose::Unspecified(rules::WRITE_ONCE));
            }
            process.notes.written.push(Written {
                footprint: claim.footprint,
                call,
                rules: rules.into(),
            });
        }
        process.memory.claims = claims;
    }

    /// Nulls a request or, if it is persistent, makes it inactive.
    fn retire(&mut self, slot: u32) {
        self.cite(rules::REQUEST_COMPLETE);
        let left = match self.object(slot) {
            Object::Request(request) if request.persistent.is_some() => Object::Request(Request {
                active: None,
                ..request.clone()
            }),
            _ => Object::Null,
        };
        self.set(slot, left);
    }

    pub(super) fn complete(&mut self, entry: Entry) -> Result<Done> {
        let Some(activity) = entry.activity else {
            return Ok(Done::with(Status::empty(ANY_SOURCE)));
        };
        let rules = std::mem::take(&mut self.activities[activity].rules);
        for rule in &rules {
            self.cite(rule);
        }
        let written_before = self.process().notes.written.len();
        let work = self.activities[activity].work.clone();
        let keeps_request = self.procedure().is(Fact::KeepsRequests);
        if keeps_request && work.is_complete(self) {
            return work.finish(self);
        }
        let done = work.finish(self)?;
        self.activities[activity].end = Some(self.here());

        let start = self.start_of(activity);
        if let Some(seat) = work.seat() {
            self.note_ended(seat, start);
        }

        // What it wrote is laid to the call that has its arguments.
        let source = done
            .status
            .as_ref()
            .and_then(|status| status.source)
            .filter(|_| self.is_live());
        let process = self.process();
        process
            .notes
            .sources
            .extend(source.map(|source| (start, source)));
        let origin = entry.request.and_then(|slot| process.origins.get(&slot));
        let call = origin.map_or(start, |origin| origin.call);
        for written in &mut process.notes.written[written_before..] {
            written.call = call;
        }
        self.give_back(activity, call, &rules);
        match entry.request {
            Some(slot) if keeps_request => {
                let status = done.status.clone();
                let completed = self.begin(Completed { status, work }, Vec::new());
                if let Object::Request(request) = &mut self.process().slots[slot as usize] {
                    request.active = Some(completed);
                }
            }
            Some(slot) => {
                work.retire(self)?;
                self.retire(slot);
            }
            None if work.is_fleeting() => self.activities.remove(activity),
            None => {}
        }
        Ok(done)
    }

    /// A status that the current call reads. Nothing is known of one that no call has filled.
    pub fn status(&self, arg: StatusArg) -> Result<Status> {
        match self.object_of(arg) {
            Some(Object::Status(status)) => Ok(Status::clone(status)),
            Some(_) => Ok(Status::default()),
            None => self.refuse(rules::CALL_ARGUMENT, format!("{} is no status", arg.name)),
        }
    }

    /// Fills the status of the current call that is at this place among its statuses, if it has one.
    pub fn put_status(&mut self, place: usize, status: Status) {
        if let Some(&slot) = self.process().current.statuses.get(place) {
            self.set(slot, Object::Status(Box::new(status)));
        }
    }

    /// The error that the operation which has just completed has made that of the current call.
    fn take_error(&mut self) -> Option<i64> {
        let notes = &mut self.process().notes;
        let code = notes.error_code();
        notes.error = None;
        notes.code = None;
        code
    }

    /// 3.7.5: a call with an array of statuses puts the errors of its operations there. `errors`
    /// has one for each status that it fills.
    fn pass_on_errors(&mut self, errors: &[Option<i64>]) {
        let Some(&code) = errors.iter().flatten().next() else {
            return;
        };
        let mut params = self.procedure().params.iter();
        if !params.any(|param| param.array && param.puts_out(Kind::Status)) {
            return self.fail_with_code(code);
        }
        self.fail_with(&["MPI_ERR_IN_STATUS"]);
        for (slot, error) in self
            .process()
            .current
            .statuses
            .clone()
            .into_iter()
            .zip(errors)
        {
            let mut status = match self.object(slot) {
                Object::Status(status) => Status::clone(status),
                _ => Status::default(),
            };
            status.error = Some(error.unwrap_or(SUCCESS));
            self.set(slot, Object::Status(Box::new(status)));
        }
    }

    /// A poll that is made once returns whether or not anything is ready, so it is never stuck.
    fn returns_anyway(&mut self) {
        let entry = self.entry();
        self.graph.races.push(Race {
            node: self.exit(),
            posted: entry,
            ways: [(entry, None)].into(),
        });
    }

    /// Completes everything that the call waits for.
    pub(super) fn complete_all(&mut self, waiting: Waiting) -> Result<Done> {
        if self.process().current.polls_once {
            self.returns_anyway();
        } else {
            for activity in waiting.activities() {
                self.may_wait(activity);
            }
        }
        let has_list = self.procedure().completes().is_some();
        let mut values = Vec::new();
        let mut errors = Vec::new();
        for (place, &entry) in waiting.entries.iter().enumerate() {
            let done = self.complete(entry)?;
            values.extend(done.values);
            if has_list && self.is_live() {
                errors.push(self.take_error());
            }
            if let Some(status) = done.status {
                self.put_status(if has_list { place } else { 0 }, status);
            }
        }
        self.pass_on_errors(&errors);
        Ok(Done::giving(values))
    }

    /// The places that the library is known to have completed in an any or some call, if all of
    /// them can complete by now.
    pub(super) fn known_picks(&self, call: CallRef, waiting: &Waiting) -> Option<Vec<usize>> {
        let slots = self.chooser.known_completions(call)?;
        let mut left = self.candidates(waiting);
        let mut picks = Vec::new();
        for slot in slots {
            let found = left
                .iter()
                .position(|&place| waiting.entries[place].request == Some(slot))?;
            picks.push(left.remove(found));
        }
        (!picks.is_empty()).then_some(picks)
    }

    /// `first` and, for a some call, any further places that can complete, in any order.
    fn choose_picks(&mut self, waiting: &Waiting, first: usize) -> Vec<usize> {
        const ONE_MORE: usize = 0;
        let mut picks = vec![first];
        let mut others = self.candidates(waiting);
        others.retain(|&place| place != first);
        while waiting.until == Until::Some
            && !others.is_empty()
            && self.chooser.choose(2) == ONE_MORE
        {
            picks.push(others.remove(self.chooser.choose(others.len())));
        }
        picks
    }

    /// Completes some entries of an any or some call, starting with `first`.
    pub(super) fn complete_picked(&mut self, waiting: Waiting, first: usize) -> Result<Done> {
        let picks = match self.known_picks(self.here(), &waiting) {
            Some(known) => known,
            None => self.choose_picks(&waiting, first),
        };
        let blocks = !self.process().current.polls_once;
        if blocks {
            let ways = waiting
                .activities()
                .map(|activity| (self.enabling(activity), None))
                .collect();
            self.graph.races.push(Race {
                node: self.exit(),
                posted: self.entry(),
                ways,
            });
        } else {
            self.returns_anyway();
        }
        let mut errors = Vec::new();
        for (position, &place) in picks.iter().enumerate() {
            let entry = waiting.entries[place];
            if let Some(activity) = entry.activity.filter(|_| blocks) {
                self.may_wait(activity);
            }
            let status = self.complete(entry)?.status.unwrap_or_default();
            self.put_status(position, status);
            if self.is_live() {
                errors.push(self.take_error());
            }
        }
        self.pass_on_errors(&errors);
        if waiting.until == Until::Any {
            return Ok(Done::giving([Allowed::index(picks[0])]));
        }
        let places = picks.iter().map(|&place| place as i64);
        Ok(Done::giving([
            Allowed::index(picks.len()),
            Allowed::array(places, waiting.entries.len()),
        ]))
    }

    /// A poll finds nothing, and leaves its requests as they are.
    pub(super) fn miss(&mut self, waiting: Waiting) -> Done {
        self.process().notes.missed = true;
        for entry in waiting
            .entries
            .iter()
            .filter(|entry| entry.request.is_none())
        {
            if let Some(activity) = entry.activity {
                self.activities[activity].work.clone().abandon(self);
                self.activities[activity].end = Some(self.here());
            }
        }
        match waiting.until {
            Until::All => Done::default(),
            Until::Any => Done::giving([Allowed::Int(UNDEFINED)]),
            Until::Some => {
                Done::giving([Allowed::Int(0), Allowed::array([], waiting.entries.len())])
            }
        }
    }
}
