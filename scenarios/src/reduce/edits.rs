//! Making the calls of a draft simpler. An edit knows no rule: it may spoil the program, and is
//! then refused by the model.

use super::draft::{Call, Draft, Value, Variable};
use super::steps;
use itertools::Itertools;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::constants::{self, Kind};
use mpiref_spec_model::procedures::{Direction, Fact, Form, Param, Procedure, Type};
use mpiref_spec_model::program::{CallRef, FILLER};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// A draft of more steps is edited only a procedure at a time.
const MOST_STEPS: usize = 64;

/// The calls that an edit applies to.
type Scope = Rc<HashSet<CallRef>>;

#[derive(Clone)]
pub(super) enum Edit {
    /// Gives some buffers plain values, and stores nothing into them.
    PlainData(Vec<usize>),
    NoFile(usize),
    /// Without a key, no hints at all.
    NoHint(Option<String>),
    Blocking(Scope),
    /// Uses a datatype or a communicator in place of the one that is made from it.
    Bypass(Scope),
    Shorten(Scope, Part),
    Lower(Scope, Which, How),
}

/// What is left of the lists of a call.
#[derive(Clone, Copy)]
pub(super) enum Part {
    FirstHalf,
    SecondHalf,
    AllButLast,
    AllButFirst,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Which {
    All,
    Equal(i64),
    Of(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum How {
    /// 1 for a count, and 0 for a displacement.
    Least,
    To(i64),
    Divided(i64),
    ByAQuarter,
}

const HOWS: [How; 6] = [
    How::Least,
    How::To(2),
    How::To(4),
    How::Divided(16),
    How::Divided(2),
    How::ByAQuarter,
];

impl How {
    fn lower(self, param: &Param, value: i64) -> i64 {
        match self {
            How::Least => param.is_count().into(),
            How::To(bound) => value.min(bound),
            How::Divided(divisor) => (value / divisor).max(param.is_count().into()),
            How::ByAQuarter => value - value / 16 * 4,
        }
    }
}

/// The counts and displacements of a call, but for the length of its lists.
fn amounts(call: &mut Call) -> Vec<(&'static Param, &mut i64)> {
    let length = list_length(call).map(|len| Value::Int(len as i64));
    let mut all = Vec::new();
    for (param, value) in call.arguments_mut() {
        if !param.is_amount() || Some(&*value) == length.as_ref() && all.is_empty() {
            continue;
        }
        for entry in value.entries_mut() {
            if let Value::Int(amount @ 1..) = entry
                && !constants::is_named(*amount)
            {
                all.push((param, amount));
            }
        }
    }
    all
}

/// The length of the lists of a local call, such as the constructor of a datatype.
fn list_length(call: &Call) -> Option<usize> {
    let mut inputs = call.inputs.iter().filter(|_| call.operation.is_none());
    inputs.find_map(|value| match value {
        Value::List(entries) => Some(entries.len()),
        _ => None,
    })
}

fn scope<'a>(calls: impl IntoIterator<Item = &'a Call>) -> Scope {
    Rc::new(calls.into_iter().map(|call| call.id).collect())
}

/// The calls of each procedure, and those of each step together with the calls that they meet.
fn scopes(draft: &Draft) -> Vec<Scope> {
    let procedures = draft.calls.iter().map(|call| call.procedure.id).unique();
    let of_procedure = |id| scope(draft.calls.iter().filter(|call| call.procedure.id == id));
    let mut all: Vec<_> = procedures.map(of_procedure).collect();
    let steps = steps::align(&draft.calls, draft.ranks);
    for step in steps.iter().filter(|_| steps.len() <= MOST_STEPS) {
        let meets = |call: &&Call| step.iter().any(|own| own.unit == call.unit);
        let own = scope(draft.calls.iter().filter(meets));
        if !all.contains(&own) {
            all.push(own);
        }
    }
    all
}

fn lowerings(draft: &Draft, scope: &Scope) -> Vec<Edit> {
    /// Of a long list, only the largest values get an edit of their own.
    const VALUES: usize = 8;
    let mut values = Vec::new();
    let mut params = Vec::new();
    for call in draft.calls.iter().filter(|call| scope.contains(&call.id)) {
        for (param, amount) in amounts(&mut call.clone()) {
            values.push(*amount);
            params.push(param.name);
        }
    }
    let values = values.into_iter().sorted().dedup().collect_vec();
    let largest = values.iter().rev().take(VALUES).copied();
    let whiches = (!values.is_empty()).then_some(Which::All).into_iter();
    whiches
        .chain(largest.map(Which::Equal))
        .chain(params.into_iter().unique().map(Which::Of))
        .cartesian_product(HOWS)
        .map(|(which, how)| Edit::Lower(scope.clone(), which, how))
        .collect()
}

/// Every edit that could make a draft simpler, those that take away most first.
pub(super) fn all(draft: &Draft) -> Vec<Edit> {
    let mut edits = vec![Edit::plain_data(draft), Edit::NoHint(None)];
    edits.extend((0..draft.files.len()).map(Edit::NoFile));
    for value in draft.calls.iter().flat_map(|call| &call.inputs) {
        if let Value::Hints(hints) = value {
            edits.extend(hints.iter().map(|(key, _)| Edit::NoHint(Some(key.clone()))));
        }
    }
    let scopes = scopes(draft);
    for scope in &scopes {
        edits.extend([Edit::Bypass(scope.clone()), Edit::Blocking(scope.clone())]);
        let parts = [
            Part::FirstHalf,
            Part::SecondHalf,
            Part::AllButLast,
            Part::AllButFirst,
        ];
        edits.extend(parts.map(|part| Edit::Shorten(scope.clone(), part)));
    }
    for scope in [scope(&draft.calls)].iter().chain(&scopes) {
        edits.extend(lowerings(draft, scope));
    }
    let used = draft.calls.iter().flat_map(Call::buffers);
    let used = used.map(|(_, buffer)| buffer).unique();
    edits.extend(used.map(|buffer| Edit::PlainData(vec![buffer])));
    edits
}

impl Edit {
    pub fn plain_data(draft: &Draft) -> Edit {
        Edit::PlainData((0..draft.buffers.len()).collect())
    }

    pub fn of(&self, draft: &Draft) -> Draft {
        let mut draft = draft.clone();
        match self {
            Edit::PlainData(buffers) => plain_data(&mut draft, buffers),
            Edit::NoFile(index) => drop(draft.files.remove(*index)),
            Edit::NoHint(key) => drop_hint(&mut draft, key.as_deref()),
            Edit::Blocking(scope) => {
                within(&mut draft, scope).for_each(make_blocking);
                draft.drop_orphans();
            }
            Edit::Bypass(scope) => bypass(&mut draft, scope),
            Edit::Shorten(scope, part) => {
                within(&mut draft, scope).for_each(|call| shorten(call, *part))
            }
            Edit::Lower(scope, which, how) => {
                for (param, amount) in within(&mut draft, scope).flat_map(amounts) {
                    if [Which::All, Which::Equal(*amount), Which::Of(param.name)].contains(which) {
                        *amount = how.lower(param, *amount);
                    }
                }
            }
        }
        draft
    }
}

fn within<'a>(draft: &'a mut Draft, scope: &'a Scope) -> impl Iterator<Item = &'a mut Call> {
    let calls = draft.calls.iter_mut();
    calls.filter(|call| scope.contains(&call.id))
}

/// A buffer that is only received into gets no values.
fn plain_data(draft: &mut Draft, buffers: &[usize]) {
    let used = draft.calls.iter().flat_map(Call::buffers);
    let read = used.filter(|(param, _)| param.direction != Direction::Out);
    let read: HashSet<_> = read.map(|(_, buffer)| buffer).collect();
    let in_place = Value::Word("MPI_IN_PLACE");
    let has_in_place = draft.calls.iter().any(|it| it.inputs.contains(&in_place));
    for index in buffers {
        let buffer = &mut draft.buffers[*index];
        let is_read = has_in_place || read.contains(index);
        buffer.contents = (!is_read).then(|| Bytes::repeat(&[FILLER], buffer.bytes));
    }
    let buffers: HashSet<_> = buffers.iter().collect();
    for call in &mut draft.calls {
        call.stores.retain(|store| !buffers.contains(&store.buffer));
    }
}

fn drop_hint(draft: &mut Draft, key: Option<&str>) {
    for value in draft.calls.iter_mut().flat_map(|call| &mut call.inputs) {
        if let Value::Hints(hints) = value {
            hints.retain(|(own, _)| key.is_some_and(|key| key != own));
            if hints.is_empty() {
                *value = Value::Word("MPI_INFO_NULL");
            }
        }
    }
}

fn make_blocking(call: &mut Call) {
    let old = call.procedure;
    let is_twin = |other: &&Procedure| other.base == old.base && other.form == Form::Blocking;
    let twin = Procedure::all().iter().find(is_twin);
    let Some(twin) = twin.filter(|_| old.form == Form::Nonblocking || old.large) else {
        return;
    };
    let moved = |values: &[Value]| {
        let own = |param: &Param| old.position(param.name).map(|at| values[at].clone());
        let params = twin.params.iter();
        params.map(|it| own(it).unwrap_or(Value::Absent)).collect()
    };
    call.inputs = moved(&call.inputs);
    call.outputs = moved(&call.outputs);
    call.procedure = twin;
}

fn shorten(call: &mut Call, part: Part) {
    let Some(len @ 2..) = list_length(call).filter(|_| !call.follows()) else {
        return;
    };
    let kept = match part {
        Part::FirstHalf => 0..len / 2,
        Part::SecondHalf => len / 2..len,
        Part::AllButLast => 0..len - 1,
        Part::AllButFirst => 1..len,
    };
    call.shorten_lists(len, |index| kept.contains(&index));
}

/// The datatype or the communicator that a call makes, and the one that it is made from.
fn descent(call: &Call) -> Option<(Variable, Value)> {
    [Kind::Datatype, Kind::Comm].into_iter().find_map(|kind| {
        let made = call
            .procedure
            .params
            .iter()
            .position(|it| it.puts_out(kind));
        let Value::Variable(made) = call.outputs[made?] else {
            return None;
        };
        let mut arguments = call.arguments();
        let (_, parents) =
            arguments.find(|(param, _)| param.ty == Type::Handle(kind) && param.is_input())?;
        Some((made, parents.entries().first()?.clone()))
    })
}

fn bypass(draft: &mut Draft, scope: &Scope) {
    let mut parents = HashMap::new();
    draft.retain(|call| {
        let is_bypassed = call.uses().any(|used| parents.contains_key(&used));
        for entry in call.inputs.iter_mut().flat_map(Value::entries_mut) {
            if let Value::Variable(variable) = entry
                && let Some(parent) = parents.get(variable)
            {
                *entry = Value::clone(parent);
            }
        }
        if let Some((made, parent)) = descent(call).filter(|_| scope.contains(&call.id)) {
            parents.insert(made, parent);
            return false;
        }
        // A derived parent is committed in its child's place, and nothing is freed twice.
        let is_needless = call.procedure.is(Fact::Frees) || call.uses().next().is_none();
        !(is_bypassed && call.follows() && is_needless)
    });
    draft.drop_orphans();
}
