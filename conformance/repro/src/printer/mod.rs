//! Makes the statements of `scenario()` from a program and what the model expects of it.
//!
//! Nothing here knows a procedure by its name. All comes from the rows of the table.

mod arguments;
mod buffers;
mod callbacks;
mod calls;
mod checks;
mod files;
mod handles;
mod holds;
mod steps;
mod variables;

use crate::binding::{calls, can_repeat, has_call};
use crate::helpers::{ALL_AGREE, NO_OTHER};
use crate::request::Request;
use crate::syntax::{Body, Code, Expr, Statement, Token, invoke, tokens};
pub(crate) use callbacks::{Definition, definition, only_layout};
use holds::Turn;
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::procedures::{Direction, Fact};
use mpiref_spec_model::program::{Arg, Earlier, Instrumentation, PlacedLayout, Program};
use mpiref_spec_model::{Data, Expected, Symptom};
use std::collections::BTreeMap;
use steps::Step;
use variables::Variables;

/// A reproducer of a whole scenario tries this many of its holds at most.
const MOST_HOLDS: usize = 8;

/// The part of a reproducer that comes from its scenario.
pub(crate) struct Test {
    pub body: Code,
    pub callbacks: Vec<Definition>,
    /// With several, the body has to run once for each, with `turn` counting them.
    pub holds: usize,
    /// Whether one process can run the body twice.
    pub can_repeat: bool,
    /// Whether it has to find the error handlers as `MPI_Init` leaves them.
    pub uses_handlers: bool,
}

struct Printer<'a> {
    request: &'a Request<'a>,
    program: &'a Program,
    instrumentation: &'a Instrumentation,
    platform: &'a Platform,
    expected: &'a Expected,
    turns: &'a [Turn],
    only_layout: Option<&'a PlacedLayout>,
    /// Check every output, and memory that has to stay as it is.
    thorough: bool,
    /// Check argument arrays too.
    strays: bool,
    /// The buffer variables that are checked even where a call should not change them.
    suspect_buffers: Vec<usize>,
    /// What each rank's buffers hold at this point, where that is certain.
    known: Vec<Vec<Option<Data>>>,
    variables: Variables<'a>,
    /// The variables that hold the outputs of the calls so far, by rank.
    outputs: BTreeMap<(u32, Earlier), Expr>,
    callbacks: Vec<Definition>,
    body: Body,
}

pub(crate) fn test(request: &Request, expected: &Expected) -> Test {
    let program = &request.analysis.program;
    let platform = &request.settings.platform;
    let uses_handlers = has_call(program, Fact::UsesHandler);
    let can_repeat = can_repeat(program);
    let turns = request
        .holds
        .iter()
        .filter_map(|hold| Turn::new(request, hold));
    let turns: Vec<_> = turns
        .take(if can_repeat { MOST_HOLDS } else { 1 })
        .collect();
    let mut known = Vec::new();
    for rank in &program.ranks {
        let buffers = rank.buffers.iter();
        known.push(
            buffers
                .map(|buffer| Some(buffer.initial.clone().into()))
                .collect(),
        );
    }
    let strays = request.shows(Symptom::StrayWrite);
    let variables = Variables::new(program, platform);
    let mut printer = Printer {
        request,
        program,
        instrumentation: &request.analysis.instrumentation,
        platform,
        expected,
        turns: &turns,
        only_layout: only_layout(request.analysis),
        thorough: request.failure.is_none() || strays,
        strays,
        known,
        suspect_buffers: suspect_buffers(request, &variables),
        variables,
        outputs: BTreeMap::new(),
        callbacks: Vec::new(),
        body: Body {
            size: program.ranks.len() as u32,
            code: Code::new(),
        },
    };
    printer.scenario();
    Test {
        body: printer.body.code,
        callbacks: printer.callbacks,
        holds: turns.len(),
        can_repeat,
        uses_handlers,
    }
}

/// Whether a count is zero somewhere, which is when libraries tend to leave a message behind.
fn has_a_zero_count(program: &Program) -> bool {
    let mut args = calls(program).flat_map(|call| call.procedure().params.iter().zip(&call.args));
    let has_zero = |arg: &Arg| match arg {
        Arg::Int(count) => *count == 0,
        Arg::Ints(counts) => counts.contains(&0),
        _ => false,
    };
    args.any(|(param, arg)| param.is_count() && has_zero(arg))
}

impl Printer<'_> {
    fn scenario(&mut self) {
        let steps = steps::steps(self.program, self.instrumentation, &self.variables);
        let has_files = !self.request.files.is_empty();
        self.declare_buffers();
        self.declare_handles();
        if has_files {
            self.make_files();
        }
        self.body.push(Statement::Gap);
        for step in &steps {
            self.step(step);
        }
        self.body.push(Statement::Gap);
        self.drain_tokens();
        if self.thorough {
            self.check_margins();
        }
        let closing = match &self.request.failure {
            Some(failure) => failure.afterwards,
            None => has_a_zero_count(self.program),
        };
        self.detach_buffers(&steps);
        self.free_handles(&steps, closing);
        if has_files {
            self.check_and_remove_files();
        }
        if tokens(&self.body.code).contains(&&Token::Helper(&NO_OTHER)) {
            self.body.push(invoke(&ALL_AGREE, []));
        }
        self.mention_unused_buffers();
    }

    fn step(&mut self, step: &Step) {
        self.store_before(step);
        self.hold_before(step);
        let made = self.call(step);
        self.tell_after(step);
        let before_checks = self.body.code.len();
        self.check(step, &made, self.thorough || self.is_suspect(step));
        if self.body.code.len() > before_checks {
            self.body.push(Statement::Gap);
        }
    }

    /// Whether the failure was seen in the outputs of this step.
    fn is_suspect(&self, step: &Step) -> bool {
        let seen_at = self
            .request
            .failure
            .as_ref()
            .and_then(|failure| failure.call);
        !self.request.shows(Symptom::WrongValue)
            && seen_at.is_some_and(|at| step.calls.contains(&at))
    }
}

/// The buffer variables in which a wrong value may have been seen: those that the failing call
/// receives into, or all if its arguments name none.
fn suspect_buffers(request: &Request, variables: &Variables) -> Vec<usize> {
    let mut suspects = Vec::new();
    if !request.shows(Symptom::WrongValue) {
        return suspects;
    }
    if let Some(at) = request.failure.as_ref().and_then(|failure| failure.call) {
        let call = request.analysis.program.call(at);
        for (param, arg) in call.procedure().params.iter().zip(&call.args) {
            if let Arg::Address(address) = arg
                && param.direction != Direction::In
            {
                suspects.push(variables.index(at.rank, address.buffer));
            }
        }
    }
    if suspects.is_empty() {
        suspects.extend(0..variables.buffers.len());
    }
    suspects
}
