//! Writes the calls of a live run as a scenario.
//!
//! A scenario makes the same calls whatever a library chooses, and a real program does not. So the
//! choices of this execution are written into the calls: a wildcard becomes the source that it
//! matched, `reorder` becomes 0, a poll that found nothing is left out, and a call that picks among
//! requests gets only those that it picked. Calls that need a function of the program's, or that
//! have no bearing on communication, are left out too.

mod buffers;
mod text;

use super::frames::Frame;
use crate::machine::{Machine, Object, Region, Returned};
use crate::procedures::{Direction, Fact, Param, Procedure, Type, Until, Word};
use crate::program::allowed::Allowed;
use crate::program::{Arg, CallRef, Handle, spell_hints, spell_text};
use crate::settings::limits;
use crate::standard::constants::{ANY_SOURCE, Kind, Named};
use buffers::{Copy, Use};
use foldhash::HashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// The data of a longer transfer, or of a longer file, is not kept.
const DATA: u64 = 1 << 16;

#[derive(Default)]
pub struct Recording {
    ranks: Vec<Track>,
    /// By their real names: what each held before the run, if it was there and is short.
    files: BTreeMap<String, Option<Vec<u8>>>,
    calls: usize,
}

#[derive(Default)]
struct Track {
    steps: Vec<Step>,
    uses: Vec<Use>,
    /// The variable that has the handle in each slot, and how many there have been.
    names: HashMap<u32, String>,
    named: usize,
    /// What the call that is being entered has read so far.
    reads: Option<Vec<Copy>>,
    /// By the index of each call that has a wildcard or has not returned, its step.
    open: HashMap<u32, usize>,
}

enum Step {
    Call(Statement),
    Wrote(Copy),
    /// A poll that has found nothing, or a call that has had no effect.
    Nothing,
}

struct Statement {
    procedure: &'static Procedure,
    /// One for each parameter. For an output, its name.
    args: Vec<Value>,
    reads: Vec<Copy>,
    /// For each buffer argument with data: its pointer, and where the data starts.
    firsts: Vec<(i64, i64)>,
    remark: &'static str,
}

#[derive(Clone)]
enum Value {
    Word(String),
    Words(Vec<String>),
    Int(i64),
    Ints(Vec<i64>),
    Pointer(i64),
    File(String),
    /// An output that is no handle.
    Unnamed,
}

fn is_written(procedure: &Procedure) -> bool {
    let is_foreign = |param: &Param| match param.ty {
        Type::Function(_) | Type::ConversionFunction | Type::Unread(_) => true,
        Type::Pointer => param.word != Word::Attached,
        Type::Handle(Kind::Errhandler) => true,
        Type::Handle(Kind::Info) => !param.is_hints(),
        Type::Handle(Kind::Status) => param.direction != Direction::Out,
        _ => matches!(param.word, Word::Keyval | Word::ErrorCode | Word::Location),
    };
    procedure.live_only().is_none() && !procedure.params.iter().any(is_foreign)
}

impl Track {
    fn name(&self, kind: Kind, handle: Handle) -> String {
        match handle {
            Handle::Named(named) => named.name().into(),
            Handle::Slot(slot) => match self.names.get(&slot) {
                Some(name) => name.clone(),
                None => Named::Null(kind).name().into(),
            },
        }
    }

    fn new_name(&mut self, kind: Kind) -> String {
        self.named += 1;
        format!(
            "{}{}",
            kind.c_type()["MPI_".len()..].to_lowercase(),
            self.named
        )
    }

    fn value(&mut self, m: &Machine, frame: &Frame, position: usize) -> Value {
        let param = &frame.procedure().params[position];
        let word = |text: &str| Value::Word(text.into());
        match (param.ty, &frame.call.args[position]) {
            (Type::Handle(Kind::Status), _) => Value::Unnamed,
            (Type::Handle(kind), _) if param.direction == Direction::Out => {
                Value::Word(self.new_name(kind))
            }
            (Type::Handle(Kind::Info), &Arg::Handle(Handle::Slot(slot))) => match m.object(slot) {
                Object::Info(info) => Value::Word(spell_hints(&info.pairs)),
                _ => word("MPI_INFO_NULL"),
            },
            (Type::Handle(kind), &Arg::Handle(handle)) => Value::Word(self.name(kind, handle)),
            (Type::Handle(kind), Arg::Handles(handles)) => {
                Value::Words(handles.iter().map(|&it| self.name(kind, it)).collect())
            }
            (Type::Pointer, &Arg::Int(address)) if address > 0 => Value::Pointer(address),
            (_, Arg::Int(value)) => Value::Int(*value),
            (_, Arg::Ints(values)) => Value::Ints(values.clone()),
            (_, Arg::Address(address)) => Value::Pointer(address.code()),
            (_, Arg::Bottom) => word("MPI_BOTTOM"),
            (_, Arg::InPlace) => word("MPI_IN_PLACE"),
            (_, Arg::Unweighted) => word("MPI_UNWEIGHTED"),
            (_, Arg::WeightsEmpty) => word("MPI_WEIGHTS_EMPTY"),
            (_, Arg::Text(name)) if param.name == "filename" => {
                let real = m.host.and_then(|host| host.file_name(m.rank, name).ok());
                Value::File(real.unwrap_or_else(|| name.clone()))
            }
            (_, Arg::Text(text)) => Value::Word(spell_text(text)),
            _ => Value::Unnamed,
        }
    }
}

impl Statement {
    fn arg(&mut self, name: &str) -> Option<&mut Value> {
        self.procedure
            .position(name)
            .map(|position| &mut self.args[position])
    }

    /// Replaces what a scenario cannot have.
    fn simplify(&mut self) {
        if let Some(reorder @ Value::Int(1..)) = self.arg("reorder") {
            *reorder = Value::Int(0);
            self.remark = "the program allows reordering";
        }
        if self.procedure.is(Fact::CreatesOperation) {
            let commutes = !matches!(self.args[1], Value::Int(0));
            self.args[0] = Value::Word(if commutes { "add" } else { "first" }.into());
            self.remark = "in place of the program's function";
        }
    }

    /// Leaves only the requests at these places in its list.
    fn keep_requests(&mut self, places: &[i64]) {
        if let Some(Value::Words(requests)) = self.arg("requests") {
            for (place, request) in (0..).zip(requests) {
                if !places.contains(&place) {
                    *request = Named::Null(Kind::Request).name().into();
                }
            }
        }
    }
}

/// The places of the requests that an any or a some call has picked.
fn picked(procedure: &Procedure, values: &[Allowed]) -> Option<Vec<i64>> {
    let entries = match (procedure.completes()?, values) {
        (Until::Any, [index]) => std::slice::from_ref(index),
        (Until::Some, [_, Allowed::List(indices)]) => indices,
        _ => return None,
    };
    let place = |entry: &Allowed| {
        if let Allowed::Int(place) = entry {
            Some(*place)
        } else {
            None
        }
    };
    Some(entries.iter().filter_map(place).collect())
}

impl Recording {
    pub(super) fn new(ranks: usize) -> Recording {
        Recording {
            ranks: (0..ranks).map(|_| Track::default()).collect(),
            ..Recording::default()
        }
    }

    fn is_full(&self) -> bool {
        self.calls > limits::CALLS
    }

    /// The current rank is about to enter a call.
    pub(super) fn begin(&mut self, m: &Machine, frame: &Frame) {
        let procedure = frame.procedure();
        if self.is_full() || !is_written(procedure) {
            return;
        }
        let track = &mut self.ranks[m.rank];
        let args: Vec<_> = (0..procedure.params.len())
            .map(|at| track.value(m, frame, at))
            .collect();
        for arg in &args {
            if let (Value::File(name), Some(host)) = (arg, m.host) {
                self.files
                    .entry(name.clone())
                    .or_insert_with(|| buffers::contents(host.disk(), name));
            }
        }
        if let [Value::Pointer(start), Value::Int(len)]
        | [_, Value::Pointer(start), Value::Int(len)] = args[..]
            && procedure
                .params
                .iter()
                .any(|param| param.word == Word::Attached)
        {
            track.uses.push(Use::bytes(start..start + len));
        }
        let mut statement = Statement {
            procedure,
            args,
            reads: Vec::new(),
            firsts: Vec::new(),
            remark: "",
        };
        statement.simplify();
        let latest = m.latest_call(m.rank);
        track.open.insert(
            m.made(latest).map_or(0, |_| latest.index + 1),
            track.steps.len(),
        );
        track.steps.push(Step::Call(statement));
        track.reads = procedure.completes().is_none().then(Vec::new);
        self.calls += 1;
    }

    /// The call that was about to be entered has had no effect.
    pub(super) fn cancel(&mut self, call: CallRef) {
        let track = &mut self.ranks[call.rank as usize];
        track.reads = None;
        if let Some(step) = track.open.remove(&call.index) {
            track.steps[step] = Step::Nothing;
            self.calls -= 1;
        }
    }

    /// It has been entered, or has returned at once. What is read from now on is not its input.
    pub(super) fn entered(&mut self, call: CallRef) {
        let track = &mut self.ranks[call.rank as usize];
        if let (Some(reads), Some(&step)) = (track.reads.take(), track.open.get(&call.index))
            && let Step::Call(statement) = &mut track.steps[step]
        {
            statement.reads = reads;
        }
    }

    pub(super) fn returned(&mut self, m: &Machine, frame: &Frame, returned: &Returned) {
        let call = m.here();
        if returned.missed {
            return self.cancel(call);
        }
        self.entered(call);
        let track = &mut self.ranks[m.rank];
        for &(start, source) in &returned.sources {
            if let Some(Step::Call(receive)) = track
                .open
                .get(&start.index)
                .map(|&step| &mut track.steps[step])
                && let Some(wildcard @ Value::Int(ANY_SOURCE)) = receive.arg("source")
            {
                *wildcard = Value::Int(source);
                receive.remark = "the program has MPI_ANY_SOURCE";
            }
        }
        let step = track.open.get(&call.index).copied();
        let mut statement = step.and_then(|step| match &mut track.steps[step] {
            Step::Call(statement) => Some(statement),
            _ => None,
        });
        for (position, param) in frame.procedure().params.iter().enumerate() {
            let made = frame.call.args[position]
                .handles()
                .iter()
                .filter(|_| param.direction == Direction::Out);
            for (index, handle) in made.enumerate() {
                let &Handle::Slot(slot) = handle else {
                    continue;
                };
                match statement.as_ref().map(|it| &it.args[position]) {
                    Some(Value::Word(list)) if param.array => {
                        track.names.insert(slot, format!("{list}[{index}]"))
                    }
                    Some(Value::Word(name)) => track.names.insert(slot, name.clone()),
                    _ => track.names.remove(&slot),
                };
            }
        }
        if let Some(statement) = &mut statement {
            if let Some(places) = picked(statement.procedure, &returned.values) {
                statement.keep_requests(&places);
            }
            if !matches!(statement.arg("source"), Some(Value::Int(ANY_SOURCE))) {
                track.open.remove(&call.index);
            }
        }
    }

    pub(super) fn used(&mut self, m: &Machine, region: &Region) {
        let track = &mut self.ranks[m.rank];
        let Some(Step::Call(statement)) = track
            .open
            .get(&m.here().index)
            .map(|&step| &mut track.steps[step])
        else {
            return;
        };
        statement
            .firsts
            .extend(region.span().map(|span| (region.pointer, span.start)));
        track.uses.extend(Use::of(region, m.platform()));
    }

    pub(super) fn read(&mut self, rank: usize, runs: &[Range<i64>], bytes: &[u8]) {
        if let Some(reads) = self.ranks[rank]
            .reads
            .as_mut()
            .filter(|_| bytes.len() as u64 <= DATA)
        {
            reads.push(Copy {
                runs: runs.into(),
                bytes: bytes.into(),
            });
        }
    }

    /// `bytes` gives what has been written, if that is to be kept.
    pub(super) fn wrote(
        &mut self,
        rank: usize,
        runs: &[Range<i64>],
        bytes: impl FnOnce(u64) -> Vec<u8>,
    ) {
        let len: i64 = runs.iter().map(|run| run.end - run.start).sum();
        if len as u64 <= DATA && !self.is_full() {
            let copy = Copy {
                runs: runs.into(),
                bytes: bytes(len as u64),
            };
            self.ranks[rank].steps.push(Step::Wrote(copy));
        }
    }
}
