//! Departures from the text as it stands: rules that are dropped or erased, and procedures that are
//! made local or synchronizing.

use super::{Done, Machine, Object, Result, Stop, Urge, Waiting};
use crate::program::allowed::Allowed;
use crate::program::{Arg, Call, CallRef, Handle};
use crate::standard::constants::{Kind, Named};
use crate::standard::rules::{self, Rule};
use crate::sync::graph::Link;
use crate::values::data::Loose;

impl Machine<'_> {
    /// Whether the model is to go on with a program that breaks a rule.
    pub fn is_dropped(&self, rule: &'static Rule) -> bool {
        self.settings.without.contains(&rule) && rule.has_fallback()
    }

    /// Whether the model is to run as if the text did not have a rule, which tells if a scenario rests
    /// on it. Its waits and results are erased for all rules alike; any other effect, where it is had.
    pub fn is_erased(&self, rule: &'static Rule) -> bool {
        self.settings.erased == Some(rule)
    }

    /// Whether the current call has been made local.
    pub(super) fn is_made_local(&self) -> bool {
        let local = &self.settings.local;
        !local.is_empty() && local.contains(&self.procedure().id)
    }

    pub fn is_made_synchronizing(&self, call: CallRef) -> bool {
        let synchronizing = &self.settings.synchronizing;
        !synchronizing.is_empty() && synchronizing.contains(&self.procedure_at(call).id)
    }

    /// A call that has been made local has to be able to return at once.
    pub(super) fn require_locality(&self, waiting: &Waiting) -> Result<()> {
        let is_poll = self.procedure().polled().is_some();
        if !self.is_made_local() || is_poll || self.are_all_ready(waiting, Urge::Can) {
            return Ok(());
        }
        Stop::input(format!(
            "{} cannot be local: here its result needs a call of another process",
            self.procedure().name
        ))
    }

    /// Without the rule on insignificant arguments, a null datatype is an error in any collective call.
    pub(super) fn erase_insignificance(&self, call: &Call) -> Result<()> {
        let null = Arg::Handle(Handle::Named(Named::Null(Kind::Datatype)));
        if self.is_erased(rules::COLLECTIVE_INSIGNIFICANT) && call.args.contains(&null) {
            return self.refuse(rules::HANDLE_VALID, "a datatype is null");
        }
        Ok(())
    }

    /// Without the rule of progress, a collective operation may move only while all its processes
    /// are in the calls that complete it.
    pub(super) fn erase_progress(&mut self) {
        if !self.is_erased(rules::SYNC_PROGRESS) {
            return;
        }
        let operations: Vec<Vec<_>> = self.operations().map(Vec::from).collect();
        for calls in &operations {
            for &(_, end) in calls {
                for &(_, other) in calls {
                    let (from, to) = (self.graph.entry(other), self.graph.exit(end));
                    self.graph
                        .link(from, to, Link::May(rules::SYNC_PROGRESS.number()));
                }
            }
        }
    }

    /// Leaves all results of the current call open, if they rest on the erased rule.
    pub(super) fn erase_results(&mut self, done: &mut Done) {
        let Some(rule) = self.settings.erased else {
            return;
        };
        let process = self.process();
        if !process.notes.rules.contains(&rule) {
            return;
        }
        done.values.fill(Allowed::Any);
        process.notes.error = None;
        for written in &process.notes.written {
            for range in &written.footprint.writes {
                process.memory.loosen(range, Loose::Unspecified(rule));
            }
        }
        for slot in process.current.statuses.clone() {
            self.set(slot, Object::Status(Box::default()));
        }
    }
}
