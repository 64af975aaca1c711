//! One rank's part in one try of a program.
#![allow(unsafe_code)]

use crate::abi::{Abi, read_word};
use crate::ffi::{Shim, Word};
use crate::hold::Tokens;
use crate::journal::Journal;
use crate::lending::Lender;
use crate::memory::{Array, Buffers};
use crate::protocol::{Closing, Event, Task};
use crate::reports;
use crate::tools::EdgeRecorder;
use crate::traces::Traces;
use anyhow::{Context, Result};
use mpiref_shim::c::CRun;
use mpiref_shim::fortran::Sections;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::observation::{Completion, Error, Object, Output, Record};
use mpiref_spec_model::procedures::{Direction, Fact};
use mpiref_spec_model::program::forecast::Course;
use mpiref_spec_model::program::{Arg, Call, Instruments, RankProgram, Slot};
use std::thread;

pub(crate) struct Rank<'a> {
    pub shim: &'a Shim,
    pub abi: &'a Abi,
    pub lender: &'a Lender,
    pub program: &'a RankProgram,
    pub communicators: Communicators,
    /// Where its files are, if that is not the current directory.
    pub folder: Option<&'a str>,
    /// Counts the programs of this launch.
    pub serial: u32,
    pub buffers: Buffers,
    /// What they are forecast to hold.
    pub course: Option<Course<'a>>,
    pub slots: Vec<Held>,
    /// The arrays of the calls so far.
    pub arrays: Vec<Array>,
    /// What the shim's callbacks point to.
    pub layouts: Vec<Vec<CRun>>,
    /// The infos made for the current call.
    pub infos: Vec<Word>,
    pub traces: Traces,
}

/// What a program gets for `MPI_COMM_WORLD` and `MPI_COMM_SELF`.
#[derive(Clone, Copy)]
pub(crate) struct Communicators {
    pub world: Word,
    pub own: Word,
}

/// What a slot holds.
pub(crate) enum Held {
    /// A handle that is the program's to free.
    Owned(Word),
    /// A null or predefined handle.
    Borrowed(Word),
    /// The output of `MPI_Comm_idup`, which the library may set as late as on completion: an
    /// index into the arrays.
    Promised(usize),
    Status(Vec<u8>),
}

impl<'a> Rank<'a> {
    pub(crate) fn new(
        shim: &'a Shim,
        abi: &'a Abi,
        lender: &'a Lender,
        task: &'a Task,
        serial: u32,
        communicators: Communicators,
        folder: Option<&'a str>,
    ) -> Result<Self> {
        let program = &*task.program;
        let sections = if task.in_sections {
            Sections::of(program, &abi.platform, abi.has_subarrays())
        } else {
            Sections::default()
        };
        let empty = |slot: &Slot| match slot.kind {
            Kind::Status => Held::Status(Vec::new()),
            kind => Held::Borrowed(abi.handle(Named::Null(kind))),
        };
        Ok(Rank {
            shim,
            abi,
            lender,
            program,
            communicators,
            folder,
            serial,
            buffers: Buffers::new(lender, program, &abi.platform, shim.rank, sections)?,
            course: (task.forecast.as_ref()).map(|changes| Course::new(program, changes)),
            slots: program.slots.iter().map(empty).collect(),
            arrays: Vec::with_capacity(2 * program.calls.len()),
            layouts: Vec::new(),
            infos: Vec::new(),
            traces: Traces::start(shim, abi, program),
        })
    }

    pub(crate) fn slot(&self, slot: usize) -> Word {
        match self.slots[slot] {
            Held::Owned(handle) | Held::Borrowed(handle) => handle,
            Held::Promised(array) => read_word(self.arrays[array].bytes()),
            Held::Status(_) => 0,
        }
    }

    pub(crate) fn run(
        mut self,
        task: &Task,
        edges: Option<&EdgeRecorder>,
        journal: &mut Journal,
    ) -> Result<()> {
        edges.inspect(|edges| edges.begin());
        let mut tokens = (task.hold.as_deref()).map(|order| Tokens::start(self.shim, order));
        for (index, call) in self.program.calls.iter().enumerate() {
            if let Some(sighting) = tokens.as_mut().and_then(|tokens| tokens.hold_before(index)) {
                journal.write(&Event::Saw(sighting))?;
            }
            let instruments = &task.instruments[index];
            let record = self.call(call, instruments, index as u32)?;
            let stops = stops(call, instruments, &record, &self.program.calls[index + 1..]);
            journal.write(&Event::Returned(record))?;
            if stops {
                journal.write(&Event::Stopped)?;
                self.linger();
            }
            if let Some(tokens) = &tokens {
                tokens.send();
            }
        }
        if let Some(reached) = edges.map(EdgeRecorder::end).filter(|it| !it.is_empty()) {
            journal.write(&Event::Reached(reached))?;
        }
        self.finish(journal)?;
        if let Some(tokens) = tokens {
            tokens.drain();
        }
        let intact = self.close(task.closing);
        self.linger_if_reported();
        journal.write(&Event::Closed { intact })?;
        if !intact {
            self.linger();
        }
        Ok(())
    }

    /// Waits for the runner to end the launch. The others may need this rank's progress to
    /// finish the calls that they are in.
    fn linger(&self) -> ! {
        loop {
            self.shim.token_poll();
        }
    }

    fn linger_if_reported(&self) {
        if reports::has_reported() {
            self.linger();
        }
    }

    fn call(&mut self, call: &Call, instruments: &Instruments, index: u32) -> Result<Record> {
        let procedure = call.procedure();
        for store in &call.stores {
            self.buffers.store(store);
        }
        let first_array = self.arrays.len();
        let words = self.arguments(call, instruments, index)?;
        self.traces.note(self.shim, self.abi, procedure, &words);
        let polled = call
            .repeated_until()
            .and_then(|param| self.array_of(first_array, param));
        let code = loop {
            // SAFETY: the words stand for the call's arguments, and each address among them is of
            // memory that is lent until the program ends. For a correct program the model has
            // checked that the call keeps within it; an incorrect one may crash this process.
            let code = reports::during_call(|| unsafe { self.shim.call(call.procedure, &words) });
            let code = code.with_context(|| format!("the library has no {}", procedure.name))?;
            self.linger_if_reported();
            if code != 0 || polled.is_none_or(|flag| read_word(self.arrays[flag].bytes()) != 0) {
                break code;
            }
            thread::yield_now();
        };
        for info in self.infos.drain(..) {
            self.shim.free(Kind::Info, info);
        }
        let mut record = Record::default();
        if code == 0 {
            record.outputs = self.outputs(call, first_array);
            record.completions = Completion::all(call, &record.outputs);
        } else {
            self.keep_changed_handles(call, first_array);
            let (class, message) = self.shim.error(code);
            record.error = Some(Error {
                class: self.abi.error_class(class),
                message,
            });
        }
        (record.damage).extend(self.arrays[first_array..].iter().filter_map(Array::check));
        record.buffers = self.recorded(index, instruments.watch.iter().copied());
        for &buffer in &instruments.watch {
            record.damage.extend(self.buffers.check_guards(buffer));
        }
        Ok(record)
    }

    /// The contents of some buffers after a call, or none if all are as forecast.
    fn recorded(&mut self, call: u32, buffers: impl Iterator<Item = u32> + Clone) -> Vec<Bytes> {
        if let Some(course) = &mut self.course
            && (buffers.clone()).all(|it| self.buffers.holds(it, course.after(call, it)))
        {
            return Vec::new();
        }
        buffers.map(|it| self.buffers.contents(it)).collect()
    }

    /// The array made for a parameter of the call whose arrays start at `first`.
    pub(crate) fn array_of(&self, first: usize, param: usize) -> Option<usize> {
        (first..self.arrays.len()).find(|&i| self.arrays[i].param as usize == param)
    }

    fn finish(&mut self, journal: &mut Journal) -> Result<()> {
        for array in &self.arrays {
            if let Some(damage) = array.check() {
                journal.write(&Event::Damaged {
                    call: array.call,
                    damage,
                })?;
            }
        }
        let all = 0..self.program.buffers.len() as u32;
        let call = self.program.calls.len().saturating_sub(1) as u32;
        for damage in all
            .clone()
            .filter_map(|buffer| self.buffers.check_guards(buffer))
        {
            journal.write(&Event::Damaged { call, damage })?;
        }
        let end = self.program.calls.len() as u32;
        journal.write(&Event::Finished(self.recorded(end, all)))
    }

    /// Checks the communicators and frees what is left. The last collective keeps every rank
    /// out of the next program until all are through with this one.
    fn close(&mut self, closing: Closing) -> bool {
        /// Salts repeat after so many programs, so that their sum over all ranks fits an `int`.
        const SALTS: u32 = 1000;
        /// Salts are this far apart, since each rank adds its number to one.
        const SPACING: u32 = 7;
        let salt = (self.serial % SALTS * SPACING) as i32;
        let owned = |&i: &usize| matches!(self.slots[i], Held::Owned(_) | Held::Promised(_));
        let left = (0..self.slots.len()).filter(owned);
        let left = left.map(|i| (self.program.slots[i].kind, self.slot(i)));
        self.traces.remove(self.shim);
        let mut intact = true;
        for (kind, handle) in left.clone() {
            if kind == Kind::Comm && closing.every_communicator {
                intact &= self.shim.still_works(handle, closing.kinds, salt);
            }
        }
        for (kind, handle) in left.rev() {
            self.shim.free(kind, handle);
        }
        let world = self.communicators.world;
        intact &= self.shim.still_works(world, closing.on_world, salt);
        for runs in &self.layouts {
            self.shim.forget_layout(runs);
        }
        intact
    }
}

/// Whether the `rest` of the program cannot run: the call has failed, or the library lacks an
/// optional object that a later call uses.
fn stops(call: &Call, instruments: &Instruments, record: &Record, rest: &[Call]) -> bool {
    if record.error.is_some() {
        return !instruments.may_fail;
    }
    let is_null = |output: &Output| matches!(output, Output::Handle(Object::Named(Named::Null(_))));
    if !call.procedure().is(Fact::Optional) || !record.outputs.iter().any(is_null) {
        return false;
    }
    let params = call.procedure().params.iter().zip(&call.args);
    let outputs = params.filter(|(param, _)| param.direction == Direction::Out);
    let lacking: Vec<_> = outputs.flat_map(|(_, arg)| arg.handles()).collect();
    let mut used = rest
        .iter()
        .flat_map(|later| &later.args)
        .flat_map(Arg::handles);
    used.any(|handle| lacking.contains(&handle))
}
