//! The memory that a program hands to the library, with guard bytes around every piece.

use crate::ffi::Word;
use crate::lending::{ALIGNMENT, Lender, Loan};
use anyhow::Result;
use mpiref_shim::c;
use mpiref_shim::fortran::{STRIDE, Sections};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::observation::Damage;
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::program::{Address, Buffer, Displacement, Store};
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

/// All of a rank's buffers, at rising addresses as in the model.
pub(crate) struct Buffers {
    arena: Loan,
    base: Word,
    places: Vec<Range<usize>>,
    /// The place of a section also has the elements that it skips, which are guards.
    pub sections: Sections,
}

impl Buffers {
    pub(crate) fn new(
        lender: &Lender,
        buffers: &[Buffer],
        platform: &Platform,
        rank: u32,
        sections: Sections,
    ) -> Result<Self> {
        // Each rank starts at another offset. If addresses are not randomized, a library that takes
        // a peer's address for its own would otherwise hit the right buffer.
        let mut free = ALIGNMENT * (rank as usize % OFFSETS);
        let len = |(index, buffer): (u32, &Buffer)| {
            buffer.initial.len() as usize * if sections.has(index) { STRIDE } else { 1 }
        };
        let room = |buffer| len(buffer) + 2 * (BUFFER_GUARD + ALIGNMENT);
        let total = free + (0..).zip(buffers).map(room).sum::<usize>();
        let mut arena = lender.lend(total, GUARD_BYTE)?;
        let base = arena.as_mut_ptr().expose_provenance();
        let mut places = Vec::with_capacity(buffers.len());
        for (index, buffer) in (0..).zip(buffers) {
            let aligned = (free + BUFFER_GUARD).next_multiple_of(ALIGNMENT);
            let start = aligned + c::misalignment(buffer, platform);
            let place = start..start + len((index, buffer));
            free = place.end + BUFFER_GUARD;
            places.push(place);
        }
        let mut all = Buffers {
            arena,
            base: base as Word,
            places,
            sections,
        };
        for (index, buffer) in (0..).zip(buffers) {
            all.write(index, 0, &buffer.initial);
        }
        Ok(all)
    }

    fn write(&mut self, buffer: u32, at: usize, bytes: &Bytes) {
        let place = &mut self.arena[self.places[buffer as usize].clone()];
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
        let place = (self.sections.has(buffer)).then(|| &self.places[buffer as usize])?;
        Some(place.len() / (STRIDE * self.sections.width))
    }

    /// Where an address of the program really is. A datatype that no call takes data through
    /// may name a buffer that does not exist.
    pub(crate) fn real(&self, address: Address) -> Word {
        let place = self.places.get(address.buffer as usize);
        self.base + place.map_or(0, |place| place.start) as Word + address.offset
    }

    /// The place that a pointer leads to, if that is in a buffer or just past its end.
    pub(crate) fn address(&self, pointer: Word) -> Option<Address> {
        let at = usize::try_from(pointer.checked_sub(self.base)?).ok()?;
        let mut places = (0..).zip(&self.places);
        let (buffer, place) = places.find(|(_, place)| (place.start..=place.end).contains(&at))?;
        Some(Address {
            buffer,
            offset: (at - place.start) as i64,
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
        let place = &self.arena[self.places[buffer as usize].clone()];
        if !self.sections.has(buffer) {
            return Bytes::compress(place);
        }
        let elements: Vec<_> = place.chunks(self.sections.width).step_by(STRIDE).collect();
        Bytes::compress(&elements.concat())
    }

    /// Finds a changed guard byte, and mends the guards so that it is reported once.
    pub(crate) fn check_guards(&mut self, buffer: u32) -> Option<Damage> {
        let Range { start, end } = self.places[buffer as usize];
        let mut damage = None;
        for from in [start - BUFFER_GUARD, end] {
            let guard = &mut self.arena[from..from + BUFFER_GUARD];
            if let Some(at) = first_changed(guard) {
                guard.fill(GUARD_BYTE);
                let offset = (from + at) as i64 - start as i64;
                damage = Some(Damage::Guard { buffer, offset });
            }
        }
        if self.sections.has(buffer) {
            let width = self.sections.width;
            for (index, element) in (0..).zip(self.arena[start..end].chunks_mut(STRIDE * width)) {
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
        let mut bytes = lender.lend(count * width + 2 * ARRAY_GUARD, GUARD_BYTE)?;
        let place = ARRAY_GUARD..ARRAY_GUARD + count * width;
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

    pub(crate) fn address(&mut self) -> Word {
        (self.bytes.as_mut_ptr().expose_provenance() + self.place.start) as Word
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
        let guard =
            |from: usize| Some(from + first_changed(&self.bytes[from..from + ARRAY_GUARD])?);
        let changed = (self.original.as_ref())
            .and_then(|original| original.iter().zip(self.bytes()).position(|(a, b)| a != b));
        let at = (changed.map(|at| start + at))
            .or_else(|| guard(end))
            .or_else(|| guard(start - ARRAY_GUARD))?;
        let index = (at as i64 - start as i64).div_euclid(self.width as i64);
        Some(Damage::Array {
            param: self.param,
            index,
        })
    }
}
