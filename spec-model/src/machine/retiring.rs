//! Dropping what a live run has finished with, so that its memory follows what is outstanding.

use super::{Machine, Object, Result, Stop, Urge};
use crate::program::CallRef;
use foldhash::HashSet;

/// Operations are retired after this many calls, or once they have packed this many bytes.
const CALLS: usize = 1 << 12;
const BYTES: u64 = 1 << 24;
/// Calls and events are retired after this many calls. They are kept for at least as long.
const EVENTS: usize = 1 << 15;
/// Events have numbers of 32 bits, and a call makes only a few.
const MOST_EVENTS: usize = (u32::MAX - (1 << 20)) as usize;

#[derive(Default)]
pub(super) struct Retiring {
    /// Since operations were last retired.
    calls: usize,
    pub bytes: u64,
    /// Since events were.
    events: usize,
    /// How many calls each rank had made by then.
    old_calls: Vec<usize>,
}

impl Machine<'_> {
    /// To be called between the steps of a live run, once for each call.
    pub fn retire_if_due(&mut self) -> Result<()> {
        self.retiring.calls += 1;
        self.retiring.events += 1;
        let are_events_due = self.retiring.events >= EVENTS && !self.graph.is_whole();
        // Each retirement looks at all that is outstanding, so it has to be rare beside that.
        let calls = CALLS.max(self.activities.held() / 2);
        if self.retiring.calls >= calls || self.retiring.bytes >= BYTES || are_events_due {
            for chapter in self.semantics.chapters {
                chapter.retire(self)?;
            }
            self.retire_operations();
            self.retiring.calls = 0;
            self.retiring.bytes = 0;
        }
        if are_events_due {
            self.retire_events();
            self.retiring.events = 0;
        }
        if self.graph.len() > MOST_EVENTS {
            return Stop::input("a run on `reference` can have at most 2^32 events");
        }
        Ok(())
    }

    fn retire_operations(&mut self) {
        let mut needed = HashSet::default();
        for rank in 0..self.processes.len() {
            self.drop_arrived_claims(rank);
            let process = &self.processes[rank];
            needed.extend(process.waiting.iter().flat_map(|it| it.activities()));
            needed.extend(process.memory.claims.iter().map(|claim| claim.owner));
            for object in &process.slots {
                if let Object::Request(request) = object {
                    needed.extend(request.active);
                }
            }
        }
        let mut joints = HashSet::default();
        for chapter in self.semantics.chapters {
            let held = chapter.holds(self);
            needed.extend(held.activities);
            joints.extend(held.seats.iter().map(|seat| seat.id()));
        }
        for (id, activity) in self.activities.iter() {
            // One whose request has been freed goes on until it is done.
            if activity.end.is_none() && !activity.work.is_ready(self, Urge::Must) {
                needed.insert(id);
            }
            if activity.end.is_none() && needed.contains(&id) {
                joints.extend(activity.work.seats().iter().map(|seat| seat.id()));
            }
        }
        self.activities.retire(|id| needed.contains(&id));
        self.joints.retire(self.joints.len(), |id, joint| {
            !joint.is_full() || joints.contains(&id)
        });
    }

    fn retire_events(&mut self) {
        let mut kept: HashSet<CallRef> = self.graph.pending_calls().collect();
        for (rank, process) in self.processes.iter().enumerate() {
            kept.insert(self.latest_call(rank));
            kept.extend(process.origins.values().map(|origin| origin.call));
            kept.extend(process.memory.claims.iter().map(|claim| claim.call));
        }
        kept.extend(self.activities.iter().map(|(_, activity)| activity.start));
        kept.extend(self.joints.iter().flat_map(|(_, joint)| joint.calls()));
        for chapter in self.semantics.chapters {
            kept.extend(chapter.holds(self).calls);
        }
        self.graph.retire(&kept);
        self.retiring.old_calls.resize(self.processes.len(), 0);
        for (rank, process) in self.processes.iter_mut().enumerate() {
            let old = std::mem::replace(&mut self.retiring.old_calls[rank], process.calls.len());
            process.calls.retire(old, |index, _| {
                kept.contains(&CallRef {
                    rank: rank as u32,
                    index: index as u32,
                })
            });
        }
    }
}
