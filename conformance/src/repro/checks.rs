//! Statements that compare what a call did with what the standard allows.

use super::Printer;
use super::calls::Made;
use super::text::{Code, Part, invoke, string};
use super::variables::integer;
use mpiref_shim::c;
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::observation::Object;
use mpiref_spec_model::procedures::{Direction, Names, Param, Type};
use mpiref_spec_model::program::{Arg, CallRef};
use mpiref_spec_model::{Allowed, Outcome};

/// With more allowed outcomes than this, a call goes unchecked.
const MOST_OUTCOMES: usize = 120;

/// Joins the checks of outcomes, of which one has to hold. Each comes with its executions.
pub(super) fn one_of(outcomes: Vec<(Code, u64)>, is_exhaustive: bool) -> Code {
    if outcomes.len() > MOST_OUTCOMES {
        let note = format!(
            "{{ /* The standard allows {} outcomes here. */ }}\n",
            outcomes.len()
        );
        return vec![note.into()];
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
    for (i, (code, executions)) in distinct.into_iter().enumerate() {
        let name = if i == 0 { "either" } else { "or_else" };
        invoke(&mut joined, name, [format!("{executions:#x}").into()]);
        joined.extend(code);
    }
    invoke(&mut joined, "no_other", []);
    joined
}

fn expect_true(code: &mut Code, condition: String) {
    invoke(code, "EXPECT_TRUE", [condition.into()]);
}

impl Printer<'_> {
    /// Without `closely`, only buffers that the call changes and errors are checked.
    pub(super) fn check(&mut self, step: &[CallRef], made: &Made, closely: bool) {
        let expected = self.expected;
        let outcomes = |at: &CallRef| &expected.calls[at.rank as usize][at.index as usize];
        let ranks = || step.iter().map(|at| at.rank);
        if step.iter().all(|at| outcomes(at).len() == 1) {
            let sections: Vec<_> = step
                .iter()
                .map(|at| self.sections(*at, made, &outcomes(at)[0].0, closely))
                .collect();
            for i in 0..sections[0].len() {
                self.body.each(
                    ranks()
                        .zip(sections.iter().map(|parts| parts[i].clone()))
                        .collect(),
                );
            }
        } else {
            // What a library chooses here narrows what it may do later, so all of it counts.
            let codes = step.iter().map(|at| {
                let checks = |(outcome, executions): &(Outcome, u64)| {
                    (
                        self.sections(*at, made, outcome, true).concat(),
                        *executions,
                    )
                };
                one_of(
                    outcomes(at).iter().map(checks).collect(),
                    expected.exhaustive,
                )
            });
            self.body.each(ranks().zip(codes).collect());
        }
        for at in step {
            for (i, buffer) in self.program.call(*at).watch.iter().enumerate() {
                self.known[at.rank as usize][*buffer as usize] = match &outcomes(at)[..] {
                    [(only, _)] => only.buffers.get(i).cloned(),
                    _ => None,
                };
            }
        }
    }

    /// The checks of one outcome: the outputs first, then one section for each buffer variable.
    fn sections(&self, at: CallRef, made: &Made, outcome: &Outcome, closely: bool) -> Vec<Code> {
        let call = self.program.call(at);
        let mut code = Code::new();
        match (&made.code, &outcome.error) {
            (None, _) => {}
            (Some(name), None) => {
                invoke(&mut code, "EXPECT_EQ", [name.into(), "MPI_SUCCESS".into()])
            }
            (Some(name), Some(classes)) => match &classes[..] {
                [] => expect_true(&mut code, format!("{name} != MPI_SUCCESS")),
                [class] => invoke(
                    &mut code,
                    "EXPECT_EQ",
                    [format!("error_class({name})").into(), (*class).into()],
                ),
                _ => {
                    let tests: Vec<_> = classes
                        .iter()
                        .map(|class| format!("error_class({name}) == {class}"))
                        .collect();
                    expect_true(&mut code, tests.join(" || "));
                }
            },
        }
        let mut allowed = outcome.outputs.iter();
        for ((param, arg), variable) in call
            .procedure()
            .params
            .iter()
            .zip(&call.args)
            .zip(&made.variables)
        {
            if !closely || outcome.error.is_some() {
                break;
            }
            if let Some(allowed) = param.is_recorded().then(|| allowed.next()).flatten() {
                self.check_output(
                    &mut code,
                    at.rank,
                    (param, arg),
                    variable.as_deref(),
                    allowed,
                );
            }
            match (variable, arg) {
                (Some(name), Arg::OutInts(count)) => {
                    invoke(
                        &mut code,
                        "EXPECT",
                        [format!("&{name}[{count}]").into(), "unset".into()],
                    );
                }
                (Some(name), Arg::Ints(_) | Arg::Displacements(_))
                    if self.strays
                        && param.direction == Direction::In
                        && *arg != Arg::Ints(Vec::new()) =>
                {
                    let entries = self.entries(at.rank, arg).unwrap_or_default();
                    invoke(
                        &mut code,
                        "EXPECT",
                        [name.into()].into_iter().chain(entries),
                    );
                }
                _ => {}
            }
        }
        let mut sections = vec![Code::new(); self.variables.buffers.len()];
        for (&buffer, data) in call.watch.iter().zip(&outcome.buffers) {
            let is_unchanged = self.known[at.rank as usize][buffer as usize].as_ref() == Some(data);
            let name = &self.program.names
                [self.program.ranks[at.rank as usize].buffers[buffer as usize].name as usize];
            let is_open = self.expected.calls[at.rank as usize][at.index as usize].len() > 1;
            if self.thorough || is_open || !is_unchanged || self.wrong_buffer == Some(name) {
                sections[self.variables.index(at.rank, buffer)] =
                    self.variables.view(at.rank, buffer).check(data);
            }
        }
        sections.insert(0, code);
        sections
    }

    fn check_output(
        &self,
        code: &mut Code,
        rank: u32,
        (param, arg): (&Param, &Arg),
        variable: Option<&str>,
        allowed: &Allowed,
    ) {
        let handles = c::handles_of(arg);
        let place = |i: Option<usize>| match (variable, i) {
            (Some(name), Some(i)) => Some(format!("{name}[{i}]")),
            (Some(name), None) => Some(name.into()),
            (None, i) => Some(self.variables.handle(rank, *handles.get(i.unwrap_or(0))?)),
        };
        let entries: Vec<_> = match allowed {
            Allowed::List(entries) => entries
                .iter()
                .enumerate()
                .map(|(i, entry)| (place(Some(i)), entry))
                .collect(),
            single => vec![(place(None), single)],
        };
        for (place, allowed) in entries {
            if let Some(place) = place {
                self.check_value(code, param, place, allowed);
            }
        }
    }

    fn check_value(&self, code: &mut Code, param: &Param, place: String, allowed: &Allowed) {
        let members = |code: &mut Code, list: String, ranks: &[u32]| {
            let ranks = ranks.iter().map(|&rank| Part::Int(rank.into()));
            invoke(
                code,
                "EXPECT",
                [list.into()]
                    .into_iter()
                    .chain(ranks)
                    .chain([Part::Int(-1)]),
            );
        };
        let number = if param.names == Names::Flag {
            format!("!!{place}")
        } else {
            place.clone()
        };
        match allowed {
            Allowed::Any | Allowed::List(_) => {}
            Allowed::Int(value) => invoke(code, "EXPECT_EQ", [number.into(), integer(*value)]),
            Allowed::OneOf(values) => {
                let tests: Vec<_> = values
                    .iter()
                    .map(|value| format!("({number}) == ({})", integer(*value)))
                    .collect();
                expect_true(code, tests.join(" || "));
            }
            Allowed::Text(text) => {
                expect_true(code, format!("strcmp({place}, {}) == 0", string(text)))
            }
            Allowed::Status { source, tag } => {
                for (field, value) in [("MPI_SOURCE", source), ("MPI_TAG", tag)] {
                    if let Some(value) = value {
                        invoke(
                            code,
                            "EXPECT_EQ",
                            [format!("{place}.{field}").into(), integer(*value)],
                        );
                    }
                }
            }
            Allowed::Object(Object::Named(named)) => {
                expect_true(code, format!("{place} == {}", named.name()))
            }
            Allowed::Object(Object::Group(ranks)) => {
                members(code, format!("members({place})"), ranks)
            }
            Allowed::Object(Object::Comm(comm)) => {
                invoke(
                    code,
                    "EXPECT_EQ",
                    [format!("rank_in({place})").into(), Part::Int(comm.rank)],
                );
                members(code, format!("local_group({place})"), &comm.group);
                if !comm.remote.is_empty() {
                    members(code, format!("remote_group({place})"), &comm.remote);
                }
            }
            // The communicator of MPI_Comm_idup need not be set yet.
            Allowed::Object(Object::Other) => match param.ty {
                Type::Handle(kind)
                    if kind != Kind::Comm
                        && (self.focus.is_some()
                            || param.direction == Direction::InOut && kind == Kind::Request) =>
                {
                    expect_true(code, format!("{place} != {}", Named::Null(kind).name()));
                }
                _ => {}
            },
        }
    }
}
