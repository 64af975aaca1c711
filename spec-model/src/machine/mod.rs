//! The machine that runs all ranks of one execution, and builds the event graph as it goes.
//!
//! It holds what all calls share: handles, memory, requests, and the matching of collective calls.
//! It knows no procedure. Three things plug into it:
//!
//! - a [`Source`] gives it the calls,
//! - the [`Semantics`] give each call its meaning, and name the [`Chapter`]s that keep state,
//! - a [`Chooser`] answers wherever the standard leaves a choice to the library.

mod activity;
pub(crate) mod args;
mod arrays;
mod budget;
mod chapters;
mod checks;
mod chooser;
mod claims;
mod completion;
mod contexts;
mod counters;
mod decisions;
mod handlers;
mod handles;
mod host;
mod info;
mod joining;
mod joint;
mod memory;
mod outputs;
mod packing;
mod pooling;
mod regions;
mod requests;
mod retiring;
mod schedule;
mod steering;
mod stop;
mod what_if;

pub(crate) use activity::{ActivityId, Done, Status, Urge, Work};
pub(crate) use budget::Lease;
pub(crate) use chapters::{Chapter, Held, Semantics, Way};
pub(crate) use chooser::{Chooser, Explanation};
pub(crate) use claims::Touch;
pub(crate) use completion::{Completed, Entry, Flow, Waiting};
pub(crate) use contexts::{Comm, Dimension, Edge, Grid, Neighbors, STRICT_ORDER, Topology};
pub(crate) use handlers::{Handler, OwnHandler, Raised};
pub(crate) use handles::{Object, Op};
pub use host::{Disk, DiskResult, Presence};
pub(crate) use host::{Host, Passed, Reply, Upcall, Want};
pub(crate) use info::Info;
pub(crate) use joining::Joining;
pub(crate) use joint::{Needs, Part, Seat};
pub(crate) use memory::{Footprint, Memory, Overlap};
pub(crate) use pooling::{Aspect, Doubts, give_up};
pub(crate) use regions::Region;
pub(crate) use requests::{Request, Restart};
pub(crate) use schedule::{Cited, Returned, Source, Written};
pub(crate) use steering::{DEAD_SLOT, SPARE_SLOT};
pub use stop::{Mismatch, Place, Symptom, Violation};
pub(crate) use stop::{Result, Stop};

use crate::procedures::{Form, Procedure, ProcedureId};
use crate::program::{CallRef, Earlier};
use crate::settings::Settings;
use crate::standard::platform::{Basic, Platform};
use crate::standard::readings::{Reading, Readings};
use crate::standard::rules::{Rule, RuleSet};
use crate::sync::graph::{Graph, Link, Node};
use crate::sync::ledger::Ledger;
use crate::typemaps::Datatype;
use foldhash::HashMap;
use std::cell::Cell;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Process {
    pub memory: Memory,
    slots: Vec<Object>,
    pub handlers: handlers::Handlers,
    /// What the program calls its communicators and datatypes (7.8).
    pub names: HashMap<crate::program::Handle, String>,
    /// By slot, where each request came from. It stays after the request is gone.
    origins: HashMap<u32, requests::Origin>,
    /// The procedure and the line of each call so far.
    calls: Ledger<(ProcedureId, u32)>,
    /// The integers that its calls have put out, in order.
    integers: Vec<(Earlier, i64)>,
    /// Where the statuses and the request of the current call go.
    current: outputs::Destinations,
    waiting: Option<Waiting>,
    finished: bool,
    /// In a live run, how many polls had found nothing after its latest did.
    missed_at: u64,
    /// It has done nothing of note since.
    keeps_polling: bool,
    /// What its current call has broken without ending a live run.
    pub tolerated: Vec<Violation>,
    /// Gathered while the current call runs.
    pub notes: Returned,
}

pub(crate) struct Machine<'a> {
    pub settings: &'a Settings,
    semantics: &'static Semantics,
    pub chooser: &'a mut dyn Chooser,
    /// The processes of a live run.
    pub host: Option<&'a dyn Host>,
    /// If this execution stands for all orders.
    pub pooling: Option<Box<pooling::Pooling>>,
    /// The rank whose step is being taken.
    pub rank: usize,
    pub processes: Vec<Process>,
    pub graph: Graph,
    pub comms: contexts::Communicators,
    /// What the chapters keep.
    pub states: chapters::States,
    /// A measure of the work done, in steps of the evaluator.
    pub steps: u64,
    mentioned: RuleSet,
    consulted: Cell<Readings>,
    joints: Ledger<joint::Joint>,
    activities: activity::Activities,
    retiring: retiring::Retiring,
    /// How many seats have been taken in all joints.
    seated: usize,
    /// How many polls have found nothing.
    misses: u64,
    /// Decisions that another execution has taken from here. See [`decisions`].
    asleep: Vec<decisions::Decision>,
    basics: [Option<Rc<Datatype>>; Basic::ALL.len()],
    budget: budget::Budget,
}

impl<'a> Machine<'a> {
    pub fn new(
        ranks: usize,
        settings: &'a Settings,
        semantics: &'static Semantics,
        chooser: &'a mut dyn Chooser,
    ) -> Self {
        Machine {
            settings,
            semantics,
            chooser,
            host: None,
            pooling: None,
            rank: 0,
            processes: (0..ranks).map(|_| Process::default()).collect(),
            graph: Graph::new(ranks),
            comms: contexts::Communicators::new(ranks),
            states: chapters::States::new(semantics),
            steps: 0,
            mentioned: RuleSet::default(),
            consulted: Cell::default(),
            joints: Ledger::default(),
            activities: Default::default(),
            retiring: Default::default(),
            misses: 0,
            seated: 0,
            asleep: Vec::new(),
            basics: [const { None }; Basic::ALL.len()],
            budget: budget::Budget::new(ranks),
        }
    }

    /// Makes it the machine of a live run.
    pub fn attach(&mut self, host: &'a dyn Host) {
        self.host = Some(host);
        self.graph = Graph::for_live_run(self.processes.len());
    }

    /// Ends the execution. Its processes go before anything searches its graph, which takes memory too.
    pub fn take_graph(&mut self) -> Graph {
        self.processes = Vec::new();
        self.activities = Default::default();
        std::mem::take(&mut self.graph)
    }

    pub fn platform(&self) -> &'a Platform {
        &self.settings.platform
    }

    pub fn process(&mut self) -> &mut Process {
        &mut self.processes[self.rank]
    }

    pub fn has_finished(&self, rank: u32) -> bool {
        self.processes[rank as usize].finished
    }

    pub fn have_all_finished(&self) -> bool {
        self.processes.iter().all(|process| process.finished)
    }

    /// The call that the current rank is in, or made last.
    pub fn here(&self) -> CallRef {
        self.latest_call(self.rank)
    }

    pub fn latest_call(&self, rank: usize) -> CallRef {
        let made = self.processes[rank].calls.len();
        CallRef {
            rank: rank as u32,
            index: made.saturating_sub(1) as u32,
        }
    }

    /// The procedure and the line of a call, unless a live run has dropped them.
    pub fn made(&self, call: CallRef) -> Option<(ProcedureId, u32)> {
        let calls = &self.processes[call.rank as usize].calls;
        calls.get(call.index as usize).copied()
    }

    pub fn procedure_at(&self, call: CallRef) -> &'static Procedure {
        let (procedure, _) = self.processes[call.rank as usize].calls[call.index as usize];
        procedure.get()
    }

    /// That of the current call.
    pub fn procedure(&self) -> &'static Procedure {
        let current = self.processes[self.rank].current.procedure;
        current.unwrap_or_else(|| self.procedure_at(self.here()))
    }

    /// That of the current call.
    pub fn form(&self) -> Form {
        self.procedure().form
    }

    /// The event of entering the current call.
    pub fn entry(&self) -> Node {
        self.graph.entry(self.here())
    }

    /// The event of returning from it.
    pub fn exit(&self) -> Node {
        self.graph.exit(self.here())
    }

    /// Whether an event has come by now under every library, as far as the current rank can tell.
    pub fn surely_follows(&self, event: Node) -> bool {
        self.graph.has_heard(self.here(), event)
    }

    /// The current call cannot return before `node`.
    pub fn must_wait(&mut self, node: Node, rule: &'static Rule) {
        self.cite(rule);
        if !self.is_erased(rule) {
            self.graph
                .link(node, self.exit(), Link::Must(rule.number()));
        }
    }

    /// The current call cannot return before another has been entered.
    pub fn must_wait_for(&mut self, call: CallRef, rule: &'static Rule) {
        self.must_wait(self.graph.entry(call), rule);
    }

    /// Names a rule that the current call's result rests on, so that a library with another result
    /// is said to break it. The first is the main one.
    pub fn cite(&mut self, rule: &'static Rule) {
        self.mention(rule);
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

    /// Names a rule that the answer about the whole program lists, and no more.
    pub fn mention(&mut self, rule: &'static Rule) {
        self.mentioned.insert(rule);
    }

    /// The rules that have been cited or mentioned.
    pub fn mentioned(&self) -> RuleSet {
        self.mentioned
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

    /// The current call of a live program fails with this code.
    pub fn fail_with_code(&mut self, code: i64) {
        self.fail_with(&[]);
        self.process().notes.code = Some(code);
    }

    /// The current call has to fail, with one of these classes or, if there are none, with any.
    pub fn fail_with(&mut self, classes: &[&'static str]) {
        self.process().notes.error = Some(classes.into());
    }
}
