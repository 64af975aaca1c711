//! The machine that gives calls their meaning. It runs all ranks of one execution, asks
//! [`Choices`] wherever a library may choose, and builds the event graph as it goes.
//!
//! The chapters' modules hold the meanings; this one holds what they share.

mod activity;
mod args;
mod arrays;
mod budget;
mod choices;
mod claims;
mod joining;
mod joint;
mod memory;
mod outputs;
mod schedule;
mod stop;

pub(crate) use activity::{
    ActivityId, Done, Entry, Flow, Request, Restart, Status, Until, Waiting, Work,
};
pub(crate) use args::Args;
pub(crate) use budget::{Lease, too_much_memory};
pub(crate) use choices::Choices;
pub(crate) use claims::Touch;
pub(crate) use joining::Joining;
pub(crate) use joint::{Needs, Part, Seat};
pub(crate) use memory::{Footprint, Memory, Region};
pub(crate) use schedule::{Decision, Returned, Source, Written};
pub use stop::{Place, Violation};
pub(crate) use stop::{Result, Stop};

use crate::allowed::Allowed;
use crate::collectives::Op;
use crate::communicators::{Comm, Communicators};
use crate::constants::Kind;
use crate::datatypes::Datatype;
use crate::io::{FileSystem, Hindsight};
use crate::judge::{Mismatch, Symptom};
use crate::observation::{Observation, Output};
use crate::platform::{Basic, Platform};
use crate::procedures::ProcedureId;
use crate::program::{CallRef, Handle};
use crate::readings::{Reading, Readings};
use crate::rules::{self, Rule, RuleSet};
use crate::settings::Settings;
use crate::sync::graph::{Graph, Link, Node};
use crate::{p2p, partitioned};
use foldhash::HashMap;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

/// What a slot holds.
#[derive(Clone, Default)]
pub(crate) enum Object {
    #[default]
    Null,
    Datatype {
        datatype: Rc<Datatype>,
        committed: bool,
    },
    Op(Op),
    Comm(Comm),
    /// The result of an `MPI_Comm_idup` that has not completed.
    PendingComm,
    Group(Arc<[u32]>),
    Request(Request),
    /// An index into the file system's handles.
    File(usize),
    Status(Status),
}

#[derive(Default)]
pub(crate) struct Process {
    pub memory: Memory,
    slots: Vec<Object>,
    /// For each slot that has held a request, the call that made it and the buffers of its operation.
    requests: HashMap<u32, (CallRef, Vec<u32>)>,
    /// For each persistent request, the slots of its datatypes and of its operation.
    made_with: HashMap<u32, Vec<u32>>,
    /// The procedure and the line of each call so far.
    calls: Vec<(ProcedureId, u32)>,
    waiting: Option<Waiting>,
    finished: bool,
    /// Gathered while the current call runs.
    pub notes: Returned,
}

pub(crate) struct Machine<'a> {
    pub settings: &'a Settings,
    pub choices: &'a mut Choices,
    pub hindsight: &'a Hindsight,
    /// What a real library did, when the machine replays it.
    pub observation: Option<&'a Observation>,
    /// The rank whose step is being taken.
    pub rank: usize,
    pub processes: Vec<Process>,
    pub graph: Graph,
    pub comms: Communicators,
    pub mail: p2p::Mail,
    pub partitions: partitioned::Matching,
    pub files: FileSystem,
    pub cited: RuleSet,
    consulted: Cell<Readings>,
    /// A measure of the work done, in steps of the evaluator.
    pub steps: u64,
    joints: Vec<joint::Joint>,
    activities: Vec<activity::Activity>,
    asleep: Vec<Decision>,
    basics: [Option<Rc<Datatype>>; Basic::ALL.len()],
    budget: budget::Budget,
}

impl<'a> Machine<'a> {
    pub fn new(
        ranks: usize,
        settings: &'a Settings,
        choices: &'a mut Choices,
        hindsight: &'a Hindsight,
    ) -> Self {
        Machine {
            settings,
            choices,
            hindsight,
            observation: None,
            rank: 0,
            processes: (0..ranks).map(|_| Process::default()).collect(),
            graph: Graph::new(ranks),
            comms: Communicators::new(ranks),
            mail: Default::default(),
            partitions: Default::default(),
            files: Default::default(),
            cited: RuleSet::default(),
            consulted: Cell::default(),
            steps: 0,
            joints: Vec::new(),
            activities: Vec::new(),
            asleep: Vec::new(),
            basics: Default::default(),
            budget: Default::default(),
        }
    }

    pub fn platform(&self) -> &'a Platform {
        &self.settings.platform
    }

    pub fn process(&mut self) -> &mut Process {
        &mut self.processes[self.rank]
    }

    /// The call that the current rank is in, or made last.
    pub fn here(&self) -> CallRef {
        let made = self.processes[self.rank].calls.len();
        CallRef {
            rank: self.rank as u32,
            index: made.saturating_sub(1) as u32,
        }
    }

    pub fn has_finished(&self, rank: u32) -> bool {
        self.processes[rank as usize].finished
    }

    pub fn entry(&self) -> Node {
        self.graph.entry(self.here())
    }

    pub fn procedure_at(&self, call: CallRef) -> &'static crate::procedures::Procedure {
        self.processes[call.rank as usize].calls[call.index as usize]
            .0
            .get()
    }

    /// The current call cannot return before `node`.
    pub fn must_wait(&mut self, node: Node, rule: &'static Rule) {
        self.cite(rule);
        self.graph.link(node, self.entry() + 1, Link::Must(rule));
    }

    /// Names a rule that the current call's result rests on. The first is its main one.
    pub fn cite(&mut self, rule: &'static Rule) {
        self.cited.insert(rule);
        let rules = &mut self.process().notes.rules;
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }

    pub fn cite_if(&mut self, applies: bool, rule: &'static Rule) {
        if applies {
            self.cite(rule);
        }
    }

    /// Whether a reading other than the default holds.
    pub fn reads_as(&self, reading: &Reading) -> bool {
        let mut consulted = self.consulted.get();
        consulted.insert(reading);
        self.consulted.set(consulted);
        self.settings.readings.contains(reading)
    }

    /// The readings that could have changed this execution.
    pub fn consulted(&self) -> Readings {
        self.consulted.get()
    }

    pub fn is_dropped(&self, rule: &'static Rule) -> bool {
        self.settings.without.contains(&rule)
    }

    /// What a real library put out for the `index`th recorded parameter of a call.
    pub fn observed(&self, call: CallRef, index: usize) -> Option<&'a Output> {
        self.observation?
            .ranks
            .get(call.rank as usize)?
            .calls
            .get(call.index as usize)?
            .outputs
            .get(index)
    }

    /// The library's choice among the allowed values of the current call's one output.
    pub fn pick(&mut self, options: &[Allowed]) -> Result<usize> {
        let Some(seen) = self.observed(self.here(), 0) else {
            return Ok(self.choices.choose(options.len()));
        };
        options
            .iter()
            .position(|option| option.admits(seen))
            .ok_or_else(|| {
                let allowed: Vec<_> = options.iter().map(Allowed::to_string).collect();
                let (call, rules) = (self.here(), self.processes[self.rank].notes.rules.clone());
                let element = self
                    .procedure_at(call)
                    .params
                    .iter()
                    .find(|param| param.is_recorded())
                    .map_or("", |param| param.name)
                    .into();
                let (allowed, actual) = (allowed.join(" or "), Allowed::from(seen).to_string());
                Box::new(Stop::Mismatch(Mismatch {
                    call: Some(call),
                    symptom: Symptom::WrongOutput,
                    element,
                    allowed,
                    actual,
                    rules,
                }))
            })
    }

    pub fn basic(&mut self, basic: Basic) -> Rc<Datatype> {
        let platform = self.platform();
        self.basics[basic as usize]
            .get_or_insert_with(|| Datatype::basic(basic, platform))
            .clone()
    }

    pub fn object(&self, slot: u32) -> &Object {
        self.processes[self.rank]
            .slots
            .get(slot as usize)
            .unwrap_or(&Object::Null)
    }

    pub fn put(&mut self, slot: u32, object: Object) {
        let slots = &mut self.process().slots;
        if slots.len() <= slot as usize {
            slots.resize(slot as usize + 1, Object::Null);
        }
        slots[slot as usize] = object;
    }

    /// Nulls the handle that the argument names.
    pub fn free(&mut self, args: &Args, name: &str, kind: Kind) -> Result<()> {
        self.cite(rules::HANDLE_FREED_IN_USE);
        match args.handle(name) {
            Handle::Slot(slot) if !matches!(self.object(slot), Object::Null) => {
                self.put(slot, Object::Null);
                Ok(())
            }
            Handle::Named(named) if named != crate::constants::Named::Null(kind) => self.refuse(
                rules::HANDLE_VALID,
                format!("{} is predefined and cannot be freed", named.name()),
            ),
            _ => self.invalid(name),
        }
    }
}
