//! Turns a call's arguments into the words that the shim passes on.
#![allow(unsafe_code)]

use crate::abi::read_word;
use crate::ffi::Word;
use crate::memory::Array;
use crate::rank::{Held, Rank};
use anyhow::{Context, Result};
use mpiref_shim::c::{CRun, TEXT_ROOM};
use mpiref_shim::fortran::{STRIDE, is_kept};
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::observation::UNTOUCHED;
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::{Direction, FortranType, Param, Procedure, Type};
use mpiref_spec_model::program::{Arg, Call, Earlier, FILLER, Handle, Instruments, PlacedLayout};
use smallvec::SmallVec;
use std::iter::repeat_n;
use std::slice;

enum Passed {
    Value(Word),
    Pointer(Array),
}

impl Rank<'_> {
    pub(crate) fn arguments(
        &mut self,
        call: &Call,
        instruments: &Instruments,
        index: u32,
    ) -> Result<SmallVec<[Word; 12]>> {
        let procedure = call.procedure();
        let mut words = SmallVec::new();
        for (position, (param, arg)) in procedure.params.iter().zip(&call.args).enumerate() {
            let mut passed = self.argument(procedure, param, arg)?;
            if let Passed::Value(word) = passed
                && self.abi.is_fortran
                && is_kept(procedure, param)
            {
                let width = self.abi.width(param.ty);
                let variable = Array::of_words(self.lender, repeat_n(word, 1), width, true)?;
                passed = Passed::Pointer(variable);
            }
            words.push(match passed {
                Passed::Value(word) => word,
                Passed::Pointer(mut array) => {
                    array.call = index;
                    array.param = position as u32;
                    let address = array.address();
                    self.arrays.push(array);
                    address
                }
            });
        }
        if procedure.is_proposal() {
            // A reference implementation may hand a callback the basic type of a derived one.
            for &basic in Basic::C {
                let layout = PlacedLayout::basic(basic, &self.abi.platform);
                self.note_layout(self.abi.handle(Named::Basic(basic)), &layout);
            }
        }
        if let Some(layout) = &instruments.layout {
            let datatype = procedure
                .position("datatype")
                .map_or(0, |position| words[position]);
            self.note_layout(datatype, layout);
        }
        if self.abi.is_fortran {
            self.describe_buffers(call, &mut words);
        }
        Ok(words)
    }

    /// Adds the width of an element if a buffer is a section, and each buffer's length and stride.
    fn describe_buffers(&self, call: &Call, words: &mut SmallVec<[Word; 12]>) {
        let width = words.len();
        words.push(0);
        let args = call.procedure().params.iter().zip(&call.args);
        for (_, arg) in args.filter(|(param, _)| param.ty == Type::Buffer) {
            if let Arg::Address(address) = arg
                && let Some(length) = self.buffers.section_length(address.buffer)
            {
                words[width] = self.buffers.sections.width as Word;
                words.extend([length as Word, STRIDE as Word]);
            } else {
                words.extend([1, 1]);
            }
        }
    }

    fn note_layout(&mut self, datatype: Word, layout: &PlacedLayout) {
        // The shim tells layouts apart by where their runs lie, so even none get a place.
        let mut runs = Vec::with_capacity(layout.runs.len().max(1));
        for run in &layout.runs {
            let offset = self.buffers.displacement(run.start);
            runs.push(CRun::new(offset, run, &self.abi.platform));
        }
        // SAFETY: `self.layouts` keeps the runs until `close` has made the shim forget them.
        unsafe { self.shim.note_layout(datatype, layout.extent, &runs) };
        self.layouts.push(runs);
    }

    fn argument(&mut self, procedure: &Procedure, param: &Param, arg: &Arg) -> Result<Passed> {
        use Passed::{Pointer, Value};
        let is_input = param.direction == Direction::In;
        let width = self.abi.width(param.ty);
        let lender = self.lender;
        let untouched = |count| Array::of_words(lender, repeat_n(UNTOUCHED, count), width, false);
        let scalar = |word| -> Result<Passed> {
            if is_input {
                return Ok(Value(word));
            }
            Array::of_words(lender, repeat_n(word, 1), width, false).map(Pointer)
        };
        let in_fortran = self.abi.is_fortran.then(|| procedure.fortran_type(param));
        let integer = |value: &i64| match in_fortran {
            Some(FortranType::Logical) => self.abi.logical(*value),
            _ => self.abi.integer(*value),
        };
        Ok(match arg {
            Arg::Int(value) => scalar(integer(value))?,
            Arg::Earlier(output) => scalar(self.earlier(*output)?)?,
            Arg::Ints(values) => {
                let words = values.iter().map(integer);
                Pointer(Array::of_words(lender, words, width, is_input)?)
            }
            Arg::Address(address) => Value(self.buffers.real(*address)),
            Arg::Displacements(all) => {
                let words = all.iter().map(|entry| self.buffers.displacement(entry));
                Pointer(Array::of_words(lender, words, width, is_input)?)
            }
            Arg::InPlace => Value(self.abi.value("MPI_IN_PLACE")),
            Arg::Bottom => Value(self.abi.value("MPI_BOTTOM")),
            // Fortran has no null pointer. What is not significant is an array without elements.
            Arg::Null if in_fortran.is_some_and(|it| it != FortranType::Address || param.array) => {
                Pointer(untouched(0)?)
            }
            Arg::Null => Value(0),
            Arg::Unweighted => Value(self.abi.value("MPI_UNWEIGHTED")),
            Arg::WeightsEmpty => Value(self.abi.value("MPI_WEIGHTS_EMPTY")),
            Arg::Handle(handle) if is_input && param.ty != Type::Handle(Kind::Status) => {
                Value(self.handle(*handle))
            }
            Arg::Handle(handle) => Pointer(self.handles(param, slice::from_ref(handle))?),
            Arg::Handles(handles) => Pointer(self.handles(param, handles)?),
            Arg::Info(hints) => {
                let info = self.shim.info_new(hints)?;
                self.infos.push(info);
                Value(info)
            }
            Arg::Text(text) => {
                let folder = self.folder.filter(|_| param.name == "filename");
                let folder = folder.map(|it| format!("{it}/")).unwrap_or_default();
                let text = format!("{folder}{text}{}\0", self.suffix(param, text));
                Pointer(Array::new(lender, text.len(), 1, true, |to| {
                    to.copy_from_slice(text.as_bytes())
                })?)
            }
            Arg::Callback(callback) => Value(self.abi.callback(*callback, procedure.large)),
            Arg::Out if param.ty == Type::Text => {
                Pointer(Array::new(lender, TEXT_ROOM, 1, false, |to| {
                    to.fill(FILLER)
                })?)
            }
            Arg::Out => Pointer(untouched(1)?),
            Arg::OutInts(count) => Pointer(untouched(*count as usize)?),
        })
    }

    /// What the library put out in an earlier call. Its arrays are kept in the order of the calls.
    fn earlier(&self, output: Earlier) -> Result<Word> {
        let place = self
            .arrays
            .binary_search_by_key(&(output.call, output.param), |array| {
                (array.call, array.param)
            });
        let place = place.ok().context("an argument names no earlier output")?;
        Ok(read_word(self.arrays[place].bytes()))
    }

    /// A representation cannot be unregistered, so each program's gets a name of its own.
    pub(crate) fn suffix(&self, param: &Param, text: &str) -> String {
        if !param.is_datarep() || ["native", "internal", "external32"].contains(&text) {
            return String::new();
        }
        format!("_{}", self.serial)
    }

    fn handle(&self, handle: Handle) -> Word {
        match handle {
            Handle::Named(Named::World) => self.communicators.world,
            Handle::Named(Named::CommSelf) => self.communicators.own,
            Handle::Named(named) => self.abi.handle(named),
            Handle::Slot(slot) => self.slot(slot as usize),
        }
    }

    fn handles(&self, param: &Param, handles: &[Handle]) -> Result<Array> {
        let width = self.abi.width(param.ty);
        let is_input = param.direction == Direction::In;
        if param.ty != Type::Handle(Kind::Status) {
            return Array::of_words(
                self.lender,
                handles.iter().map(|handle| self.handle(*handle)),
                width,
                is_input,
            );
        }
        Array::new(self.lender, handles.len(), width, is_input, |bytes| {
            bytes.fill(FILLER);
            if let [Handle::Slot(slot)] = handles
                && param.direction != Direction::Out
                && let Held::Status(status) = &self.slots[*slot as usize]
            {
                bytes[..status.len()].copy_from_slice(status);
            }
        })
    }
}
