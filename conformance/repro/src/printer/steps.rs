//! Folds the ranks' lists of calls into one list of statements.

use super::variables::Variables;
use crate::binding::is_by_reference;
use crate::syntax::{Expr, grouped};
use mpiref_spec_model::procedures::ProcedureId;
use mpiref_spec_model::program::{Arg, Call, CallRef, Instrumentation, Instruments, Program};
use std::collections::HashMap;

/// Calls of different ranks that one C statement makes.
pub(super) struct Step {
    /// In the order of their ranks. There is at least one.
    pub calls: Vec<CallRef>,
}

impl Step {
    pub(super) fn ranks(&self) -> Vec<u32> {
        self.calls.iter().map(|at| at.rank).collect()
    }
}

/// One round of one statement of the scenario.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Visit {
    round: u32,
    site: u32,
}

fn visit(call: &Call) -> Visit {
    Visit {
        round: call.round,
        site: call.site,
    }
}

/// The steps, in an order that keeps each rank's.
pub(super) fn steps(
    program: &Program,
    instrumentation: &Instrumentation,
    variables: &Variables,
) -> Vec<Step> {
    let mut still_to_come = HashMap::<Visit, usize>::new();
    for call in super::calls(program) {
        *still_to_come.entry(visit(call)).or_default() += 1;
    }
    let mut done = vec![0; program.ranks.len()];
    let mut steps = Vec::new();
    loop {
        let next = (0..).zip(&program.ranks).filter_map(|(rank, own)| {
            let call = own.calls.get(done[rank as usize] as usize)?;
            Some((rank, visit(call)))
        });
        // A statement goes first if every rank that will make it is ready to.
        let order =
            |(ready, visit): &(Vec<u32>, Visit)| (ready.len() < still_to_come[visit], *visit);
        let Some((ranks, chosen)) = grouped(next).into_iter().min_by_key(order) else {
            return steps;
        };
        let at = |rank: u32| CallRef {
            rank,
            index: done[rank as usize],
        };
        let shapes = ranks.iter().map(|&rank| {
            (
                rank,
                Shape::new(
                    program.call(at(rank)),
                    instrumentation.of(at(rank)),
                    rank,
                    variables,
                ),
            )
        });
        for (alike, _) in grouped(shapes) {
            steps.push(Step {
                calls: alike.into_iter().map(at).collect(),
            });
        }
        *still_to_come.entry(chosen).or_default() -= ranks.len();
        for rank in ranks {
            done[rank as usize] += 1;
        }
    }
}

/// What ranks have to agree in, to share a statement.
#[derive(PartialEq)]
struct Shape<'a> {
    procedure: ProcedureId,
    may_fail: bool,
    polls_once: bool,
    references: Vec<Reference<'a>>,
}

/// An argument that is passed by reference.
#[derive(PartialEq)]
enum Reference<'a> {
    Handles(Vec<Expr>),
    /// Of any length.
    Integers,
    Exactly(&'a Arg),
}

impl<'a> Shape<'a> {
    fn new(call: &'a Call, instruments: &Instruments, rank: u32, variables: &Variables) -> Self {
        let mut references = Vec::new();
        for (param, arg) in call.procedure().params.iter().zip(&call.args) {
            if !is_by_reference(param) {
                continue;
            }
            references.push(match arg {
                Arg::Handle(_) | Arg::Handles(_) => {
                    let handles = arg.handles().iter();
                    Reference::Handles(
                        handles
                            .map(|handle| variables.handle(rank, *handle))
                            .collect(),
                    )
                }
                Arg::OutInts(_) => Reference::Integers,
                _ => Reference::Exactly(arg),
            });
        }
        Shape {
            procedure: call.procedure,
            may_fail: instruments.may_fail,
            polls_once: call.polls_once,
            references,
        }
    }
}
