//! A program in the form in which it is cut down: one list of all ranks' calls, whose arguments
//! name their buffers and handles by numbers that no edit changes.

use super::steps;
use mpiref_spec_model::Analysis;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::procedures::{Direction, Fact, Param, Procedure, Type};
use mpiref_spec_model::program::{self, Arg, CallRef, Displacement, Earlier, Handle};
use std::collections::HashMap;

#[derive(Clone)]
pub(super) struct Draft {
    pub ranks: u32,
    pub files: Vec<(String, Bytes)>,
    pub buffers: Vec<Buffer>,
    /// Each rank's are in its order.
    pub calls: Vec<Call>,
    /// The expectation that makes a run hold a rank back, if the failure needs that.
    pub wait: Option<Waiting>,
}

#[derive(Clone)]
pub(super) struct Buffer {
    pub rank: u32,
    /// The type of all its elements, or `unsigned char`.
    pub basic: Basic,
    pub bytes: u64,
    /// Without any, its values count up from a start that depends on the rank.
    pub contents: Option<Bytes>,
}

#[derive(Clone)]
pub(super) struct Call {
    /// Where it stood in the original program.
    pub id: CallRef,
    pub rank: u32,
    /// Shared by calls that meet, and so can only be left out together.
    pub unit: usize,
    /// The collective operation that it starts.
    pub operation: Option<usize>,
    pub procedure: &'static Procedure,
    pub polls_once: bool,
    /// One of each for each parameter.
    pub inputs: Vec<Value>,
    pub outputs: Vec<Value>,
    /// Done just before it.
    pub stores: Vec<Store>,
}

#[derive(Clone)]
pub(super) struct Store {
    pub buffer: usize,
    pub at: u64,
    pub bytes: Bytes,
}

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub call: CallRef,
    pub held: CallRef,
    /// Otherwise it must not.
    pub must: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Absent,
    Int(i64),
    /// A name of MPI's or of the language's.
    Word(&'static str),
    Text(String),
    Hints(Vec<(String, String)>),
    Address {
        buffer: usize,
        offset: i64,
    },
    Variable(Variable),
    List(Vec<Value>),
}

/// Something that a call puts out, with the rank that it had in the original program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Handle(u32, u32),
    Integer(u32, u32, u32),
}

impl Value {
    /// Its entries, or else itself.
    pub fn entries(&self) -> &[Value] {
        match self {
            Value::List(entries) => entries,
            single => std::slice::from_ref(single),
        }
    }

    pub fn entries_mut(&mut self) -> &mut [Value] {
        match self {
            Value::List(entries) => entries,
            single => std::slice::from_mut(single),
        }
    }
}

fn variables(values: &[Value]) -> impl Iterator<Item = Variable> {
    let entries = values.iter().flat_map(Value::entries);
    entries.filter_map(|value| match value {
        Value::Variable(variable) => Some(*variable),
        _ => None,
    })
}

impl Call {
    pub fn uses(&self) -> impl Iterator<Item = Variable> {
        variables(&self.inputs)
    }

    pub fn makes(&self) -> impl Iterator<Item = Variable> {
        variables(&self.outputs)
    }

    pub fn arguments(&self) -> impl Iterator<Item = (&'static Param, &Value)> {
        self.procedure.params.iter().zip(&self.inputs)
    }

    pub fn arguments_mut(&mut self) -> impl Iterator<Item = (&'static Param, &mut Value)> {
        self.procedure.params.iter().zip(&mut self.inputs)
    }

    /// The buffers that it points into, each with the parameter.
    pub fn buffers(&self) -> impl Iterator<Item = (&'static Param, usize)> {
        self.arguments().flat_map(|(param, value)| {
            value.entries().iter().filter_map(move |entry| match entry {
                Value::Address { buffer, .. } => Some((param, *buffer)),
                _ => None,
            })
        })
    }

    /// Whether it only commits, completes or frees what other calls have made.
    pub fn follows(&self) -> bool {
        let changes_handle = |param: &Param| {
            param.direction == Direction::InOut && matches!(param.ty, Type::Handle(_))
        };
        let procedure = self.procedure;
        procedure.completes().is_some()
            || procedure.params.iter().any(changes_handle) && !procedure.is(Fact::Starts)
    }

    /// Keeps some entries of each list that has `len`, and mends the integer that gives the length.
    pub fn shorten_lists(&mut self, len: usize, keeps: impl Fn(usize) -> bool) {
        let left = (0..len).filter(|&index| keeps(index)).count();
        let is_long = |value: &Value| matches!(value, Value::List(all) if all.len() == len);
        let Some(first) = self.inputs.iter().position(is_long) else {
            return;
        };
        let mut before = self.inputs[..first].iter_mut();
        if let Some(length) = before.find(|value| **value == Value::Int(len as i64)) {
            *length = Value::Int(left as i64);
        }
        for value in self.inputs.iter_mut().chain(&mut self.outputs) {
            if is_long(value) {
                let numbered = value.entries().iter().cloned().enumerate();
                let kept = numbered.filter(|(index, _)| keeps(*index));
                *value = Value::List(kept.map(|(_, entry)| entry).collect());
            }
        }
    }
}

fn buffer_of(rank: u32, buffer: &program::Buffer, platform: &Platform) -> Buffer {
    let runs = &buffer.element.runs;
    let bytes = buffer.initial.len();
    let is_throughout = |basic: &Basic| {
        let fits = |bytes: i64| bytes % platform.size(*basic) as i64 == 0;
        fits(bytes as i64)
            && fits(buffer.element.extent)
            && (runs.iter()).all(|run| run.basic == *basic && fits(run.offset - buffer.first_byte))
    };
    let basic = runs.first().map(|run| run.basic).filter(is_throughout);
    Buffer {
        rank,
        basic: basic.unwrap_or(Basic::UnsignedChar),
        bytes,
        contents: Some(buffer.initial.clone()),
    }
}

/// `first_buffer` is the number of the rank's first in the draft.
fn value_of(arg: &Arg, rank: u32, first_buffer: usize) -> Value {
    let address = |address: program::Address| Value::Address {
        buffer: first_buffer + address.buffer as usize,
        offset: address.offset,
    };
    let handle = |handle: &Handle| match *handle {
        Handle::Named(named) => Value::Word(named.name()),
        Handle::Slot(slot) => Value::Variable(Variable::Handle(rank, slot)),
    };
    let displacement = |entry| match entry {
        Displacement::Bytes(bytes) => Value::Int(bytes),
        Displacement::Absolute(absolute) => address(absolute),
    };
    match arg {
        Arg::Int(value) => Value::Int(*value),
        Arg::Earlier(Earlier { call, param }) => {
            Value::Variable(Variable::Integer(rank, *call, *param))
        }
        Arg::Ints(values) => Value::List(values.iter().copied().map(Value::Int).collect()),
        Arg::Address(own) => address(*own),
        Arg::Displacements(all) => Value::List(all.iter().map(displacement).collect()),
        Arg::InPlace => Value::Word("MPI_IN_PLACE"),
        Arg::Bottom => Value::Word("MPI_BOTTOM"),
        Arg::Null => Value::Word("NULL"),
        Arg::Unweighted => Value::Word("MPI_UNWEIGHTED"),
        Arg::WeightsEmpty => Value::Word("MPI_WEIGHTS_EMPTY"),
        Arg::Handle(one) => handle(one),
        Arg::Handles(many) => Value::List(many.iter().map(handle).collect()),
        Arg::Info(hints) => Value::Hints(hints.clone()),
        Arg::Text(text) => Value::Text(text.clone()),
        Arg::Callback(callback) => Value::Word(callback.name()),
        Arg::Out | Arg::OutInts(_) => Value::Absent,
    }
}

fn call_of(id: CallRef, call: &program::Call, first_buffer: usize) -> Call {
    let procedure = call.procedure();
    let mut inputs = Vec::new();
    let mut outputs = Vec::new();
    for (position, (param, arg)) in (0..).zip(procedure.params.iter().zip(&call.args)) {
        let value = value_of(arg, id.rank, first_buffer);
        outputs.push(match param.ty {
            _ if !param.is_result() => Value::Absent,
            Type::Handle(_) => value.clone(),
            _ => Value::Variable(Variable::Integer(id.rank, id.index, position)),
        });
        inputs.push(if param.is_input() {
            value
        } else {
            Value::Absent
        });
    }
    let store = |store: &program::Store| Store {
        buffer: first_buffer + store.buffer as usize,
        at: store.at,
        bytes: store.bytes.clone(),
    };
    Call {
        id,
        rank: id.rank,
        unit: 0,
        operation: None,
        procedure,
        polls_once: call.polls_once && procedure.polled().is_some(),
        inputs,
        outputs,
        stores: call.stores.iter().map(store).collect(),
    }
}

/// Gives the same unit to calls that meet, directly or through others.
fn join_units(calls: &mut [Call], analysis: &Analysis) {
    let places: HashMap<CallRef, usize> = calls.iter().map(|call| call.id).zip(0..).collect();
    let mut leaders: Vec<usize> = (0..calls.len()).collect();
    fn leader(leaders: &mut [usize], mut place: usize) -> usize {
        while leaders[place] != place {
            leaders[place] = leaders[leaders[place]];
            place = leaders[place];
        }
        place
    }
    for meeting in analysis.meetings() {
        let mut members = meeting.iter().map(|call| places[call]);
        let Some(first) = members.next() else {
            continue;
        };
        for other in members {
            let joined = leader(&mut leaders, other);
            leaders[joined] = leader(&mut leaders, first);
        }
    }
    for (place, call) in calls.iter_mut().enumerate() {
        call.unit = leader(&mut leaders, place);
    }
    for (number, operation) in analysis.operations.iter().enumerate() {
        for (start, _) in operation {
            calls[places[start]].operation = Some(number);
        }
    }
}

impl Draft {
    pub fn new(analysis: &Analysis, platform: &Platform) -> Draft {
        let program = &analysis.program;
        let mut buffers = Vec::new();
        let mut calls = Vec::new();
        for (rank, own) in (0..).zip(&program.ranks) {
            for (index, call) in (0..).zip(&own.calls) {
                calls.push(call_of(CallRef { rank, index }, call, buffers.len()));
            }
            let own = own.buffers.iter();
            buffers.extend(own.map(|buffer| buffer_of(rank, buffer, platform)));
        }
        join_units(&mut calls, analysis);
        let ranks = program.ranks.len() as u32;
        let steps = steps::align(&calls, ranks);
        Draft {
            ranks,
            files: program.files.clone(),
            buffers,
            calls: steps.into_iter().flatten().cloned().collect(),
            wait: None,
        }
    }

    /// The call at a place of the program that this draft is written as.
    pub fn call_at(&self, at: CallRef) -> Option<&Call> {
        let mut own = self.calls.iter().filter(|call| call.rank == at.rank);
        own.nth(at.index as usize)
    }

    /// Leaves out the other calls. What was stored before one is stored before its rank's next.
    pub fn retain(&mut self, mut keeps: impl FnMut(&mut Call) -> bool) {
        let mut waiting: Vec<Vec<Store>> = vec![Vec::new(); self.ranks as usize];
        self.calls.retain_mut(|call| {
            let stores = &mut waiting[call.rank as usize];
            stores.append(&mut call.stores);
            let is_kept = keeps(call);
            if is_kept {
                call.stores = std::mem::take(stores);
            }
            is_kept
        });
        self.settle_stores();
    }

    /// What is stored into a buffer before its first use is what it starts with.
    fn settle_stores(&mut self) {
        let mut is_used = vec![false; self.buffers.len()];
        for call in &mut self.calls {
            for store in call.stores.extract_if(.., |store| !is_used[store.buffer]) {
                if let Some(contents) = &mut self.buffers[store.buffer].contents {
                    contents.write(store.at, &store.bytes, 0..store.bytes.len());
                }
            }
            for (_, buffer) in call.buffers() {
                is_used[buffer] = true;
            }
        }
    }
}
