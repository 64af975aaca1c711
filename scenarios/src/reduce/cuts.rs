//! Leaving calls and ranks out of a draft.

use super::draft::{Call, Draft, Value, Variable};
use itertools::Itertools;
use mpiref_spec_model::constants;
use std::collections::{HashMap, HashSet};

impl Draft {
    /// The units of some calls, in the order of their first.
    pub fn units(&self, which: impl Fn(&Call) -> bool) -> Vec<usize> {
        let calls = self.calls.iter().filter(|call| which(call));
        calls.map(|call| call.unit).unique().collect()
    }

    /// Only some units, with those that make what they use.
    pub fn only(&self, mut wanted: Vec<usize>) -> Draft {
        let mut makers = HashMap::new();
        for call in &self.calls {
            makers.extend(call.makes().map(|variable| (variable, call.unit)));
        }
        let members = self.calls.iter().into_group_map_by(|call| call.unit);
        let mut kept = HashSet::new();
        while let Some(unit) = wanted.pop() {
            if kept.insert(unit) {
                let used = members[&unit].iter().flat_map(|call| call.uses());
                wanted.extend(used.filter_map(|variable| makers.get(&variable)));
            }
        }
        let mut draft = self.clone();
        draft.retain(|call| {
            kept.contains(&call.unit) || call.follows() && call.uses().next().is_some()
        });
        draft.drop_orphans();
        draft
    }

    /// All but some units, and but what cannot do without them.
    pub fn without(&self, units: &[usize]) -> Draft {
        let units: HashSet<_> = units.iter().collect();
        let mut draft = self.clone();
        draft.retain(|call| !units.contains(&call.unit));
        draft.drop_orphans();
        draft
    }

    /// Leaves out each call that uses what no call makes any more. One that completes several
    /// requests keeps those that are left.
    pub fn drop_orphans(&mut self) {
        let mut made: HashSet<Variable> = HashSet::new();
        self.retain(|call| {
            if call.procedure.completes().is_some() {
                keep_made_requests(call, &made);
            }
            let is_empty = call.follows() && call.inputs.contains(&Value::List(Vec::new()));
            let is_kept = !is_empty && call.uses().all(|used| made.contains(&used));
            if is_kept {
                made.extend(call.makes());
            }
            is_kept
        });
    }

    /// Without one rank and its messages. Those above it move down, as if each communicator were
    /// the world; where that is wrong, the model will say so.
    pub fn without_rank(&self, gone: u32) -> Draft {
        let is_message = |call: &Call| call.rank == gone && call.operation.is_none();
        let mut draft = self.without(&self.units(is_message));
        draft.retain(|call| call.rank != gone);
        draft.ranks -= 1;
        for buffer in &mut draft.buffers {
            buffer.rank -= u32::from(buffer.rank > gone);
        }
        for call in &mut draft.calls {
            call.rank -= u32::from(call.rank > gone);
            let is_collective = call.operation.is_some();
            for (param, value) in call.arguments_mut() {
                if let Value::List(entries) = value
                    && is_collective
                    && entries.len() == self.ranks as usize
                {
                    entries.remove(gone as usize);
                }
                for entry in value.entries_mut().iter_mut().filter(|_| param.is_rank()) {
                    if let Value::Int(rank) = entry
                        && !constants::is_named(*rank)
                        && *rank >= gone.max(1).into()
                    {
                        *rank -= 1;
                    }
                }
            }
        }
        draft
    }
}

fn keep_made_requests(call: &mut Call, made: &HashSet<Variable>) {
    let Some(Value::List(requests)) = call.inputs.iter().find(|it| matches!(it, Value::List(_)))
    else {
        return;
    };
    let is_made = |request: &Value| matches!(request, Value::Variable(it) if made.contains(it));
    let is_left: Vec<bool> = requests.iter().map(is_made).collect();
    let is_lost = call.uses().any(|request| !made.contains(&request));
    if is_lost {
        call.shorten_lists(is_left.len(), |index| is_left[index]);
    }
}
