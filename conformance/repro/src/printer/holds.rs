//! Holds in a reproducer: one rank is kept before a call, and the others tell it when they return.

use super::Printer;
use super::steps::Step;
use crate::helpers::{DRAIN, HOLD, TELL};
use crate::request::Request;
use crate::syntax::{Condition, Expr, Statement, c, invoke};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Hold, Judgement, judge_hold};

/// One run of the scenario with a hold.
pub(super) struct Turn {
    held: CallRef,
    /// Of each rank, the first call that no reading lets return during the hold.
    must_wait: Vec<CallRef>,
    /// Of each rank, the last call that every reading makes return.
    must_not_wait: Vec<CallRef>,
}

impl Turn {
    /// `None` if the hold could show nothing.
    pub(super) fn new(request: &Request, hold: &Hold) -> Option<Turn> {
        let is_forbidden = |rank: u32, calls: u32| {
            let mut returned = hold.at_least.clone();
            returned[rank as usize] = calls;
            let judgement = judge_hold(
                request.scenario,
                request.analysis,
                request.settings,
                hold,
                &returned,
            );
            matches!(judgement, Judgement::Fail(_))
        };
        let mut must_wait = Vec::new();
        let mut must_not_wait = Vec::new();
        for (rank, own) in (0..).zip(&request.analysis.program.ranks) {
            if rank == hold.held.rank {
                continue;
            }
            let mut too_far = hold.at_most[rank as usize]..own.calls.len() as u32;
            if let Some(index) = too_far.find(|index| is_forbidden(rank, index + 1)) {
                must_wait.push(CallRef { rank, index });
            }
            let mut too_short = 0..hold.at_least[rank as usize];
            if let Some(index) = too_short.rfind(|index| is_forbidden(rank, *index)) {
                must_not_wait.push(CallRef { rank, index });
            }
        }
        let shows_something = !must_wait.is_empty() || !must_not_wait.is_empty();
        shows_something.then_some(Turn {
            held: hold.held,
            must_wait,
            must_not_wait,
        })
    }
}

impl Printer<'_> {
    fn in_turn(&mut self, number: usize, ranks: &[u32], statement: Statement) {
        let ranks = Condition::new(ranks, self.body.size);
        let condition = if self.turns.len() == 1 {
            ranks.alone()
        } else {
            c![format!("turn == {number} && "), ranks.operand()]
        };
        self.body.push(Statement::when(condition, vec![statement]));
    }

    pub(super) fn hold_before(&mut self, step: &Step) {
        for (number, turn) in self.turns.iter().enumerate() {
            if step.calls.contains(&turn.held) {
                let awaited = Expr::int(turn.must_not_wait.len() as u64);
                self.in_turn(number, &[turn.held.rank], invoke(&HOLD, [awaited]));
            }
        }
    }

    pub(super) fn tell_after(&mut self, step: &Step) {
        for (number, turn) in self.turns.iter().enumerate() {
            for (calls, kind) in [
                (&turn.must_wait, "MUST_WAIT"),
                (&turn.must_not_wait, "MUST_NOT_WAIT"),
            ] {
                let telling = step.calls.iter().filter(|at| calls.contains(at));
                let ranks: Vec<_> = telling.map(|at| at.rank).collect();
                if !ranks.is_empty() {
                    self.in_turn(
                        number,
                        &ranks,
                        invoke(&TELL, [Expr::int(turn.held.rank), kind.into()]),
                    );
                }
            }
        }
    }

    pub(super) fn drain_tokens(&mut self) {
        for (number, turn) in self.turns.iter().enumerate() {
            let count = turn.must_wait.len() + turn.must_not_wait.len();
            self.in_turn(
                number,
                &[turn.held.rank],
                invoke(&DRAIN, [Expr::int(count as u64)]),
            );
        }
    }
}
