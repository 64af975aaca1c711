//! Everything that the standard leaves to the library, as questions.

use super::{Edge, Machine, Mismatch, Neighbors, Result, Stop, Symptom};
use crate::procedures::{Procedure, ProcedureId};
use crate::program::CallRef;
use crate::program::allowed::Allowed;
use crate::standard::rules::Rule;
use crate::values::bytes::Bytes;

/// Makes the library's choices.
///
/// Only [`Chooser::choose`] has to be given: the other questions come down to it. A chooser that
/// explores gives each answer in turn, and one for a live run gives any. One that has a real
/// library's run answers the other questions from that, as far as the run tells.
pub(crate) trait Chooser {
    /// One of `0..options`.
    fn choose(&mut self, options: usize) -> usize;

    /// One of `0..options` where only a live run has to choose, and that for the sake of values
    /// alone, such as the order of a sum. Such choices are not explored.
    fn vary(&mut self, _options: usize) -> usize {
        0
    }

    /// Whether it wants to be told what its latest answers were about.
    fn is_curious(&mut self) -> bool {
        false
    }

    /// What they were about: the rule that leaves it open, the calls concerned, and what is done.
    fn explain(&mut self, _: &'static Rule, _calls: Vec<(u32, ProcedureId, u32)>, _what: String) {}

    /// Whether the answers that it passes over are given in other executions.
    fn explores(&self) -> bool {
        true
    }

    /// Which of the allowed values the one output of a call has, or else the value that it had.
    fn output(&mut self, _: CallRef, options: &[Allowed]) -> std::result::Result<usize, Allowed> {
        Ok(self.choose(options.len()))
    }

    /// Which processes of a group get the nodes of a topology, in their order (8.5.1). `calls` are
    /// those of the members that have entered the constructor.
    fn placement(&mut self, _calls: &[CallRef], group: &[u32], nodes: usize) -> Vec<u32> {
        let mut left = std::collections::VecDeque::from(group.to_vec());
        (0..nodes)
            .filter_map(|_| left.remove(self.choose(left.len())))
            .collect()
    }

    /// Puts the neighbors of each node of a distributed graph in the library's order (8.5.4).
    fn order_neighbors(&mut self, _calls: &[CallRef], nodes: &mut [Neighbors]) {
        for node in nodes {
            for edges in [&mut node.sources, &mut node.destinations] {
                *edges = any_order(std::mem::take(edges), |options| self.choose(options));
            }
        }
    }

    /// A number for the memory that the process of a call shares with others (7.4.2). The
    /// processes so far have got `known` numbers.
    fn memory_of(&mut self, _: CallRef, known: usize) -> i64 {
        self.choose(known + 1) as i64
    }

    /// Whether the remote group comes first in a merge, where both groups ask for the same (7.6.2).
    fn remote_goes_first(&mut self, _: CallRef, _remote: &[u32]) -> bool {
        self.choose(2) == 1
    }

    /// Whether the library has a procedure although it claims an earlier edition.
    fn offers(&self, _: &Procedure) -> bool {
        false
    }

    /// Whether a call found that the library lacks something optional.
    fn lacks(&self, _: CallRef) -> bool {
        false
    }

    /// The source that the receive which a call started is known to have matched.
    fn known_source(&self, _: CallRef) -> Option<i64> {
        None
    }

    /// The slots of the requests that a call is known to have completed, in order.
    fn known_completions(&self, _: CallRef) -> Option<Vec<u32>> {
        None
    }

    /// The integer that a call is known to have put out for the parameter at a position.
    fn known_integer(&self, _: CallRef, _position: usize) -> Option<i64> {
        None
    }

    /// What a file is known to hold at the end.
    fn known_file(&self, _name: &str) -> Option<&Bytes> {
        None
    }
}

/// What a choice has been about.
pub(crate) struct Explanation {
    /// The rule that leaves it open.
    pub rule: &'static Rule,
    /// The call that it bears on, then any that has been paired with that.
    pub calls: Vec<CallRef>,
    /// What the first does, in words.
    pub what: String,
}

/// Some order of the edges, in which equal ones are not told apart. The first is the given one.
fn any_order(mut edges: Vec<Edge>, mut choose: impl FnMut(usize) -> usize) -> Vec<Edge> {
    /// Telling equals apart only repeats executions, so longer lists skip the search for them.
    const SEARCHED: usize = 16;
    let mut ordered = Vec::with_capacity(edges.len());
    while !edges.is_empty() {
        let is_new = |&i: &usize| edges.len() > SEARCHED || !edges[..i].contains(&edges[i]);
        let distinct: Vec<usize> = (0..edges.len()).filter(is_new).collect();
        ordered.push(edges.remove(distinct[choose(distinct.len())]));
    }
    ordered
}

impl Machine<'_> {
    /// Tells the chooser what its latest answers were about, if it wants to know.
    pub fn explain(&mut self, about: impl FnOnce(&Self) -> Option<Explanation>) {
        if !self.chooser.is_curious() {
            return;
        }
        if let Some(Explanation { rule, calls, what }) = about(self) {
            let made = |call: &CallRef| {
                self.made(*call)
                    .map(|(procedure, line)| (call.rank, procedure, line))
            };
            let calls = calls.iter().filter_map(made).collect();
            self.chooser.explain(rule, calls, what);
        }
    }

    /// The library's choice among the allowed values of the current call's one output.
    pub fn pick(&mut self, options: &[Allowed]) -> Result<usize> {
        let call = self.here();
        self.chooser.output(call, options).map_err(|seen| {
            let allowed: Vec<_> = options.iter().map(Allowed::to_string).collect();
            let output = self
                .procedure()
                .params
                .iter()
                .find(|param| param.is_recorded());
            Box::new(Stop::Mismatch(Mismatch {
                call: Some(call),
                symptom: Symptom::WrongOutput,
                element: output.map_or("", |param| param.name).into(),
                allowed: allowed.join(" or "),
                actual: seen.to_string(),
                rules: self.processes[self.rank].notes.rules.to_vec(),
            }))
        })
    }
}
