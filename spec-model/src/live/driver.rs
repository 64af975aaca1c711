//! The order in which a live run takes its steps.
//!
//! Ranks take turns, and a choice is made only when all of them wait, so the same choices give
//! the same execution. Only a rank that stays in its own code for long is left behind.

use super::answers::Answers;
use super::host::Live;
use super::{Behavior, End, Ending, Event, Report, endings, guards, upcalls};
use crate::environment;
use crate::machine::{Machine, Place, Result, Stop, Urge};

/// A rank's turn ends after this many steps.
const TURN: usize = 1 << 10;
/// After this many early returns the other ranks catch up, so that messages do not pile up.
const LEAD: usize = 1 << 8;
/// A poll that has found nothing in this many rounds may be repeated without asking, twice as
/// often in each further round, up to `1 << MOST_DOUBLINGS` times.
const PLAIN_ROUNDS: u64 = 16;
const MOST_DOUBLINGS: u64 = 18;

struct Driver<'a, 'l, 'm> {
    m: &'a mut Machine<'m>,
    answers: Answers<'a, 'l>,
    behavior: Behavior,
    /// For each rank, whether it was still in its own code when its turn ended.
    busy: Vec<bool>,
    /// The early returns since all ranks last waited.
    lead: usize,
    /// The rounds in which ranks have only polled, and the changes that there were before them.
    fruitless: u64,
    changes: u64,
}

pub(super) fn drive(m: &mut Machine, live: &Live, behavior: Behavior) -> Report {
    let mut driver = Driver {
        busy: vec![false; m.processes.len()],
        m,
        answers: Answers::new(live),
        behavior,
        lead: 0,
        fruitless: 0,
        changes: 0,
    };
    let ended = driver.run();
    endings::report(driver.m, live, driver.answers.report, ended)
}

impl Driver<'_, '_, '_> {
    /// What an operation needs in order to be completed.
    fn urge(&self) -> Urge {
        if self.behavior == Behavior::Strongest {
            Urge::Must
        } else {
            Urge::Can
        }
    }

    fn ranks_that(&self, holds: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.busy.len()).filter(|&rank| holds(rank)).collect()
    }

    /// Until no rank can move.
    fn run(&mut self) -> Result<()> {
        loop {
            if self.round(Urge::Must)? {
                continue;
            }
            self.lead = 0;
            let busy = self.ranks_that(|rank| self.busy[rank]);
            let pollers = self.ranks_that(|rank| self.m.polls(rank));
            if busy.is_empty() && pollers.is_empty() {
                self.notice_deadlock();
            }
            if self.urge() == Urge::Can && self.round(Urge::Can)? {
                continue;
            }
            let live = self.answers.live;
            if !busy.is_empty() && live.ask(|ranks| ranks.await_busy(&busy, false))? {
                continue;
            }
            let urge = self.urge();
            if self.m.decide(&mut self.answers, urge)? {
                self.answers.report.has_gaps |= !busy.is_empty();
            } else if !pollers.is_empty() {
                if !self.end_polls(&pollers, busy.is_empty())? {
                    return Ok(());
                }
            } else if busy.is_empty() {
                return Ok(());
            } else {
                live.ask(|ranks| ranks.await_busy(&busy, true))?;
            }
        }
    }

    /// Without a whole graph to search at the end, this is the only time at which it shows that a
    /// library which waits from here on would be stuck.
    fn notice_deadlock(&mut self) {
        let report = &mut self.answers.report;
        if !self.m.graph.is_whole() && report.deadlock.is_none() && !self.m.must_decide() {
            report.deadlock = self.m.deadlock_now();
            report.name_calls(self.m);
        }
    }

    /// Lets polls return that can find nothing, unless they have gone on for too long while
    /// nothing else could happen.
    fn end_polls(&mut self, pollers: &[usize], are_alone: bool) -> Result<bool> {
        if std::mem::replace(&mut self.changes, self.answers.changes) != self.changes {
            self.fruitless = 0;
        }
        if are_alone {
            let rounds = self.fruitless;
            if self
                .answers
                .live
                .ask(|ranks| Ok(ranks.are_spinning(pollers, rounds)))?
            {
                self.answers.report.spins = true;
                return Ok(false);
            }
            self.fruitless += 1;
            let doublings = self.fruitless.checked_sub(PLAIN_ROUNDS);
            self.answers.repeats = doublings.map_or(0, |n| 1 << n.min(MOST_DOUBLINGS));
        }
        for &rank in pollers {
            let urge = self.urge();
            self.m.end_poll(&mut self.answers, rank, urge)?;
        }
        self.answers.repeats = 0;
        Ok(true)
    }

    /// Gives each rank a turn, in which its first step needs only the urge `first`. Says whether
    /// any has moved.
    fn round(&mut self, first: Urge) -> Result<bool> {
        let mut moved = false;
        for rank in 0..self.busy.len() {
            let mut urge = first;
            for _ in 0..TURN {
                self.m.rank = rank;
                if !self.step(urge)? {
                    break;
                }
                moved = true;
                urge = Urge::Must;
            }
        }
        Ok(moved)
    }

    fn returns_early(&mut self) -> bool {
        self.lead < LEAD
            && match self.behavior {
                Behavior::Weakest => true,
                Behavior::Random => self.m.chooser.vary(2) == 1,
                Behavior::Strongest | Behavior::Patient => false,
            }
    }

    fn step(&mut self, urge: Urge) -> Result<bool> {
        let rank = self.m.rank;
        if self.m.has_finished(rank as u32) {
            return Ok(false);
        }
        if self.m.is_waiting(rank) {
            return self.m.step(&mut self.answers, urge);
        }
        let live = self.answers.live;
        let waits = !std::mem::take(&mut self.busy[rank]);
        match live.ask(|ranks| ranks.next(rank, waits))? {
            Event::Busy => {
                self.busy[rank] = true;
                return Ok(false);
            }
            Event::Call {
                procedure,
                words,
                site,
            } => {
                self.answers.call(self.m, procedure, words, site)?;
                let must_wait =
                    self.m.is_waiting(rank) && !self.m.step(&mut self.answers, Urge::Must)?;
                if must_wait && self.returns_early() && self.m.step(&mut self.answers, Urge::Can)? {
                    self.lead += 1;
                }
            }
            Event::Unmodelled { name, site } => {
                self.answers.report.end = End::Unmodelled {
                    name: name.into(),
                    place: Place {
                        rank: rank as u32,
                        line: site,
                        call: None,
                    },
                };
                return Err(Box::new(Stop::Lost));
            }
            Event::Returned { code, cells } => self.answers.called_back(self.m, code, &cells)?,
            Event::Touches {
                addresses,
                writes,
                site,
            } => upcalls::touch(live, self.m, addresses, writes, site)?,
            Event::Spoilt(number) => return guards::refuse_spoilt(live, self.m, number),
            Event::Ended(ending) => self.end(ending)?,
        }
        Ok(true)
    }

    /// The others go on after a rank that fails only if it has finalized.
    fn end(&mut self, ending: Ending) -> Result<()> {
        let report = &mut self.answers.report;
        if ending != Ending::Exit(0) {
            if matches!(report.end, End::Finished) {
                report.end = endings::failure(self.m, self.m.rank, ending);
                report.name_calls(self.m);
            }
            if !environment::has_finalized(self.m) {
                return Err(Box::new(Stop::Lost));
            }
        }
        environment::require_finalized(self.m)?;
        endings::note_leaks(self.m, self.answers.live, report);
        self.answers.end(self.m)
    }
}
