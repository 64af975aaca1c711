//! Folds the ranks' lists of calls into one list of statements.

use super::text::grouped;
use super::variables::Variables;
use mpiref_shim::c;
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::procedures::{Direction, Type};
use mpiref_spec_model::program::{Arg, Call, CallRef, Program};
use std::collections::HashMap;

/// Calls of different ranks that one C statement can make, in an order that keeps each rank's.
pub(super) fn steps(program: &Program, variables: &Variables) -> Vec<Vec<CallRef>> {
    let key = |call: &Call| (call.site, call.round);
    let mut left = HashMap::<_, usize>::new();
    for call in program.ranks.iter().flat_map(|rank| &rank.calls) {
        *left.entry(key(call)).or_default() += 1;
    }
    let (mut next, mut steps) = (vec![0; program.ranks.len()], Vec::new());
    loop {
        let heads = (program.ranks.iter().zip(0..)).filter_map(|(part, rank)| {
            Some((rank, key(part.calls.get(next[rank as usize] as usize)?)))
        });
        // A statement goes first if every rank that will make it is ready to.
        let order = |(ranks, key): &(Vec<u32>, (u32, u32))| (ranks.len() < left[key], key.1, key.0);
        let Some((ranks, chosen)) = grouped(heads).into_iter().min_by_key(order) else {
            return steps;
        };
        left.entry(chosen).and_modify(|left| *left -= ranks.len());
        let at = |rank: u32| CallRef {
            rank,
            index: next[rank as usize],
        };
        let shapes = ranks
            .iter()
            .map(|&rank| (rank, shape(program.call(at(rank)), rank, variables)));
        steps.extend(
            grouped(shapes)
                .into_iter()
                .map(|(ranks, _)| ranks.into_iter().map(at).collect::<Vec<_>>()),
        );
        ranks.iter().for_each(|&rank| next[rank as usize] += 1);
    }
}

/// What ranks have to agree in, to share a statement: all that the call writes to but buffers.
fn shape(call: &Call, rank: u32, variables: &Variables) -> (u16, bool, Vec<String>) {
    let mut written = Vec::new();
    for (param, arg) in call.procedure().params.iter().zip(&call.args) {
        if param.is_recorded() || param.ty == Type::Handle(Kind::Status) {
            written.extend(
                c::handles_of(arg)
                    .iter()
                    .map(|handle| variables.handle(rank, *handle)),
            );
            written.push(match arg {
                Arg::Handle(_) | Arg::Handles(_) | Arg::OutInts(_) => String::new(),
                _ if param.direction == Direction::InOut => format!("{arg:?}"),
                _ => format!("{:?}", std::mem::discriminant(arg)),
            });
        }
    }
    (call.procedure.0, call.may_fail, written)
}
