//! The memory that a program hands to the library, with guard bytes around every piece unless a
//! tool checks each access.

use crate::ffi::Word;
use crate::lending::{ALIGNMENT, Lender, Loan};
use anyhow::Result;
use mpiref_shim::c;
use mpiref_shim::fortran::{STRIDE, Sections};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::observation::Damage;
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::procedures::Type;
use mpiref_spec_model::program::{Address, Arg, Buffer, Displacement, RankProgram, Store};
use smallvec::SmallVec;
use std::ops::Range;

const GUARD_BYTE: u8 = 0xC3;
const BUFFER_GUARD: usize = 256;
const ARRAY_GUARD: usize = 2 * ALIGNMENT;
/// The offsets at which ranks start their buffers.
const OFFSETS: usize = 64;

#[inline]
fn first_changed(guard: &[u8]) -> Option<usize> {
    const INTACT: [u8; BUFFER_GUARD] = [GUARD_BYTE; BUFFER_GUARD];
    if *guard == INTACT[..guard.len()] {
        return None;
    }
    guard.iter().position(|&byte| byte != GUARD_BYTE)
}

/// Whether a program gives the library an address as a number, so that it matters where its buffers
/// lie in relation to one another.
fn has_absolute_addresses(program: &RankProgram) -> bool {
    let mut calls = program.calls.iter();
    calls.any(|call| {
        let mut args = call.procedure().params.iter().zip(&call.args);
        args.any(|(param, arg)| match arg {
            Arg::Address(_) => param.ty != Type::Buffer,
            _ => matches!(arg, Arg::Displacements(_) | Arg::Bottom),
        })
    })
}

/// Where a buffer lies: in which loan, and in which of its bytes.
struct Place {
    loan: usize,
    bytes: Range<usize>,
}

/// All of a rank's buffers. They lie in one loan, at rising addresses as in the model, unless a tool
/// checks each access and the program cannot tell.
pub(crate) struct Buffers {
    loans: Vec<Loan>,
    places: Vec<Place>,
    has_guards: bool,
    /// The place of a section also has the elements that it skips, which are guards.
    pub sections: Sections,
}

impl Buffers {
    pub(crate) fn new(
        lender: &Lender,
        program: &RankProgram,
        platform: &Platform,
        rank: u32,
        sections: Sections,
    ) -> Result<Self> {
        let shape = |(index, buffer): (u32, &Buffer)| {
            let stride = if sections.has(index) { STRIDE } else { 1 };
            let len = buffer.initial.len() as usize * stride;
            (c::misalignment(buffer, platform), len)
        };
        let shapes: SmallVec<[_; 16]> = (0..).zip(&program.buffers).map(shape).collect();
        let mut all = Buffers {
            loans: Vec::with_capacity(1),
            places: Vec::with_capacity(shapes.len()),
            has_guards: !lender.is_checked(),
            sections,
        };
        if lender.is_checked() && !has_absolute_addresses(program) {
            all.lend_apart(lender, &shapes)?;
        } else {
            all.lend_together(lender, &shapes, rank)?;
        }
        for (index, buffer) in (0..).zip(&program.buffers) {
            all.write(index, 0, &buffer.initial);
        }
        Ok(all)
    }

    /// `shapes` has the misalignment and the length of each buffer.
    fn lend_apart(&mut self, lender: &Lender, shapes: &[(usize, usize)]) -> Result<()> {
        for (loan, &(start, len)) in shapes.iter().enumerate() {
            self.loans.push(lender.lend(start + len, GUARD_BYTE)?);
            let bytes = start..start + len;
            self.places.push(Place { loan, bytes });
        }
        Ok(())
    }

    fn lend_together(
        &mut self,
        lender: &Lender,
        shapes: &[(usize, usize)],
        rank: u32,
    ) -> Result<()> {
        // Each rank starts at another offset. If addresses are not randomized, a library that takes
        // a peer's address for its own would otherwise hit the right buffer.
        let mut free = ALIGNMENT * (rank as usize % OFFSETS);
        let room = |(_, len): &(usize, usize)| len + 2 * (BUFFER_GUARD + ALIGNMENT);
        let total = free + shapes.iter().map(room).sum::<usize>();
        let mut arena = lender.lend(total, GUARD_BYTE)?;
        let mut gap = 0;
        for &(misalignment, len) in shapes {
            let start = (free + BUFFER_GUARD).next_multiple_of(ALIGNMENT) + misalignment;
            arena.forbid(gap..start);
            gap = start + len;
            free = gap + BUFFER_GUARD;
            let bytes = start..gap;
            self.places.push(Place { loan: 0, bytes });
        }
        arena.forbid(gap..total);
        self.loans.push(arena);
        Ok(())
    }

    fn bytes(&self, buffer: u32) -> &[u8] {
        let place = &self.places[buffer as usize];
        &self.loans[place.loan][place.bytes.clone()]
    }

    fn write(&mut self, buffer: u32, at: usize, bytes: &Bytes) {
        let place = &self.places[buffer as usize];
        let place = &mut self.loans[place.loan][place.bytes.clone()];
        if !self.sections.has(buffer) {
            return bytes.read(0, &mut place[at..][..bytes.len() as usize]);
        }
        let width = self.sections.width;
        for (byte, at) in bytes.to_vec().into_iter().zip(at..) {
            place[at / width * width * STRIDE + at % width] = byte;
        }
    }

    /// The number of its elements, if a buffer is a section.
    pub(crate) fn section_length(&self, buffer: u32) -> Option<usize> {
        let place = (self.sections.has(buffer)).then(|| self.bytes(buffer))?;
        Some(place.len() / (STRIDE * self.sections.width))
    }

    fn start(&self, place: &Place) -> Word {
        self.loans[place.loan].address() + place.bytes.start as Word
    }

    /// Where an address of the program really is. A datatype that no call takes data through
    /// may name a buffer that does not exist.
    pub(crate) fn real(&self, address: Address) -> Word {
        let start = match self.places.get(address.buffer as usize) {
            Some(place) => self.start(place),
            None => self.loans.first().map_or(0, Loan::address),
        };
        start + address.offset
    }

    /// The place that a pointer leads to, if that is in a buffer or just past its end.
    pub(crate) fn address(&self, pointer: Word) -> Option<Address> {
        (0..).zip(&self.places).find_map(|(buffer, place)| {
            let offset = pointer.checked_sub(self.start(place))?;
            let is_inside = (0..=place.bytes.len() as i64).contains(&offset);
            is_inside.then_some(Address { buffer, offset })
        })
    }

    pub(crate) fn displacement(&self, displacement: Displacement) -> Word {
        match displacement {
            Displacement::Bytes(bytes) => bytes,
            Displacement::Absolute(address) => self.real(address),
        }
    }

    pub(crate) fn store(&mut self, store: &Store) {
        self.write(store.buffer, store.at as usize, &store.bytes);
    }

    pub(crate) fn contents(&self, buffer: u32) -> Bytes {
        let place = self.bytes(buffer);
        if !self.sections.has(buffer) {
            return Bytes::compress(place);
        }
        let elements: Vec<_> = place.chunks(self.sections.width).step_by(STRIDE).collect();
        Bytes::compress(&elements.concat())
    }

    pub(crate) fn holds(&self, buffer: u32, bytes: &Bytes) -> bool {
        if self.sections.has(buffer) {
            return self.contents(buffer) == *bytes;
        }
        bytes.is_in(self.bytes(buffer))
    }

    /// Finds a changed guard byte, and mends the guards so that it is reported once.
    pub(crate) fn check_guards(&mut self, buffer: u32) -> Option<Damage> {
        let place = &self.places[buffer as usize];
        let (loan, Range { start, end }) = (&mut self.loans[place.loan], place.bytes.clone());
        let mut damage = None;
        let guards = self.has_guards.then(|| [start - BUFFER_GUARD, end]);
        for from in guards.into_iter().flatten() {
            let guard = &mut loan[from..from + BUFFER_GUARD];
            if let Some(at) = first_changed(guard) {
                guard.fill(GUARD_BYTE);
                let offset = (from + at) as i64 - start as i64;
                damage = Some(Damage::Guard { buffer, offset });
            }
        }
        if self.sections.has(buffer) {
            let width = self.sections.width;
            for (index, element) in (0..).zip(loan[start..end].chunks_mut(STRIDE * width)) {
                if first_changed(&element[width..]).is_some() {
                    element[width..].fill(GUARD_BYTE);
                    damage.get_or_insert(Damage::Gap { buffer, index });
                }
            }
        }
        damage
    }
}

/// An array argument, a string or an output. It stays where it is until the program ends,
/// since a nonblocking or persistent call may go on reading it.
pub(crate) struct Array {
    bytes: Loan,
    place: Range<usize>,
    width: usize,
    /// What an input has to go on holding.
    original: Option<SmallVec<[u8; 32]>>,
    pub call: u32,
    pub param: u32,
}

impl Array {
    /// `count` entries of `width` bytes, which `fill` sets.
    pub(crate) fn new(
        lender: &Lender,
        count: usize,
        width: usize,
        is_input: bool,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<Self> {
        let guard = if lender.is_checked() { 0 } else { ARRAY_GUARD };
        let mut bytes = lender.lend(count * width + 2 * guard, GUARD_BYTE)?;
        let place = guard..guard + count * width;
        fill(&mut bytes[place.clone()]);
        let original = is_input.then(|| SmallVec::from_slice(&bytes[place.clone()]));
        Ok(Array {
            bytes,
            place,
            width,
            original,
            call: 0,
            param: 0,
        })
    }

    pub(crate) fn of_words(
        lender: &Lender,
        words: impl ExactSizeIterator<Item = Word>,
        width: usize,
        is_input: bool,
    ) -> Result<Self> {
        Array::new(lender, words.len(), width, is_input, |bytes| {
            for (entry, word) in bytes.chunks_exact_mut(width).zip(words) {
                entry.copy_from_slice(&word.to_le_bytes()[..width]);
            }
        })
    }

    pub(crate) fn address(&self) -> Word {
        self.bytes.address() + self.place.start as Word
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[self.place.clone()]
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes().chunks_exact(self.width)
    }

    /// Finds a change that no call may make.
    pub(crate) fn check(&self) -> Option<Damage> {
        let Range { start, end } = self.place;
        let guard = |from: usize| Some(from + first_changed(&self.bytes[from..from + start])?);
        let changed = (self.original.as_ref())
            .and_then(|original| original.iter().zip(self.bytes()).position(|(a, b)| a != b));
        let at = (changed.map(|at| start + at))
            .or_else(|| guard(end))
            .or_else(|| guard(0))?;
        let index = (at as i64 - start as i64).div_euclid(self.width as i64);
        Some(Damage::Array {
            param: self.param,
            index,
        })
    }
}
