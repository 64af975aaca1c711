//! Statements that compare what a call did with what the standard allows.

use super::Printer;
use super::arguments::UNSET_TEXT;
use super::calls::Made;
use super::steps::Step;
use crate::binding::integer;
use crate::helpers::{
    EITHER, ERROR_CLASS, EXPECT, EXPECT_EQ, EXPECT_TRUE, LOCAL_GROUP, MEMBERS, NO_OTHER, OR_ELSE,
    RANK_IN, REMOTE_GROUP,
};
use crate::syntax::{Code, Expr, Helper, Statement, c, call, invoke, list, string};
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::observation::{Object, UNTOUCHED};
use mpiref_spec_model::procedures::{Direction, Names, Param, Type};
use mpiref_spec_model::program::{Arg, CallRef, Displacement};
use mpiref_spec_model::{Allowed, Outcome};

/// With more allowed outcomes than this, a call goes unchecked.
const MOST_OUTCOMES: usize = 120;

/// Joins the checks of outcomes, of which one has to hold. Each comes with a bit for each
/// execution that it occurs in.
pub(super) fn one_of(outcomes: Vec<(Code, u64)>, is_exhaustive: bool) -> Code {
    if outcomes.len() > MOST_OUTCOMES {
        return vec![Statement::Note(format!(
            "The standard allows {} outcomes here.",
            outcomes.len()
        ))];
    }
    let mut distinct: Vec<(Code, u64)> = Vec::new();
    for (code, executions) in outcomes {
        let executions = if is_exhaustive { executions } else { u64::MAX };
        match distinct.iter_mut().find(|(other, _)| *other == code) {
            Some((_, all)) => *all |= executions,
            None => distinct.push((code, executions)),
        }
    }
    if distinct.len() <= 1 {
        return distinct.pop().map(|(code, _)| code).unwrap_or_default();
    }
    let mut joined = Code::new();
    for (code, executions) in distinct {
        let opening = if joined.is_empty() { &EITHER } else { &OR_ELSE };
        joined.push(invoke(opening, [format!("{executions:#x}").into()]));
        joined.extend(code);
    }
    joined.push(invoke(&NO_OTHER, []));
    joined
}

fn expect_true(condition: Expr) -> Statement {
    invoke(&EXPECT_TRUE, [condition])
}

fn expect_equal(actual: Expr, expected: Expr) -> Statement {
    invoke(&EXPECT_EQ, [actual, expected])
}

fn expect_any(conditions: impl Iterator<Item = Expr>) -> Statement {
    let mut any = Expr::default();
    for (i, condition) in conditions.enumerate() {
        if i > 0 {
            any.append(" || ");
        }
        any.append(condition.fixed());
    }
    expect_true(any)
}

/// `helper` lists the ranks of a handle, and ends them with -1.
fn expect_members(helper: &'static Helper, handle: &Expr, ranks: &[u32]) -> Statement {
    let ranks = ranks.iter().copied().map(Expr::int).chain([Expr::int(-1)]);
    invoke(&EXPECT, [call(helper, [handle.clone()]), list(ranks)])
}

/// `classes` are those of the error that is required, where any will do if there are none.
fn check_return_code(code: &Expr, classes: Option<&[&str]>) -> Statement {
    let class = call(&ERROR_CLASS, [code.clone()]);
    match classes {
        None => expect_equal(code.clone(), "MPI_SUCCESS".into()),
        Some([]) => expect_true(c![code, " != MPI_SUCCESS"]),
        Some([only]) => expect_equal(class, c![*only]),
        Some(several) => expect_any(several.iter().map(|name| c![&class, " == ", *name])),
    }
}

impl<'a> Printer<'a> {
    fn outcomes(&self, at: CallRef) -> &'a [(Outcome, u64)] {
        &self.expected.calls[at.rank as usize][at.index as usize]
    }

    /// Without `closely`, only buffers that the call changes and errors are checked.
    pub(super) fn check(&mut self, step: &Step, made: &Made, closely: bool) {
        if step.calls.iter().all(|at| self.outcomes(*at).len() == 1) {
            // Ranks may share one section although they differ in another.
            let mut by_section = vec![Vec::new(); 1 + self.variables.buffers.len()];
            for at in &step.calls {
                let (only, _) = &self.outcomes(*at)[0];
                for (codes, code) in by_section
                    .iter_mut()
                    .zip(self.sections(*at, made, only, closely))
                {
                    codes.push((at.rank, code));
                }
            }
            for codes in by_section {
                self.body.each(codes);
            }
        } else {
            // What a library chooses here narrows what it may do later, so all of it is checked.
            let mut codes = Vec::new();
            for at in &step.calls {
                let checks = self.outcomes(*at).iter().map(|(outcome, executions)| {
                    (
                        self.sections(*at, made, outcome, true).concat(),
                        *executions,
                    )
                });
                codes.push((at.rank, one_of(checks.collect(), self.expected.exhaustive)));
            }
            self.body.each(codes);
        }
        for at in &step.calls {
            for (i, buffer) in self.instrumentation.of(*at).watch.iter().enumerate() {
                self.known[at.rank as usize][*buffer as usize] = match self.outcomes(*at) {
                    [(only, _)] => only.buffers.get(i).cloned(),
                    _ => None,
                };
            }
        }
    }

    /// The checks of one outcome: the outputs first, then one section for each buffer variable.
    fn sections(&self, at: CallRef, made: &Made, outcome: &Outcome, closely: bool) -> Vec<Code> {
        let mut sections = vec![Code::new(); 1 + self.variables.buffers.len()];
        if let Some(code) = &made.code {
            sections[0].push(check_return_code(code, outcome.error.as_deref()));
        }
        if closely && outcome.error.is_none() {
            sections[0].extend(self.check_arguments(at, made, outcome));
        }
        let is_open = self.outcomes(at).len() > 1;
        for (&buffer, data) in self
            .instrumentation
            .of(at)
            .watch
            .iter()
            .zip(&outcome.buffers)
        {
            let changes = self.known[at.rank as usize][buffer as usize].as_ref() != Some(data);
            let variable = self.variables.index(at.rank, buffer);
            if self.thorough || is_open || changes || self.suspect_buffers.contains(&variable) {
                sections[1 + variable] = self.variables.view(at.rank, buffer).check(data);
            }
        }
        sections
    }

    /// Checks the outputs, and the arrays that the call has to leave alone.
    fn check_arguments(&self, at: CallRef, made: &Made, outcome: &Outcome) -> Code {
        let call = self.program.call(at);
        let mut outputs = outcome.outputs.iter();
        let mut code = Code::new();
        for (position, param) in call.procedure().params.iter().enumerate() {
            let arg = &call.args[position];
            let variable = made.variables[position].as_ref();
            if param.is_recorded()
                && let Some(allowed) = outputs.next()
            {
                for (place, allowed) in self.places(at.rank, arg, variable, allowed) {
                    code.extend(self.check_value(at.rank, param, place, allowed));
                }
            }
            match (variable, arg) {
                (Some(array), Arg::OutInts(len)) => {
                    code.push(invoke(
                        &EXPECT,
                        [c!["&", array, format!("[{len}]")], "unset".into()],
                    ));
                }
                (Some(array), Arg::Ints(_) | Arg::Displacements(_))
                    if self.strays && param.direction == Direction::In =>
                {
                    let entries = self.entries(at.rank, arg).unwrap_or_default();
                    if !entries.is_empty() {
                        code.push(invoke(&EXPECT, [array.clone(), list(entries)]));
                    }
                }
                _ => {}
            }
        }
        code
    }

    /// Where each value of an output is after the call, and what it may be.
    fn places<'v>(
        &self,
        rank: u32,
        arg: &Arg,
        variable: Option<&Expr>,
        allowed: &'v Allowed,
    ) -> Vec<(Expr, &'v Allowed)> {
        let slots = arg
            .handles()
            .iter()
            .map(|handle| self.variables.handle(rank, *handle));
        match (variable, allowed) {
            (Some(array), Allowed::List(entries)) => (0..)
                .map(|i| c![array, format!("[{i}]")])
                .zip(entries)
                .collect(),
            (Some(variable), single) => vec![(variable.clone(), single)],
            (None, Allowed::List(entries)) => slots.zip(entries).collect(),
            (None, single) => slots.zip([single]).collect(),
        }
    }

    fn check_value(&self, rank: u32, param: &Param, place: Expr, allowed: &Allowed) -> Code {
        let number = if param.names == Names::Flag {
            c!["!!", &place]
        } else if param.ty == Type::Pointer {
            c!["(intptr_t)", &place]
        } else {
            place.clone()
        };
        match allowed {
            Allowed::Any | Allowed::List(_) => Code::new(),
            Allowed::Unchanged if param.ty == Type::Text => {
                self.check_value(rank, param, place, &Allowed::Text(UNSET_TEXT.into()))
            }
            Allowed::Unchanged => vec![expect_equal(number, integer(UNTOUCHED))],
            Allowed::AtLeast(least) => vec![expect_true(c![number, " >= ", integer(*least)])],
            Allowed::Chosen(_) => vec![expect_true(c![number, " != ", integer(UNTOUCHED)])],
            Allowed::AsChosen(output, _) => {
                vec![expect_equal(number, self.outputs[&(rank, *output)].clone())]
            }
            Allowed::Address(address) if param.ty == Type::Pointer => vec![expect_true(c![
                place,
                " == (void *)(",
                self.variables.pointer(rank, *address).expr,
                ")"
            ])],
            Allowed::Address(address) => vec![expect_equal(
                place,
                self.variables
                    .displacement(rank, Displacement::Absolute(*address)),
            )],
            Allowed::PointerTo(value) => {
                self.check_value(rank, param, c!["*(int *)", place], value)
            }
            Allowed::Int(value) if param.ty == Type::Pointer => {
                vec![expect_equal(number, c!["(intptr_t)", integer(*value)])]
            }
            Allowed::Int(value) => vec![expect_equal(number, integer(*value))],
            Allowed::OneOf(values) => {
                vec![expect_any(values.iter().map(|value| {
                    c!["(", &number, ") == (", integer(*value), ")"]
                }))]
            }
            Allowed::Text(text) => vec![expect_true(c![
                call("strcmp", [place, string(text)]),
                " == 0"
            ])],
            Allowed::Status { source, tag } => {
                let field =
                    |name: &str, value: i64| expect_equal(c![&place, ".", name], integer(value));
                let source = source.map(|source| field("MPI_SOURCE", source));
                let tag = tag.map(|tag| field("MPI_TAG", tag));
                source.into_iter().chain(tag).collect()
            }
            Allowed::Object(object) => self.check_object(param, place, object),
        }
    }

    fn check_object(&self, param: &Param, handle: Expr, object: &Object) -> Code {
        match object {
            Object::Named(named) => vec![expect_true(c![handle, " == ", named.name()])],
            Object::Group(ranks) => vec![expect_members(&MEMBERS, &handle, ranks)],
            Object::Comm(comm) => {
                let mut code = vec![
                    expect_equal(call(&RANK_IN, [handle.clone()]), Expr::int(comm.rank)),
                    expect_members(&LOCAL_GROUP, &handle, &comm.group),
                ];
                if !comm.remote.is_empty() {
                    code.push(expect_members(&REMOTE_GROUP, &handle, &comm.remote));
                }
                code
            }
            Object::Other => {
                let Type::Handle(kind) = param.ty else {
                    return Code::new();
                };
                // That a handle is not null is worth a line only where a failure was seen, and
                // for a request that has to survive a call. The communicator of a nonblocking
                // constructor need not be set yet.
                let has_failed = self
                    .request
                    .failure
                    .as_ref()
                    .is_some_and(|failure| failure.call.is_some());
                let survives = kind == Kind::Request && param.direction == Direction::InOut;
                if kind != Kind::Comm && (has_failed || survives) {
                    vec![expect_true(c![handle, " != ", Named::Null(kind).name()])]
                } else {
                    Code::new()
                }
            }
        }
    }
}
