//! One call of a live rank: entering it into the machine, and giving the rank its answer or its
//! error (9.3).

use super::frames::Then;
use super::host::Live;
use super::report::{End, Report};
use super::{Cell, arguments, guards, results, upcalls};
use crate::errors;
use crate::machine::{
    ActivityId, Handler, Machine, Object, Passed, Result, Returned, Source, Stop, Upcall, Urge,
    Violation, Want,
};
use crate::procedures::{Direction, Fact, ProcedureId};
use crate::program::{Call, Handle};
use crate::standard::abi;
use crate::standard::constants::{Callback, INTEGERS};
use std::rc::Rc;

/// A report lists at most this many violations that the program has survived.
const VIOLATIONS: usize = 100;

pub(super) struct Answers<'a, 'l> {
    pub live: &'a Live<'l>,
    pub report: Report,
    /// The call that the machine is about to enter, unless its rank has ended.
    entering: Option<Rc<Call>>,
    /// The active operation whose request that call frees.
    orphaned: Option<ActivityId>,
    /// How many calls have returned that may have changed what anyone waits for.
    pub changes: u64,
    /// How often a poll that finds nothing may be repeated without asking.
    pub repeats: u64,
}

impl Source for Answers<'_, '_> {
    fn next(&mut self, _: &mut Machine) -> Result<Option<(&Call, u32)>> {
        Ok(self.entering.as_deref().map(|call| (call, call.site)))
    }

    fn returned(&mut self, m: &mut Machine, returned: Returned) -> Result<()> {
        self.changes += u64::from(m.after_call(returned.missed));
        if let Some(owner) = self.orphaned.take() {
            guards::orphan(self.live, m.rank, owner)?;
        }
        // What the rank has got back may be where an output goes.
        guards::lift_ended(self.live, m)?;
        let frame = self
            .live
            .own(m.rank)
            .frames
            .pop()
            .expect("the rank is in a call");
        self.live
            .record(|recording| recording.returned(m, &frame, &returned));
        results::write(self.live, m, &frame, &returned)?;
        results::tidy(self.live, m, &frame);
        guards::set_new(self.live, m)?;
        let has_violated = self.note_tolerated(m);
        match returned.error_code() {
            Some(code) => {
                self.live.own(m.rank).frames.push(frame);
                self.raise(m, code, has_violated)
            }
            None => {
                let repeats = if returned.missed { self.repeats } else { 0 };
                self.live.ask(|ranks| ranks.resume(m.rank, 0, repeats))
            }
        }
    }
}

/// The active operation whose request a call frees.
fn orphaned_by(m: &Machine, call: &Call) -> Option<ActivityId> {
    let frees = call.procedure().is(Fact::Frees);
    let &[Handle::Slot(slot)] = call.args.first().filter(|_| frees)?.handles() else {
        return None;
    };
    match m.object(slot) {
        Object::Request(request) => request.active,
        _ => None,
    }
}

impl<'a, 'l> Answers<'a, 'l> {
    pub fn new(live: &'a Live<'l>) -> Self {
        Answers {
            live,
            report: Report::default(),
            entering: None,
            orphaned: None,
            changes: 0,
            repeats: 0,
        }
    }

    pub fn note(&mut self, m: &Machine, violation: Violation) {
        let site = |it: &Violation| it.places.first().map(|place| place.line);
        let known = &self.report.violations;
        let is_like =
            |other: &Violation| other.rule == violation.rule && site(other) == site(&violation);
        if known.len() < VIOLATIONS && !known.iter().any(is_like) {
            self.report.violations.push(violation);
            self.report.name_calls(m);
        }
    }

    fn note_tolerated(&mut self, m: &mut Machine) -> bool {
        let tolerated = std::mem::take(&mut m.process().tolerated);
        let has_any = !tolerated.is_empty();
        for violation in tolerated {
            self.note(m, violation);
        }
        has_any
    }

    /// The current rank has made a call.
    pub fn call(
        &mut self,
        m: &mut Machine,
        procedure: ProcedureId,
        words: Vec<i64>,
        site: u32,
    ) -> Result<()> {
        self.report.count += 1;
        m.forget_readings();
        self.live.own(m.rank).guards.lifted.clear();
        self.live.own(m.rank).arriving = Some((procedure, site));
        let frame = arguments::read(self.live, m, procedure, words, site)?;
        self.live.own(m.rank).frames.push(frame);
        self.enter(m)?;
        m.retire_if_due()
    }

    /// The current rank has ended.
    pub fn end(&mut self, m: &mut Machine) -> Result<()> {
        self.entering = None;
        m.step(self, Urge::Must).map(drop)
    }

    /// The current rank has returned from a function of the program.
    pub fn called_back(&mut self, m: &mut Machine, code: i64, cells: &[Cell]) -> Result<()> {
        let running = self
            .live
            .own(m.rank)
            .frames
            .last_mut()
            .and_then(|frame| frame.running.take());
        match running {
            Some((upcall, Then::EnterAgain)) => {
                let reply = upcalls::end(&upcall, code, cells);
                self.live.frame(m.rank).replies.push((upcall, reply));
                self.enter(m)
            }
            Some((_, Then::Return(code))) => self.leave_with(m, code),
            None => Stop::input("the rank has jumped out of a function that MPI called"),
        }
    }

    fn enter(&mut self, m: &mut Machine) -> Result<()> {
        let rank = m.rank;
        loop {
            let call = self.live.frame(rank).enter();
            self.live.own(rank).arriving = None;
            self.orphaned = orphaned_by(m, &call);
            self.entering = Some(call.clone());
            let before = m.mark_progress();
            self.live
                .record(|recording| recording.begin(m, &self.live.frame(rank)));
            let stepped = m.step(self, Urge::Must);
            self.live.record(|recording| recording.entered(m.here()));
            let Err(stop) = stepped else {
                return Ok(());
            };
            self.orphaned = None;
            match *stop {
                Stop::Wants(want) => {
                    self.live.record(|recording| recording.cancel(m.here()));
                    m.withdraw()?;
                    self.live.own(rank).arriving = Some((call.procedure, call.site));
                    self.entering = None;
                    drop(call);
                    match want {
                        Want::Array { name, len } => {
                            arguments::read_array(self.live, rank, name, len)?
                        }
                        Want::Reply(upcall) => return self.call_back(m, upcall, Then::EnterAgain),
                    }
                }
                Stop::Erroneous(violation)
                    if m.mark_progress() == before && self.is_in(rank, &call) =>
                {
                    return self.refuse(m, violation);
                }
                _ => return Err(stop),
            }
        }
    }

    fn is_in(&self, rank: usize, call: &Rc<Call>) -> bool {
        let own = self.live.own(rank);
        own.frames
            .last()
            .is_some_and(|frame| Rc::ptr_eq(&frame.call, call))
    }

    fn call_back(&mut self, m: &mut Machine, upcall: Upcall, then: Then) -> Result<()> {
        self.live.own(m.rank).arriving = None;
        upcalls::begin(self.live, m, &upcall)?;
        self.live.frame(m.rank).running = Some((upcall, then));
        Ok(())
    }

    /// The current call is erroneous and has had no effect, so the program may get an error.
    fn refuse(&mut self, m: &mut Machine, violation: Violation) -> Result<()> {
        if m.error_handler().handler.is_fatal() {
            return Err(Box::new(Stop::Erroneous(violation)));
        }
        let procedure = m.procedure();
        let position = violation.param.and_then(|name| procedure.position(name));
        let param = position.map(|position| &procedure.params[position]);
        // A pointer that is NULL is no invalid handle.
        let is_null = position.is_some_and(|at| {
            procedure.params[at].direction != Direction::In
                && self.live.frame(m.rank).words[at] == 0
        });
        let code = errors::class_of(violation.rule, param.filter(|_| !is_null));
        self.note(m, violation);
        self.live.record(|recording| recording.cancel(m.here()));
        m.give_up();
        let frame = self
            .live
            .own(m.rank)
            .frames
            .pop()
            .expect("the rank is in a call");
        results::tidy(self.live, m, &frame);
        self.live.own(m.rank).frames.push(frame);
        self.raise(m, code, true)
    }

    /// The current call fails. `is_noted` says that the report has a violation for it.
    fn raise(&mut self, m: &mut Machine, code: i64, is_noted: bool) -> Result<()> {
        let raised = m.error_handler();
        match raised.handler {
            Handler::Own(own) => {
                let Callback::Foreign(function) = own.function else {
                    unreachable!("a live program has functions of its own");
                };
                let args = vec![
                    Passed::HandleAt(raised.kind, raised.object),
                    Passed::IntAt(code),
                ];
                self.call_back(m, Upcall { function, args }, Then::Return(code))
            }
            ref handler if handler.is_fatal() => {
                let class = INTEGERS.iter().find(|&&(_, known)| known == code);
                self.report.end = if is_noted {
                    End::Refused
                } else {
                    End::Aborted {
                        place: m.place(m.here()),
                        code: abi::integer(code),
                        class: Some(class.map_or("an error of the program's", |&(name, _)| name)),
                    }
                };
                Err(Box::new(Stop::Lost))
            }
            Handler::Predefined(_) => self.leave_with(m, code),
        }
    }

    fn leave_with(&mut self, m: &Machine, code: i64) -> Result<()> {
        self.live.own(m.rank).frames.pop();
        self.live
            .ask(|ranks| ranks.resume(m.rank, abi::integer(code), 0))
    }
}
