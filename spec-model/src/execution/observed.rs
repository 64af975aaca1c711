//! The choices that a real library was seen to make.
//!
//! A choice that the standard does not allow is not followed. The machine goes on with a legal one,
//! and the judge then finds the output that differs.

use super::paths::Paths;
use crate::machine::{Chooser, Edge, Neighbors};
use crate::procedures::Procedure;
use crate::program::allowed::Allowed;
use crate::program::observation::{self, Object, Observation, Output, Record};
use crate::program::{CallRef, Handle, Program};
use crate::standard::constants::{Kind, Named};
use crate::values::bytes::Bytes;
use std::collections::{HashMap, HashSet};

/// A run of a program on a real library.
pub(crate) struct Evidence<'a> {
    program: &'a Program,
    observation: &'a Observation,
    /// The source in the status of each operation, by the call that started it.
    sources: HashMap<CallRef, i64>,
}

impl<'a> Evidence<'a> {
    pub fn new(program: &'a Program, observation: &'a Observation) -> Self {
        let mut sources = HashMap::new();
        for ((own, seen), rank) in program.ranks.iter().zip(&observation.ranks).zip(0..) {
            let mut makers = HashMap::new();
            for ((call, record), index) in own.calls.iter().zip(&seen.calls).zip(0..) {
                let here = CallRef { rank, index };
                for (param, arg) in call.procedure().params.iter().zip(&call.args) {
                    if param.puts_out(Kind::Request) {
                        makers.extend(arg.handles().iter().map(|&request| (request, here)));
                    }
                }
                for completion in &record.completions {
                    let start = match completion.request {
                        Some(slot) => makers.remove(&Handle::Slot(slot)),
                        None => Some(here),
                    };
                    sources.extend(start.map(|start| (start, completion.status.source)));
                }
            }
        }
        Evidence {
            program,
            observation,
            sources,
        }
    }

    fn record(&self, call: CallRef) -> Option<&'a Record> {
        self.observation
            .ranks
            .get(call.rank as usize)?
            .calls
            .get(call.index as usize)
    }

    /// The first output of a call.
    fn output(&self, call: CallRef) -> Option<&'a Output> {
        self.record(call)?.outputs.first()
    }

    /// The communicator that a constructor made.
    fn comm(&self, call: CallRef) -> Option<&'a observation::Comm> {
        match self.output(call)? {
            Output::Handle(Object::Comm(comm)) => Some(comm),
            _ => None,
        }
    }
}

/// Answers from the evidence where that tells, and explores the rest.
pub(super) struct Observed<'a> {
    pub evidence: &'a Evidence<'a>,
    pub paths: &'a mut Paths,
}

/// Takes the order in which the library lists some edges, if it lists just those.
fn adopt_order(edges: &mut Vec<Edge>, seen: &[(i64, i64)]) {
    let seen: Vec<Edge> = seen
        .iter()
        .map(|&(neighbor, weight)| Edge { neighbor, weight })
        .collect();
    let [mut mine, mut theirs] = [edges.clone(), seen.clone()];
    mine.sort_unstable();
    theirs.sort_unstable();
    if mine == theirs {
        *edges = seen;
    }
}

impl Chooser for Observed<'_> {
    fn choose(&mut self, options: usize) -> usize {
        self.paths.choose(options)
    }

    fn output(&mut self, call: CallRef, options: &[Allowed]) -> Result<usize, Allowed> {
        let Some(seen) = self.evidence.output(call) else {
            return self.paths.output(call, options);
        };
        options
            .iter()
            .position(|option| option.admits(seen))
            .ok_or_else(|| seen.into())
    }

    fn placement(&mut self, calls: &[CallRef], group: &[u32], nodes: usize) -> Vec<u32> {
        let seen = calls.iter().find_map(|&call| self.evidence.comm(call));
        let mut left: HashSet<&u32> = group.iter().collect();
        match seen {
            Some(comm)
                if comm.group.len() == nodes && comm.group.iter().all(|rank| left.remove(rank)) =>
            {
                comm.group.to_vec()
            }
            _ => group[..nodes].to_vec(),
        }
    }

    fn order_neighbors(&mut self, calls: &[CallRef], nodes: &mut [Neighbors]) {
        for seen in calls.iter().filter_map(|&call| self.evidence.comm(call)) {
            if let Some(node) = usize::try_from(seen.rank)
                .ok()
                .and_then(|rank| nodes.get_mut(rank))
            {
                adopt_order(&mut node.sources, &seen.sources);
                adopt_order(&mut node.destinations, &seen.destinations);
            }
        }
    }

    fn memory_of(&mut self, call: CallRef, _: usize) -> i64 {
        let lowest = self
            .evidence
            .comm(call)
            .and_then(|comm| comm.group.iter().min());
        lowest.map_or(0, |&rank| rank.into())
    }

    fn remote_goes_first(&mut self, call: CallRef, remote: &[u32]) -> bool {
        match self.evidence.comm(call) {
            Some(seen) => seen.group.starts_with(remote),
            None => self.paths.remote_goes_first(call, remote),
        }
    }

    /// A library that has run a procedure ahead of its edition is held to it all the same.
    fn offers(&self, _: &Procedure) -> bool {
        true
    }

    fn lacks(&self, call: CallRef) -> bool {
        matches!(
            self.evidence.output(call),
            Some(Output::Handle(Object::Named(Named::Null(_))))
        )
    }

    fn known_source(&self, call: CallRef) -> Option<i64> {
        self.evidence.sources.get(&call).copied()
    }

    fn known_completions(&self, call: CallRef) -> Option<Vec<u32>> {
        let completions = &self.evidence.record(call)?.completions;
        completions
            .iter()
            .map(|completion| completion.request)
            .collect()
    }

    fn known_integer(&self, call: CallRef, position: usize) -> Option<i64> {
        let outputs = &self.evidence.record(call)?.outputs;
        match observation::recorded(
            self.evidence.program.call(call).procedure(),
            outputs,
            position,
        )? {
            Output::Int(value) => Some(*value),
            _ => None,
        }
    }

    fn known_file(&self, name: &str) -> Option<&Bytes> {
        let files = self.evidence.observation.files.as_ref()?;
        files
            .iter()
            .find(|(own, _)| own == name)
            .map(|(_, bytes)| bytes)
    }
}
