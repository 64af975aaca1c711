//! What a program has to be like for a setting to apply to it.

use mpiref_spec_model::procedures::Fact;
use mpiref_spec_model::program::{Arg, Call, Program};

/// A program has little data if no buffer has more bytes, and no count, stride or offset is higher.
const LITTLE_BYTES: u64 = 1 << 14;
const LITTLE_INTEGER: i64 = 1 << 12;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    pub two_ranks: bool,
    pub commutative: bool,
    pub equal_counts: bool,
    /// Each communicator has a power of two as its size.
    pub power_of_two: bool,
    pub inter_communicator: bool,
    /// In tiny pieces, more would take so long as to look like a hang.
    pub little_data: bool,
}

fn is_ordered(call: &Call) -> bool {
    call.procedure().is(Fact::CreatesOperation) && call.args[1] == Arg::Int(0)
}

/// The counts of a call that has one for each rank of its communicator.
fn counts(call: &Call) -> Option<&[i64]> {
    match &call.args[call.procedure().position("recvcounts")?] {
        Arg::Ints(counts) => Some(counts),
        _ => None,
    }
}

fn is_large(arg: &Arg) -> bool {
    match arg {
        Arg::Int(value) => *value > LITTLE_INTEGER,
        Arg::Ints(values) => values.iter().any(|&value| value > LITTLE_INTEGER),
        _ => false,
    }
}

impl Needs {
    /// Whether a program has the kind of communicator that the setting is about.
    pub fn are_met_by_communicators(&self, program: &Program) -> bool {
        let mut calls = program.ranks.iter().flat_map(|rank| &rank.calls);
        !self.inter_communicator || calls.any(|call| call.procedure().is(Fact::ConnectsGroups))
    }

    pub fn are_met_by(&self, program: &Program) -> bool {
        let calls = || program.ranks.iter().flat_map(|rank| &rank.calls);
        let is_ragged = |counts: &[i64]| counts.iter().any(|count| *count != counts[0]);
        let has_little_data = || {
            let mut buffers = program.ranks.iter().flat_map(|rank| &rank.buffers);
            buffers.all(|buffer| buffer.initial.len() <= LITTLE_BYTES)
                && !calls().flat_map(|call| &call.args).any(is_large)
        };
        (!self.two_ranks || program.ranks.len() == 2)
            && (!self.commutative || !calls().any(is_ordered))
            && (!self.equal_counts || !calls().filter_map(counts).any(is_ragged))
            && (!self.power_of_two
                || calls()
                    .filter_map(counts)
                    .all(|counts| counts.len().is_power_of_two()))
            && (!self.little_data || has_little_data())
    }
}
