//! From which call to which a rank needs each buffer and handle. Outside of that, its variable can
//! serve another, as it does in a loop.

use crate::binding::needs_freeing;
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::procedures::{Direction, Fact, Form, Type};
use mpiref_spec_model::program::{Arg, Call, Displacement, Handle, Instruments, RankProgram};

/// The last call of what is needed beyond the program's calls.
pub(super) const FOREVER: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Life {
    pub first: u32,
    pub last: u32,
}

fn extend(life: &mut Option<Life>, first: u32, last: u32) {
    let life = life.get_or_insert(Life { first, last });
    life.last = life.last.max(last);
}

/// The buffers that a call's arguments point into. Some may not exist.
pub(super) fn buffers_named(call: &Call) -> impl Iterator<Item = u32> {
    call.args.iter().flat_map(buffers_of)
}

fn buffers_of(arg: &Arg) -> Vec<u32> {
    let buffer = |entry| match entry {
        Displacement::Absolute(address) => Some(address.buffer),
        Displacement::Bytes(_) => None,
    };
    match arg {
        Arg::Address(address) => vec![address.buffer],
        Arg::Displacements(entries) => entries.iter().filter_map(buffer).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn slots_of(arg: &Arg) -> impl Iterator<Item = usize> {
    arg.handles().iter().filter_map(|handle| match handle {
        Handle::Slot(slot) => Some(*slot as usize),
        Handle::Named(_) => None,
    })
}

/// A handle that is left to be freed lives forever.
pub(super) fn of_slots(rank: &RankProgram) -> Vec<Option<Life>> {
    let mut lives = vec![None; rank.slots.len()];
    for (index, call) in (0..).zip(&rank.calls) {
        let procedure = call.procedure();
        for (param, arg) in procedure.params.iter().zip(&call.args) {
            for slot in slots_of(arg) {
                let is_owned = param.direction == Direction::Out
                    && needs_freeing(procedure, rank.slots[slot].kind);
                let last = if is_owned { FOREVER } else { index };
                extend(&mut lives[slot], index, last);
                if let Some(life) = lives[slot].as_mut().filter(|_| procedure.is(Fact::Frees)) {
                    life.last = index;
                }
            }
        }
    }
    lives
}

/// `None` for a buffer that no call knows of.
pub(super) fn of_buffers(rank: &RankProgram, instruments: &[Instruments]) -> Vec<Option<Life>> {
    let slots = of_slots(rank);
    // The call by which an operation has ended, if that can be told.
    let end = |index: u32, call: &Call| match call.procedure().form {
        Form::Blocking => Some(index),
        Form::Nonblocking => {
            let mut args = call.procedure().params.iter().zip(&call.args);
            let (_, request) = args.find(|(param, _)| param.puts_out(Kind::Request))?;
            let last = slots[slots_of(request).next()?]?.last;
            let completes = rank.calls.get(last as usize)?.procedure().completes();
            completes.map(|_| last)
        }
        _ => None,
    };
    let mut lives = vec![None; rank.buffers.len()];
    let mut is_named = vec![false; rank.buffers.len()];
    for (index, (call, instruments)) in (0..).zip(rank.calls.iter().zip(instruments)) {
        let stored = call.stores.iter().map(|store| &store.buffer);
        for &buffer in stored.chain(&instruments.watch) {
            extend(&mut lives[buffer as usize], index, index);
        }
        for (param, arg) in call.procedure().params.iter().zip(&call.args) {
            // Any other address may be kept, in a datatype or by the library.
            let last = end(index, call).filter(|_| param.ty == Type::Buffer);
            for buffer in buffers_of(arg) {
                if let Some(life) = lives.get_mut(buffer as usize) {
                    extend(life, index, last.unwrap_or(FOREVER));
                    is_named[buffer as usize] = true;
                }
            }
        }
    }
    let named = lives.into_iter().zip(is_named);
    named.map(|(life, is)| life.filter(|_| is)).collect()
}

/// Variables of one name and type, of which a rank takes the first that is free.
#[derive(Default)]
pub(super) struct Seats {
    taken_until: Vec<u32>,
}

impl Seats {
    /// Lives have to come in the order in which they begin.
    pub(super) fn take(&mut self, life: Life) -> usize {
        let free = self.taken_until.iter().position(|&last| last < life.first);
        let seat = free.unwrap_or(self.taken_until.len());
        self.taken_until
            .resize(self.taken_until.len().max(seat + 1), 0);
        self.taken_until[seat] = life.last;
        seat
    }
}

/// The lives that there are, each with its index, in the order in which they begin.
pub(super) fn in_order(lives: &[Option<Life>]) -> Vec<(usize, Life)> {
    let indexed = lives.iter().enumerate();
    let mut all: Vec<_> = indexed
        .filter_map(|(i, life)| Some((i, (*life)?)))
        .collect();
    all.sort_by_key(|(_, life)| life.first);
    all
}
