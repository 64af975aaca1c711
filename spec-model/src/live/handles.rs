//! The handles of a live process, as words of the standard ABI (20.3.2).
//!
//! One that is not predefined holds its slot and how often that has been used, so that a copy of
//! a freed handle is told from the slot's next. It fits an `int` (20.4.5).

use crate::machine::{DEAD_SLOT, Result, SPARE_SLOT, Stop};
use crate::procedures::ProcedureId;
use crate::program::Handle;
use crate::standard::abi;
use crate::standard::constants::{Kind, Named};
use std::collections::VecDeque;

const SLOT_BITS: u32 = 22;
/// The uses count from 1 to this, so no word is among those of predefined handles.
const USES: u32 = (1 << (31 - SLOT_BITS)) - 1;

#[derive(Clone, Copy)]
pub(super) struct Made {
    pub kind: Kind,
    pub procedure: ProcedureId,
    pub site: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    uses: u32,
    made: Option<Made>,
}

pub(super) struct Handles {
    slots: Vec<Slot>,
    free: VecDeque<u32>,
}

impl Default for Handles {
    fn default() -> Self {
        let reserved = Slot {
            uses: 1,
            made: None,
        };
        Handles {
            slots: vec![reserved; [SPARE_SLOT, DEAD_SLOT].len()],
            free: VecDeque::new(),
        }
    }
}

impl Handles {
    pub fn take(&mut self, made: Made) -> Result<u32> {
        let slot = self.free.pop_front().unwrap_or(self.slots.len() as u32);
        if slot >> SLOT_BITS != 0 {
            return Stop::input(format!("a process can have at most 2^{SLOT_BITS} handles"));
        }
        if slot as usize == self.slots.len() {
            self.slots.push(Slot::default());
        }
        let own = &mut self.slots[slot as usize];
        own.uses = own.uses % USES + 1;
        own.made = Some(made);
        Ok(slot)
    }

    pub fn give_back(&mut self, slot: u32) {
        if self.slots[slot as usize].made.take().is_some() {
            self.free.push_back(slot);
        }
    }

    /// Those that are in use.
    pub fn all(&self) -> impl Iterator<Item = (u32, Made)> {
        let numbered = (0..).zip(&self.slots);
        numbered.filter_map(|(slot, own)| Some((slot, own.made?)))
    }

    pub fn word(&self, handle: Handle) -> i64 {
        match handle {
            Handle::Named(named) => abi::handle(named),
            Handle::Slot(slot) => (self.slots[slot as usize].uses << SLOT_BITS | slot).into(),
        }
    }

    /// A word that is no handle of this kind gets a slot that holds nothing.
    pub fn handle(&self, word: i64, kind: Kind) -> Handle {
        if let Some(named) = abi::named(word).filter(|named: &Named| named.kind() == kind) {
            return Handle::Named(named);
        }
        let slot = (word & ((1 << SLOT_BITS) - 1)) as u32;
        let is_current = self.slots.get(slot as usize).is_some_and(|own| {
            let is_spare = slot == SPARE_SLOT && kind == Kind::Datatype;
            i64::from(own.uses) == word >> SLOT_BITS
                && (is_spare || own.made.is_some_and(|made| made.kind == kind))
        });
        Handle::Slot(if is_current { slot } else { DEAD_SLOT })
    }
}
